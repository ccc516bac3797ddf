"""Rolls text with scripted dice."""

import pytest

from rules.dice import parse, render, roll
from rules.errors import Refusal
from tests.scripted import ScriptedDice


def results(text, *faces):
    dice = ScriptedDice(*faces)
    rolled = roll(parse(text), dice)
    assert dice.left == [], "every scripted die is drawn"
    return rolled


def shown(text, *faces):
    return "\n".join(render(results(text, *faces), 4000, str))


def refusal(text):
    """The refusal that `text` gets before any die is rolled."""
    with pytest.raises(Refusal) as caught:
        parse(text)
    return caught.value
