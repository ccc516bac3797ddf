"""Feats of Strength: forcing a door, and bending bars or lifting a gate."""

from typing import Literal, NamedTuple

Feat = Literal["doors", "bars"]
FEATS: dict[Feat, str] = {"doors": "Open doors", "bars": "Bend bars"}


class FeatDie(NamedTuple):
    """One die, at or under `needed`. At or under `extraordinary`, it beats even magic."""

    sides: int
    needed: int
    extraordinary: int = 0

    def __str__(self) -> str:
        chance = f"{self.needed}%" if self.sides == 100 else f"{self.needed} in {self.sides}"
        return f"{chance} ({self.extraordinary} extraordinary)" if self.extraordinary else chance
