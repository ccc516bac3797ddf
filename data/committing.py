"""Commits. Changes that arrive during one share the next, and its wait for the disk."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from data.connection import Connection, Write
from data.errors import StorageTrouble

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
