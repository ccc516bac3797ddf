"""Typed lines, their suggestions and the page's server, with no browser."""

from http import HTTPStatus

import aiohttp
import pytest
from yarl import URL

from bot.app.client import slash_commands
from bot.app.settings import CannotRun
from bot.demo.completion import suggestions_for
from bot.demo.page import channel_json, serve_page
from bot.demo.parsing import read_command
from bot.demo.simulation import Channel
from rules.errors import Refusal

READINGS = {
    "/character create Tor the Bold 10": {"name": "Tor the Bold", "strength": "10"},
    "/Character  Create strength: 9 Npc:TRUE ac:-2": {"strength": "9", "npc": True, "ac": -2},
    "/roll 1d20 # Label: hit secret:Me": {"dice": "1d20 # Label: hit", "secret": "me"},
    "/strcheck Tor difficulty:12": {"character": "Tor", "difficulty": "12"},
    "/monster add 6 Goblins: AC 6; hp 4 each; #AT 1": {
        "stats": "6 Goblins: AC 6; hp 4 each; #AT 1"
    },
    "/gear give hemp rope to:Osk": {"item": "hemp rope", "to": "Osk"},
    "/gear add idol pounds:1.5": {"item": "idol", "pounds": 1.5},
    "/contest Osk": {"against": "Osk"},
    "/help": {},
    "/saved add sword 1d20 + 5": {"name": "sword", "dice": "1d20 + 5"},
    "/saved add long sword D20 +5; 1d8 + 2": {"name": "long sword", "dice": "D20 +5; 1d8 + 2"},
    "/saved add two-handed axe 5 + 1d8 fire": {"name": "two-handed axe", "dice": "5 + 1d8 fire"},
    "/saved add sword and board (1d6 + 1) * 2": {
        "name": "sword and board",
        "dice": "(1d6 + 1) * 2",
    },
    "/saved add stats 6 x 4d6k3": {"name": "stats", "dice": "6 x 4d6k3"},
    "/saved add bless +1d4": {"name": "bless", "dice": "+1d4"},
    "/saved add sword +1 dice:1d20 + 6": {"name": "sword +1", "dice": "1d20 + 6"},
    "/character create Tor 2d6 + 6": {"name": "Tor", "strength": "2d6 + 6"},
    "/character create Tor the 3rd 18 / 64": {"name": "Tor the 3rd", "strength": "18 / 64"},
    "/character create Jeanne d'Arc 9": {"name": "Jeanne d'Arc", "strength": "9"},
    "/buff item 19 girdle of giant strength": {"score": "19", "name": "girdle of giant strength"},
    "/gear give rope Osk": {"item": "rope", "to": "Osk"},
}
UNCLEAR = {
    "/saved add name:… dice:…": [
        "1d20 + 5",
        "1d20 +5",
        "sword +1 1d20+6",
        "sneak sword + 2d6",
        "sneak sword plus 2d6",
        "bow adv 1d20",
        "level 3 fireball 8d6",
    ],
    "/character create name:… strength:…": ["Tor the Bold", "Tor 18 64"],
    "/buff item score:… name:…": ["18 / 00 gauntlets", "18 (64) gauntlets", "18 /00"],
    "/gear give item:… to:…": ["rope Tor the Bold", "hemp rope Osk", "rope to Osk"],
}
NEAR_COMMANDS = {
    "/rol d20": "/roll",
    "/hlep": "/help",
    "/atack": "/attack",
    "/figth start": "/fight start",
    "/fightstart": "/fight start",
    "/charcter create Tor 10": "/character create",
    "/charcter new": "/character",
}
FAR_COMMANDS = ["/heal", "/redo", "/report", "/train", "/level", "/spell list"]
MISTAKES = {
    "/": "from the list",
    "/strchek 12": "Did you mean /strcheck",
    "/buff 6": "/buff strength",
    "/strcheck": "needs difficulty",
    "/character create Tor": "needs strength",
    "/party now": "no use for “now”",
    "/carry lots": "pounds must be a whole number",
    "/attack ranged:maybe": "True, False",
    "/attack ac:500": "got 500",
    "/character edit player:Admin": "@GM, @Ann, @Bob",
    "/roll d20 label:": "label is empty",
    "/roll d20 secret:me secret:gm": "secret is given twice",
    "/roll d20 label:ambush secrt:me": "Did you mean secret",
    "/groupcheck 12 reason:trap secret:gm": "no option “secret”",
    "/import file:party.csv": "party.csv",
}


