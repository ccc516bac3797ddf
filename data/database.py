"""The SQLite file: its connections, transactions, cache and upkeep.

A trip costs more than a statement does, so a change is sent whole, together with its commit.

SQLite zeroes a deleted row, but not the copies that it left behind when it moved that row before.
"""

import asyncio
import logging
import sqlite3
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Protocol, Self
from weakref import WeakValueDictionary

import aiosqlite
import filelock

from data.errors import (
    AlreadyApplied,
    StorageTrouble,
    UnusableDatabase,
    cause_of,
    is_damage,
    is_for_lack_of_room,
)
from data.migrating import migrate, migrations

# A size of 1 is about 250 bytes, so this is about 40 MB.
MOST_SIZE = 160_000


class Sized(Protocol):
    @property
    def size(self) -> int: ...


class Cache:
    def __init__(self) -> None:
        self.size = 0
        self._held: OrderedDict[Hashable, Sized] = OrderedDict()

    def get(self, key: Hashable) -> Any:
        found = self._held.get(key)
        if found is not None:
            self._held.move_to_end(key)
        return found

    def put(self, key: Hashable, value: Sized) -> None:
        self.drop(key)
        self._held[key] = value
        self.size += value.size
        while self.size > MOST_SIZE:
            self.drop(next(iter(self._held)))

    def drop(self, key: Hashable) -> None:
        if key in self._held:
            self.size -= self._held.pop(key).size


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


_Changes = dict[asyncio.Future[None], Sequence[Write]]


class Committer:
    def __init__(self, writer: Connection) -> None:
        self._pause = asyncio.Lock()
        self._writer = writer
        self._waiting: _Changes = {}
        self._task: asyncio.Task[None] | None = None

    async def commit(self, writes: Sequence[Write], most_seconds: float) -> None:
        """It gives up unless its turn comes within `most_seconds`, not counting a pause."""
        # Nothing else runs between leaving this and joining the queue.
        async with self._pause:
            pass
        loop = asyncio.get_running_loop()
        landed: asyncio.Future[None] = loop.create_future()
        self._waiting[landed] = writes
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._commit_all())
        timer = loop.call_later(most_seconds, self._give_up, landed)
        try:
            await landed
        finally:
            timer.cancel()
            self._waiting.pop(landed, None)

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """Lends the connection. Changes that arrive meanwhile wait, however long it takes."""
        async with self._pause:
            await self.finish()
            yield

    async def finish(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    def _give_up(self, landed: asyncio.Future[None]) -> None:
        if self._waiting.pop(landed, None) is not None:
            _tell([landed], StorageTrouble("earlier changes are taking too long"))

    async def _commit_all(self) -> None:
        while self._waiting:
            changes, self._waiting = self._waiting, {}
            await self._commit_together(changes)

    async def _commit_together(self, changes: _Changes) -> None:
        try:
            await self._writer.commit_all([write for one in changes.values() for write in one])
        except sqlite3.OperationalError as error:
            _tell(list(changes), StorageTrouble(error))
        except Exception as error:
            if len(changes) == 1:
                _tell(list(changes), error)
                return
            # One of them is at fault, as when Discord has delivered it twice. The others stand.
            for landed, writes in changes.items():
                await self._commit_together({landed: writes})
        else:
            _tell(list(changes), None)


def _tell(waiting: Sequence[asyncio.Future[None]], error: Exception | None) -> None:
    for landed in (landed for landed in waiting if not landed.cancelled()):
        if error:
            landed.set_exception(error)
        else:
            landed.set_result(None)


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


async def recall(database: Database, key: str) -> str | None:
    rows = await database.rows("SELECT value FROM meta WHERE key = ?", (key,))
    return rows[0][0] if rows else None


def set_meta(batch: Batch, key: str, value: str) -> None:
    batch.write("INSERT OR REPLACE INTO meta VALUES (?, ?)", [(key, value)])


async def remember(database: Database, key: str, value: str) -> None:
    set_meta(batch := Batch(), key, value)
    await database.commit(batch)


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
