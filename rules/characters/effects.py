"""Temporary changes to Strength."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.errors import Refusal
from rules.limits import EFFECTS_A_CHARACTER, POINTS
from rules.scores import Score
from rules.text.names import clean_name, name_key

EffectKind = Literal["buff", "drain", "spell", "item"]
SPELL_NAME = "strength spell"
EVERY_EFFECT = "all"


@dataclass(frozen=True, slots=True)
class Effect:
    """A gain or loss of `points`, or an item that makes Strength `at_least` a score.

    A later effect has a higher `id`. `ends_at` is a reading of the game clock.
    """

    id: int
    name: str
    kind: EffectKind
    points: int = 0
    at_least: Score | None = None
    ends_at: int | None = None

    @property
    def size(self) -> str:
        return f"at least {self.at_least}" if self.at_least else f"{self.points:+}"

    def is_over(self, clock: int) -> bool:
        return self.ends_at is not None and self.ends_at <= clock


def check_effects(effects: Sequence[Effect], bearer: str) -> None:
    """Refuse what no game allows."""
    if len(effects) > EFFECTS_A_CHARACTER:
        raise Refusal(
            f"{bearer} can have {EFFECTS_A_CHARACTER} effects. End some first.",
            f"/sheet character:{bearer}",
        )
    if sum(effect.kind == "spell" for effect in effects) > 1:
        raise Refusal(f"{bearer} can be under only one strength spell.")
    for effect in effects:
        if name_key(clean_name(effect.name, "An effect's name")) == EVERY_EFFECT:
            raise Refusal(f"“{EVERY_EFFECT}” stands for every effect. Pick another name.")
        if effect.at_least is None:
            POINTS.check(-effect.points if effect.kind == "drain" else effect.points)
