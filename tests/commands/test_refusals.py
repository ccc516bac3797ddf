"""The harness holds every refusal to being private and changing nothing."""

import logging

import pytest

from bot.demo.parsing import read_command
from tests.playing import Reply

pytestmark = pytest.mark.usefixtures("tor", "brannoc")

BAD_INPUT = {
    "/character create Osk strength:18/0": "runs from 18/01",
    "/character create Osk strength:26 ruleset:percentile": "3 to 25",
    "/character create Osk strength:31 ruleset:2d10": "1 to 30",
    "/character create Osk strength:18/50 ruleset:2d10": "whole number",
    "/character create Osk strength:18/d100": "not a score",
    "/character create Osk strength:6x3d6": "One number",
    "/character create Osk strength:9 weapon:d20>=5": "One number",
    "/character create Osk strength:9 weapon:sword": "dice",
    "/character create Osk strength:9 npc:True player:@Ann": "cannot belong to a player",
    "/character create Osk strength:9 npc:False count:2": "Only NPCs",
    "/character create TOR strength:9": "is taken",
    "/character create T\u034for strength:9": "is taken",
    "/character create Party strength:9": "every player's character",
    "/character create O\nsk strength:9": "line breaks",
    "/character create \u200b strength:9": "blank",
    "/character edit Tor": "what to change",
    "/character edit Tor name:brannoc": "is taken",
    "/sheet party": "Name one character",
    "/strcheck 21 character:Tor": "2 to 20",
    "/strcheck 1 character:Tor": "2 to 20",
    "/strcheck hard character:Tor": "not a difficulty",
    "/attack damage:2q8 character:Brannoc": "“q8” after “2”",
    "/damage character:Tor": "no weapon",
    "/damage 1d8 Brannoc character:Tor": "in the target option",
    "/buff strength 18/10 character:Brannoc": "looks like a score",
    "/buff strength 0 character:Tor": "1 to 100",
    "/buff strength -2 character:Tor": "1 to 100",
    "/buff strength 101 character:Tor": "1 to 100",
    "/buff strength 2 Tor": "own option",
    "/buff strength 2 character:Tor duration:3": "its unit",
    "/buff strength 2 character:Tor name:All": "every effect",
    "/buff item 18/00 name:gloves character:Tor": "whole number",
    "/buff end potion character:Tor": "no effect on Tor",
    "/adjust 6 character:Tor": "more than one thing",
    "/adjust =2 character:Brannoc": "3 to 25",
    "/hp 5 character:Tor": "more than one thing",
    "/hp -5-3 character:Tor": "more than one thing",
    "/hp +-5 character:Tor": "more than one thing",
    "/hp =18/23 character:Tor": "only the current HP",
    "/hp -10000 character:Tor": "9,999",
    "/carry 10 character:Tor": "no rule for carrying",
    "/advance 3": "its unit",
    "/groupcheck 12 who:Tor, Nobody": "no character named",
    "/roll 2q8": "“q8” after “2”",
    "/roll 50000000d6": "the most is 1,000",
    "/odds 3d1!": "never",
    "/saved add d20 dice:1d20": "read as dice",
    "/saved add fire dice:8q6": "“q6” after “8”",
    "/saved remove fire": "no saved roll",
}
FOR_GMS = [
    "/character create Rat strength:3 npc:True",
    "/character create Rat strength:3 count:2",
    "/buff item 19 name:girdle",
    "/buff end all",
    "/drain 1",
    "/adjust +1",
    "/advance 1 turn",
    "/groupcheck 12",
]


async def test_bad_input_is_told_its_cause_and_a_command_to_try(game, gm):
    for line, cause in BAD_INPUT.items():
        said, _, example = (await gm(line)).refusal.rpartition("\nTry ")
        assert cause in said, line
        assert read_command(game.stage.bot, example, {})


async def test_the_command_to_try_works(game, gm, ann):
    game.roll_freely(1)
    for player, line in [
        (gm, "/strcheck 12"),
        (gm, "/character create Tor strength:9"),
        (ann, "/strcheck 12 secret:me"),
        (ann, "/damage"),
        (ann, "/hp =18/23"),
        (ann.at(None), "/roll 1d6 secret:gm"),
    ]:
        advice = (await player(line)).advice
        assert advice != "/help", line
        assert not (await player(advice)).refusal, (line, advice)


async def test_a_player_is_not_told_to_edit_anothers_sheet(game, ann, bob):
    game.roll_freely(1)
    await bob("/character create Wren strength:9")
    for line in ("/hp +1 character:Wren", "/damage 1d4 target:Brannoc save:spells"):
        advice = (await ann(line)).advice
        assert advice
        assert await ann.try_typing(advice) == ""


async def test_dice_that_give_no_points_say_what_they_rolled(gm):
    assert "rolled 0, so nothing" in (await gm("/drain 1d4-1 character:Tor", 1)).refusal


async def test_a_player_is_told_who_is_a_gm(ann):
    for line in FOR_GMS:
        assert "anyone with Manage Server" in (await ann(line)).refusal


async def test_a_dm_offers_only_what_works_there(ann):
    offered = {name.split()[0] for name in ann.member.user.available_commands()}
    assert offered - {"forget"} == {"roll", "odds", "saved", "help"}
    for custom_id in ("undo:1", "party:1", "delete:0:1"):
        assert "only in a server" in (await ann.at(None).press(custom_id)).refusal


async def test_an_unexpected_error_is_logged_and_answered(game, gm, ann, caplog):
    check = await gm("/groupcheck 12")
    # With nothing scripted, the dice fail as a fault in the program would.
    for action in (
        ann.member.slash(game.channel, "hp", change="-1d6"),
        ann.member.click(check.message, label="Roll"),
    ):
        caplog.clear()
        assert Reply(game, await action).private.startswith("Something went wrong")
        assert [r.exc_info[0] for r in caplog.records if r.levelno == logging.ERROR] == [
            AssertionError
        ]
    assert (await ann("/hp -1")).title == "Tor: HP 23 → 22/23"
