"""A user's named rolls, which belong to no server."""

from data.database import Batch, Database
from rules.text.names import name_key


async def saved_rolls(database: Database, user: int) -> dict[str, str]:
    """Dice by name, in the order of the names."""
    sql = "SELECT name, dice FROM saved_rolls WHERE user_id = ? ORDER BY name_key"
    return dict(await database.rows(sql, (user,)))


def save_roll(batch: Batch, user: int, name: str, dice: str) -> None:
    sql = "INSERT OR REPLACE INTO saved_rolls VALUES (?, ?, ?, ?)"
    batch.write(sql, [(user, name_key(name), name, dice)])


def remove_roll(batch: Batch, user: int, name: str) -> None:
    sql = "DELETE FROM saved_rolls WHERE user_id = ? AND name_key = ?"
    batch.write(sql, [(user, name_key(name))])
