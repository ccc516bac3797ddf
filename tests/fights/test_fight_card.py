"""A fight through its commands and its card."""

import pytest

from tests.fights.scene import (
    FOES,
    HIT,
    MISS,
    MONSTERS_FIRST,
    PARTY_FIRST,
    PLAYERS,
    THREE_MISSES,
    TIED,
    id_of,
    line_of,
)


async def test_an_ambush_takes_three_commands_and_two_taps_a_round(game, gm, ann, bob):
    sheet = "ruleset:percentile thac0:17 ac:4 weapon:1d8"
    await ann(f"/character create Wren strength:10 {sheet} max_hp:9")
    await bob(f"/character create Brannoc strength:18/64 {sheet} max_hp:26")
    before = len(game.posted())

    await gm("/monster add 6 Goblins: AC 6; HD 1-1; hp 4 each; #AT 1; D 1-6")
    await gm("/monster add Ogre (AC 5; HD 4+1; #AT 1; D 1-10)", 4, 4, 5, 5)
    surprise = await gm("/fight start foes:Goblin, Ogre surprise:roll", 2, 5)
    assert surprise.lines == [
        "Surprise: the monsters' turn",
        "To act: Goblin 1–6 · Ogre",
        "The party is surprised (d6: party 2, monsters 5)",
        "Party: Wren 9/9 · Brannoc 26/26",
        "Foes: Goblin 1–6 · Ogre",
    ]
    assert (surprise.buttons, surprise.options) == (
        ["Monsters attack", "Next", "Morale", "End"],
        [],
    )
    working = await gm.click(surprise, "Monsters attack", *(1, MISS) * 6, 2, HIT, 7)
    assert "1d10 (7)" in working.private
    assert "1d10" not in working.public
    await gm.click(surprise, "Next", *PARTY_FIRST)

    ours = game.posted()[-1]
    assert ours.buttons == ["Done", "Next", "Morale", "Nudge", "End"]
    await bob.pick(ours, "Goblin 1", 12, 4)
    assert ours.lines == [
        "Round 1: the party's turn",
        "To act: Wren",
        "",
        "Brannoc hits Goblin 1 for 7 · down",
        "1d20 (12) + 2 Strength = 14",
        "1d8 (4) + 3 Strength = 7",
        "",
        "Initiative: party 6, monsters 1",
        "Party: Wren 9/9 · Brannoc 19/26",
        "Foes: Goblin 2–6 · Ogre",
        "Down: Goblin 1",
    ]
    await ann.pick(ours, "Ogre", HIT, 5)
    theirs = game.posted()[-1]
    await gm.click(theirs, "Monsters attack", *(1, MISS) * 6)
    await gm.click(theirs, "Next", *PARTY_FIRST)

    table = await game.table()
    assert (table.fight.round, table.clock, table.by_key["ogre"].hp) == (2, 2 * table.round, 14)
    assert [bool(shown.buttons) for shown in game.posted()[before:]] == [False] * 3 + [True]
    assert "Wren hits Ogre for 5" in ours.text


async def test_each_has_a_card_for_every_turn(scene, gm, ann, bob):
    card = await scene.start(4, 18, 11, 2, options="initiative:each")
    assert card.title == "Round 1: Tor's turn"
    assert line_of(card, "Initiative") == "Tor (18) · Goblins (11) · Wren (4) · Ogre (2)"
    assert "not the turn of Wren" in (await ann.pick(card, "Ogre")).refusal
    await bob.click(card, "Done")
    assert scene.card.title == "Round 1: Goblins' turn"
    await gm.click(scene.card, "Monsters attack", 1, MISS, 1, MISS)
    await ann.click(scene.card, "Done")
    await gm.click(scene.card, "Next")
    assert scene.card.title == "Round 2: Tor's turn"


async def test_in_a_tie_the_fallen_strike_back_and_allies_strike_too(scene, gm, ann, bob):
    await gm("/monster add Dog (AC 7; HD 1; hp 5; D 1-4)")
    await gm("/character edit character:Dog in_party:yes")
    card = await scene.start(*TIED)
    await ann.pick(card, "Goblin 1", HIT, 6)
    dog, goblins, ogre = (1, HIT, 4), (1, HIT, 2, 1, HIT, 3), (3, HIT, 1)
    await gm.click(card, "Monsters attack", *dog, *goblins, *ogre)
    assert await scene.hp("Goblin 1", "Goblin 2", "Wren", "Dog") == [-2, 0, 4, 4]
    assert await scene.awaited() == ["Tor"]


