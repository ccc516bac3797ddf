import asyncio
import os
import signal
import sys
from urllib.parse import urlsplit

import aiohttp
import pytest

from bot.demo.transcript import SCRIPT, TOUR, open_channel, play_script, play_steps, tour_steps
from tests.commands.test_help_examples import FOR_GMS, examples, is_for_a_gm
from tests.playing import Player

HIGHLIGHTS = (
    "Brannoc's torch: 6 turns left",
    "Player1 presses Roll",
    "GM presses Start the fight",
    "Wren casts sleep",
    "The fight is over",
    "The party leaves the dungeon",
)


async def bendbars(*arguments, stdout=asyncio.subprocess.PIPE):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from cogs.main import main; main()", *arguments),
        stdout=stdout,
        stderr=asyncio.subprocess.PIPE,
    )


@pytest.mark.slow
async def test_the_transcript_is_printed_to_its_end():
    process = await bendbars("demo", "--transcript")
    printed, errors = (stream.decode() for stream in await process.communicate())
    assert (process.returncode, errors) == (0, "")
    assert "Brannoc: Strength 18/64 → 20" in printed
    places = [printed.index(part) for part in (*HIGHLIGHTS, "Player1: /sheet")]
    assert places == sorted(places)


@pytest.mark.slow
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
    assert [part for part in HIGHLIGHTS if part not in printed] == []
    assert "Not done" not in printed
    assert "Something went wrong" not in printed


async def played(channel, steps):
    return "".join([text async for text in play_steps(channel, steps)])


async def opened(game):
    game.roll_freely(0)
    channel = open_channel(game.stage)
    await played(channel, SCRIPT["opening"])
    return channel


def tip_for(channel, name):
    tip = TOUR.next_tip(channel)
    return tip and tip.told_to(channel.members[name])


async def test_strcheck_is_offered_first_and_every_example_works(game):
    channel = await opened(game)
    newcomer = Player(game, channel.members["Player1"], game.channel)
    assert SCRIPT["examples"][0] == "/strcheck 12"
    for line in SCRIPT["examples"]:
        assert not await newcomer.try_typing(line)
    assert tip_for(channel, "Player1").startswith("Try `/strcheck 12`")


class WorstDice:
    """After a surprise of two segments, the monsters win initiative and always do their worst."""

    def __init__(self):
        self.pairs = [[2, 6], [1, 6]]

    def faces(self, count, sides):
        return self.pairs.pop(0) if (count, sides) == (2, 6) else [sides] * count


async def test_the_tour_reaches_its_spell_with_the_worst_dice(game):
    channel = await opened(game)
    await played(channel, [("GM", "Next turn")])
    game.stage.bot.dice = WorstDice()
    printed = await played(channel, tour_steps(channel))
    assert printed.count("GM presses Monsters attack") == 3
    assert "Brannoc 1/49 · Wren 16/16" in printed
    assert "Wren casts sleep" in printed
    assert "Not done" not in printed


async def test_a_tip_waits_for_its_member_and_follows_whoever_skips_ahead(game):
    channel = await opened(game)
    assert "Not done" in await played(channel, [("Player1", "Next turn")])
    assert "**Light**" in tip_for(channel, "Player1")
    await played(channel, [("GM", "Roll the rest"), ("Player1", "Light")])
    assert tip_for(channel, "Player1").startswith("View as **GM**, and tap **Next turn**")
    await played(channel, [("GM", "Rest"), ("GM", "Start the fight"), ("GM", "End")])
    assert tip_for(channel, "GM") is None


async def test_every_example_in_help_works_after_the_opening(game):
    members = (await opened(game)).members
    newcomer, gm = (Player(game, members[name], game.channel) for name in ("Player1", "GM"))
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


@pytest.mark.slow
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
