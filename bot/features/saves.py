"""Saving throws."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from bot.core.advice import about
from bot.core.context import Context
from bot.core.handlers import reading
from bot.core.naming import several
from bot.core.results import PublicCharacter, Result, as_players_know
from rules.characters.character import Character
from rules.saves import SaveKind, SavingThrow, roll_save


@dataclass(frozen=True, slots=True)
class SaveResult:
    """Players are not shown an NPC's `throw`."""

    who: Character | PublicCharacter
    success: bool
    throw: SavingThrow | None

    def for_players(self) -> "SaveResult":
        who = as_players_know(self.who)
        return SaveResult(
            who, self.success, None if isinstance(who, PublicCharacter) else self.throw
        )


@dataclass(frozen=True)
class SavesRolled(Result):
    against: SaveKind
    saves: tuple[SaveResult, ...]

    def for_players(self) -> Self:
        return replace(self, saves=tuple(one_save.for_players() for one_save in self.saves))

    def characters_shown(self) -> Iterable[PublicCharacter]:
        return [
            one_save.who for one_save in self.saves if isinstance(one_save.who, PublicCharacter)
        ]


@reading
def save(context: Context, against: SaveKind, character: str | None, *, bonus: int) -> SavesRolled:
    with about("character"):
        named = several(context, character, "target")
    for one in named:
        context.require_control(one)
    lacking = {one.id: one for one in named if one.saves_in_use.against(against) is None}
    # With nobody left, the first one's refusal says how to give the number.
    saves = [one for one in named if one.id not in lacking] or named
    needs = [(one, one.save_number(against)) for one in saves]
    context.leave_out("No such saving throw", [*lacking.values()], secret=True)
    throws = [(one, roll_save(against, needed, context.dice, bonus)) for one, needed in needs]
    return SavesRolled(
        against,
        tuple(SaveResult(one, throw.success, throw) for one, throw in throws),
        by=context.by(*saves),
    )
