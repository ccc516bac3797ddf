"""Servers that the bot has left, and the deletion of what belongs to no server any more."""

from collections.abc import Iterable

from data.database import Batch, Database
from data.servers import Server
from data.tables import Place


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


def mark_back(batch: Batch, server_ids: Iterable[int]) -> None:
    rows = [(server_id,) for server_id in server_ids]
    batch.write("DELETE FROM departures WHERE server_id = ?", rows)


def delete_server(batch: Batch, server: Server) -> None:
    # Channels, characters and history go with their tables.
    for name in ("tables", "posts", "departures"):
        batch.write(f"DELETE FROM {name} WHERE server_id = ?", [(server.id,)])
    batch.cached |= dict.fromkeys([server.id, *(Place(server.id, id_) for id_ in server.tables)])
