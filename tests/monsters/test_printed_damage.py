import random

import pytest

from rules.combat.routines import check_damage, read_routines, spell_routines
from rules.dice import parse_amount
from rules.dice.notation import range_as_dice, reach
from rules.errors import Refusal
from rules.text.plurals import by_spelling, numbered_names, plural, singular

READINGS = {
    "1-6": "1d6",
    "2–8": "2d4",
    "3 - 18": "3d6",
    "2-5": "1d4+1",
    "2-4": "1d3+1",
    "2-6": "2d3",
    "3-9": "2d4+1",
    "4-14": "2d6+2",
    "2-10": "2d5",
    "1 to 6": "1d6",
    "2-8+1": "2d4+1",
    "2-5*2": "(1d4+1)*2",
    "1d3/1d3/1d6": "1d3 1d3 1d6",
    "1/1/1-4": "1 1 1d4",
    "1-4 (x2)/2-12": "1d4 1d4 2d6",
    "1 bite (1d6)": "1d6",
    "2 (1d4)": "1d4 1d4",
    "2 claws (1d4)": "1d4 1d4",
    "claws (2) 1d4": "1d4 1d4",
    "2 × claw (1d4), 1 × bite (1d8 + poison)": "1d4 1d4 1d8",
    "claw/claw/bite (1d3/1d3/1d6)": "1d3 1d3 1d6",
    "1 gore (2d8) or 2 stomps (1d6)": "2d8 | 1d6 1d6",
    "[2 × hoof (1d8), 1 × horn (2d8)] or breath": "1d8 1d8 2d8 | None",
    "+2 dagger (1d4+2) or darts x3 (1d3)": "1d4+2 | 1d3 1d3 1d3",
    "1 × weapon (1d6 or by weapon)": "1d6",
    "1d8 + poison": "1d8",
    "1-4+1 level": "1d4",
    "1d4+1 Strength drain": "1d4",
    "1d4 + 1d4/round": "1d4",
    "3-18 (+1-4 acid)": "3d6",
    "beak (1)": "1",
    # Dice that a sheet could already hold mean what they did.
    "8d6/2": "8d6/2",
    "8d6/2-1": "8d6/2-1",
    "1d8+1 longsword": "1d8+1",
    "1d8 slashing/piercing": "1d8",
    "1d8+1d6 fire": "1d8+1d6",
    "1d8+2 str bonus": "1d8+2",
    "1d8 # axe/pick or 2d4": "1d8",
    "2d6[fire]+1d4": "2d6[fire]+1d4",
    "(1d6+2)*2": "(1d6+2)*2",
    "1d4x2": "1d4x2",
    "1d6+1-4": "1d6+1-4",
    "4d6k3": "4d6k3",
    "5": "5",
    "5 fire": "5",
}


def dice_of(routines):
    return " | ".join(" ".join(str(s.dice) for s in routine.strikes) for routine in routines)


def test_damage_is_read_as_books_print_it_and_spelt_so_that_it_reads_back():
    assert {text: dice_of(read_routines(text)) for text in READINGS} == READINGS
    spelt = {text: spell_routines(read_routines(text)) for text in READINGS}
    assert {text: dice_of(read_routines(again)) for text, again in spelt.items()} == READINGS


@pytest.mark.parametrize(
    ("text", "rider"),
    [("1d8 + poison", "poison"), ("1-4+1 level", "+1 level"), ("bite (1d6 plus rot)", "rot")],
)
def test_a_rider_is_kept(text, rider):
    assert read_routines(text)[0].strikes[0].rider == rider


@pytest.mark.parametrize(
    "text",
    [
        *("", "1 bite", "2 claws", "sword", "5-2", "-3", "1d", "1d8+", "1d4/", "2q8", "1-6/2"),
        *("1d4/1d4/2", "1-6/special", "1d8 slashing 2d6 fire", "1d20>=5", "99 claws (1d4)"),
    ],
)
def test_what_cannot_be_read_is_refused_and_never_a_number(text):
    with pytest.raises(Refusal):
        check_damage(text)


def test_the_dice_of_a_range_reach_both_its_ends():
    for least in range(13):
        for most in range(least + 1, 61):
            term = parse_amount(range_as_dice(least, most)).parts[0].term
            assert reach(term) == (least, most)


def test_any_text_gives_dice_that_roll_or_a_refusal():
    chance, read = random.Random(1), 0
    pieces = [*"()[]/+-,;x×#! 0129d", " or ", " and ", "1d6", "2-8", "bite ", " level", "plus", "½"]
    for _ in range(1500):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 8)))
        try:
            routines = read_routines(text)
        except Refusal:
            continue
        for strike in (s for routine in routines for s in routine.strikes if s.dice):
            read += 1
            assert not parse_amount(strike.dice).comment, text
    assert read > 100


PAIRS = (
    "Wolf:Wolves,Goblin:Goblins,Harpy:Harpies,Zombie:Zombies,Lizard man:Lizard men,Shaman:Shamans,"
    "Man-at-arms:Men-at-arms,Thief:Thieves,Lich:Liches,Horse:Horses,Fungus:Fungi,Sphinx:Sphinxes,"
    "Hound of Ys:Hounds of Ys,Cyclops:Cyclopes,Ooze:Oozes,Merfolk:Merfolk"
)


@pytest.mark.parametrize("pair", PAIRS.split(","))
def test_one_and_several(pair):
    one, several = pair.split(":")
    assert (singular(several), singular(one), plural(one)) == (one, one, several)
    assert by_spelling([("Ogre", "other"), (one, "meant")])(several.upper()) == "meant"
    assert by_spelling([("Ogre", "other")])(several) is None


def test_names_are_numbered_on():
    assert numbered_names("Orc", 1, ["orc chief"]) == ["Orc"]
    assert numbered_names("Orc", 1, ["orc"]) == ["Orc 2"]
    assert numbered_names("Orc", 2, ["orc 7", "orca 9"]) == ["Orc 8", "Orc 9"]
