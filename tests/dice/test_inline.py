"""Dice inside a sentence."""

import pytest

from rules.dice.inline import is_sentence, read_sentence, roll_sentence
from rules.errors import Refusal
from tests.scripted import ScriptedDice


def test_each_roll_keeps_its_place_among_the_words():
    text = "I swing [[1d20+5]] for [[2x1d8[cold]]]."
    sentence = read_sentence(text)
    assert sentence.words == ("I swing ", " for ", ".")
    assert sentence.text == text
    rolled = roll_sentence(sentence, ScriptedDice(10, 3, 4))
    assert [[result.total for result in results] for results in rolled] == [[15], [3, 4]]


def test_brackets_after_a_hash_are_a_comment():
    assert is_sentence("1d20 hits for [[1d8]]")
    assert is_sentence("Orc #2 takes [[1d8]]")
    assert not is_sentence("1d20 # then [[1d8]]")


def test_dice_outside_the_brackets_are_named():
    sentence = read_sentence("[[1d20]]+5 for 1d8, [[1d4]]+2d6 and [[d6]] - 3 orcs flee :d20:")
    assert sentence.unrolled == ("+5", "1d8", "2d6")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("I swing", "nothing to roll"),
        ("[[1d6]] and [[1d8", "no ]]"),
        ("[[1d6]] and [1d8]]", "no [["),
        ("[[1d6]] and [[]]", "nothing to roll"),
        ("[[1d6]] and [[sword]]", "not dice"),
        ("[[d6]]" * 21, "at most 20"),
        ("[[20xd6]] [[d6]]", "at most 20"),
        ("[[600d6]] [[401d6]]", "1,001 dice"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_sentence_rolls_nothing(text, cause):
    with pytest.raises(Refusal) as caught:
        roll_sentence(read_sentence(text), ScriptedDice())
    assert cause in caught.value.cause
