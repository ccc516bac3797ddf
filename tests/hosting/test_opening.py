"""Opening a database: upgrading an older one, and refusing what cannot be used."""

import os
import sqlite3
from contextlib import closing

import pytest

import data.database
from data.database import Batch, Database
from data.errors import UnusableDatabase
from data.migrating import migrations
from data.servers import assign_channel, load_server
from data.tables import Place
from rules.table.table import Table
from tests.hosting.looking import sql, store

THIS_FORMAT = len(migrations())
ADD_A_COLUMN = "ALTER TABLE tables ADD COLUMN motto TEXT;"
REBUILD_A_PARENT = """
    CREATE TABLE rebuilt (server_id, table_id, settings, PRIMARY KEY (server_id, table_id));
    INSERT INTO rebuilt SELECT * FROM tables;
    DROP TABLE tables;
    ALTER TABLE rebuilt RENAME TO tables;
"""


@pytest.fixture
async def in_use(path):
    async with Database.open(path) as database:
        await store(database, Place(7, 1), Table("friday"))
        assign_channel(batch := Batch(), await load_server(database, 7), 99, 1)
        await database.commit(batch)


@pytest.fixture
def release_with(monkeypatch):
    """Makes this a later release, which has these further migrations."""

    def release(*scripts):
        monkeypatch.setattr(data.database, "migrations", lambda: [*migrations(), *scripts])

    return release


async def open_and_close(path):
    async with Database.open(path):
        pass


async def refusal_of(path):
    with pytest.raises(UnusableDatabase) as refused:
        await open_and_close(path)
    (line,) = str(refused.value).splitlines()
    assert str(path) in line
    return line


def contents(path):
    queries = ("PRAGMA user_version", "SELECT * FROM tables", "SELECT * FROM channels")
    return [sql(path, query) for query in queries]


async def test_a_migration_takes_a_backup_first(path, in_use, release_with):
    before = contents(path)
    release_with(ADD_A_COLUMN)
    await open_and_close(path)
    assert sql(path, "SELECT server_id, motto FROM tables") == [(7, None)]
    assert contents(path.with_name(f"bendbars.format-{THIS_FORMAT}.sqlite3")) == before


async def test_no_migration_runs_without_its_backup(path, in_use, release_with):
    before = contents(path)
    path.with_name(f"bendbars.format-{THIS_FORMAT}.sqlite3").mkdir()
    release_with(ADD_A_COLUMN)
    assert "Cannot back up" in await refusal_of(path)
    assert contents(path) == before


@pytest.mark.parametrize("bad", ["UPDATE nowhere SET a = 1;", "DELETE FROM tables;"])
async def test_migrations_are_all_or_nothing(path, in_use, release_with, bad):
    before = contents(path)
    release_with(ADD_A_COLUMN, bad)
    assert "so it is unchanged" in await refusal_of(path)
    assert contents(path) == before

    release_with(ADD_A_COLUMN)
    await open_and_close(path)
    assert sql(path, "PRAGMA user_version") == [(THIS_FORMAT + 1,)]


async def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(path, in_use, release_with):
    release_with(REBUILD_A_PARENT)
    await open_and_close(path)
    assert sql(path, "SELECT * FROM channels") == [(7, 99, 1)]


async def test_a_newer_database_is_refused_untouched(path, in_use):
    sql(path, f"PRAGMA user_version = {THIS_FORMAT + 1}")
    before = path.read_bytes()
    assert "Upgrade Bendbars" in await refusal_of(path)
    assert path.read_bytes() == before


async def test_another_programs_database_is_refused_untouched(path):
    sql(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    assert "another program's" in await refusal_of(path)
    assert path.read_bytes() == before


async def test_what_is_no_database_is_refused(path):
    path.write_text("name,strength\n" * 100)
    for wrong in (path, path / "below-a-file.sqlite3", path.with_name("folder")):
        path.with_name("folder").mkdir(exist_ok=True)
        assert "BENDBARS_DATABASE" in await refusal_of(wrong)


async def test_a_restore_is_advised_only_for_a_damaged_file(path, in_use, monkeypatch):
    monkeypatch.setattr(data.database, "BUSY_SECONDS", 0)
    with closing(sqlite3.connect(path)) as other_program:
        other_program.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        assert (await refusal_of(path)).endswith("Close the program that has it locked.")
    assert "Restore" not in await refusal_of(path / "below-a-file.sqlite3")
    path.write_bytes(path.read_bytes()[:5000])
    assert "Restore a backup" in await refusal_of(path)


async def test_commits_wait_for_the_disk(path):
    async with Database.open(path) as database:
        assert await database.maintain("PRAGMA synchronous") == [(2,)]
        assert await database.maintain("PRAGMA fullfsync") == [(1,)]


async def test_an_old_sqlite_is_refused_by_name(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    assert "needs SQLite 3.27 or later" in await refusal_of(path)


async def test_a_sqlite_without_json_is_refused_by_name(path, monkeypatch):
    execute = data.database.Connection.execute_fetchall

    def without_json(connection, statement, *values):
        return execute(connection, statement.replace("json(", "absent("), *values)

    monkeypatch.setattr(data.database.Connection, "execute_fetchall", without_json)
    assert "this one has no JSON" in await refusal_of(path)


async def test_compacting_makes_its_copy_beside_the_database(tmp_path):
    folder = tmp_path / "Ann's bot"
    async with Database.open(folder / "bendbars.sqlite3") as database:
        await data.database.remember(database, "filler", "x" * 5_000_000)
        # SQLite unlinks the copy at once, which leaves only this trace.
        os.utime(folder, (0, 0))
        await database.maintain("VACUUM")
        assert folder.stat().st_mtime > 0
