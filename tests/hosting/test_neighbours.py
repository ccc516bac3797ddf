"""What one server does, however heavy or odd, keeps nobody else waiting."""

import threading

import pytest

from data import threads
from rules.table.table import Table
from tests.hosting.looking import hp_of
from tests.loopback import until
from tests.loopback.waiting import PATIENCE


@pytest.fixture
def neighbour(discord):
    return discord.server().member("Ned")


async def test_another_server_plays_on_while_a_large_table_is_worked_on(
    neighbour, gm, ann, monkeypatch
):
    await gm.slash("character create", name="Orc", strength="10", npc=True, count=20)
    monkeypatch.setattr("bot.core.context.SMALL", threads.SMALL._replace(table_size=50))
    began, let_go, at_time = threading.Event(), threading.Event(), Table.at_time

    def slowly(table, clock):
        began.set()
        assert threading.current_thread() is not threading.main_thread()
        let_go.wait(PATIENCE)
        return at_time(table, clock)

    monkeypatch.setattr(Table, "at_time", slowly)
    heavy = gm.slash("advance", time="1 day")
    try:
        await until(began.is_set)
        assert not (await neighbour.slash("character create", name="Osk", strength="9")).ephemeral
        assert not (await neighbour.slash("strcheck", difficulty="12")).ephemeral
        assert not heavy.done.is_set()
    finally:
        let_go.set()
    assert "1 day" in (await heavy).text


async def test_thousands_of_commas_are_refused(gm, ann):
    reply = await gm.slash("groupcheck", difficulty="12", who="Tor," * 1500)
    assert reply.ephemeral
    assert reply.text.startswith("Not done")


async def test_an_import_lands_while_hit_points_keep_changing(gm, ann):
    rows = "".join(f"Orc {n},12,yes\n" for n in range(450))
    importing = gm.slash("import", file=("orcs.csv", f"name,strength,npc\n{rows}".encode()))
    wounds = 0
    while not importing.done.is_set():
        wounds += not (await ann.slash("hp", change="-1")).ephemeral
    assert "Orc 449" in (await gm.slash("sheet", character="Orc 449")).text.splitlines()[0]
    assert await hp_of(ann) == 1000 - wounds
