"""The SQLite file: its connections, transactions, cache and upkeep."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar
from weakref import WeakValueDictionary

import aiosqlite
import filelock
from cachetools import LRUCache

from data import errors
from data.migrating import migrate, migrations

log = logging.getLogger(__name__)

# A cached size of 1 is about 250 bytes, so this is about 40 MB.
CACHE_SIZE = 160_000
# Together they leave time for a refusal within Discord's three seconds.
QUEUE_SECONDS = 1.7
BUSY_SECONDS = 0.7
# A large table's change can take seconds, and the rest of its server waits for it.
LOCK_SECONDS = 20
SEARCH_SECONDS = 120
# Every change waits for a VACUUM, which at this size takes a fraction of a second.
QUICK_VACUUM_BYTES = 20_000_000

# On macOS only `fullfsync` reaches the disk itself. `secure_delete` zeroes what is deleted.
_BEFORE_MIGRATING = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
# The size limit shrinks the log again after a backup or a large import has stretched it.
# The SELECT makes SQLite create that log now.
_AFTER_MIGRATING = """
    PRAGMA journal_mode = WAL;
    PRAGMA journal_size_limit = 8000000;
    PRAGMA foreign_keys = ON;
    SELECT count(*) FROM meta;
"""
# In kilobytes. Tables in use are cached whole, and the system caches the file.
_SMALL_PAGE_CACHE = "PRAGMA cache_size = -256"
_COMPACTING_DUE = "compacting"
# A backup needs VACUUM INTO.
OLDEST_SQLITE = (3, 27)

Values = Sequence[Any] | Mapping[str, Any]
Write = tuple[str, Sequence[Values]]
_Pending = dict[asyncio.Future[None], Sequence[Write]]


class Sized(Protocol):
    @property
    def size(self) -> int: ...


S = TypeVar("S", bound=Sized)


class Cache(LRUCache[Hashable, Any]):
    """The servers and tables most recently in use, so that a roll needs no query."""

    def __init__(self) -> None:
        super().__init__(CACHE_SIZE, getsizeof=lambda value: value.size)

    def put(self, key: Hashable, value: Sized | None) -> None:
        """None drops the key. So does a value too large to fit, for which cachetools raises."""
        self.pop(key, None)
        if value is not None and value.size <= self.maxsize:
            self[key] = value


@dataclass(slots=True)
class Batch:
    """Writes that commit together, and what to cache, or drop from the cache, once they have."""

    writes: list[Write] = field(default_factory=list)
    cached: dict[Hashable, Sized | None] = field(default_factory=dict)

    def write(self, sql: str, rows: Sequence[Values]) -> None:
        """Run a statement for each row of values."""
        if rows:
            self.writes.append((sql, rows))


class Connection(aiosqlite.Connection):
    def __init__(self, path: Path, busy_seconds: float, *, read_only: bool = False) -> None:
        # sqlite3 sends BEGIN IMMEDIATE before a transaction's first write.
        where = f"{path.resolve().as_uri()}?mode=ro" if read_only else path
        connect = partial(
            sqlite3.connect, where, timeout=busy_seconds, isolation_level="IMMEDIATE", uri=read_only
        )
        super().__init__(connect, iter_chunk_size=64)
        self._inodes: dict[Path, int] = {}

    def require_files(self, *files: Path) -> None:
        """SQLite would go on committing to a file that has been deleted, and lose it all."""
        self._inodes = {file: file.stat().st_ino for file in files}

    async def commit_all(self, writes: Sequence[Write]) -> None:
        """In one transaction, which is rolled back if any write fails."""
        # aiosqlite's public methods take a thread trip each, which puts /adjust over its CPU bar.
        await self._execute(self._commit_all, writes)  # type: ignore[no-untyped-call]

    def _commit_all(self, writes: Sequence[Write]) -> None:
        for file, inode in self._inodes.items():
            if _inode(file) != inode:
                raise errors.StorageTrouble(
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
                raise errors.AlreadyApplied from error
            raise


class Committer:
    """Group commit: changes that arrive during one commit share the next, and its disk wait."""

    def __init__(self, writer: Connection) -> None:
        self._pause = asyncio.Lock()
        self._writer = writer
        self._pending: _Pending = {}
        self._task: asyncio.Task[None] | None = None

    async def commit(self, writes: Sequence[Write], most_seconds: float) -> None:
        """Gives up unless the commit starts within `most_seconds`, not counting a pause."""
        # Wait out a pause. No other task runs between here and joining the queue.
        async with self._pause:
            pass
        loop = asyncio.get_running_loop()
        done: asyncio.Future[None] = loop.create_future()
        self._pending[done] = writes
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._commit_pending())
        timer = loop.call_later(most_seconds, self._give_up, done)
        try:
            await done
        finally:
            timer.cancel()
            self._pending.pop(done, None)

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """Frees the connection for other work. New changes wait, however long that takes."""
        async with self._pause:
            await self.finish()
            yield

    async def finish(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    def _give_up(self, done: asyncio.Future[None]) -> None:
        if self._pending.pop(done, None) is not None:
            _resolve([done], errors.StorageTrouble("earlier changes are taking too long"))

    async def _commit_pending(self) -> None:
        while self._pending:
            changes, self._pending = self._pending, {}
            await self._commit_together(changes)

    async def _commit_together(self, changes: _Pending) -> None:
        try:
            await self._writer.commit_all([write for one in changes.values() for write in one])
        except sqlite3.OperationalError as error:
            _resolve(changes, errors.StorageTrouble(error))
        except Exception as error:
            if len(changes) == 1:
                _resolve(changes, error)
                return
            # One is at fault, as when Discord has delivered it twice. Retry each by itself.
            for done, writes in changes.items():
                await self._commit_together({done: writes})
        else:
            _resolve(changes, None)


class Database:
    """One connection writes. Another reads, and so never waits for a write."""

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
        """Create or migrate the file, and lock other bots out of it."""
        async with AsyncExitStack() as stack:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(filelock.FileLock(_beside(path, ".lock"), blocking=False))
                # SQLite would open a read-only file without an error, and fail at the first change.
                path.open("ab").close()
                writer, reader = Connection(path, BUSY_SECONDS), Connection(path, BUSY_SECONDS)
                await stack.enter_async_context(writer)
                await _require_sqlite(writer, path)
                await writer.executescript(_BEFORE_MIGRATING + _temporary_files_in(path.parent))
                await migrate(writer, path, migrations())
                await writer.executescript(_AFTER_MIGRATING)
                writer.require_files(path, _beside(path, "-wal"))
                await stack.enter_async_context(reader)
                for connection in (writer, reader):
                    await connection.execute_fetchall(_SMALL_PAGE_CACHE)
            except filelock.Timeout:
                raise errors.UnusableDatabase(
                    f"Another Bendbars is using {path}. Stop it first."
                ) from None
            except (OSError, sqlite3.Error) as error:
                cause = f"Cannot use {path} as the database ({errors.cause_of(error)})."
                raise errors.UnusableDatabase(f"{cause} {_advice(error, path)}") from error
            database = cls(path, writer, reader)
            stack.push_async_callback(database._committer.finish)
            yield database

    async def rows(self, sql: str, values: Values = ()) -> list[Any]:
        """Sees only what has been committed."""
        with _as_storage_trouble():
            return list(await self._reader.execute_fetchall(sql, values))

    async def search(self, sql: str, values: Values = ()) -> list[Any]:
        """For a query that may take seconds. It gets its own connection, so no command waits."""
        async with self.lock("searching", SEARCH_SECONDS):
            with _as_storage_trouble():
                async with Connection(self.path, BUSY_SECONDS, read_only=True) as connection:
                    return list(await connection.execute_fetchall(sql, values))

    async def maintain(self, sql: str) -> list[Any]:
        """Run a statement that cannot be inside a transaction, such as VACUUM."""
        async with self._committer.paused():
            with _as_storage_trouble():
                return list(await self._writer.execute_fetchall(sql))

    async def cached(self, key: Hashable, load: Callable[[], Awaitable[S]]) -> S:
        """The cached value, or else the loaded one. Callers with the same key share one load."""
        value: S | None = self.cache.get(key)
        if value is not None:
            return value
        async with self.lock(("loading", key)):
            loaded: S = self.cache.get(key) or await load()
            # A change that committed during the load has cached a newer value.
            loaded = self.cache.get(key) or loaded
            self.cache.put(key, loaded)
            return loaded

    @asynccontextmanager
    async def lock(self, key: Hashable, seconds: float = LOCK_SECONDS) -> AsyncIterator[None]:
        """Hold it, by a server's or a user's id, from reading their data until the commit."""
        lock = self._locks.get(key) or self._locks.setdefault(key, asyncio.Lock())
        began, failures = time.monotonic(), self._failures
        try:
            async with asyncio.timeout(seconds) if lock.locked() else nullcontext():
                await lock.acquire()
        except TimeoutError:
            raise errors.StorageTrouble("earlier changes are taking too long") from None
        try:
            # Behind a failing disk, the whole queue gives up now, and not one timeout at a time.
            waited = time.monotonic() - began
            if self._failures > failures and waited > QUEUE_SECONDS - BUSY_SECONDS:
                raise errors.StorageTrouble("earlier changes have just failed")
            yield
        finally:
            lock.release()

    async def commit(self, batch: Batch) -> None:
        """All of it is written, or none."""
        try:
            await self._committer.commit(batch.writes, QUEUE_SECONDS)
        except BaseException as error:
            self._failures += isinstance(error, errors.StorageTrouble)
            # An interrupted commit may still succeed, so these must be read from the file again.
            for key in batch.cached:
                self.cache.pop(key, None)
            raise
        for key, value in batch.cached.items():
            self.cache.put(key, value)


async def _require_sqlite(connection: Connection, path: Path) -> None:
    needs = f"{path} needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, with JSON"
    advice = "Install a Python with a newer SQLite, or run Bendbars in Docker."
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise errors.UnusableDatabase(f"{needs}, not {sqlite3.sqlite_version}. {advice}")
    try:
        await connection.execute_fetchall("SELECT json('1')")
    except sqlite3.OperationalError as error:
        if "no such function" not in str(error):
            raise
        raise errors.UnusableDatabase(f"{needs}, and this one has no JSON. {advice}") from None


def _temporary_files_in(folder: Path) -> str:
    """VACUUM copies all the data, which should not go to the system's temporary folder."""
    quoted = str(folder.resolve()).replace("'", "''")
    return f"PRAGMA temp_store_directory = '{quoted}';"


