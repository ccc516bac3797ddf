"""The dungeon's card: its turns, rests and blind checks, and how a fight takes over."""

import pytest

from tests.dungeon.delve import EVERY_TURN, THEIR_FIGHT, THREE_GOBLINS, Delve
from tests.fights.scene import PARTY_FIRST, id_of, line_of


async def test_the_card_shows_the_turn_the_effects_and_the_pace(delve, gm, ann):
    await ann.click(delve.card, "Light")
    await gm("/effect bless character:party duration:3 turns")
    await delve.next_turn()
    assert list(filter(None, delve.card.lines)) == [
        "Turn 2",
        "Tor's torch: 5 turns left",
        "A rest is due in 4 turns",
        "Party: Tor 20/20 · Wren 9/9",
        "Pace: 90 ft, set by Tor",
        "Bless (2 turns): Tor · Wren",
        "10 minutes underground",
    ]
    await delve.turns(2)
    assert line_of(delve.card, "Ended") == "bless on Tor and Wren"
    await delve.next_turn()
    assert line_of(delve.card, "Ended") == ""


async def test_the_card_follows_typed_commands(delve, gm, ann, bob):
    card = delve.card
    await bob("/carry 120")
    assert line_of(card, "Pace") == "30 ft, set by Wren"
    await gm("/hp =0 character:Wren")
    assert line_of(card, "Pace") == "90 ft, set by Tor"
    await gm("/advance 25 minutes")
    assert (card.buttons, delve.card.title) == ([], "Turn 3")


async def test_only_the_gm_learns_that_an_npc_is_the_slowest(delve, gm):
    await gm("/character create Mule strength:10 npc:True")
    await gm("/character edit Mule in_party:yes move:30")
    assert "Mule" not in delve.card.text
    assert "Mule slows the party to 30 ft" in (await gm.click(delve.card, "Peek")).private


async def test_each_game_has_its_pace_and_its_wandering(game, gm, ann):
    await ann("/character create Tor strength:10 dexterity:12")
    begun = await gm("/explore")
    assert (line_of(begun, "Pace"), line_of(begun, "Checks")) == ("110 ft, set by Tor", "none")
    await gm("/setup table:other ruleset:percentile")
    await ann("/character create Osk strength:10 weight:175")
    await ann("/carry 100")
    begun = await gm("/explore")
    assert line_of(begun, "Loads").endswith("of 5 action points")
    assert line_of(begun, "Checks") == "1 in 6 every 3 turns"


async def test_exploring_again_keeps_the_turn_and_the_settings(delve, gm):
    await gm("/explore monsters:Ogre front:Tor")
    await delve.turns(2)
    again = await gm("/explore")
    assert (delve.card.title, line_of(again, "In front")) == ("Turn 3", "Tor")
    await gm.click(delve.card, "Leave")
    assert delve.cards == []
    anew = await gm("/explore")
    assert (anew.title, line_of(anew, "Monsters"), line_of(anew, "Checks")) == (
        "Turn 1",
        "Ogre",
        "none",
    )


async def test_the_gms_controls_are_refused_to_players(delve, ann):
    assert "Only a GM" in (await ann("/explore")).refusal
    for label in ("Next turn", "Peek", "Rest", "Leave"):
        assert "Only a GM" in (await ann.click(delve.card, label)).refusal


@pytest.mark.parametrize("label", ["Next turn", "Rest", "Leave"])
async def test_a_second_click_changes_nothing(delve, gm, label):
    custom_id = id_of(delve.card, label)
    await gm.click(delve.card, label)
    assert "nothing was changed" in (await gm.press(custom_id)).refusal


async def test_a_lost_card_is_posted_by_the_next_click(delve, game, gm):
    game.fail_next("reply", 404)
    await delve.next_turn()
    await delve.next_turn()
    assert delve.card.title == "Turn 2"


async def test_a_rest_is_due_after_five_turns_until_any_rest(delve, gm):
    await delve.turns(4)
    assert "A rest is due in 1 turn" in delve.card.lines
    await delve.turns(2)
    assert "A rest is due." in delve.card.lines
    assert not (await delve.game.sheet("Tor")).effects
    await gm("/rest")
    assert (delve.card.title, delve.card.lines[2]) == ("Turn 55", "A rest is due in 5 turns")


async def test_each_character_listens_once_a_turn_and_only_the_gm_reads_it(delve, gm, bob):
    listened = await bob.click(delve.card, "Listen", 7)
    assert (line_of(listened, "Tried to listen"), listened.private) == ("Wren", "")
    assert "already tried" in (await bob.click(delve.card, "Listen")).refusal
    assert "for the players" in (await gm.click(delve.card, "Listen")).refusal
    await bob.click(delve.card, "Search", 6)
    peeked = (await gm.click(delve.card, "Peek")).private
    assert "Wren, listen: Success\n1d100 (7) = 7, needed 10 or less" in peeked
    assert "Wren, search: Failure" in peeked
    assert not (await delve.next_turn()).private
    assert not (await bob.click(delve.card, "Listen", 7)).refusal