async def test_a_2d10_character_rolls_a_check_and_a_henchman_has_a_pick_too(scene, gm, ann):
    await ann("/character edit in_party:yes")
    await ann("/character create Osk strength:10 ruleset:2d10 max_hp:9 weapon:1d4")
    card = await scene.start(*PARTY_FIRST)
    await ann.pick(card, "Ogre", MISS)
    await ann.pick(card, "Ogre", 4, 6, 3)
    assert (await scene.hp("Ogre"))[0] < 19
    assert (await ann.pick(card, "Ogre")).refusal
    assert await scene.awaited() == ["Tor"]


async def test_a_new_round_says_what_ends_and_who_is_dying(scene, gm):
    await gm("/buff strength points:1 character:Tor, Wren duration:1 round name:rage")
    await gm("/hp =-2 character:Wren")
    await gm.click(await scene.start(*TIED), "Next", *PARTY_FIRST)
    assert line_of(scene.card, "Ended") == "rage on Wren and Tor"
    assert (line_of(scene.card, "Dying"), line_of(scene.card, "To act")) == ("Wren", "Tor")


async def test_morale_is_private_and_rolled_for_each_group(scene, game, gm):
    card = await scene.start(*PARTY_FIRST)
    rolled = await gm.click(card, "Morale", 4, 4, 70)
    assert (rolled.public, rolled.wrote) == ("", False)
    assert rolled.lines[:5] == [
        "Morale fails for 2 Goblins",
        "2 Goblins: breaking",
        "2d6 (4, 4) = 8, needed 7 or less",
        "Ogre: holding",
        "1d100 (70) = 70, needed 70 or less, by Hit Dice",
    ]


async def test_joining_leaving_and_changing_sides(scene, gm):
    await gm("/monster add 2 Wolves (AC 7; HD 2; hp 9 each; D 2-5)")
    card = await scene.start(*MONSTERS_FIRST)
    await gm("/fight add Wolves")
    await gm("/fight remove Goblin")
    assert line_of(card, "To act") == "Ogre · Wolf 1, 2"
    await gm("/fight add Ogre side:party")
    assert line_of(card, "Party") == "Wren 9/9 · Tor 30/30 · Ogre"
    assert await scene.awaited() == ["Wolf 1", "Wolf 2"]


async def test_those_who_are_down_are_left_out_and_named(scene, gm):
    await gm("/hp =0 character:Goblin 2")
    begun = await gm("/fight start foes:Goblins", *PARTY_FIRST)
    assert "Goblin 2" in begun.private
    assert "Goblin 2" not in begun.public
    assert begun.options == ["Goblin 1"]


async def test_the_end_deletes_the_fallen_and_one_undo_brings_all_back(scene, game, gm, ann):
    card = await scene.start(*PARTY_FIRST)
    await ann.pick(card, "Goblin 2", HIT, 6)
    during = await game.table()
    await gm.click(card, "End")
    summary, after = game.posted()[-1], await game.table()
    assert set(during.by_key) - set(after.by_key) == {"goblin 2"}
    assert (after.fight, after.live_card, scene.cards) == (None, None, [])
    assert line_of(summary, "Fallen, and deleted") == "Goblin 2"
    assert "Wren hits Goblin 2" in card.text
    await gm.click(summary, "Undo")
    assert (await game.table()).characters == during.characters
    assert line_of(scene.card, "To act") == "Tor"


async def test_the_card_says_when_a_side_is_down(scene, gm):
    card = await scene.start(*PARTY_FIRST)
    await gm.click(card, "Next")
    card = scene.card
    await gm("/hp =0 character:Goblin, Ogre")
    assert scene.card.message.id == card.message.id
    assert card.lines[1].startswith("No foe is standing")
    assert card.buttons == ["Next", "End"]


async def test_typed_attacks_count_on_the_attackers_turn_and_the_card_follows(scene, gm, ann, bob):
    card = await scene.start(*PARTY_FIRST)
    await bob("/hp -1")
    await gm("/attack character:Ogre target:Tor", HIT, 4)
    await ann("/damage dice:1d4 target:Ogre", 2)
    assert (line_of(card, "To act"), line_of(card, "Party")) == ("Tor", "Wren 9/9 · Tor 25/30")
    await bob("/attack", MISS, 1)
    assert (card.buttons, await scene.awaited()) == ([], FOES)
    assert line_of(scene.card, "To act") == "Goblin 1, 2 · Ogre"


async def test_a_command_that_the_card_does_not_show_leaves_it_alone(scene, gm):
    await scene.start(*PARTY_FIRST)
    for line in ("/hp -1 character:Ogre", "/adjust +1 character:Tor", "/monster add Ogre"):
        assert not (await gm(line)).edited
    assert (await gm("/hp -1 character:Tor")).edited


