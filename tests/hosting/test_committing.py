"""Changes that share a commit still stand or fall each by itself."""

import asyncio

import pytest

from data.committing import Committer
from data.connection import Connection
from data.errors import AlreadyApplied, StorageTrouble
from tests.hosting.looking import sql


@pytest.fixture
def statements():
    return []


@pytest.fixture
async def committer(path, statements):
    sql(path, "CREATE TABLE wounds (id INTEGER PRIMARY KEY)")
    async with Connection(path, 0) as connection:
        await connection.set_trace_callback(statements.append)
        yield (committer := Committer(connection))
        await committer.finish()


def wound(committer, *ids, most_seconds=60):
    writes = [("INSERT INTO wounds VALUES (?)", [(id_,)]) for id_ in ids]
    return asyncio.ensure_future(committer.commit(writes, most_seconds))


def stored(path):
    return [id_ for (id_,) in sql(path, "SELECT id FROM wounds")]


async def test_changes_that_wait_together_commit_once(committer, path, statements):
    await asyncio.gather(*(wound(committer, id_) for id_ in range(20)))
    assert (stored(path), statements.count("COMMIT")) == (list(range(20)), 1)


async def test_one_at_fault_fails_whole_and_alone(committer, path):
    changes = [wound(committer, 1), wound(committer, 2, 1), wound(committer, 3)]
    first, second, third = await asyncio.gather(*changes, return_exceptions=True)
    assert (first, type(second), third) == (None, AlreadyApplied, None)
    assert stored(path) == [1, 3]


async def test_one_that_has_given_up_is_never_written(committer, path):
    async with committer.lock:
        patient, cancelled = wound(committer, 1), wound(committer, 2)
        with pytest.raises(StorageTrouble):
            await wound(committer, 3, most_seconds=0.01)
        cancelled.cancel()
        await asyncio.wait([cancelled])
    await patient
    assert stored(path) == [1]


async def test_one_whose_turn_has_come_is_never_told_that_it_failed(committer, path):
    await wound(committer, *range(2000), most_seconds=0)
    assert len(stored(path)) == 2000
