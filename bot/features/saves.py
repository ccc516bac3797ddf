"""Saving throws."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from bot.core.advice import about
from bot.core.context import Seat
from bot.core.handlers import reading
from bot.core.naming import several
from bot.core.results import Figure, Outcome, as_players_know
from rules.characters.character import Character
from rules.saves import SaveKind, SavingThrow, roll_save


@dataclass(frozen=True, slots=True)
class Saver:
    """Players are not shown an NPC's `throw`."""

    who: Character | Figure
    success: bool
    throw: SavingThrow | None

    def for_players(self) -> "Saver":
        who = as_players_know(self.who)
        return Saver(who, self.success, None if isinstance(who, Figure) else self.throw)


@dataclass(frozen=True)
class SavesRolled(Outcome):
    against: SaveKind
    savers: tuple[Saver, ...]

    def for_players(self) -> Self:
        return replace(self, savers=tuple(saver.for_players() for saver in self.savers))

    def figures(self) -> Iterable[Figure]:
        return [saver.who for saver in self.savers if isinstance(saver.who, Figure)]


@reading
def save(seat: Seat, against: SaveKind, character: str | None, *, bonus: int) -> SavesRolled:
    with about("character"):
        named = several(seat, character, "target")
    for one in named:
        seat.require_control(one)
    lacking = {one.id: one for one in named if one.saves_in_use.against(against) is None}
    # With nobody left, the first one's refusal says how to give the number.
    savers = [one for one in named if one.id not in lacking] or named
    needs = [(one, one.save_number(against)) for one in savers]
    seat.leave_out("No such saving throw", [*lacking.values()], secret=True)
    throws = [(one, roll_save(against, needed, seat.dice, bonus)) for one, needed in needs]
    return SavesRolled(
        against,
        tuple(Saver(one, throw.success, throw) for one, throw in throws),
        by=seat.by(*savers),
    )
