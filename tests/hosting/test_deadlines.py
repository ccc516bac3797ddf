"""A real process, and commands that Discord has given up on or that find the disk shut."""

import sqlite3
from contextlib import closing

import pytest

from tests.hosting.looking import hp_of, ids_of, wounds_recorded
from tests.loopback import until

MINUTES = 5 * 60


@pytest.fixture
def bot(process):
    return process


@pytest.mark.parametrize("skew", [0, MINUTES, -MINUTES])
async def test_a_dead_command_changes_nothing_whatever_the_hosts_clock_says(
    discord, bot, path, server, skew
):
    discord.skew, ann = skew, server.member("Ann")
    await bot.start()
    await ann.slash("character create", name="Tor", strength="10", max_hp=1000)
    wounds = [await ann.slash("hp", change="-1")]

    # The second stall follows a correction of the host's clock.
    for discord.skew in (skew, 0):
        wounds.append(await ann.slash("hp", change="-1"))
        discord.lateness = 5
        dead = [*(ann.slash("hp", change="-5") for _ in range(3)), ann.click(wounds[-1], "Undo")]
        await until(lambda dead=dead: all(f"up on {id_}" in bot.log for id_ in ids_of(dead)))
        discord.lateness = 2.5
        wounds.append(await ann.slash("hp", change="-1"))
        discord.lateness = 0

    assert await hp_of(ann) == 1000 - len(wounds)
    assert wounds_recorded(path) == ids_of(wounds)
    assert all("/1000" in wound.public_text for wound in wounds)
    assert "Traceback" not in bot.log


async def test_a_roll_needs_no_disk_and_goes_without_again(path, ann):
    label = "down the well, " * 7
    with closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        locked_out = await ann.slash("roll", dice="d20", label=label)
    assert "1d20 (" in locked_out.public_text
    assert not locked_out.messages[-1].buttons
    assert "Again" in (await ann.slash("roll", dice="d20", label=label)).messages[0].buttons
