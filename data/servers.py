"""A server's tables and channels, and their deletion after the bot has left it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from data.database import Batch, Database
from data.tables import Place
from rules.table.table import MAIN

MAIN_ID = 0

_WHOLE_SERVER = """
    SELECT 'table', table_id, json_extract(settings, '$.name') FROM tables WHERE server_id = ?
    UNION ALL SELECT 'channel', table_id, channel_id FROM channels WHERE server_id = ?
"""


@dataclass(frozen=True, slots=True)
class Server:
    """`tables` maps ids to names, and `channels`, which may be threads, to table ids."""

    id: int
    tables: Mapping[int, str]
    channels: Mapping[int, int]

    @property
    def size(self) -> int:
        return 2 + len(self.tables) + len(self.channels)

    def place_of(self, channel_id: int, parent_id: int | None = None) -> Place:
        """A thread that has joined no table plays at its parent's, and a channel at `main`."""
        inherited = self.channels.get(parent_id or 0, MAIN_ID)
        return Place(self.id, self.channels.get(channel_id, inherited))


async def load_server(database: Database, server_id: int) -> Server:
    async def load() -> Server:
        rows = await database.rows(_WHOLE_SERVER, (server_id, server_id))
        names = {id_: name for row_type, id_, name in rows if row_type == "table"} | {MAIN_ID: MAIN}
        channels = {channel: id_ for row_type, id_, channel in rows if row_type == "channel"}
        return Server(server_id, dict(sorted(names.items())), channels)

    return await database.cached(server_id, load)


def assign_channel(batch: Batch, server: Server, channel_id: int, table_id: int) -> Server:
    """The table must have its row."""
    sql = "INSERT OR REPLACE INTO channels VALUES (?, ?, ?)"
    batch.write(sql, [(server.id, channel_id, table_id)])
    return _with_channels(batch, server, {**server.channels, channel_id: table_id})


def forget_channel(batch: Batch, server: Server, channel_id: int) -> Server:
    sql = "DELETE FROM channels WHERE server_id = ? AND channel_id = ?"
    batch.write(sql, [(server.id, channel_id)])
    others = {id_: table for id_, table in server.channels.items() if id_ != channel_id}
    return _with_channels(batch, server, others)


def _with_channels(batch: Batch, server: Server, channels: Mapping[int, int]) -> Server:
    batch.cached[server.id] = changed = Server(server.id, server.tables, channels)
    return changed


async def stored_servers(database: Database) -> set[int]:
    sql = "SELECT server_id FROM tables UNION SELECT server_id FROM posts WHERE server_id NOT NULL"
    return {server_id for (server_id,) in await database.rows(sql)}


async def departed(database: Database) -> dict[int, int]:
    """When each server was left, in Unix seconds."""
    return dict(await database.rows("SELECT server_id, left_at FROM departures"))


async def left_at(database: Database, server_id: int) -> int | None:
    rows = await database.rows("SELECT left_at FROM departures WHERE server_id = ?", (server_id,))
    return rows[0][0] if rows else None


async def posts_of_no_server(database: Database, before_id: int, most: int) -> list[int]:
    sql = "SELECT id FROM posts WHERE server_id IS NULL AND id < ? LIMIT ?"
    return [id_ for (id_,) in await database.rows(sql, (before_id, most))]


def delete_posts(batch: Batch, ids: Iterable[int]) -> None:
    batch.write("DELETE FROM posts WHERE id = ?", [(id_,) for id_ in ids])


def mark_left(batch: Batch, server_ids: Iterable[int], at: int) -> None:
    rows = [(server_id, at) for server_id in server_ids]
    batch.write("INSERT OR REPLACE INTO departures VALUES (?, ?)", rows)


def mark_back(batch: Batch, server_id: int) -> None:
    batch.write("DELETE FROM departures WHERE server_id = ?", [(server_id,)])


def delete_server(batch: Batch, server: Server) -> None:
    # Channels, characters and history go with their tables.
    for name in ("tables", "posts", "departures"):
        batch.write(f"DELETE FROM {name} WHERE server_id = ?", [(server.id,)])
    batch.cached |= dict.fromkeys([server.id, *(Place(server.id, id_) for id_ in server.tables)])
