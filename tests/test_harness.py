"""The ground rules catch what they say they catch. A command that misbehaves shows it."""

import discord
import pytest

from tests.playing import ANYONE


@pytest.fixture
def answering(game):
    """Makes `answer` what the bot does with the next click, in place of its own work."""
    bot = game.stage.bot

    def replace(answer):
        bot.extra_events["on_interaction"] = [answer]

    return replace


def mentioning(player, allowed):
    return {"content": f"<@{player.id}>", "allowed_mentions": allowed}


def only(player):
    return discord.AllowedMentions(users=[discord.Object(player.id)])


async def test_a_ping_must_be_expected(answering, ann, bob):
    async def answer(interaction):
        await interaction.response.send_message(**mentioning(bob, only(bob)))

    answering(answer)
    assert (await ann.press("x", pinging=[bob])).content == "@Bob"
    assert (await ann.press("x", pinging=ANYONE)).pinged == ["Bob"]
    for wrong in ([], [ann], [ann, bob]):
        with pytest.raises(AssertionError):
            await ann.press("x", pinging=wrong)


async def test_an_edit_and_the_end_of_a_defer_ping_nobody(answering, ann, bob):
    async def edit(interaction):
        await interaction.response.edit_message(**mentioning(bob, only(bob)))

    async def defer(interaction):
        await interaction.response.defer(thinking=True)
        await interaction.edit_original_response(**mentioning(bob, only(bob)))

    for answer in (edit, defer):
        answering(answer)
        reply = await ann.press("x")
        assert (reply.content, reply.pinged) == ("@Bob", [])


@pytest.mark.parametrize(
    "message",
    [
        {"content": "hello", "allowed_mentions": discord.AllowedMentions(users=True)},
        {"embed": discord.Embed(title="🗡" * 129)},
        {"embed": discord.Embed(title="Not done")},
    ],
)
async def test_open_mentions_overlong_text_and_a_public_refusal_fail(answering, ann, message):
    async def answer(interaction):
        await interaction.response.send_message(**message)

    answering(answer)
    with pytest.raises(AssertionError):
        await ann.press("x")


async def test_a_menus_option_is_picked_by_its_label(answering, ann):
    async def answer(interaction):
        view = discord.ui.View()
        options = [discord.SelectOption(label=f"Orc {n}", value=str(n)) for n in (10, 1)]
        view.add_item(discord.ui.Select(custom_id="foe", options=options))
        view.stop()
        response, values = interaction.response, interaction.data.get("values")
        edits = values == ["1"]
        await (response.edit_message if edits else response.send_message)(
            content=str(values), view=view
        )

    answering(answer)
    menu = await ann.press("x")
    assert menu.options == ["Orc 10", "Orc 1"]
    assert (await ann.pick(menu, "Orc 1")).content == "['1']"
    with pytest.raises(AssertionError, match="the menu is stuck"):
        await ann.pick(menu, "Orc 10")


async def test_a_reply_can_be_lost_and_the_channel_read(game, ann, bob):
    first = await ann("/character create Tor strength:10 max_hp:9")
    game.fail_next("reply", 404)
    assert not (await ann("/roll 1d6", 1)).messages
    await ann("/character list")
    await ann("/hp -2")
    assert [len(player.sees(after=first)) for player in (ann, bob)] == [2, 1]
    assert len(game.posted()) == 2
    assert (await game.sheet("Tor")).hp == 7


async def test_an_outcome_that_forgets_a_secret_trips_the_wire(gm, monkeypatch):
    await gm("/character create Ogre strength:18/00 npc:True")
    monkeypatch.setattr("bot.core.results.visible", lambda value, *_: value)
    with pytest.raises(AssertionError, match="Ogre's true sheet"):
        await gm("/sheet Ogre")
