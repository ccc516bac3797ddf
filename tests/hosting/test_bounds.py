"""Whatever is added with each command stops growing, and only what is used is read."""

import asyncio
from dataclasses import dataclass
from typing import ClassVar

import pytest

import data.database
from data.database import Batch, Cache, Database
from data.history import record
from data.posts import Post, add_post, load_post
from data.servers import load_server
from data.tables import Place, load_table
from rules.characters.character import Character
from rules.table.history import Change, Edit
from rules.table.table import Table
from tests.hosting.looking import store

BUSY, QUIET = Place(7, 0), Place(7, 1)


@pytest.fixture
async def database(path):
    async with Database.open(path) as database:
        await store(database, BUSY, Table(clock=5))
        await store(database, QUIET, Table("quiet"))
        yield database


def change(id_, size):
    edit = Edit(1, "Tor", False, "weapon", None, "x" * size)
    return Change(id_, 0, 1, "Ann", False, "/character edit", "", (edit,))


def table_of(count):
    orcs = (Character(n, f"Orc {n}", "percentile", npc=True) for n in range(1, count + 1))
    return Table().with_characters(*orcs)


async def kept(database, place):
    sql = "SELECT id FROM changes WHERE server_id = ? AND table_id = ? ORDER BY id"
    return [id_ for (id_,) in await database.rows(sql, place)]


@pytest.mark.parametrize(
    ("size", "most"),
    [(1, 10_000), (999_000, 10), (11_000_000, 1)],
)
async def test_history_keeps_a_tables_last_ten_thousand_changes_or_ten_megabytes(
    database, size, most
):
    ids = range(1, most + 3)
    record(batch := Batch(), QUIET, change(0, 1))
    for id_ in ids:
        record(batch, BUSY, change(id_, size))
    await database.commit(batch)
    assert await kept(database, BUSY) == list(ids[-most:])
    assert await kept(database, QUIET) == [0]


@dataclass(frozen=True)
class Often:
    kind: ClassVar[str] = "often"


@dataclass(frozen=True)
class Seldom:
    kind: ClassVar[str] = "seldom"


async def test_a_users_last_two_thousand_posts_of_each_kind_are_kept(database):
    add_post(batch := Batch(), Post(0, BUSY, 1, Seldom()))
    add_post(batch, Post(1, None, 2, Often()))
    for id_ in range(2, 2003):
        add_post(batch, Post(id_, None, 1, Often()))
    await database.commit(batch)
    assert await load_post(database, Often, 2) is None
    for kind, id_ in [(Seldom, 0), (Often, 1), (Often, 3)]:
        assert await load_post(database, kind, id_)


@pytest.mark.parametrize(("characters", "pushed_out"), [(1, False), (100, True)])
async def test_memory_is_bound_by_size_and_a_table_pushed_out_is_read_again(
    database, monkeypatch, characters, pushed_out
):
    monkeypatch.setattr(data.database, "CACHE_SIZE", 1000)
    database.cache = Cache()
    await load_table(database, BUSY)
    for server in range(100, 105):
        await store(database, Place(server, 0), table_of(characters))
    assert database.cache.currsize <= 1000
    assert (database.cache.get(BUSY) is None) == pushed_out
    assert (await load_table(database, BUSY)).table.clock == 5


async def test_four_at_once_read_one_table_of_a_server_once(database, monkeypatch):
    await store(database, BUSY, table_of(10))
    await store(database, QUIET, table_of(100))
    database.cache, read, rows = Cache(), [], database.rows

    async def counted(*query):
        read.extend(found := await rows(*query))
        return found

    async def first_command():
        return await load_table(database, (await load_server(database, 7)).place_of(1))

    monkeypatch.setattr(database, "rows", counted)
    tables = await asyncio.gather(*(first_command() for _ in range(4)))
    assert {len(stored.table.characters) for stored in tables} == {10}
    # The two tables' names, then one's settings and sheets.
    assert len(read) == 2 + 1 + 10