@pytest.fixture
def channel(game):
    game.stage.things["@Admin"] = game.stage.admins
    return Channel(game.stage, [game.ann.member, game.gm.member])


async def test_lines_are_read_as_they_are_written(game, bob):
    bot, things = game.stage.bot, game.stage.things
    assert {line: read_command(bot, line, things)[1] for line in READINGS} == READINGS
    assert read_command(bot, "/character edit player:bob", things)[1] == {"player": bob.member}


async def test_a_mistake_is_refused_with_its_cause_and_posts_nothing(channel, gm):
    for line, cause in MISTAKES.items():
        with pytest.raises(Refusal, match=cause):
            await channel.command(gm.member, line)
    with pytest.raises(Refusal, match="starts with a slash"):
        await channel.chat(gm.member, "character create Ogre strength:18 npc:True")
    assert channel.seen_by(gm.member) == channel.waiting == []


async def test_words_that_could_divide_in_several_ways_are_refused(channel, gm):
    for advice, texts in UNCLEAR.items():
        command = " ".join(advice.split()[:2])
        for text in texts:
            with pytest.raises(Refusal, match=f"unclear.*Write {advice}"):
                await channel.command(gm.member, f"{command} {text}")
    assert channel.seen_by(gm.member) == []


async def test_the_hint_and_the_chips_follow_bare_words_into_the_next_option(channel, gm):
    offer = await suggestions_for(channel, gm.member, "/saved add long sword")
    assert offer.hint.startswith("name:")
    assert [chip.label for chip in offer.chips] == ["dice:"]
    offer = await suggestions_for(channel, gm.member, "/saved add long sword 1d20 + ")
    assert offer.hint.startswith("dice:")
    assert offer.chips == []


async def test_an_unknown_command_is_given_only_a_really_near_one(channel, gm):
    advice = {line: f"Did you mean {meant}?" for line, meant in NEAR_COMMANDS.items()}
    for line, end in (advice | dict.fromkeys(FAR_COMMANDS, "Type / for the list.")).items():
        with pytest.raises(Refusal) as refused:
            await channel.command(gm.member, line)
        assert refused.value.cause.endswith(end), line


async def test_the_options_of_a_private_first_answer_are_not_shown_over_the_public_one(
    game, channel, ann, gm
):
    game.roll_freely(1)
    await channel.command(gm.member, "/roll 1d20+77 secret:gm")
    assert channel_json(channel, ann.member)["messages"]
    assert "1d20+77" not in str(channel_json(channel, ann.member))
    assert "1d20+77" in str(channel_json(channel, gm.member))


async def test_every_option_opens_with_its_hint_and_every_value_offered_is_read(game, channel, gm):
    await gm("/character create Tor strength:10")
    offered = 0
    for name, command in slash_commands(game.stage.bot).items():
        for option in command.parameters:
            offer = await suggestions_for(channel, gm.member, f"/{name} {option.display_name}:")
            assert option.description in offer.hint
            for row in offer.rows[:1]:
                # It ends with the label of the next required option, if there is one.
                line = row.line.rpartition(" ")[0]
                assert (
                    option.display_name
                    in read_command(game.stage.bot, line, channel.simulation.things)[1]
                )
                offered += 1
    assert offered > 30


async def test_only_the_page_itself_may_use_the_server(channel):
    async with serve_page(channel) as address, aiohttp.ClientSession() as session:
        own = URL(address)
        async with session.ws_connect(own / "socket", origin=str(own.origin())) as socket:
            await socket.send_json({"view": "GM"})
            assert (await socket.receive_json())["channel"]["viewer"] == "GM"
        renamed = {"Host": f"other.test:{own.port}", "Origin": f"http://other.test:{own.port}"}
        for headers in ({"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, renamed):
            with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
                await session.ws_connect(own / "socket", headers=headers)
            assert refused.value.status == HTTPStatus.FORBIDDEN
        async with session.get(own) as page:
            assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
        with pytest.raises(CannotRun, match="another --port"):
            async with serve_page(channel, own.port):
                pass
