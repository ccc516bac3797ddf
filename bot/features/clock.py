"""Moving the game clock."""

from dataclasses import dataclass, replace

from bot.core.advice import about, if_valid
from bot.core.context import Context
from bot.core.handlers import changing
from bot.core.results import Result, SheetChange, players_only
from rules.game_time import Duration, RolledTime, parse_duration
from rules.text.names import nearest

_UNITS = ("rounds", "turns", "seconds", "minutes", "hours", "days", "weeks")


@dataclass(frozen=True)
class TimePassed(Result):
    time: RolledTime
    clock: int
    round: int
    altered: tuple[SheetChange, ...]

    def for_players(self) -> "TimePassed":
        return replace(self, altered=players_only(self.altered))


def read_time(context: Context, option: str, text: str) -> Duration:
    """Its advice gives a bare number rounds, and spells a unit right."""
    amount, _, unit = text.strip().partition(" ")
    meant = nearest(unit.lower() or "rounds", _UNITS)
    with about(option, if_valid(parse_duration, f"{amount} {meant[0]}") if meant else ""):
        return parse_duration(text, context.table.round)


@changing
def advance(context: Context, time: str) -> TimePassed:
    context.require_gm("move the game clock")
    passing = read_time(context, "time", time).roll(context.dice)
    table = context.table = context.table.at_time(context.table.clock + passing.seconds)
    return TimePassed(passing, table.clock, table.round, effects_ended(context))


def effects_ended(context: Context) -> tuple[SheetChange, ...]:
    """Those whose effects ran out as this move advanced the clock."""
    before = context.before.characters
    return tuple(
        SheetChange(before[after.id], after) for after in context.table.changed_from(before)
    )
