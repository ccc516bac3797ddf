"""Nothing that looks meant to change a roll is lost among its words."""

import random

import pytest

from rules.dice import parse, roll_amount
from rules.dice.notation import pools_in
from rules.dice.parsing import check_stored_amount
from rules.errors import Refusal
from tests.dice.playing import refusal
from tests.scripted import ScriptedDice

# Each was once rolled with its last words as a comment, and so may be stored.
DOUBTFUL = {
    "join dice": "1d8 slashing 2d6 fire|1d20 ! Attack; 1d8 ! Damage|1d8 and then d6|1d8 fire2d6|"
    "1d8 with 2 D 6|1d8 (sneak 4dF)|1d8 or d%|1d20 ! attack +5|1d20 attack (-1)|1d6 x .5",
    "outside them": "1d8[2d6 fire]|1d20[+5]",
    "did you mean adv": "1d20+5 advantge|1d20 avd|1d20 stealth advan|1d20 ! adventage",
    "did you mean dis": "1d20+5 disad|1d20 disadvantge|1d20 stealth disadvantaged",
    "straight after its roll": "1d20 ! with advantage|1d20 adv stealth dis|1d20+5[adv]",
    "looks like a modifier": "4d6 stats k3|4d6 STR K3|2d20 attack kh|2d6 ! axe ro1|3d6 !e",
    "do not change a roll": "4d6 stats drop lowest|2d6 axe reroll 1s|8d6 half|1d20 hit plus 5",
    "would not hide": "1d20 secret:me|1d20 secret|1d20 Secret: GM|1d20 stealth secret|"
    "1d20 ! secret|1d20 secret perception|1d20 (private)|1d20 gm roll|1d20[secret]",
    "looks like an option": "1d20 label:Stealth|1d8 target:Orc|1d4 for duration:2 turns",
    "some bots": "3 +d20|2 -d%",
}


@pytest.mark.parametrize(
    ("text", "fix"), [(text, fix) for fix, texts in DOUBTFUL.items() for text in texts.split("|")]
)
def test_doubtful_dice_stay_stored_and_are_refused_when_rolled(text, fix):
    check_stored_amount(text)
    with pytest.raises(Refusal) as caught:
        roll_amount(text, ScriptedDice())
    assert fix in caught.value.cause.lower()
    parse(caught.value.example)


@pytest.mark.parametrize("text", ["sword", "1d8 2d6", "1d6; 1d8", "1d20>=5", "1d0"])
def test_what_could_never_be_stored_is_still_refused(text):
    with pytest.raises(Refusal):
        check_stored_amount(text)


def test_ordinary_words_are_a_comment():
    for words in [
        "search for secret doors",
        "secret door",
        "find the hidden lever",
        "adventure",
        "advice",
        "disengage",
        "from a vantage point",
        "Athletics vs DC 15",
        "Str + Athletics",
        "hit - goblin 2",
        "half-orc",
        "double doors",
        "room K20",
        "square E5",
        "I'd 2 tries",
        ":d20: go",
        "<:d20:12345> go",
        "take the high road",
        "damage: fire",
        "at 12:30",
        "and 3 others",
        "see https://example.org/1d6",
        "drop the rope",
        "Max attacks",
    ]:
        assert parse(f"1d20 {words}") == (parse("1d20").parts, words)
        assert parse(f"1d20 ! {words}").comment == words


@pytest.mark.parametrize(
    "text", ["2d20k1 attack with advantage", "2d6 sneak attack from advantage", "1d20 ! Orc2"]
)
def test_words_may_describe_the_roll(text):
    assert parse(text).comment


@pytest.mark.parametrize(
    ("text", "example", "cause"),
    [
        ("4d6-L", "4d6dl1", "drop"),
        ("5d8 - h", "5d8dh1", "drop"),
        ("1d20+5 t6", "1d20+5>=6", "test the total"),
        ("1d20cs>19", "1d20", "not supported"),
        ("1d20+5 cf<2", "1d20", "not supported"),
        ("3d6!p", "3d6!", "not supported"),
        ("8d6sd", "8d6", "not supported"),
        ("2d6ra6", "2d6!", "not supported"),
        ("ceil(3d6/2)", "(3d6+1)/2", "not supported"),
        ("{1d6,1d8}kh1", "1d6; 1d8", "not supported"),
        ("6d6/1.5", "6d6*2/3", "whole number"),
        ("6d6*1.500", "6d6*1.5", "whole numbers"),
    ],
)
def test_another_rollers_notation_is_told_ours(text, example, cause):
    refused = refusal(text)
    assert refused.example == example
    assert cause in refused.cause


GLUE = [
    "+",
    "+",
    "+",
    " + ",
    "-",
    "*",
    "; ",
    "; ",
    ";",
    " ",
    " ! ",
    " !",
    ", ",
    " and ",
    " slashing ",
    " fire",
    " (",
    " (sneak ",
    ") ",
    "[",
    " [cold ",
    "] ",
    "]+",
    " vs ",
    " adv ",
    " x",
    "x",
    " 2nd ",
    " 🔥",
    "🔥 ",
    " <@1> ",
    " <#1> ",
    "\n",
    " then: ",
    " k1 ",
    "!",
    " DC15 ",
    "/",
    ". ",
    " # ",
    "#",
]


@pytest.mark.parametrize("texts", [1_500, pytest.param(15_000, marks=pytest.mark.slow)])
def test_every_group_of_dice_before_a_hash_is_rolled_or_the_roll_is_refused(texts):
    chance = random.Random(11)
    rolled = with_words = 0
    for _ in range(texts):
        text, typed, hashed = "", [], False
        for sides in chance.sample(range(30, 60), chance.randint(2, 3)):
            text += chance.choice(["{}d{}", "{}D{}", "{} d{}", "{}ｄ{}"]).format(2, sides)
            typed += [] if hashed else [sides]
            glue = chance.choices(GLUE, k=chance.choice([1, 1, 2]))
            hashed |= any(piece.strip() == "#" for piece in glue)
            text += "".join(glue)
        text += chance.choice(["1", "words"])
        try:
            notation = parse(text)
        except Refusal:
            continue
        pools = [pool for part in notation.parts for pool in pools_in(part.term)]
        assert [len(pool.faces) for pool in pools][: len(typed)] == typed, text
        rolled += 1
        with_words += bool(notation.comment)
    assert rolled > texts / 20
    assert with_words > texts / 50
