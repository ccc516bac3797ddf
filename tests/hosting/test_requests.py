"""Requests that Discord takes and then fails, or never answers."""

import asyncio

import pytest
from aiohttp import web

from bot.app import running
from cogs.ui import interactions
from tests.hosting.looking import hp_of
from tests.hosting.test_fights import ambush, attacks_on, cards
from tests.loopback import Message, until


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(running, "REQUEST_SECONDS", 1)


async def bad_gateway(reply, request):
    return web.Response(status=502)


async def silence(reply, request):
    await asyncio.sleep(30)


async def cut_off(reply, request):
    request.transport.abort()


def once(discord, fault):
    def first_only(reply, request):
        discord.after_landing = None
        return fault(reply, request)

    discord.after_landing = first_only


@pytest.mark.parametrize(("fault", "attempts"), [(bad_gateway, 2), (silence, 1), (cut_off, 1)])
async def test_the_public_card_follows_an_answer_that_only_seemed_to_fail(
    discord, bot, gm, ann, fault, attempts
):
    await gm.slash("monster add", stats="Ogre: AC 5; HD 4; hp 19; THAC0 -9; D 1d1")
    await ann.slash("character edit", ac=5)
    once(discord, fault)
    attack = await gm.slash("attack", character="Ogre", target="Tor")
    await bot.settled()
    assert [message.ephemeral for message in attack.messages] == [True, False]
    assert "Ogre hits Tor" in attack.public_text
    assert (len(attack.attempts), await hp_of(ann)) == (attempts, 999)


async def test_a_card_that_only_seemed_to_fail_is_kept_current(discord, bot, server, gm):
    await bot.start()
    (ann, *_), first = await ambush(server, gm)
    once(discord, bad_gateway)
    await gm.slash("fight show")
    await bot.settled()
    await ann.slash("attack", target="Ogre 1")
    await bot.settled()
    (card,) = cards(discord)
    assert (card is not first, attacks_on(card)) == (True, 1)


async def test_edits_go_on_after_a_long_rate_limit(discord, bot, server, gm):
    await bot.start()
    (ann, bob, *_), card = await ambush(server, gm)
    discord.global_limit = 1.5
    await ann.slash("attack", target="Ogre 1")
    await bot.settled()
    await bob.slash("attack", target="Ogre 1")
    await until(lambda: attacks_on(card) == 2)
    # The gateway was silent for longer than a request may be.
    assert discord.gateway.connections == 1


async def test_a_deferral_that_only_seemed_to_fail_is_completed(discord, bot, ann, monkeypatch):
    monkeypatch.setattr(interactions, "LATE_SECONDS", 0)
    once(discord, bad_gateway)
    wound = await ann.slash("hp", change="-1")
    await bot.settled()
    assert [message.ephemeral for message in wound.messages] == [False]
    assert await hp_of(ann) == 999


async def test_another_copys_answer_is_not_filled_with_a_secret(discord, bot, gm, ann, monkeypatch):
    async def answer_first(reply, request):
        reply.latency, reply.original = 0, Message(gm.server.channel_id, {"content": "Not ours"})

    await gm.slash("monster add", stats="Ogre: AC 5; HD 4; hp 19")
    monkeypatch.setattr(interactions, "LATE_SECONDS", 0)
    # A read that suspends gives the deferral time to go out.
    bot.client.database.cache.clear()
    discord.interfere = answer_first
    sheet = await gm.slash("sheet", character="Ogre")
    assert (sheet.original.text, sheet.ephemeral, "19" in sheet.text) == ("Not ours", True, True)


async def test_a_hung_edit_holds_up_no_later_card(discord, bot, server, gm):
    await bot.start()
    (ann, bob, *_), card = await ambush(server, gm)
    discord.channels_answer.clear()
    await ann.slash("attack", target="Ogre 1")
    await until(lambda: "card is behind" in bot.log)
    # That request stays unanswered.
    discord.channels_answer = asyncio.Event()
    discord.channels_answer.set()
    await bob.slash("attack", target="Ogre 1")
    await until(lambda: attacks_on(card) == 2)
