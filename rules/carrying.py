"""What a load costs in action points."""

from dataclasses import dataclass
from fractions import Fraction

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
