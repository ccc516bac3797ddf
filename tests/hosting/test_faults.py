"""The bot meets a locked database and a bad network."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

import data.database
from data.database import BUSY_SECONDS, QUEUE_SECONDS
from tests.hosting.looking import assert_nothing_was_changed, hp_of
from tests.loopback import Reply, until


async def test_an_interaction_delivered_twice_applies_once(discord, bot, ann):
    wound = discord.deliver(ann.slash("hp", change="-1"))
    await wound
    big_wound = await ann.slash("hp", change="-100")
    await discord.deliver(ann.click(big_wound, "Undo"))
    assert await hp_of(ann) == 999
    assert len(wound.attempts) == 1

    await bot.stop()
    await bot.start()
    assert "applied once" in (await discord.deliver(Reply(wound.interaction))).text
    assert await hp_of(ann) == 999


async def test_a_locked_database_changes_nothing_and_passes(bot, server, path, monkeypatch):
    # Each waits for its turn and then for the lock, and those far back give up their turn.
    assert QUEUE_SECONDS + BUSY_SECONDS < 3
    monkeypatch.setattr(data.database, "BUSY_SECONDS", BUSY_SECONDS / 5)
    await bot.start()
    ann = server.member("Ann")
    await ann.slash("character create", name="Tor", strength="10", max_hp=1000)
    with closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr(data.database, "QUEUE_SECONDS", QUEUE_SECONDS / 5)
        wounds = [ann.slash("hp", change="-100") for _ in range(20)]
        assert not (await ann.slash("strcheck", difficulty="12")).ephemeral
        for wound in wounds:
            assert_nothing_was_changed(await wound)
    await until(lambda: "earlier changes" in bot.log)

    monkeypatch.setattr(data.database, "QUEUE_SECONDS", 60)
    await ann.slash("hp", change="-1")
    assert await hp_of(ann) == 999


@pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no file that is open")
@pytest.mark.parametrize(("ending", "replaced"), [("", False), ("", True), ("-wal", False)])
async def test_no_change_is_confirmed_once_the_file_is_gone(bot, path, ann, ending, replaced):
    file = path.with_name(path.name + ending)
    content = file.read_bytes()
    file.unlink()
    if replaced:
        file.write_bytes(content)
    assert_nothing_was_changed(await ann.slash("hp", change="-1"))
    assert f"{file} has been deleted or replaced" in bot.log
    assert await hp_of(ann) == 1000


async def test_a_dropped_gateway_loses_nothing(discord, ann):
    before = [ann.slash("hp", change="-1") for _ in range(10)]
    await before[0]
    discord.gateway.drop()
    meanwhile = [ann.slash("hp", change="-1") for _ in range(10)]
    await asyncio.gather(*before, *meanwhile)
    assert (discord.gateway.sessions, discord.gateway.resumes) == (1, 1)
    assert await hp_of(ann) == 980
