"""Forgetting the servers that removed the bot, deleted channels, and old rolls made in DMs."""

import logging
from collections.abc import Set

from data import servers
from data.database import Batch, Database

log = logging.getLogger(__name__)

KEPT_DAYS = 30
_KEPT_SECONDS = KEPT_DAYS * 24 * 60 * 60
_POSTS_A_COMMIT = 500


async def leave(database: Database, server_ids: Set[int], now: int) -> None:
    servers.mark_left(batch := Batch(), server_ids, now)
    await database.commit(batch)
    for server_id in server_ids:
        log.info("No longer on server %d. Its data is kept for %d days", server_id, KEPT_DAYS)


async def come_back(database: Database, server_ids: Set[int]) -> None:
    for server_id in server_ids:
        async with database.lock(server_id):
            servers.mark_back(batch := Batch(), server_id)
            await database.commit(batch)


async def review(database: Database, present: Set[int], now: int) -> None:
    """Catch up with joins and removals that were missed, and delete what has been kept long enough.

    `present` is every server that has the bot, those in an outage included.
    """
    gone = await servers.departed(database)
    if back := gone.keys() & present:
        await come_back(database, back)
    if missing := await servers.stored_servers(database) - present - gone.keys():
        await leave(database, missing, now)
    for server_id, since in gone.items():
        if now - since >= _KEPT_SECONDS:
            await _delete_if_gone_since(database, server_id, since)


async def expire_direct_rolls(database: Database, before_id: int) -> None:
    """No server's departure would ever delete them. Small commits let commands run between."""
    while ids := await servers.posts_of_no_server(database, before_id, _POSTS_A_COMMIT):
        servers.delete_posts(batch := Batch(), ids)
        await database.commit(batch)


async def forget_channel(database: Database, server_id: int, channel_id: int) -> None:
    async with database.lock(server_id):
        server = await servers.load_server(database, server_id)
        if channel_id in server.channels:
            servers.forget_channel(batch := Batch(), server, channel_id)
            await database.commit(batch)


async def _delete_if_gone_since(database: Database, server_id: int, since: int) -> None:
    """It may have come back during the review. Each server gets its own short commit."""
    async with database.lock(server_id):
        if await servers.left_at(database, server_id) != since:
            return
        servers.delete_server(batch := Batch(), await servers.load_server(database, server_id))
        await database.commit(batch)
    log.info("Deleted the data of server %d", server_id)