@contextmanager
def _as_storage_trouble() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise errors.StorageTrouble(error) from error


def _resolve(futures: Iterable[asyncio.Future[None]], error: Exception | None) -> None:
    for future in (future for future in futures if not future.cancelled()):
        if error:
            future.set_exception(error)
        else:
            future.set_result(None)


def _beside(path: Path, ending: str) -> Path:
    return Path(f"{path.resolve()}{ending}")


def _inode(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except FileNotFoundError:
        return None


def _advice(error: OSError | sqlite3.Error, path: Path) -> str:
    """A restore loses all play since the backup, so it is advised only for a damaged file."""
    if errors.is_disk_full(error, path.parent):
        return "Free some space on its disk, and leave the files beside it as they are."
    if errors.is_corrupt(error):
        return "Restore a backup there, or set BENDBARS_DATABASE to another file."
    if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
        return "Close the program that has it locked."
    return "Let this user write to it and its folder, or set BENDBARS_DATABASE to a writable file."


async def recall(database: Database, key: str) -> str | None:
    """Read from `meta`, where the program keeps its own state between starts."""
    rows = await database.rows("SELECT value FROM meta WHERE key = ?", (key,))
    return rows[0][0] if rows else None


async def remember(database: Database, key: str, value: str) -> None:
    _set_meta(batch := Batch(), key, value)
    await database.commit(batch)


def _set_meta(batch: Batch, key: str, value: str) -> None:
    batch.write("INSERT OR REPLACE INTO meta VALUES (?, ?)", [(key, value)])


def mark_compacting_due(batch: Batch, erasure_id: int) -> None:
    _set_meta(batch, _COMPACTING_DUE, str(erasure_id))


async def compact_if_due(database: Database, *, even_if_large: bool) -> None:
    """Rewrite the file after /forget, since SQLite leaves old copies of rows that it has moved.

    A large file waits for the hourly review or the next start. After a failure it stays due.
    """
    try:
        if (erasure := await recall(database, _COMPACTING_DUE)) is None:
            return
        ((size,),) = await database.rows(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        if vacuum := size <= QUICK_VACUUM_BYTES or even_if_large:
            await database.maintain("VACUUM")
        ((busy, *_),) = await database.maintain("PRAGMA wal_checkpoint(TRUNCATE)")
        if vacuum and not busy:
            done = ("DELETE FROM meta WHERE key = ? AND value = ?", [(_COMPACTING_DUE, erasure)])
            await database.commit(Batch([done]))
    except errors.StorageTrouble as error:
        log.warning("The database will be compacted later: %s", error)
