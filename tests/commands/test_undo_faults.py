"""Undo takes back what was meant, and no more."""

import pytest

pytestmark = pytest.mark.usefixtures("brannoc")


async def hp(game, name):
    return (await game.sheet(name)).hp


async def test_a_refused_undo_gives_no_hp_back(game, gm, ann, ogre):
    handover = await gm("/character edit Ogre player:@Ann")
    hurt = await ann("/hp -5")
    await gm.click(handover, "Undo")
    assert (await ann.click(hurt, "Undo")).refusal
    assert await hp(game, "Ogre") == 14


@pytest.mark.parametrize(
    ("roll", "faces"),
    [("/attack ac:0", [2]), ("/strcheck 12", [4, 5]), ("/roll 1d6", [1]), ("/damage", [3])],
)
@pytest.mark.parametrize("undo", ["/undo", "/undo Brannoc"])
async def test_undo_after_a_roll_that_changed_nothing_asks(game, bob, roll, faces, undo):
    await bob(roll, *faces)
    asked = await bob(undo)
    assert (asked.public, asked.wrote, asked.buttons) == ("", False, ["Undo"])
    assert "deletes Brannoc" in asked.private
    await bob.click(asked, "Undo")
    assert not (await game.table()).characters


async def test_a_miss_before_a_restart_costs_no_character(game, bob):
    await bob("/attack ac:0", 2)
    await game.restart()
    assert not (await bob("/undo")).wrote


async def test_undo_for_one_character_asks_when_it_would_change_others(game, gm):
    await gm("/character create Bat strength:3 count:3")
    asked = await gm("/undo character:Bat 3")
    assert not asked.wrote
    assert "Bat 1, Bat 2 and Bat 3" in asked.private
    await gm.click(asked, "Undo")
    assert list((await game.table()).by_key) == ["brannoc"]


async def test_redo_is_refused_once_the_clock_has_gone_back(gm):
    await gm("/advance 1 day")
    await gm("/buff strength 1 duration:3 rounds")
    buff_undone, time_undone = await gm("/undo"), await gm("/undo")
    assert "clock has moved" in (await gm.click(buff_undone, "Redo")).refusal
    await gm.click(time_undone, "Redo")
    await gm.click(buff_undone, "Redo")
    assert "3 rounds left" in (await gm("/sheet")).text


async def test_redo_is_refused_once_the_clock_has_gone_on(gm):
    await gm("/buff strength 1 duration:3 rounds")
    undone = await gm("/undo")
    await gm("/advance 1 day")
    assert "clock has moved" in (await gm.click(undone, "Redo")).refusal


async def test_a_blow_is_given_back_after_others_have_struck(game, gm, bob, ogre):
    first = await bob("/damage target:Ogre", 2)
    await gm("/hp -3 character:Ogre")
    undone = await bob.click(first, "Undo")
    assert await hp(game, "Ogre") == 16
    await gm("/damage 1d4 character:Brannoc target:Ogre", 1)
    await bob.click(undone, "Redo")
    assert await hp(game, "Ogre") == 7
    assert (await bob.click(undone, "Redo")).refusal


async def test_a_blow_that_has_been_healed_is_not_given_back_twice(gm, bob, ogre):
    blow = await bob("/damage target:Ogre", 2)
    await gm("/hp +5 character:Ogre")
    assert (await bob.click(blow, "Undo")).refusal


async def test_the_channel_hears_whenever_a_seen_npc_falls_or_rises(gm, ogre):
    def told(reply):
        assert not any(map(str.isdigit, reply.public.replace("50", "")))
        return "down" if "down" in reply.public else "up" if reply.public else "nothing"

    felled = await gm("/hp -50 character:Ogre")
    undone = await gm.click(felled, "Undo")
    assert (told(felled), told(undone)) == ("down", "up")
    assert told(await gm.click(undone, "Redo")) == "down"
    assert told(await gm("/hp +50 character:Ogre")) == "up"
    zeroed = await gm("/hp =0 character:Ogre")
    assert (told(zeroed), told(await gm.click(zeroed, "Undo"))) == ("down", "up")


async def test_the_channel_hears_nothing_of_an_unseen_npc(gm, lurker):
    assert not (await gm("/hp =0 character:Lurker")).public
    assert not (await gm("/undo")).public


async def test_a_gms_history_is_their_own_on_every_page(gm, bob, lurker):
    for _ in range(8):
        await bob("/hp -1")
    page = await gm("/history")
    await gm.click(page, "Next")
    assert "Lurker" in page.private


async def test_history_says_that_someone_was_restored_and_no_longer_undone(bob):
    await bob.click(await bob("/undo"), "Redo")
    history = (await bob("/history")).text
    assert "Brannoc: restored" in history
    assert "(undone)" not in history


async def test_undo_past_a_miss_asks_before_it_deletes(bob, ogre):
    await bob("/attack Ogre", 2)
    await bob("/attack Ogre", 19, 1)
    assert (await bob("/undo")).wrote
    assert not (await bob("/undo")).wrote


@pytest.mark.parametrize("faces", [(2,), (19, 1)])
async def test_a_gm_gives_an_action_back_by_its_dealers_name(game, gm, ann, bob, ogre, faces):
    await ann("/character create Osk strength:9")
    await gm("/fight start Ogre", 6, 1)
    await bob.pick(game.posted()[-1], "Ogre", *faces)
    await gm.undo("Brannoc")
    table = await game.table()
    assert (table.acted, table.by_key["ogre"].hp, len(table.characters)) == ((), 19, 3)


async def test_a_reinforcement_is_not_redone_into_another_fight(gm, ogre, lurker):
    await gm("/fight start Ogre", 6, 1)
    await gm("/fight add Lurker")
    undone = await gm("/undo")
    await gm("/fight end")
    await gm("/fight start Ogre", 6, 1)
    assert "is over" in (await gm.click(undone, "Redo")).refusal


async def test_a_group_in_a_fight_leaves_its_reserves_unseen(game, gm):
    await gm("/monster add 2 Rats: AC 7; hp 2; D 1")
    await gm("/fight start Rat", 1, 6)
    await gm("/monster add Rat")
    await gm("/attack Brannoc character:Rats", 1, 1)
    await gm("/save poison character:Rats", 1, 1)
    assert not (await game.sheet("Rat 3")).seen


async def test_the_offer_to_undo_a_blow_names_its_target(bob, ogre):
    await bob("/damage target:Ogre", 1)
    await bob("/strcheck 12", 1, 1)
    assert "changes Ogre" in (await bob("/undo")).private
