"""Commands and clicks that reach the bot at the same moment."""

import asyncio
import re

from tests.hosting.looking import hp_of
from tests.loopback import until


async def test_fifty_wounds_at_once_take_fifty(ann):
    replies = await asyncio.gather(*[ann.slash("hp", change="-1") for _ in range(50)])
    left = [int(re.search(r"(\d+)/1000", reply.text)[1]) for reply in replies]
    assert sorted(left) == list(range(950, 1000))
    assert await hp_of(ann) == 950


async def test_two_gms_approving_at_once_give_one_buff(server, gm, ann):
    request = await ann.slash("buff strength", points="1")
    other_gm = server.member("Gus", manage=True)
    clicks = await asyncio.gather(gm.click(request, "Approve"), other_gm.click(request, "Approve"))
    assert all("approved by Gail" in click.text for click in clicks)
    assert "Strength 18/74 (permanent 18/64)" in (await ann.slash("sheet")).text


async def test_five_players_clicking_thrice_get_a_roll_each(discord, bot, server, gm):
    await bot.start()
    players = [server.member(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed")]
    for player in players:
        await player.slash("character create", name=f"{player.name}ric", strength="12")
    check = await gm.slash("groupcheck", difficulty="12")

    async def land_the_first_edit_last(reply, _):
        if reply is clicks[0]:
            await asyncio.gather(*clicks[1:])

    discord.interfere = land_the_first_edit_last
    clicks = [player.click(check, "Roll") for player in players for _ in range(3)]
    await asyncio.gather(*clicks)
    await bot.settled()

    rolls = dict(re.findall(r"(\w+): \w+\W+2d10 \(\d+, \d+\) = (\d+)", check.text))
    assert list(rolls) == [f"{player.name}ric" for player in players]
    refusals = sorted(sent.text for click in clicks for sent in click.messages if sent.ephemeral)
    told = [
        f"Not done\nYou have already rolled: {roll} for {name}." for name, roll in rolls.items()
    ]
    assert refusals == sorted(told * 2)
    succeeded = sum(int(roll) <= 12 for roll in rolls.values())
    counts = {"succeeded": succeeded, "failed": 5 - succeeded}
    tally = " · ".join(f"{count} {word}" for word, count in counts.items() if count)
    assert f"Group check: {tally}\n" in check.text
    assert not check.messages[0].buttons


async def test_commands_answer_while_odds_run_into_their_limit(gm, ann):
    # With the worker already started, what follows overlaps the sum and not the start.
    assert "64%" in (await ann.slash("odds", dice="2d10<=12")).text
    odds = gm.slash("odds", dice="1000d10000kh500")
    await until(lambda: odds.attempts)
    assert "needed 12 or less" in (await ann.slash("strcheck", difficulty="12")).text
    assert "999/1000" in (await ann.slash("hp", change="-1")).text
    assert "still running" in (await gm.slash("odds", dice="1d6")).text
    assert not odds.done.is_set()
    await odds
    assert odds.ephemeral
    assert "fewer dice" in odds.text
