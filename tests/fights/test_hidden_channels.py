"""A card that the bot cannot edit, in a private channel or deleted, is never left stale."""

import discord
import pytest

from tests.fights.scene import FOES, HIT, MISS, PARTY_FIRST, line_of

ADVICE = "Let Bendbars into the channel"


@pytest.fixture
def hidden(game, gm, ann, bob):
    """A channel for the three of them, and not for the bot."""
    overwrites = {game.server.default_role: discord.PermissionOverwrite(view_channel=False)}
    overwrites |= {p.member: discord.PermissionOverwrite(view_channel=True) for p in (gm, ann, bob)}
    overwrites[game.stage.bot.user] = discord.PermissionOverwrite(view_channel=False)
    return game.server.create_text_channel("private", overwrites=overwrites)


def newest_card(game, channel, button="End"):
    return [shown for shown in game.posted(channel) if button in shown.buttons][-1]


def channel_edits(game):
    requests = game.env.backend.http_requests
    return [one for one in requests if one.method == "PATCH" and one.path.startswith("/channels")]


async def test_a_typed_attack_brings_the_card_anew(scene, game, hidden, gm, ann, bob):
    gm, ann, bob = (one.at(hidden) for one in (gm, ann, bob))
    started = await gm("/fight start foes:Goblin, Ogre", *PARTY_FIRST)
    assert f"{ADVICE}\nBendbars cannot view <#{hidden.id}>" in started.private
    old = newest_card(game, hidden)

    attack = await ann("/attack target:Goblin 1", HIT, 6)
    assert (attack.options, line_of(attack, "To act")) == (FOES[1:], "Tor")
    assert ADVICE not in attack.text
    assert "still your turn" in (await bob.pick(old, "Goblin 1")).private
    assert old.buttons == []

    await bob.pick(newest_card(game, hidden), "Ogre", MISS)
    assert newest_card(game, hidden).title == "Round 1: the monsters' turn"
    assert channel_edits(game) == []


async def test_the_gm_is_told_once(scene, game, hidden, gm):
    gm, told = gm.at(hidden), []
    for _ in range(2):
        told.append(await gm("/fight start foes:Goblin, Ogre", *PARTY_FIRST))
        told.append(await gm("/hp -1 character:Tor"))
        assert "End" in told[-1].buttons
        told.append(await gm("/fight end"))
        await game.restart()
    assert [ADVICE in reply.text for reply in told] == [True] + [False] * 5


async def test_so_it_is_with_the_dungeons_card(scene, game, hidden, gm):
    gm = gm.at(hidden)
    assert ADVICE in (await gm("/explore wandering:none")).private
    assert "Tor 29/30" in (await gm("/hp -1 character:Tor")).public
    assert "Tor 29/30" in newest_card(game, hidden, "Next turn").text


async def test_a_command_elsewhere_posts_no_card_there(scene, game, gm):
    await scene.start(*PARTY_FIRST)
    game.fail_next("channel edit", 403)
    reply = await gm.at(game.server.create_text_channel("notes"))("/hp -1 character:Tor")
    assert "End" not in reply.buttons
    assert f"cannot view <#{game.channel.id}>" in reply.private


@pytest.mark.parametrize(("status", "told"), [(403, True), (404, False)])
async def test_a_refused_edit_brings_the_card_anew(scene, game, gm, status, told):
    await scene.start(*PARTY_FIRST)
    game.fail_next("channel edit", status)
    reply = await gm("/hp -1 character:Tor")
    assert ("End" in reply.buttons, ADVICE in reply.private) == (True, told)
    assert "29/30" in newest_card(game, None).text

    assert "End" not in (await gm("/hp -1 character:Tor")).buttons
    assert "28/30" in newest_card(game, None).text


async def test_a_change_that_players_cannot_see_posts_nothing(scene, game, hidden, gm):
    gm = gm.at(hidden)
    await gm("/fight start foes:Goblin, Ogre", *PARTY_FIRST)
    assert (await gm("/effect name:curse character:Ogre change:-1 to hit")).public == ""
    assert "End" in (await gm("/effect name:asleep character:Ogre")).buttons


async def test_nor_does_a_refused_click_on_an_old_card(scene, game, hidden, gm, ann, bob):
    gm, ann, bob = (one.at(hidden) for one in (gm, ann, bob))
    old = await gm("/fight start foes:Goblin, Ogre", *PARTY_FIRST)
    await ann("/attack target:Ogre", MISS)
    await bob("/attack target:Ogre", MISS)
    posted = len(game.posted(hidden))
    assert "turn is over" in (await gm.click(old, "Next")).private
    assert len(game.posted(hidden)) == posted


async def test_a_card_that_is_gone_from_another_channel_is_named(scene, game, gm):
    await scene.start(*PARTY_FIRST)
    game.fail_next("channel edit", 404)
    reply = await gm.at(game.server.create_text_channel("notes"))("/hp -1 character:Tor")
    assert ("/fight show" in reply.private, "End" in reply.buttons) == (True, False)
