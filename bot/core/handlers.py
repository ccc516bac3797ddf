"""A move is a function that returns an outcome. Its decorator says what it may touch.

A move that is not `async` is run off the event loop when its table is large.
"""

from collections.abc import Awaitable, Callable
from inspect import iscoroutinefunction
from typing import Concatenate, NamedTuple, ParamSpec

from bot.core.context import Caller, Seat
from bot.core.results import Outcome
from data.aside import aside

P = ParamSpec("P")


class TableMove(NamedTuple):
    run: Callable[[Seat], Awaitable[Outcome]]
    changes: bool
    needs_table: bool = True


class FreeMove(NamedTuple):
    run: Callable[[Caller], Awaitable[Outcome]]


Move = TableMove | FreeMove


def reading(
    function: Callable[Concatenate[Seat, P], Outcome | Awaitable[Outcome]],
) -> Callable[P, TableMove]:
    """It changes nothing, so it never waits for the disk or for another move."""
    return _at_table(function, changes=False)


def changing(
    function: Callable[Concatenate[Seat, P], Outcome | Awaitable[Outcome]],
) -> Callable[P, TableMove]:
    """It has its server to itself, and all that it leaves on its seat commits as one change."""
    return _at_table(function, changes=True)


def anywhere(
    function: Callable[Concatenate[Caller, P], Awaitable[Outcome]],
) -> Callable[P, FreeMove]:
    """It needs no table, so it works in a DM. It commits what it writes with `caller.commit`."""

    def move(*arguments: P.args, **keywords: P.kwargs) -> FreeMove:
        return FreeMove(lambda caller: function(caller, *arguments, **keywords))

    return move


def _at_table(
    function: Callable[Concatenate[Seat, P], Outcome | Awaitable[Outcome]], *, changes: bool
) -> Callable[P, TableMove]:
    is_plain = not iscoroutinefunction(function)

    def move(*arguments: P.args, **keywords: P.kwargs) -> TableMove:
        async def run(seat: Seat) -> Outcome:
            result = await aside(
                lambda: function(seat, *arguments, **keywords), when=is_plain and seat.is_large
            )
            return result if isinstance(result, Outcome) else await result

        return TableMove(run, changes)

    return move
