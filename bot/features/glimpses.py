"""What players see become of an NPC under a spell or an effect."""

from dataclasses import dataclass
from typing import Self

from rules.dice import RollResult
from rules.spells.outcomes import Outcome
from rules.table.visibility import PublicCharacter


@dataclass(frozen=True, slots=True)
class Glimpse:
    """It never says why someone was not `affected`. `roll` is a player's own dice."""

    who: PublicCharacter
    affected: bool
    conditions: tuple[str, ...]
    damage: int | None
    roll: RollResult | None = None

    @classmethod
    def of(cls, outcome: Outcome, *, with_roll: bool = False) -> Self:
        return cls(
            PublicCharacter.of(outcome.target),
            affected=bool(outcome.effect or outcome.healing is not None),
            conditions=outcome.effect.conditions if outcome.effect else (),
            damage=outcome.damage,
            roll=outcome.roll if with_roll and outcome.effect is None else None,
        )
