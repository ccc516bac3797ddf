"""Bringing a database up to this release's format."""

import logging
import sqlite3
from collections.abc import Sequence
from pathlib import Path

import aiosqlite

from data.backup import back_up
from data.errors import UnusableDatabase
from data.migrations import format_3

log = logging.getLogger(__name__)

_APPLICATION_ID = int.from_bytes(b"Bend")
_IDENTITY = """
    SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
    FROM pragma_user_version, pragma_application_id
"""


def migrations() -> list[str]:
    """The numbered scripts in order. A database's version is how many of them it has had."""
    scripts = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
    return [script.read_text("utf-8") for script in scripts]


async def migrate(connection: aiosqlite.Connection, path: Path, scripts: Sequence[str]) -> None:
    """Take a backup, then run all the scripts that are due, or none.

    Foreign keys must still be off, or a script that rebuilds a table would empty its children.
    """
    ((version, application, contents),) = await connection.execute_fetchall(_IDENTITY)
    if contents and application != _APPLICATION_ID:
        raise UnusableDatabase(
            f"{path} is another program's database. Set BENDBARS_DATABASE to a different file."
        )
    if version > len(scripts):
        raise UnusableDatabase(f"{path} is from a newer Bendbars. Upgrade Bendbars to open it.")
    if version == len(scripts):
        return
    if version:
        backup = path.with_name(f"{path.stem}.format-{version}{path.suffix}")
        await back_up(path, backup, overwrite=True)
        log.info("Upgrading the database. It is backed up as %s", backup)
    try:
        await _run(connection, scripts[version:], len(scripts))
    except sqlite3.Error as error:
        await connection.rollback()
        if not version:
            raise
        raise UnusableDatabase(
            f"Cannot upgrade {path} ({error}), so it is unchanged. "
            "Check that its disk has room, or go back to the earlier Bendbars."
        ) from error


async def _run(connection: aiosqlite.Connection, due: Sequence[str], version: int) -> None:
    for name, function in format_3.FUNCTIONS.items():
        await connection.create_function(name, 1, function)
    stamps = f"PRAGMA user_version = {version}; PRAGMA application_id = {_APPLICATION_ID};"
    await connection.executescript("\n".join(["BEGIN IMMEDIATE;", *due, stamps]))
    if await connection.execute_fetchall("PRAGMA foreign_key_check"):
        raise sqlite3.IntegrityError("rows would lose their table")
    await connection.commit()
