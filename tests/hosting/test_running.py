"""Starting and stopping the bot, and what it says when it cannot start."""

import socket

import pytest

from bot.app.settings import CannotRun
from data.errors import UnusableDatabase
from tests.hosting.looking import hp_of, sql
from tests.loopback import BotTask, Server, until
from tests.loopback.payloads import APP_ID


async def refusal_of(bot):
    """The one line that `bendbars run` would print, with nothing logged before it."""
    bot.launch()
    with pytest.raises((CannotRun, UnusableDatabase)) as refused:
        await bot.ended()
    assert bot.log == ""
    (line,) = str(refused.value).splitlines()
    return line


async def test_a_game_outlives_a_restart_which_syncs_nothing(discord, bot, gm, ann):
    assert "needed 12 or less (64%)" in (await ann.slash("strcheck", difficulty="12")).text
    buff = await gm.slash("buff strength", points="6")
    sheet = (await ann.slash("sheet")).text
    assert "Strength 20 (permanent 18/64)" in sheet
    await bot.stop()
    assert f"oauth2/authorize?client_id={APP_ID}" in bot.log

    await bot.start()
    assert (await ann.slash("sheet")).text == sheet
    await gm.click(buff, "Undo")
    assert "Strength 18/64\n" in (await ann.slash("sheet")).text
    assert discord.syncs == 1
    await bot.stop()
    assert "Traceback" not in bot.log


@pytest.mark.parametrize("overwritten", [{}, {"description": "From another copy"}])
async def test_commands_that_another_copy_overwrote_are_restored(discord, bot, overwritten):
    await bot.start()
    await bot.stop()
    roll = discord.commands.pop("roll")
    if overwritten:
        discord.commands["roll"] = roll | overwritten
    await bot.start()
    assert (discord.commands["roll"]["description"], discord.syncs) == ("Roll any dice", 2)


async def test_users_can_install_the_dice_once_the_host_allows_it(discord, bot):
    def installable():
        declared = discord.commands.items()
        return {name: c["contexts"] for name, c in declared if 1 in c["integration_types"]}

    await bot.start()
    assert (installable(), "your own account" in bot.log) == ({}, False)
    assert not any(2 in command["contexts"] for command in discord.commands.values())
    await bot.stop()

    discord.users_can_install = True
    await bot.start()
    everywhere = ("roll", "odds", "saved", "Roll its dice", "help", "forget")
    assert installable() == dict.fromkeys(everywhere, [0, 1, 2])  # noqa: RUF024
    assert "integration_type=1" in bot.log


async def test_dice_work_on_a_server_that_lacks_the_bot(discord, bot, path):
    discord.users_can_install = True
    await bot.start()
    guest = Server(discord).member("Ann")
    await guest.slash("saved add", name="stab", dice="1d1+4")
    rolled = await guest.slash("roll", dice="stab")
    assert rolled.public_text.startswith("5\n")
    assert (await guest.click(rolled, "Again")).public_text.startswith("5\n")
    hidden = await guest.slash("roll", dice="stab", secret="me")
    assert hidden.public_text == ""
    assert "5" in (await guest.click(hidden, "Reveal")).public_text
    assert (
        "Try /roll dice:stab secret:me"
        in (await guest.slash("roll", dice="stab", secret="gm")).text
    )
    assert sql(path, "SELECT count(*) FROM tables") == [(0,)]


async def test_an_unreachable_discord_is_one_line(discord, bot):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        discord.url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert "Cannot reach Discord" in await refusal_of(bot)


async def test_a_second_bot_on_the_database_is_refused_in_one_line(discord, bot, path, ann):
    await until(lambda: "Serving" in bot.log)
    async with BotTask(discord, path) as second:
        assert "Another Bendbars is using" in await refusal_of(second)
    await ann.slash("hp", change="-1")
    assert await hp_of(ann) == 999


async def test_a_dm_is_offered_only_the_commands_that_work_there(discord, ann):
    offered = {name for name, command in discord.commands.items() if 1 in command["contexts"]}
    assert offered - {"Roll its dice"} == {"roll", "odds", "saved", "help", "forget"}
    for command, options in [
        ("roll", {"dice": "d6"}),
        ("saved list", {}),
        ("help", {}),
        ("forget", {}),
    ]:
        assert "Not done" not in (await ann.in_a_dm().slash(command, **options)).text
