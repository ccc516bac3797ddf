import asyncio
import os
import signal
import sys
from urllib.parse import urlsplit

import aiohttp
import pytest

from bot.demo.transcript import SCRIPT, open_channel, play_script, play_steps
from tests.commands.test_help_examples import FOR_GMS, examples, is_for_a_gm
from tests.playing import ANYONE, Player


async def bendbars(*arguments, stdout=asyncio.subprocess.PIPE):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from cogs.main import main; main()", *arguments),
        stdout=stdout,
        stderr=asyncio.subprocess.PIPE,
    )


async def test_the_transcript_is_printed_to_its_end():
    process = await bendbars("demo", "--transcript")
    printed, errors = (stream.decode() for stream in await process.communicate())
    assert (process.returncode, errors) == (0, "")
    assert "Brannoc: Strength 18/64 → 20" in printed
    assert printed.rindex("Player1: /sheet") > printed.index("GM presses Monsters attack")


@pytest.mark.parametrize("line", ["demo --transcript", "demo --no-browser", "--version", "--help"])
async def test_a_closed_pipe_ends_a_command_quietly(line, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    process = await bendbars(*line.split(), stdout=writing)
    os.close(writing)
    _, errors = await process.communicate()
    assert (process.returncode, errors) == (141, b"")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
async def test_no_step_is_refused_whatever_the_dice_do(game, seed):
    game.roll_freely(seed)
    printed = "".join([text async for text in play_script(open_channel(game.stage))])
    assert "GM presses Monsters attack" in printed
    assert "Not done" not in printed
    assert "Something went wrong" not in printed


async def opened(game, seed):
    """The newcomer and the GM, after the opening."""
    game.roll_freely(seed)
    channel = open_channel(game.stage)
    async for _ in play_steps(channel, SCRIPT["opening"]):
        pass
    return [Player(game, channel.members[name], game.channel) for name in ("Player1", "GM")]


@pytest.mark.parametrize("seed", range(3))
async def test_the_opening_leaves_the_newcomer_to_attack(game, seed):
    newcomer, _ = await opened(game, seed)
    for line in SCRIPT["examples"]:
        assert not await newcomer.try_typing(line)
    (card,) = (shown for shown in game.posted() if shown.options)
    await newcomer.pick(card, "Ogre", pinging=ANYONE)
    assert len((await game.table()).attack_log) == 2


async def test_every_example_in_help_works_after_the_opening(game):
    newcomer, gm = await opened(game, 0)
    refusals = {}
    with game.rewinding() as rewind:
        for name in ["", *await newcomer.suggestions("help", "topic")]:
            page = await newcomer(f"/help {name}")
            # The page does not let a pattern with a <word> in it be tapped.
            for line in (line for line in examples(game, page) if ":<" not in line):
                reader = gm if name in FOR_GMS or is_for_a_gm(game, line, page) else newcomer
                refusals[line] = await reader.try_typing(line)
            rewind()
    assert len(refusals) > 30
    assert {line: refusal for line, refusal in refusals.items() if refusal} == {}


async def test_the_page_is_served_on_the_loopback_until_it_is_stopped():
    # As a script's background job, which inherits an ignored Ctrl-C.
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    process = await bendbars("demo", "--no-browser")
    signal.signal(signal.SIGINT, usual)
    try:
        address = (await process.stdout.readline()).decode().split()[-1]
        assert urlsplit(address).hostname == "127.0.0.1"
        async with aiohttp.ClientSession() as session, session.get(address) as response:
            assert (response.status, response.content_type) == (200, "text/html")
    finally:
        process.terminate()
        _, errors = await process.communicate()
    assert (process.returncode, errors) == (0, b"")
