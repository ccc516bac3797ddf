"""`bendbars run` as a real process: its signals, its exit codes and its log."""

import asyncio
import socket
from signal import Signals

import pytest

from tests.hosting.looking import hp_of, sql
from tests.loopback import TOKEN, until
from tests.loopback.posting import respond


@pytest.fixture
def bot(process):
    return process


async def test_ctrl_c_finishes_a_running_command_and_turns_away_a_new_one(discord, bot, ann):
    let_go = asyncio.Event()

    async def hold_the_wound(reply, _):
        if reply is running:
            await let_go.wait()

    discord.interfere = hold_the_wound
    running = ann.slash("hp", change="-1")
    await until(lambda: running.attempts)
    bot.signal(Signals.SIGINT)
    await until(lambda: "Stopping" in bot.log)
    late = await ann.slash("hp", change="-100")
    assert late.ephemeral
    assert "restarting, so nothing was changed" in late.text
    let_go.set()
    assert await bot.exit_code() == 0
    assert "999/1000" in running.text
    assert "Traceback" not in bot.log


async def test_a_stop_while_the_gateway_reconnects_is_obeyed(discord, bot, ann):
    discord.gateway.greeting.clear()
    discord.gateway.drop()
    await until(lambda: discord.gateway.connections == 2)
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log


STUCK = """
import time, bot.app.client
bot.app.client.Bendbars.finish = lambda _: time.sleep(600)
"""


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (Signals.SIGTERM, Signals.SIGINT),
        (Signals.SIGINT, Signals.SIGTERM),
    ],
)
async def test_a_second_signal_ends_a_bot_that_is_stuck(bot, first, second):
    bot.program = STUCK + bot.program
    await bot.start()
    bot.signal(first)
    await until(lambda: "Stopping" in bot.log)
    assert await bot.stop(second) == -second


async def test_a_dot_env_as_notepad_saves_it_serves_until_its_token_is_reset(discord, bot, path):
    lines = [f"DISCORD_TOKEN={TOKEN}", "BENDBARS_DATABASE=new/game.db", "BENDBARS_SHARDS=1/2"]
    path.with_name(".env").write_text("\r\n".join(lines), "utf-8-sig")
    await bot.start(DISCORD_TOKEN=None, BENDBARS_DATABASE=None)
    assert sql(path.parent / "new/game.db", "PRAGMA journal_mode") == [("wal",)]
    assert discord.shard == [1, 2]
    await until(lambda: "connected to Gateway" in bot.log)

    # Resetting the token while the bot runs ends in the same line as a wrong one.
    await discord.gateway.turn_away(4004)
    assert await bot.exit_code() == 1
    assert "rejected the token" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log


@pytest.mark.parametrize(
    ("token", "causes"),
    [
        (None, ["DISCORD_TOKEN is not set"]),
        ("out.of.date", ["rejected the token", "Reset Token"]),
    ],
)
async def test_a_missing_or_rejected_token_is_one_line(bot, token, causes):
    await bot.launch(DISCORD_TOKEN=token)
    assert await bot.exit_code() == 1
    (line,) = bot.log.splitlines()
    assert all(cause in line for cause in causes)


async def test_an_unreachable_gateway_is_retried_without_a_traceback(discord, bot):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        discord.gateway_url = f"ws://127.0.0.1:{deaf.getsockname()[1]}"
        await bot.launch()
        await until(lambda: "Retrying" in bot.log)
        await bot.stop()
    assert "Traceback" not in bot.log


async def test_a_failed_reply_loses_nothing_and_logs_no_token(discord, bot, server):
    async def expire(reply, request):
        return respond({"code": 10062, "message": f"Unknown {request.path} for {TOKEN}"}, 404)

    async def hang_up(reply, request):
        request.transport.abort()
        return respond({})

    await bot.start(BENDBARS_LOG_LEVEL="debug")
    ann = server.member("Ann")
    await ann.slash("character create", name="Tor", strength="10", max_hp=1000)
    for discord.interfere in (expire, hang_up):
        wound = ann.slash("hp", change="-1")
        await until(lambda id_=wound.interaction["id"]: f"take the answer to {id_}" in bot.log)
    discord.interfere = None

    assert await hp_of(ann) == 998
    assert (await ann.slash("history")).text.count("/hp by Ann") == 2
    assert "/[token]/callback for [token]" in bot.log
    assert TOKEN not in bot.log
    assert "secret" not in bot.log  # how the stand-in's interaction tokens begin


async def test_the_host_can_choose_the_small_bot(discord, process):
    await process.start(BENDBARS_COMMANDS="Strength")
    assert {"strcheck", "roll"} <= discord.commands.keys()
    assert not {"gear", "fight"} & discord.commands.keys()
