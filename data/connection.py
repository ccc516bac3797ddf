"""A connection that runs several statements in one trip to its thread.

A trip costs more than a statement does, so a change is sent whole, together with its commit.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite

from data.errors import AlreadyApplied, StorageTrouble

Values = Sequence[Any] | Mapping[str, Any]
Write = tuple[str, Sequence[Values]]


class Connection(aiosqlite.Connection):
    def __init__(self, path: Path, busy_seconds: float, *, read_only: bool = False) -> None:
        # sqlite3 sends BEGIN IMMEDIATE before a transaction's first write.
        where = f"{path.resolve().as_uri()}?mode=ro" if read_only else path
        connect = partial(
            sqlite3.connect, where, timeout=busy_seconds, isolation_level="IMMEDIATE", uri=read_only
        )
        super().__init__(connect, iter_chunk_size=64)
        self._files: dict[Path, int] = {}

    def insist_on(self, *files: Path) -> None:
        """SQLite would go on committing to a file that has been deleted, and lose it all."""
        self._files = {file: file.stat().st_ino for file in files}

    async def commit_all(self, writes: Sequence[Write]) -> None:
        """In one transaction, which is rolled back if any fails."""
        await self._execute(self._commit_all, writes)  # type: ignore[no-untyped-call]

    def _commit_all(self, writes: Sequence[Write]) -> None:
        for file, inode in self._files.items():
            if _inode(file) != inode:
                raise StorageTrouble(
                    f"{file} has been deleted or replaced. Stop Bendbars, put the database back "
                    "or restore a backup, and start it again"
                )
        try:
            with self._conn as connection:
                for write in writes:
                    connection.executemany(*write)
        except sqlite3.IntegrityError as error:
            # Every key that is inserted without an upsert is an interaction's id.
            if error.sqlite_errorname == "SQLITE_CONSTRAINT_PRIMARYKEY":
                raise AlreadyApplied from error
            raise


def _inode(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except FileNotFoundError:
        return None