async def test_the_turns_end_shows_only_the_checks_that_the_gm_has_not_seen(delve, gm, ann, bob):
    await gm.click(await bob("/check find traps", 50), "Peek")
    await gm("/check search character:Wren", 3)
    await ann("/check hear noise reason:at the door", 50)
    assert "already tried" in (await ann.click(delve.card, "Listen")).refusal
    await delve.game.restart()
    shown = (await delve.next_turn()).private
    assert "Tor, listen: Failure\nat the door" in shown
    assert "Wren" not in shown


async def test_undoing_a_turn_gives_nobody_another_try(delve, gm, bob):
    await bob.click(delve.card, "Listen", 7)
    await delve.turns(2)
    await bob.click(delve.card, "Search", 1)
    await gm.undo()
    await gm.undo()
    assert (await bob.click(delve.card, "Listen")).refusal
    assert not (await delve.next_turn()).private
    await delve.next_turn()
    assert (await bob.click(delve.card, "Search")).refusal
    assert "turn 3\nWren, search" in (await delve.next_turn()).private


async def test_the_gm_reads_what_was_heard_as_a_fight_starts(delve, gm, bob):
    await bob.click(delve.card, "Listen", 7)
    begun = await gm("/fight start Ogre", *PARTY_FIRST)
    assert "Wren, listen: Success" in begun.private
    assert not begun.result.response.ephemeral


async def test_someone_who_has_left_the_party_tries_nothing(delve, game, gm, ann):
    await ann.click(delve.card, "Light")
    await gm("/character edit Tor in_party:no")
    assert "no character in the party" in (await ann.click(delve.card, "Listen")).refusal
    await gm.click(delve.card, "Leave")
    assert not (await game.sheet("Tor")).effects


async def test_a_time_that_is_no_whole_number_of_turns_is_not_rounded(delve, gm):
    await gm("/effect heroism character:Tor duration:22 rounds")
    assert "Heroism (2 turns 2 rounds): Tor" in delve.card.lines


async def test_a_fight_takes_over_and_uses_up_its_turn(delve, gm, ann):
    await ann.click(delve.card, "Light")
    await gm("/effect bless character:Tor duration:5 rounds")
    old, next_turn = delve.card, id_of(delve.card, "Next turn")
    await gm("/fight start Ogre", *PARTY_FIRST)
    assert (old.lines, old.buttons) == (["Turn 1", "A fight has taken over."], [])
    assert "A fight has taken over" in (await gm.press(next_turn)).refusal
    summary = await gm.click(delve.fight_card, "End")
    assert delve.card.lines[:4] == [
        "Turn 2",
        "Ended: bless on Tor",
        "Tor's torch: 5 turns left",
        "A rest is due.",
    ]
    await gm.click(summary, "Undo")
    assert (delve.cards, (await delve.game.table()).clock) == ([], 0)
    await gm.undo()
    assert (delve.card.title, delve.card.lines[2]) == ("Turn 1", "A rest is due in 5 turns")


async def test_it_is_undone_and_redone_turn_by_turn(delve, game, gm, ann):
    await ann.click(delve.card, "Light")
    seen = []
    for label in [*["Next turn"] * 5, "Rest", "Next turn", "Leave"]:
        seen.append(delve.card.text)
        await gm.click(delve.card, label)
    await game.restart()
    for text in reversed(seen):
        undone = await gm.undo()
        assert delve.card.text == text
    assert undone.title == "Back to turn 1"
    assert (await gm.click(undone, "Redo")).title == "On to turn 2"
    assert delve.card.text == seen[1]


async def test_no_undo_puts_the_clock_and_the_crawl_out_of_step(outside, gm):
    advanced = await gm("/advance 1 turn")
    await gm("/explore wandering:none")
    assert "in the way" in (await gm.click(advanced, "Undo")).refusal
    left = await gm.click(outside.card, "Leave")
    await gm("/advance 3 days")
    assert "in the way" in (await gm.click(left, "Undo")).refusal


async def test_it_goes_on_after_an_export_and_import(outside, game, gm, ann, bob):
    await gm("/advance 1 day")
    await gm(f"/explore {EVERY_TURN} front:Tor")
    await ann.click(outside.card, "Light")
    await outside.next_turn(*THREE_GOBLINS)
    await bob.click(outside.card, "Listen", 7)
    text, (file,) = outside.card.text, (await gm("/export json")).files.items()
    await gm.click(outside.card, "Leave")
    await gm("/setup table:other")
    await gm("/import", file=file)
    moved = Delve(game)
    assert moved.card.text == text
    peeked = await gm.click(moved.card, "Peek")
    assert "3 Goblins in turn 2" in peeked.private
    assert "Wren, listen: Success" in peeked.private
    assert "Goblin 2–4" in (await gm.click(peeked, "Start the fight", *THEIR_FIGHT)).public


async def test_importing_another_clock_keeps_the_turn(delve, gm):
    await delve.turns(2)
    file = b'{"format": "bendbars", "version": 3, "clock": 60, "characters": []}'
    await gm("/import", file=("clock.json", file))
    assert delve.card.title == "Turn 3"
    (export,) = (await gm("/export json")).files.items()
    await gm("/setup table:other")
    assert (await gm("/import", file=export)).title == "Turn 3"
