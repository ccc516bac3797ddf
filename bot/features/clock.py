"""Moving the game clock."""

from dataclasses import dataclass, replace
from difflib import get_close_matches

from bot.core.advice import about, if_sound
from bot.core.context import Seat
from bot.core.handlers import changing
from bot.core.results import Altered, Outcome, players_only
from rules.game_time import Duration, RolledTime, parse_duration

_UNITS = ("rounds", "turns", "seconds", "minutes", "hours", "days", "weeks")


@dataclass(frozen=True)
class Advanced(Outcome):
    time: RolledTime
    clock: int
    round: int
    altered: tuple[Altered, ...]

    def for_players(self) -> "Advanced":
        return replace(self, altered=players_only(self.altered))


def read_time(seat: Seat, option: str, text: str) -> Duration:
    """Its advice gives a bare number rounds, and spells a unit right."""
    amount, _, unit = text.strip().partition(" ")
    meant = get_close_matches(unit.lower() or "rounds", _UNITS, n=1, cutoff=0.7)
    with about(option, if_sound(parse_duration, f"{amount} {meant[0]}") if meant else ""):
        return parse_duration(text, seat.table.round)


@changing
def advance(seat: Seat, time: str) -> Advanced:
    seat.require_gm("move the game clock")
    passing = read_time(seat, "time", time).roll(seat.dice)
    table = seat.table = seat.table.at_time(seat.table.clock + passing.seconds)
    return Advanced(passing, table.clock, table.round, effects_ended(seat))


def effects_ended(seat: Seat) -> tuple[Altered, ...]:
    """Those whose effects ran out as this move advanced the clock."""
    before = seat.before.characters
    return tuple(Altered(before[after.id], after) for after in seat.table.changed_from(before))
