"""A real process is killed, or runs out of disk, in the middle of its work."""

import asyncio
import shutil
import sys
from signal import Signals

import pytest

from cogs.main import main
from tests.hosting.looking import assert_nothing_was_changed, hp_of, ids_of, sql, wounds_recorded
from tests.loopback import Reply


@pytest.fixture
def bot(process):
    return process


async def test_every_confirmed_change_survives_sigkill_once(discord, bot, path, ann):
    sent = []
    for killed_after in (1, 17, 40):
        burst = [ann.slash("hp", change="-1") for _ in range(250)]
        await burst[killed_after]
        assert await bot.stop(Signals.SIGKILL) == -Signals.SIGKILL
        sent += burst

        await bot.start()
        assert sql(path, "PRAGMA integrity_check") == [("ok",)]
        recorded = wounds_recorded(path)
        assert ids_of(reply for reply in sent if reply.done.is_set()) <= recorded
        assert await hp_of(ann) == 1000 - len(recorded)
    assert recorded < ids_of(sent), "no kill came in the middle of a burst"


async def test_an_interaction_delivered_again_after_a_crash_applies_once(discord, bot, ann):
    wound = await ann.slash("hp", change="-1")
    await bot.stop(Signals.SIGKILL)
    await bot.start()
    assert "applied once" in (await discord.deliver(Reply(wound.interaction))).text
    assert await hp_of(ann) == 999


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits another process's files")
async def test_a_full_disk_changes_nothing_and_passes(bot, path, ann):
    from resource import RLIMIT_FSIZE, prlimit

    soft, hard = prlimit(bot.pid, RLIMIT_FSIZE)
    # Room for part of a change, so that the write is torn.
    room = path.with_name(f"{path.name}-wal").stat().st_size + 5000
    prlimit(bot.pid, RLIMIT_FSIZE, (room, hard))
    assert_nothing_was_changed(await ann.slash("hp", change="-100"))
    assert await hp_of(ann) == 1000

    prlimit(bot.pid, RLIMIT_FSIZE, (soft, hard))
    await ann.slash("hp", change="-1")
    await bot.stop(Signals.SIGKILL)
    await bot.start()
    assert await hp_of(ann) == 999
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]


async def test_a_backup_taken_under_load_restores(discord, bot, path, server, ann, monkeypatch):
    monkeypatch.chdir(path.parent)
    monkeypatch.setenv("BENDBARS_DATABASE", str(path))
    await ann.slash("character edit", max_hp=9999)
    await ann.slash("hp", change="=9999")
    confirmed, backup = [], path.with_name("tonight's backup.sqlite3")

    async def keep_wounding():
        while not backup.exists():
            confirmed.append(await ann.slash("hp", change="-1"))

    load = asyncio.gather(*[keep_wounding() for _ in range(4)])
    while len(confirmed) < 20:
        confirmed.append(await ann.slash("hp", change="-1"))
    before_it_began = ids_of(confirmed)
    await asyncio.to_thread(main, ["backup", str(backup)])
    await load
    assert not any(reply.ephemeral for reply in confirmed)
    after_it_ended = await ann.slash("hp", change="-5000")
    await bot.stop(Signals.SIGKILL)

    # The steps in docs/hosting.md.
    for ending in ("", "-wal", "-shm"):
        path.with_name(path.name + ending).unlink()
    shutil.copy(backup, path)
    await bot.start()

    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    recorded = wounds_recorded(path)
    assert before_it_began <= recorded
    assert not ids_of([after_it_ended]) & recorded
    assert await hp_of(ann) == 9999 - len(recorded & ids_of(confirmed))
    assert discord.syncs == 2