async def test_a_command_in_another_channel_posts_no_card_there(scene, game, gm):
    card, screen = await scene.start(*MONSTERS_FIRST), game.server.create_text_channel("screen")
    await gm.at(screen)("/attack character:Goblin, Ogre target:party", *THREE_MISSES)
    assert not any("End" in shown.buttons for shown in game.posted(screen))
    assert (card.title, card.options) == ("Round 1: the party's turn", FOES)
    await gm.at(screen)("/fight show")
    assert (scene.cards, game.posted(screen)[-1].options) == ([], FOES)


async def test_a_secret_attack_shows_nothing_until_it_is_revealed(scene, game, gm, ann, bob):
    card = await scene.start(*PARTY_FIRST)
    blind = await ann("/attack target:Goblin 1 secret:gm", HIT, 6)
    assert (card.options, line_of(card, "To act")) == (FOES, "Tor")
    assert "hits" not in card.text
    await bob.click(card, "Done")
    await gm.click(scene.card, "Monsters attack", 1, HIT, 1, MISS, 1, MISS)
    assert (await scene.awaited(), line_of(scene.card, "Down")) == ([], "")
    await gm.click(blind, "Reveal")
    assert line_of(scene.card, "Down") == "Goblin 1"


@pytest.mark.parametrize(("by_gm", "awaited"), [(False, FOES), (True, ["Wren"])])
async def test_only_a_gms_undo_gives_the_action_back(scene, gm, ann, bob, by_gm, awaited):
    card = await scene.start(*PARTY_FIRST)
    await ann.pick(card, "Ogre", HIT, 5)
    undo = await scene.newest_undo()
    await bob.pick(card, "Ogre", HIT, 3)
    await (gm.press(undo) if by_gm else ann("/undo"))
    assert (await scene.hp("Ogre"), await scene.awaited()) == ([16], awaited)
    assert ("Ogre" in line_of(scene.card, "To act")) != by_gm


async def test_a_miss_cannot_be_undone_by_its_player(scene, ann):
    card = await scene.start(*PARTY_FIRST)
    await ann.pick(card, "Ogre", MISS)
    await ann("/undo")
    assert (await ann.pick(card, "Ogre")).refusal


async def test_next_can_be_undone(scene, game, gm):
    await gm("/buff strength points:1 character:Tor duration:1 round")
    await gm.click(await scene.start(*PARTY_FIRST), "Next")
    await gm.click(scene.card, "Next", *MONSTERS_FIRST)
    await gm("/undo")
    table = await game.table()
    assert (table.clock, len(table.by_key["tor"].effects)) == (0, 1)
    assert scene.card.title == "Round 1: the monsters' turn"
    await gm("/undo")
    assert (await scene.awaited(), scene.card.options) == (PLAYERS, FOES)


async def test_undoing_the_start_closes_the_card(scene, gm):
    await scene.start(*PARTY_FIRST)
    await gm("/undo")
    assert scene.cards == []
    assert (await scene.start(*MONSTERS_FIRST)).buttons[0] == "Monsters attack"


async def test_a_double_tap_on_monsters_attack_cannot_land_on_next(scene, gm):
    card = await scene.start(options="surprise:party")
    spent = id_of(card, "Monsters attack")
    await gm.click(card, "Monsters attack", *THREE_MISSES)
    first = card.message.components[0]["components"][0]
    assert (first["custom_id"], first["disabled"]) == (spent, True)


async def test_8_characters_and_60_monsters_fit_with_the_longest_names(game, gm):
    game.roll_freely(1)
    players = [game.join(f"P{number}") for number in range(8)]
    sheet = "strength:10 ruleset:osric max_hp:999 ac:5 thac0:1 weapon:9d6"
    for number, player in enumerate(players):
        await player(f"/character create name:{'*_🐉' * 13}{number} {sheet}")
    monster_types = [f"{'_*🐉' * 12}{letter}" for letter in "abcdefghijklmnopqrstuvwxyzéñßþ"]
    for kind in monster_types:
        await gm(f"/monster add stats:AC 6; HD 1; hp 99; D 1-4/1-4/1-6 count:2 name:{kind}")
    await gm(f"/fight start foes:{', '.join(monster_types)} surprise:monsters")
    card = game.posted()[-1]
    assert len(card.options) == 25
    for player in players:
        await player.pick(card, card.options[0])
        assert not card.files
    table = await game.table()
    assert all(table.by_key[f"{monster_types[0]} {number}"].down for number in (1, 2))
    while "Monsters attack" not in game.posted()[-1].buttons:
        await gm.click(game.posted()[-1], "Next")
    card = game.posted()[-1]
    await gm.click(card, "Monsters attack")
    assert sum("attacks landed" in line for line in card.lines) == 8
    assert not any(shown.files for shown in game.posted())
