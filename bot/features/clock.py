"""Moving the game clock, and resting."""

from bot.core.context import Context, changing
from bot.core.results import Result
from bot.features.gm_notes import tell_the_gm
from rules.characters.character import SheetChange
from rules.errors import Fix, Refusal, about, if_valid
from rules.game_time import Duration, RolledTime, parse_duration
from rules.limits import DAYS
from rules.table import clock
from rules.table import rest as resting
from rules.text.names import nearest

_UNITS = ("rounds", "turns", "seconds", "minutes", "hours", "days", "weeks")


class TimePassed(Result):
    time: RolledTime
    clock: int
    round: int
    altered: tuple[SheetChange, ...] = ()


class Rested(Result):
    """With 0 `days` it was a night."""

    days: int
    seconds: int
    clock: int
    round: int
    altered: tuple[SheetChange, ...] = ()


def read_time(context: Context, option: str, text: str) -> Duration:
    """If it is refused, suggest rounds for a bare number, or the right spelling of the unit."""
    amount, _, unit = text.strip().partition(" ")
    meant = nearest(unit.lower() or "rounds", _UNITS)
    with about(option, if_valid(parse_duration, f"{amount} {meant[0]}") if meant else ""):
        return parse_duration(text, context.table.round)


@changing
def advance(context: Context, time: str) -> TimePassed:
    context.require_gm("move the game clock")
    passing = read_time(context, "time", time).roll(context.dice)
    context.table, events, wandering = clock.advance(context.table, passing.seconds, context.dice)
    tell_the_gm(context, wandering)
    return TimePassed(passing, context.table.clock, context.table.round, events)


@changing
def rest(context: Context, days: int | None) -> Rested:
    context.require_gm("call a rest")
    DAYS.check(days)
    before = context.table
    if before.fight:
        raise Refusal("Nobody rests in a fight. End it first.", Fix("fight show"))
    context.table, _, wandering = resting.rest(before, days or 0, context.dice)
    tell_the_gm(context, wandering)
    after = context.table
    altered = after.sheet_changes(before.characters)
    return Rested(days or 0, after.clock - before.clock, after.clock, after.round, altered)
