"""Clicks that are stale, repeated or forbidden, and answers that Discord loses."""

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


def fail_channel_edits(game):
    game.env.inject_error("PATCH", "/channels/*", status=503, times=None)


async def test_commands_that_cannot_work_are_refused(scene, gm, ann):
    for line in ("add Ogre", "remove Ogre", "show", "end", "start Dragon", "start party"):
        assert (await gm(f"/fight {line}")).refusal, line
    assert (await ann("/fight start Ogre")).refusal
    await gm("/fight start Ogre", *TIED)
    for line in ("start Goblin", "add Ogre", "remove Goblin", "add Dragon"):
        assert (await gm(f"/fight {line}")).refusal, line
    for line in ("add Goblin", "remove Ogre", "end"):
        assert "Only a GM" in (await ann(f"/fight {line}")).refusal


async def test_a_namesake_whom_an_exact_name_leaves_out_is_named_to_the_gm(scene, game, gm):
    await gm("/monster add Ogre count:2")
    await gm("/hp =0 character:Ogre 3")
    begun = await gm("/fight start Ogre", *TIED)
    assert "left out: Ogre 2." in begun.private
    assert "Ogre 2" not in begun.public
    assert "Ogre" in begun.public
    assert "/fight add who:Ogre 2" in (await gm("/fight add Ogre")).refusal
    assert "Ogre 2" in (await gm("/fight add who:Ogre 2")).public
    assert "/fight show" in (await gm("/fight add Ogre")).refusal


async def test_a_plural_brings_the_one_who_has_no_number_too(scene, gm):
    await gm("/monster add Ogre")
    begun = await gm("/fight start Ogres", *TIED)
    assert not begun.private
    assert "Already in the fight" in (await gm("/fight add who:Ogre, Ogre 2")).refusal


async def test_a_click_that_is_not_yours_to_make_is_refused(scene, game, gm, ann, bob):
    card = await scene.start(*TIED)
    for label in ("Monsters attack", "Next", "Morale", "End"):
        assert "Only a GM" in (await ann.click(card, label)).refusal
    assert (await gm.click(card, "Done")).refusal
    assert (await game.join("Cy").pick(card, "Ogre")).refusal
    await ann.click(card, "Done")
    assert "Wren has had this turn" in (await ann.pick(card, "Ogre")).refusal
    assert await scene.awaited() == ["Tor", *FOES]


@pytest.mark.parametrize(
    ("label", "faces"), [("Next", PARTY_FIRST), ("Monsters attack", THREE_MISSES), ("End", ())]
)
async def test_a_second_click_changes_nothing(scene, game, gm, label, faces):
    card = await scene.start(*TIED)
    custom_id = id_of(card, label)
    await gm.click(card, label, *faces)
    again = await gm.press(custom_id)
    assert again.refusal
    assert not again.wrote


async def test_a_card_of_another_fight_or_table_changes_nothing(scene, game, gm):
    old = id_of(await scene.start(*TIED), "Next")
    await gm("/fight end")
    current = id_of(await scene.start(*TIED), "Next")
    assert "fight is over" in (await gm.press(old)).refusal
    await gm("/setup table:other")
    assert "has left" in (await gm.press(current)).refusal


async def test_a_card_that_could_not_be_edited_is_refreshed_by_a_click(scene, game, gm, ann, bob):
    card = await scene.start(*PARTY_FIRST)
    fail_channel_edits(game)
    await ann("/attack target:Goblin 1", HIT, 6)
    assert card.options == FOES
    late = await bob.pick(card, "Goblin 1")
    assert "still your turn" in late.private
    assert (card.options, late.wrote) == (FOES[1:], False)

    await bob("/attack target:Ogre", MISS)
    stale = await gm.click(card, "Next")
    assert "turn is over" in stale.private
    assert (card.buttons, stale.wrote) == ([], False)
    assert line_of(scene.card, "To act") == "Goblin 2 · Ogre"


async def test_an_older_copy_of_the_card_still_works(scene, game, ann, bob):
    old = await scene.start(*PARTY_FIRST)
    game.fail_next("channel edit", 403)
    new = await bob("/fight show")
    await ann.click(old, "Done")
    assert (old.buttons, line_of(new, "To act")) == ([], "Tor")
    await bob.click(new, "Done")
    assert scene.card.title == "Round 1: the monsters' turn"


async def test_a_pick_whose_edit_is_lost_counts_once(scene, game, ann):
    card = await scene.start(*PARTY_FIRST)
    game.fail_next("reply", 404)
    await ann.pick(card, "Ogre", HIT, 5)
    assert line_of(card, "To act") == "Wren · Tor"
    await ann.pick(card, "Ogre")
    assert (line_of(card, "To act"), await scene.hp("Ogre")) == ("Tor", [14])


@pytest.mark.parametrize(
    ("label", "faces", "request_", "status"),
    [
        ("Next", (), "reply", 404),
        ("Next", (), "channel edit", 403),
        ("Monsters attack", THREE_MISSES, "edit", 404),
    ],
)
async def test_a_turn_whose_card_is_lost_is_posted_once_by_the_next_click(
    scene, game, gm, label, faces, request_, status
):
    card = await scene.start(*MONSTERS_FIRST)
    game.fail_next(request_, status)
    await gm.click(card, label, *faces)
    await gm.click(card, label)
    assert (scene.card.title, await scene.awaited()) == ("Round 1: the party's turn", PLAYERS)


async def test_the_turn_passes_though_the_gms_working_is_lost(scene, game, gm):
    card = await scene.start(*MONSTERS_FIRST)
    game.fail_next("follow-up", 429)
    await gm.click(card, "Monsters attack", *THREE_MISSES)
    assert scene.card.options == FOES


async def test_a_fight_whose_first_card_is_lost_can_be_shown(scene, game, gm, ann):
    game.fail_next("reply", 404)
    await gm("/fight start Ogre", *PARTY_FIRST)
    assert (await ann("/fight show")).options == ["Ogre"]


async def test_monsters_with_nobody_to_attack_are_refused(scene, gm):
    card = await scene.start(*MONSTERS_FIRST)
    await gm("/hp =0 character:party")
    assert card.lines[1].startswith("Nobody of the party")
    assert (await gm.click(card, "Monsters attack")).refusal


async def test_a_pick_with_no_weapon_is_refused_and_keeps_the_turn(scene, game):
    cy = game.join("Cy")
    await cy("/character create Osk strength:10 ruleset:osric")
    card = await scene.start(*PARTY_FIRST)
    assert "weapon:1d8" in (await cy.pick(card, "Ogre")).refusal
    assert "Osk" in await scene.awaited()


@pytest.mark.parametrize("ruleset", ["2d10", "osric"])
async def test_an_unarmed_npc_passes_and_the_others_attack(scene, gm, ruleset):
    await gm(f"/character create Sage strength:10 npc:True ruleset:{ruleset}")
    card = await gm("/fight start foes:Ogre, Sage", *MONSTERS_FIRST)
    reply = await gm.click(card, "Monsters attack", 2, HIT, 4)
    assert "can be rolled, so left out: Sage" in reply.private
    assert (await scene.hp("Tor"), await scene.awaited()) == ([26], ["Wren", "Tor"])
