"""A contest of Strength: both roll 2d10, and whoever is further under their score wins."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Literal, NamedTuple

from rules.dice import Dice
from rules.score import Score

_WAYS = Counter(map(sum, product(range(1, 11), repeat=2)))


class Chances(NamedTuple):
    first: Fraction
    second: Fraction
    draw: Fraction


@dataclass(frozen=True, slots=True)
class Effort:
    strength: Score
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def margin(self) -> int:
        """How far under Strength the roll is. Any 18/xx counts as 18."""
        return self.strength.points - self.total


@dataclass(frozen=True, slots=True)
class Contest:
    first: Effort
    second: Effort

    @property
    def winner(self) -> Literal[0, 1] | None:
        """The winner's place, or None for a draw."""
        return self._winner(self.first.total, self.second.total)

    @property
    def by_score(self) -> bool:
        """Whether the margins were equal, and the higher score decided it."""
        return self.first.margin == self.second.margin and self.winner is not None

    @property
    def chances(self) -> Chances:
        """As they stood before the dice were rolled."""
        ways: Counter[int | None] = Counter()
        for first, second in product(_WAYS, repeat=2):
            ways[self._winner(first, second)] += _WAYS[first] * _WAYS[second]
        return Chances(*(Fraction(ways[winner], ways.total()) for winner in (0, 1, None)))

    def _winner(self, first_total: int, second_total: int) -> Literal[0, 1] | None:
        first = self.first.strength.points - first_total, self.first.strength
        second = self.second.strength.points - second_total, self.second.strength
        return None if first == second else 0 if first > second else 1


def roll_contest(first: Score, second: Score, dice: Dice) -> Contest:
    return Contest(*(Effort(score, tuple(dice.faces(2, 10))) for score in (first, second)))
