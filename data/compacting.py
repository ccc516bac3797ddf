"""Rewriting the file, so that no scrap of what a user had erased is left in it.

SQLite zeroes a deleted row, but not the copies that it left behind when it moved that row before.
"""

import logging

from data.database import Batch, Database
from data.errors import StorageTrouble
from data.meta import recall, set_meta

log = logging.getLogger(__name__)

# Every change waits for the rewrite, which for so many bytes takes a fraction of a second.
MOST_AT_ONCE = 20_000_000
_DUE = "compacting"


def mark_compacting_due(batch: Batch, erasure_id: int) -> None:
    set_meta(batch, _DUE, str(erasure_id))


async def compact_if_due(database: Database, *, even_if_large: bool) -> None:
    """A large file is left for the hourly review, or the next start. Whatever fails stays due."""
    try:
        if (erasure := await recall(database, _DUE)) is None:
            return
        ((size,),) = await database.rows(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        if rewriting := size <= MOST_AT_ONCE or even_if_large:
            await database.maintain("VACUUM")
        ((busy, *_),) = await database.maintain("PRAGMA wal_checkpoint(TRUNCATE)")
        if rewriting and not busy:
            done = ("DELETE FROM meta WHERE key = ? AND value = ?", [(_DUE, erasure)])
            await database.commit(Batch([done]))
    except StorageTrouble as error:
        log.warning("The database will be compacted later: %s", error)
