"""A time that may hold dice, such as `2d4 turns`: read now, and rolled when it is needed."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rules.clock import ROUND, parse_time, time_in_words
from rules.dice import Dice, Result, parse_amount, roll_amount
from rules.dice.reach import reach
from rules.names import name_key
from rules.refusal import Refusal, quoted

# A saved roll arrives in brackets, which may hold any dice.
_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"
_TERM = rf"(?:{_BRACKETS}|[0-9]*d[0-9]+|[0-9]+)"
# Before a bare h, m or s the d could as well be days, as in 1d6h, which `parse_time` refuses.
_DICE = re.compile(
    rf"(?<![a-z0-9.])(?=[-+x×* 0-9]{{0,40}}(?:\(|d[0-9]))({_TERM}(?: ?[-+x×*] ?{_TERM})*)"
    r" ?(?![hms](?![a-z])|d[0-9])([a-z]+)"
)
_LONGEST_TEXT = 600


class RolledTime(NamedTuple):
    """`rolls` are the dice, each with its unit as it was typed."""

    seconds: int
    rolls: tuple[tuple[Result, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Duration:
    text: str
    round: int = ROUND

    def __str__(self) -> str:
        if _DICE.search(self.text):
            return self.text
        return time_in_words(parse_time(self.text, self.round), self.round)

    def roll(self, dice: Dice) -> RolledTime:
        rolls = tuple(
            (roll_amount(found[1], dice), found[2]) for found in _DICE.finditer(self.text)
        )
        seconds = self.seconds_at([roll.total for roll, _ in rolls])
        return RolledTime(seconds, tuple((roll, unit) for roll, unit in rolls if roll.rolled))

    def seconds_at(self, totals: list[int]) -> int:
        """The time if its dice came to those totals."""
        each = iter(totals)
        return parse_time(
            _DICE.sub(lambda found: f"{next(each)} {found[2]}", self.text), self.round
        )


def parse_duration(text: str, round: int = ROUND) -> Duration:
    """Refuses a time that any roll of its dice would put out of bounds."""
    if len(text) > _LONGEST_TEXT:
        raise Refusal(f"{quoted(text)} is too long for a time.")
    duration = Duration(name_key(text), round)
    bounds = [reach(parse_amount(dice).parts[0].term) for dice, _ in _DICE.findall(duration.text)]
    if any(low < 1 for low, _ in bounds):
        raise Refusal(f"{quoted(text)} could come to no time. Use dice that give at least 1.")
    duration.seconds_at([low for low, _ in bounds])
    duration.seconds_at([high for _, high in bounds])
    return duration
