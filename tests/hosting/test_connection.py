"""`data.database` leans on two private members of aiosqlite, whose version is pinned for it."""

import sqlite3
import threading

import pytest

from data.database import Connection
from tests.hosting.looking import sql


async def test_a_batch_runs_on_the_connections_own_thread(path):
    threads = []
    async with Connection(path, 0) as connection:
        await connection.create_function("note", 0, lambda: threads.append(threading.get_ident()))
        await connection.execute_fetchall("CREATE TABLE wounds (hp)")
        await connection.execute_fetchall("SELECT note()")
        writes = [("INSERT INTO wounds VALUES (ifnull(note(), ?))", [(3,), (4,)])]
        await connection.commit_all(writes)
        with pytest.raises(sqlite3.OperationalError):
            await connection.commit_all([("DELETE FROM wounds", [()]), ("DELETE FROM x", [()])])
        assert not connection.in_transaction
    assert sql(path, "SELECT sum(hp) FROM wounds") == [(7,)]
    assert len(threads) == 3
    assert len({*threads} - {threading.get_ident()}) == 1
