"""Effects: modifiers and conditions that last for a time, or until they are ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.errors import Fix, Refusal, Remedy, quoted
from rules.games.game import Game
from rules.limits import BONUS, EFFECTS_A_CHARACTER, MODIFIERS_AN_EFFECT, POINTS
from rules.modifiers import Modifier
from rules.text.names import clean_name, listed, name_key

EffectKind = Literal["buff", "drain", "spell", "item"]

SPELL_NAME = "strength spell"
EVERY_EFFECT = "all"

_NO_STRENGTH = Modifier("strength")


@dataclass(frozen=True, slots=True)
class Effect:
    """A later effect has a higher `id`. `ends_at` is a reading of the game clock."""

    id: int
    name: str
    kind: EffectKind
    modifiers: tuple[Modifier, ...]
    conditions: tuple[str, ...] = ()
    ends_at: int | None = None

    @property
    def strength(self) -> Modifier:
        return next((one for one in self.modifiers if one.stat == "strength"), _NO_STRENGTH)

    @property
    def changes_strength(self) -> bool:
        return self.strength is not _NO_STRENGTH

    @property
    def other_modifiers(self) -> tuple[Modifier, ...]:
        return tuple(one for one in self.modifiers if one.stat != "strength")

    @property
    def summary(self) -> str:
        """Such as `+1 to hit, blind`, or just `+2` if it is all about Strength."""
        if not (self.other_modifiers or self.conditions):
            return self.strength.size
        return ", ".join(map(str, (*self.modifiers, *self.conditions)))

    def is_over(self, clock: int) -> bool:
        return self.ends_at is not None and self.ends_at <= clock


def check_effects(effects: Sequence[Effect], game: Game, bearer: str) -> None:
    if len(effects) > EFFECTS_A_CHARACTER:
        raise Refusal(
            f"{bearer} can have {EFFECTS_A_CHARACTER} effects. End some first.",
            Fix(Remedy.SEE_SHEET, character=bearer),
        )
    if sum(effect.kind == "spell" for effect in effects) > 1:
        raise Refusal(f"{bearer} can be under only one strength spell.")
    for effect in effects:
        _check_effect(effect, game)


def _check_effect(effect: Effect, game: Game) -> None:
    if name_key(clean_name(effect.name, "An effect's name")) == EVERY_EFFECT:
        raise Refusal(f"“{EVERY_EFFECT}” stands for every effect. Pick another name.")
    if effect.kind == "spell" and "strength" not in game.spells:
        raise Refusal(f"The {game.name} game has no strength spell.")
    if len(effect.modifiers) + len(effect.conditions) > MODIFIERS_AN_EFFECT:
        raise Refusal(f"An effect can have {MODIFIERS_AN_EFFECT} modifiers and conditions.")
    for modifier in effect.modifiers:
        if modifier.stat != "strength":
            BONUS.check(modifier.amount)
        elif modifier.at_least:
            game.check_score(modifier.at_least)
        else:
            POINTS.check(-modifier.amount if effect.kind == "drain" else modifier.amount)
    for condition in effect.conditions:
        if condition not in game.conditions:
            known = listed(game.conditions) or "none"
            raise Refusal(f"{quoted(condition)} is not a condition. {game.name} has {known}.")
