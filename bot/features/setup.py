"""A table's settings, and which table a channel plays at."""

from dataclasses import replace
from typing import Any, Literal

from bot.core.context import Caller, Context, changing
from bot.core.results import Private
from data.servers import Server, assign_channel, forget_channel, load_server
from data.tables import Place, load_table, new_table
from rules.errors import Fix, Refusal, about
from rules.limits import TABLES_A_SERVER
from rules.table.table import MAIN, Table
from rules.text.names import clean_name, name_key, suggest_names

Clearable = Literal["gm_role", "ruleset", "table"]


class SetUp(Private):
    """`has_gm_role` is None if the role is unset or deleted.

    A thread that has joined no table itself `follows` its parent channel.
    """

    table: Table
    has_gm_role: bool | None
    other_tables: tuple[str, ...]
    in_thread: bool
    follows: int | None


@changing
async def set_up(
    context: Context, /, *, table: str | None, reset: Clearable | None, **settings: Any
) -> SetUp:
    """A setting that is None stays as it is."""
    caller = context.caller
    if not caller.manages_server:
        raise Refusal("Only someone with Manage Server can use /setup.", Fix("help", topic="gm"))
    given = {name: value for name, value in settings.items() if value is not None}
    if reset in given or (reset == "table" and table is not None):
        raise Refusal(f"That both sets and clears {reset}. Do one or the other.", Fix(reset=""))
    server = await load_server(caller.database, context.place.server_id)
    if table is not None:
        with about("table", "Friday"):
            server = await _join(context, server, clean_name(table, "A table's name"))
    elif reset == "table":
        server = await _leave(context, server)
    if "ruleset" in given:
        with about("ruleset"):
            given["ruleset"] = context.table.games.named(given["ruleset"]).name
    if reset and reset != "table":
        given[reset] = None
    new = context.table = context.table.with_values(**given) if given else context.table
    context.undoable, context.action = False, bool(given or table or reset)
    return SetUp(
        table=new,
        has_gm_role=None if new.gm_role is None else caller.has_role(new.gm_role),
        other_tables=tuple(name for name in server.tables.values() if name != new.name),
        in_thread=caller.parent is not None,
        follows=None if caller.channel in server.channels else caller.parent,
    )


async def suggest_tables(caller: Caller, typed: str) -> list[str]:
    if caller.server is None or not caller.manages_server:
        return []
    return suggest_names(typed, (await load_server(caller.database, caller.server)).tables.values())


async def _leave(context: Context, server: Server) -> Server:
    """A thread goes back to its parent's table, and a channel to `main`."""
    caller = context.caller
    server = forget_channel(context.batch, server, caller.channel)
    context.place = server.place_of(caller.channel, caller.parent)
    context.stored = await load_table(caller.database, context.place)
    context.table = context.stored.table
    return server


async def _join(context: Context, server: Server, name: str) -> Server:
    """Only the exact name joins a table, since any other name makes a new one."""
    ids = {name_key(known): id_ for id_, known in server.tables.items()}
    place = Place(server.id, ids.get(name_key(name), max(server.tables) + 1))
    if place.table_id in server.tables:
        stored = await load_table(context.caller.database, place)
        if not stored.has_row:
            stored = new_table(context.batch, place, MAIN)
    elif len(server.tables) < TABLES_A_SERVER:
        stored = new_table(context.batch, place, name)
        server = replace(server, tables={**server.tables, place.table_id: name})
    else:
        raise Refusal(
            f"A server can have {TABLES_A_SERVER} tables. Join one of those.", Fix(table=MAIN)
        )
    context.place, context.stored, context.table = place, stored, stored.table
    return assign_channel(context.batch, server, context.caller.channel, place.table_id)
