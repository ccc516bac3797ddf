"""Effects: modifiers and conditions that last for a time, or until they are ended."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.errors import Fix, Refusal, Remedy, quoted
from rules.games.game import Condition, Game
from rules.limits import AC, BONUS, EFFECTS_A_CHARACTER, MODIFIERS_AN_EFFECT, POINTS
from rules.modifiers import Modifier
from rules.text.names import clean_name, listed, name_key

# A `threat` is a saving throw that is due. It has that save's name, and its modifier counts for
# that one throw. `dying` comes with falling in a fight.
EffectKind = Literal["buff", "drain", "spell", "item", "effect", "threat", "dying"]

EVERY_EFFECT = "all"

_NO_STRENGTH = Modifier("strength")


@dataclass(frozen=True, slots=True)
class Effect:
    """A later effect has a higher `id`. `ends_at` is a reading of the game clock.

    Players are not shown a `secret_end`, which would tell them the level of an NPC who cast it.
    """

    id: int
    name: str
    kind: EffectKind
    modifiers: tuple[Modifier, ...]
    conditions: tuple[str, ...] = ()
    ends_at: int | None = None
    secret_end: bool = False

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
        """Such as `+1 to hit, blind`, or just `+2` for a buff. It does not repeat the name."""
        if self.kind == "threat":
            return "save due"
        if self.is_only_strength:
            return self.strength.size
        others = (one for one in self.conditions if one != self.name)
        return ", ".join(map(str, (*self.modifiers, *others)))

    @property
    def is_only_strength(self) -> bool:
        alone = self.changes_strength and not (self.other_modifiers or self.conditions)
        return alone and self.kind != "effect"

    @property
    def renews(self) -> str | None:
        """The name under which it takes the place of an earlier one. Any other kind stacks."""
        return name_key(self.name) if self.kind in ("spell", "effect", "dying") else None

    def hinders(self, game: Game) -> bool:
        harms = any(one.amount < 0 for one in self.modifiers)
        helpful = {name for name, one in game.conditions.items() if one.helps}
        return harms or not helpful.issuperset(self.conditions)

    def is_over(self, clock: int) -> bool:
        return self.ends_at is not None and self.ends_at <= clock


_FindCondition = Callable[[str], Condition | None]


def check_effects(
    effects: Sequence[Effect], game: Game, condition: _FindCondition, bearer: str
) -> None:
    if len(effects) > EFFECTS_A_CHARACTER:
        raise Refusal(
            f"{bearer} can have {EFFECTS_A_CHARACTER} effects. End some first.",
            Fix(Remedy.SEE_SHEET, character=bearer),
        )
    renewing = [name for effect in effects if (name := effect.renews)]
    if twice := next((name for name in renewing if renewing.count(name) > 1), None):
        raise Refusal(f"{bearer} can be under only one {twice}.")
    for effect in effects:
        _check_effect(effect, game, condition)


def _check_effect(effect: Effect, game: Game, condition: _FindCondition) -> None:
    if name_key(clean_name(effect.name, "An effect's name")) == EVERY_EFFECT:
        raise Refusal(f"“{EVERY_EFFECT}” stands for every effect. Pick another name.")
    if effect.kind == "threat" and effect.name not in game.special_attacks:
        raise Refusal(f"A threat is named {listed(game.special_attacks, 'or')}.")
    if effect.kind == "dying" and (effect.modifiers or effect.conditions != (effect.name,)):
        raise Refusal("An effect of the kind dying has only the condition that it is named after.")
    if len(effect.modifiers) + len(effect.conditions) > MODIFIERS_AN_EFFECT:
        raise Refusal(f"An effect can have {MODIFIERS_AN_EFFECT} modifiers and conditions.")
    for modifier in effect.modifiers:
        if modifier.stat != "strength":
            BONUS.check(modifier.amount)
            AC.check(modifier.at_least.points if modifier.at_least else None)
        elif modifier.at_least:
            game.check_score(modifier.at_least)
        elif effect.kind in ("effect", "spell"):
            POINTS.check(abs(modifier.amount))
        else:
            POINTS.check(-modifier.amount if effect.kind == "drain" else modifier.amount)
    for name in effect.conditions:
        if condition(name) is None:
            known = listed(game.conditions) or "none"
            raise Refusal(f"{quoted(name)} is not a condition. {game.name} has {known}.")
