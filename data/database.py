"""The SQLite file: its connections and its transactions."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self
from weakref import WeakValueDictionary

import filelock

from data.cache import Cache, Sized
from data.committing import Committer
from data.connection import Connection, Values, Write
from data.errors import StorageTrouble, UnusableDatabase, cause_of, is_damage, is_for_lack_of_room
from data.migrating import migrate, migrations

# Together they leave time for a refusal within Discord's three seconds.
QUEUE_SECONDS = 1.7
BUSY_SECONDS = 0.7
# A large table's change can take seconds, for which its own server waits.
TURN_SECONDS = 20
SEARCH_SECONDS = 120

# On macOS only `fullfsync` reaches the disk itself. `secure_delete` zeroes what is deleted.
_FOR_WRITING = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
# The size limit shrinks the log again after a backup or a large import has stretched it.
_FOR_SERVING = """
    PRAGMA journal_mode = WAL;
    PRAGMA journal_size_limit = 8000000;
    PRAGMA foreign_keys = ON;
    SELECT count(*) FROM meta;
"""
# In kilobytes. Tables in use are cached whole, and the system caches the file.
_SMALL_CACHE = "PRAGMA cache_size = -256"


@dataclass(slots=True)
class Batch:
    """Writes that commit together, and what the cache is to hold, or drop, once they have."""

    writes: list[Write] = field(default_factory=list)
    cached: dict[Hashable, Sized | None] = field(default_factory=dict)

    def write(self, sql: str, rows: Sequence[Values]) -> None:
        """Run a statement for each row of values."""
        if rows:
            self.writes.append((sql, rows))


class Database:
    """One connection writes. Another reads, and so never waits for it."""

    def __init__(self, path: Path, writer: Connection, reader: Connection) -> None:
        self.path = path
        self.cache = Cache()
        self._writer = writer
        self._reader = reader
        self._committer = Committer(writer)
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._failures = 0

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator[Self]:
        """Create or migrate the file, and keep every other bot off it."""
        async with AsyncExitStack() as stack:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(_lock_for(path))
                # SQLite would open a read-only file without a word, and fail at the first change.
                path.open("ab").close()
                writer, reader = Connection(path, BUSY_SECONDS), Connection(path, BUSY_SECONDS)
                await stack.enter_async_context(writer)
                await writer.executescript(_FOR_WRITING)
                await migrate(writer, path, migrations())
                await writer.executescript(_FOR_SERVING)
                writer.insist_on(path, _beside(path, "-wal"))
                await stack.enter_async_context(reader)
                for connection in (writer, reader):
                    await connection.execute_fetchall(_SMALL_CACHE)
            except filelock.Timeout:
                raise UnusableDatabase(
                    f"Another Bendbars is using {path}. Stop it first."
                ) from None
            except (OSError, sqlite3.Error) as error:
                raise UnusableDatabase(
                    f"Cannot use {path} as the database ({cause_of(error)}). {_advice(error, path)}"
                ) from error
            database = cls(path, writer, reader)
            stack.push_async_callback(database._committer.finish)
            yield database

    async def rows(self, sql: str, values: Values = ()) -> list[Any]:
        """What has been committed."""
        try:
            return list(await self._reader.execute_fetchall(sql, values))
        except sqlite3.OperationalError as error:
            raise StorageTrouble(error) from error

    async def search(self, sql: str, values: Values = ()) -> list[Any]:
        """As `rows`, for a query that may take seconds. No command's reading waits behind it."""
        async with self.lock("searching", SEARCH_SECONDS):
            try:
                async with Connection(self.path, BUSY_SECONDS, read_only=True) as connection:
                    return list(await connection.execute_fetchall(sql, values))
            except sqlite3.OperationalError as error:
                raise StorageTrouble(error) from error

    async def maintain(self, sql: str) -> list[Any]:
        """Run a statement that no transaction can hold, between two commits."""
        async with self._committer.paused():
            try:
                return list(await self._writer.execute_fetchall(sql))
            except sqlite3.OperationalError as error:
                raise StorageTrouble(error) from error

    async def loaded_once(self, key: Hashable, load: Callable[[], Awaitable[Sized]]) -> Any:
        """The cached value. Those who ask for one that is being loaded wait for it."""
        async with self.lock(("loading", key)):
            value = self.cache.get(key) or await load()
            # A change that committed meanwhile has left a newer one.
            value = self.cache.get(key) or value
            self.cache.put(key, value)
            return value

    @asynccontextmanager
    async def lock(self, key: Hashable, seconds: float = TURN_SECONDS) -> AsyncIterator[None]:
        """Held from reading a server's or a user's data, by its id, to committing what follows."""
        lock = self._locks.get(key) or self._locks.setdefault(key, asyncio.Lock())
        began, failures = time.monotonic(), self._failures
        try:
            async with asyncio.timeout(seconds) if lock.locked() else nullcontext():
                await lock.acquire()
        except TimeoutError:
            raise StorageTrouble("earlier changes are taking too long") from None
        try:
            # A queue behind a failing disk gives up together, and not one wait after another.
            waited = time.monotonic() - began
            if self._failures > failures and waited > QUEUE_SECONDS - BUSY_SECONDS:
                raise StorageTrouble("earlier changes have just failed")
            yield
        finally:
            lock.release()

    async def commit(self, batch: Batch) -> None:
        """All of it is written, or none."""
        try:
            await self._committer.commit(batch.writes, QUEUE_SECONDS)
        except BaseException as error:
            self._failures += isinstance(error, StorageTrouble)
            # A commit that was interrupted may yet land, so only the file can say.
            for key in batch.cached:
                self.cache.drop(key)
            raise
        for key, value in batch.cached.items():
            if value is None:
                self.cache.drop(key)
            else:
                self.cache.put(key, value)


def _advice(error: OSError | sqlite3.Error, path: Path) -> str:
    """A restore loses all play since the backup, so it is advised only for a damaged file."""
    if is_for_lack_of_room(error, path.parent):
        return "Free some space on its disk, and leave the files beside it as they are."
    if is_damage(error):
        return "Restore a backup there, or set BENDBARS_DATABASE to another file."
    if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
        return "Close the program that has it locked."
    return "Let this user write to it and its folder, or set BENDBARS_DATABASE to a writable file."


def _beside(path: Path, ending: str) -> Path:
    return Path(f"{path.resolve()}{ending}")


def _lock_for(path: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(_beside(path, ".lock"), blocking=False)
