"""A move is a function that returns an outcome. Its decorator says what it may touch.

A move that is not `async` is run off the event loop when its table is large.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import iscoroutinefunction
from typing import Concatenate, NamedTuple, ParamSpec

from bot.core.context import Caller, Context
from bot.core.results import Result

P = ParamSpec("P")


class TableHandler(NamedTuple):
    run: Callable[[Context], Awaitable[Result]]
    changes: bool
    needs_table: bool = True


class PlainHandler(NamedTuple):
    run: Callable[[Caller], Awaitable[Result]]


Handler = TableHandler | PlainHandler


def reading(
    function: Callable[Concatenate[Context, P], Result | Awaitable[Result]],
) -> Callable[P, TableHandler]:
    """It changes nothing, so it never waits for the disk or for another move."""
    return _at_table(function, changes=False)


def changing(
    function: Callable[Concatenate[Context, P], Result | Awaitable[Result]],
) -> Callable[P, TableHandler]:
    """It has its server to itself, and all that it leaves on its seat commits as one change."""
    return _at_table(function, changes=True)


def anywhere(
    function: Callable[Concatenate[Caller, P], Awaitable[Result]],
) -> Callable[P, PlainHandler]:
    """It needs no table, so it works in a DM. It commits what it writes with `caller.commit`."""

    def handler(*arguments: P.args, **keywords: P.kwargs) -> PlainHandler:
        return PlainHandler(lambda caller: function(caller, *arguments, **keywords))

    return handler


def _at_table(
    function: Callable[Concatenate[Context, P], Result | Awaitable[Result]], *, changes: bool
) -> Callable[P, TableHandler]:
    is_plain = not iscoroutinefunction(function)

    def handler(*arguments: P.args, **keywords: P.kwargs) -> TableHandler:
        async def run(context: Context) -> Result:
            call = partial(function, context, *arguments, **keywords)
            returned = await context.work(call) if is_plain else call()
            return returned if isinstance(returned, Result) else await returned

        return TableHandler(run, changes)

    return handler
