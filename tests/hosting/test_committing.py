"""Changes that share a commit still stand or fall each by itself."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from data.database import Committer, Connection
from data.errors import AlreadyApplied, StorageTrouble
from tests.hosting.looking import sql
from tests.loopback import until


@pytest.fixture
def statements():
    return []


@pytest.fixture
async def committer(path, statements):
    sql(path, "CREATE TABLE wounds (id INTEGER PRIMARY KEY)")
    async with Connection(path, 60) as connection:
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


async def test_one_that_has_given_up_is_never_written(committer, path, statements):
    with closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        patient = wound(committer, 1)
        await until(lambda: statements)
        cancelled = wound(committer, 2)
        with pytest.raises(StorageTrouble):
            await wound(committer, 3, most_seconds=0.01)
        cancelled.cancel()
        await asyncio.wait([cancelled])
    await patient
    await committer.finish()
    assert stored(path) == [1]


async def test_a_change_waits_out_a_rewrite_of_the_file(committer, path):
    async with committer.paused():
        waiting = wound(committer, 1, most_seconds=0)
        await asyncio.sleep(0.02)
        assert (waiting.done(), stored(path)) == (False, [])
    await waiting
    assert stored(path) == [1]


async def test_one_whose_turn_has_come_is_never_told_that_it_failed(committer, path):
    await wound(committer, *range(2000), most_seconds=0)
    assert len(stored(path)) == 2000
