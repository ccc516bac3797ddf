"""Dice notation in three steps: `parse` text, `roll` the notation, `render` the results."""

from rules.dice.notation import Notation
from rules.dice.parsing import check_stored_amount, parse, parse_amount
from rules.dice.rendering import percent, render, working
from rules.dice.rolling import Dice, FairDice, RollResult, roll, roll_amount
from rules.dice.saved import expand_saved, may_name_saved

__all__ = [
    "Dice",
    "FairDice",
    "Notation",
    "RollResult",
    "check_stored_amount",
    "expand_saved",
    "may_name_saved",
    "parse",
    "parse_amount",
    "percent",
    "render",
    "roll",
    "roll_amount",
    "working",
]
