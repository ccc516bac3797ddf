"""A fight over real sockets, where clicks overlap and the bot can die."""

import asyncio
import re
import sqlite3
from contextlib import closing
from signal import Signals

from aiohttp import web

from tests.loopback import until

NAMES = ["Ann", "Bob", "Cy", "Di"]
# Every attack hits for 1, so hit points count the attacks.
SHEET = {"strength": "10", "ruleset": "osric", "max_hp": 100, "ac": 5, "thac0": -9, "weapon": "1d1"}
OGRES = "3 Ogres (AC 5; HD 4; hp 100 each; THAC0 -9; D 1d1)"


async def ambush(server, gm):
    players = [server.member(name) for name in NAMES]
    for player in players:
        await player.slash("character create", name=f"Sir {player.name}", **SHEET)
    await gm.slash("monster add", stats=OGRES)
    return players, (await gm.slash("fight start", foes="Ogre", surprise="monsters")).messages[0]


def cards(discord):
    return [message for message in discord.messages.values() if "End" in message.buttons]


def hp_lost(path, who):
    with closing(sqlite3.connect(path)) as database:
        lost = "SELECT sum(100 - sheet ->> 'hp') FROM characters WHERE sheet ->> 'name' LIKE ?"
        return database.execute(lost, [f"{who} %"]).fetchone()[0]


def attacks_on(card):
    return len(re.findall(r" hits .* for 1", card.text))


def hold_the_next_reply(discord):
    """Returns two events: one says that it is held, and the other lets it go."""
    held, released = asyncio.Event(), asyncio.Event()

    async def hold(reply, request):
        if not held.is_set():
            held.set()
            await released.wait()

    discord.interfere = hold
    return held, released


async def test_edits_that_land_out_of_order_leave_the_card_true(discord, bot, server, gm):
    await bot.start()
    (ann, bob, *_), card = await ambush(server, gm)
    held, overtaken = hold_the_next_reply(discord)
    slow = ann.pick(card, "Ogre 1")
    await held.wait()
    await bob.pick(card, "Ogre 1")
    overtaken.set()
    await slow
    await bot.settled()
    assert attacks_on(card) == 2


async def test_showing_the_fight_during_a_slow_click_leaves_one_card(discord, bot, server, gm):
    await bot.start()
    (ann, bob, *_), card = await ambush(server, gm)
    held, shown = hold_the_next_reply(discord)
    slow = ann.pick(card, "Ogre 1")
    await held.wait()
    fresh = await bob.slash("fight show")
    await until(lambda: not card.buttons)
    shown.set()
    await slow
    await bot.settled()
    assert cards(discord) == fresh.messages
    assert attacks_on(fresh) == 1


async def test_every_attack_counts_once_through_double_clicks_and_a_crash(
    discord, process, path, server, gm
):
    async def twice_at_once(label):
        card = cards(discord)[0]
        replies = await asyncio.gather(gm.click(card, label), gm.click(card, label))
        await until(lambda: sum("Not done" in reply.text for reply in replies) == 1)
        await until(lambda: len(cards(discord)) == 1)

    await process.start()
    players, surprise = await ambush(server, gm)
    await asyncio.gather(*(player.pick(surprise, "Ogre 1") for player in players))
    await until(lambda: attacks_on(surprise) == 4 and "All have acted" in surprise.text)
    assert hp_lost(path, "Ogre") == 4

    await twice_at_once("Next")
    assert cards(discord)[0].text.startswith("Round 1")
    monsters_first = "Monsters attack" in cards(discord)[0].buttons
    if monsters_first:
        await twice_at_once("Monsters attack")
        await until(lambda: cards(discord)[-1].menus and len(cards(discord)) == 1)

    # The last pick is committed, and the bot dies before Discord hears of it.
    card, dying = cards(discord)[0], asyncio.Event()
    await asyncio.gather(*(player.pick(card, "Ogre 2") for player in players[:3]))
    await until(lambda: "To act: Sir Di" in card.text)

    async def die(reply, request):
        process.signal(Signals.SIGKILL)
        dying.set()
        return web.Response(status=500)

    discord.interfere = die
    players[3].pick(card, "Ogre 2")
    await dying.wait()
    await process.exit_code()
    discord.interfere = None
    assert (attacks_on(card) in (3, 6), hp_lost(path, "Ogre")) == (True, 8)
    discord.expire_tokens()
    await process.start()

    again = players[3].pick(card, "Ogre 2")
    await until(lambda: "Not done" in again.text)
    assert card.text.count("hits Ogre 2") == 4
    if not monsters_first:
        await twice_at_once("Monsters attack")
    await until(lambda: "All have acted" in cards(discord)[0].text)
    (last,) = cards(discord)
    shown = sum(100 - int(hp) for hp in re.findall(r"(\d+)/100", last.text))
    assert (hp_lost(path, "Ogre"), hp_lost(path, "Sir"), shown) == (8, 3, 3)
    assert await process.stop() == 0
    assert "Traceback" not in process.log
