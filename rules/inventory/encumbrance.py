"""Encumbrance: how much a load slows its carrier, by each method that a game can pick."""

from dataclasses import dataclass
from fractions import Fraction

from rules.inventory.items import POUND, in_pounds, rounded_up
from rules.scores import Score

ACTION_POINTS = 5


@dataclass(frozen=True, slots=True)
class Burden:
    load: int | Fraction
    maximum: int

    @property
    def overloaded(self) -> bool:
        return self.load > self.maximum

    @property
    def cost(self) -> int:
        """The first fifth of the maximum is free; each further fifth, even begun, costs a point."""
        fifths_begun = -(-self.load * ACTION_POINTS // self.maximum)
        return min(max(fifths_begun - 1, 0), ACTION_POINTS)

    @property
    def action_points(self) -> int:
        return ACTION_POINTS - self.cost


@dataclass(frozen=True, slots=True, kw_only=True)
class Bearer:
    """All that a game asks about someone who carries. `max_move` is their armour's."""

    strength: Score
    carried: int
    body_weight: int | None = None
    move: int | None = None
    max_move: int | None = None


@dataclass(frozen=True, slots=True)
class Encumbrance:
    """A weight and its penalty, if the game has one.

    It has `slowed` its bearer if they would do better without it. `allows` is what they can still
    do, in the game's words, and holds up to a weight of `holds_to`. `most` is the heaviest load
    that they can move.
    """

    weight: int
    slowed: bool = False
    allows: str = ""
    holds_to: int | None = None
    most: int | None = None
    movement: int | None = None

    def __str__(self) -> str:
        return f"Load {rounded_up(self.weight)}{': ' if self.pace else ''}{self.pace}"

    @property
    def summary(self) -> str:
        """For a sheet, which gives the movement by itself."""
        weight = rounded_up(self.weight)
        if self.most is None:
            return weight
        if self.movement is None:
            return f"{weight} of {in_pounds(self.most)}: {self.pace}"
        return f"{weight}, {'overloaded' if self.stuck else 'slowed'}" if self.slowed else weight

    @property
    def stuck(self) -> bool:
        return self.most is not None and self.weight > self.most

    @property
    def spare(self) -> int | None:
        """How much more can be carried before the next penalty."""
        return None if self.holds_to is None else self.holds_to - self.weight

    @property
    def pace(self) -> str:
        if self.stuck:
            return "overloaded, cannot move"
        return f"slowed, {self.allows}" if self.slowed else self.allows


def exact_pounds(weight: int) -> int | Fraction:
    return Fraction(weight, POUND) if weight % POUND else weight // POUND
