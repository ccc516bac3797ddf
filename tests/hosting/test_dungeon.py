"""The dungeon's card over real sockets, where presses overlap."""

import asyncio

from tests.hosting.looking import sql


def cards(discord):
    return [message for message in discord.messages.values() if "Next turn" in message.buttons]


async def test_overlapping_presses_move_the_clock_once(discord, bot, path, server, gm, ann):
    other_gm = server.member("Gus", manage=True)
    await gm.slash("explore", wandering="none")
    await bot.settled()
    for turn in range(2, 5):
        (card,) = cards(discord)
        presses = [
            (gm, "Next turn"),
            (other_gm, "Rest"),
            (gm, "Next turn"),
            (other_gm, "Next turn"),
        ]
        replies = await asyncio.gather(*(who.click(card, label) for who, label in presses))
        await bot.settled()
        assert sum("Not done" in reply.text for reply in replies) == 3
        assert [one.text.splitlines()[0] for one in cards(discord)] == [f"Turn {turn}"]
    assert sql(path, "SELECT settings ->> 'clock' FROM tables") == [(1800,)]


async def test_overlapping_presses_burn_one_torch_and_make_one_check(discord, bot, path, gm, ann):
    await ann.slash("gear add", item="3 torches")
    await gm.slash("explore")
    await bot.settled()
    (card,) = cards(discord)
    await asyncio.gather(*(ann.click(card, label) for label in ("Light", "Listen") * 3))
    await bot.settled()
    assert "Tor's torch: 6 turns left" in card.text
    assert "Tried to listen: Tor" in card.text
    assert sql(path, "SELECT sheet ->> '$.gear[0].count' FROM characters") == [(2,)]
    assert sql(path, "SELECT json_array_length(settings, '$.blind_checks') FROM tables") == [(1,)]
