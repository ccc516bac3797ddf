"""What the program remembers about itself between starts."""

from data.database import Batch, Database


async def recall(database: Database, key: str) -> str | None:
    rows = await database.rows("SELECT value FROM meta WHERE key = ?", (key,))
    return rows[0][0] if rows else None


def set_meta(batch: Batch, key: str, value: str) -> None:
    batch.write("INSERT OR REPLACE INTO meta VALUES (?, ?)", [(key, value)])


async def remember(database: Database, key: str, value: str) -> None:
    set_meta(batch := Batch(), key, value)
    await database.commit(batch)
