"""Two characters' Strength, one against the other."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.core.moves import reading
from bot.core.naming import acting_for, find
from bot.core.outcome import Figure, Outcome
from bot.core.seat import Seat
from rules.contest import Chances, Effort, roll_contest
from rules.fights.turns import why_unable
from rules.names import clean_reason
from rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Contestant:
    """Players are not shown an NPC's `effort`."""

    who: Figure
    npc: bool
    effort: Effort | None


@dataclass(frozen=True)
class Contested(Outcome):
    """The caller's side comes first. `winner` is a place among `sides`, or None for a draw.

    Someone who is `unable` to act loses, whatever the dice show.
    """

    sides: tuple[Contestant, ...]
    winner: int | None
    reason: str
    chances: Chances | None
    by_score: bool
    unable: tuple[Figure, ...]

    def for_players(self) -> "Contested":
        if not any(side.npc for side in self.sides):
            return self
        sides = tuple(replace(side, effort=None) if side.npc else side for side in self.sides)
        npcs = {side.who for side in sides if side.npc}
        unable = tuple(one for one in self.unable if one.down or one not in npcs)
        return replace(self, sides=sides, chances=None, by_score=False, unable=unable)

    def figures(self) -> Iterable[Figure]:
        return [side.who for side in self.sides]


@reading
def contest(seat: Seat, against: str, character: str | None, reason: str | None) -> Contested:
    reason = clean_reason(reason)
    first, second = acting_for(seat, character), find(seat, against)
    if first.id == second.id:
        raise Refusal(f"A contest takes two, and {first.name} is on both sides.", "/party")
    seat.require_able(first)
    if not second.npc or second.apparent.down:
        seat.require_able(second)
    rolled = roll_contest(first.strength, second.strength, seat.dice)
    unable = [one for one in (first, second) if why_unable(seat.table, one)]
    walkover = None if unable[1:] else int(first in unable)
    sides = (
        Contestant(Figure.of(first), first.npc, rolled.first),
        Contestant(Figure.of(second), second.npc, rolled.second),
    )
    return Contested(
        sides=sides,
        winner=walkover if unable else rolled.winner,
        reason=reason,
        chances=None if unable else rolled.chances,
        by_score=rolled.by_score and not unable,
        unable=tuple(map(Figure.of, unable)),
        by=seat.by(first),
    )
