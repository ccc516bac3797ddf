"""Starting and stopping the bot, and what it says when it cannot start."""

import socket

import pytest

from bot.app.settings import CannotRun
from data.errors import UnusableDatabase
from tests.hosting.looking import hp_of
from tests.loopback import BotTask, until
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
