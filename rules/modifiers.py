"""Modifiers, and the figures that they can change. A plus always helps, even on AC or a save."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from rules.saves import SaveKind
from rules.scores import Score

Ability = Literal["strength", "dexterity", "body"]
# `missile_to_hit` counts towards a ranged `to_hit`, and `saves` towards each saving throw.
Stat = Literal[
    Ability,
    "to_hit",
    "missile_to_hit",
    "thac0",
    "damage",
    "ac",
    "saves",
    SaveKind,
    "move",
    "morale",
]
_LABELS = {"ac": "AC", "thac0": "THAC0"} | {one: one.capitalize() for one in get_args(Ability)}


@dataclass(frozen=True, slots=True)
class Modifier:
    """It adds an `amount`, or makes Strength `at_least` a score."""

    stat: Stat
    amount: int = 0
    at_least: Score | None = None

    @property
    def size(self) -> str:
        return f"at least {self.at_least}" if self.at_least else f"{self.amount:+}"

    def __str__(self) -> str:
        return f"{self.size} {_LABELS.get(self.stat, self.stat.replace('_', ' '))}"


class FigurePart(NamedTuple):
    """A modifier as it counts towards one figure. An effect's is `temporary`."""

    source: str
    amount: int
    at_least: Score | None = None
    temporary: bool = False


def total_of(parts: Iterable[FigurePart]) -> int:
    return sum(part.amount for part in parts)
