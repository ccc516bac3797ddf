"""What is stored about one user: their saved rolls, and all that /forget must find."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from data.database import Batch, Database
from data.tables import AT_PLACE, Place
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


# An index of users would cost every change a write, and miss an id in typed text.
_PLACES = """
    SELECT server_id, table_id FROM changes
    WHERE user_id = :user OR instr(edits, :user) OR instr(reason, :user)
    UNION SELECT server_id, table_id FROM characters WHERE instr(sheet, :user)
    UNION SELECT server_id, table_id FROM tables WHERE instr(settings, :user)
    UNION SELECT server_id, table_id FROM posts
    WHERE server_id NOT NULL AND (user_id = :user OR instr(body, :user))
"""
# `er_name` finds the edits of `player_name` and `borrower_name`.
_CHANGES = f"""
    SELECT id, user_id, user_name, reason,
        CASE WHEN instr(edits, :user) OR instr(edits, 'er_name",') THEN edits END
    FROM changes WHERE {AT_PLACE}
"""


class ChangeRow(NamedTuple):
    """`edits` is stored JSON, or None where it cannot hold the user."""

    id: int
    user: int
    user_name: str
    reason: str
    edits: str | None


class PostRow(NamedTuple):
    id: int
    kind: str
    user: int
    body: str


async def places_of(database: Database, user: int) -> set[Place]:
    """The tables that mention the user. Slow: it scans the whole database."""
    return {Place(*row) for row in await database.search(_PLACES, {"user": user})}


async def rows_at(
    database: Database, place: Place, user: int
) -> tuple[Iterable[ChangeRow], Iterable[PostRow]]:
    values = place._asdict() | {"user": user}
    changes = await database.search(_CHANGES, values)
    posts = await database.search(
        f"SELECT id, kind, user_id, body FROM posts WHERE {AT_PLACE}", values
    )
    return map(ChangeRow._make, changes), map(PostRow._make, posts)


async def names_in_history(database: Database, place: Place) -> list[str]:
    """The names of characters, including deleted ones."""
    sql = f"""
        SELECT DISTINCT json_extract(value, '$[1]') FROM changes, json_each(edits) WHERE {AT_PLACE}
    """
    return [name for (name,) in await database.search(sql, place._asdict())]


async def has_own_rows(database: Database, user: int) -> bool:
    sql = """
        SELECT 1 FROM saved_rolls WHERE user_id = :user
        UNION ALL SELECT 1 FROM posts WHERE user_id = :user LIMIT 1
    """
    return bool(await database.rows(sql, {"user": user}))


def delete_own_rows(batch: Batch, user: int) -> None:
    for name in ("saved_rolls", "posts"):
        batch.write(f"DELETE FROM {name} WHERE user_id = ?", [(user,)])


def rewrite_changes(batch: Batch, rows: Collection[ChangeRow]) -> None:
    batch.write(
        "UPDATE changes SET user_id = ?, user_name = ?, reason = ?, edits = ifnull(?, edits) "
        "WHERE id = ?",
        [(*row[1:], row.id) for row in rows],
    )


def delete_changes(batch: Batch, ids: Collection[int]) -> None:
    batch.write("DELETE FROM changes WHERE id = ?", [(id_,) for id_ in ids])


def rewrite_posts(batch: Batch, rows: Collection[PostRow]) -> None:
    sql = "UPDATE posts SET body = ? WHERE id = ? AND kind = ?"
    batch.write(sql, [(row.body, row.id, row.kind) for row in rows])
