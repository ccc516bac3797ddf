"""Ways to leak that no outcome's type would show."""

import pytest

from tests.walks.scene import NPC, assert_nothing_hidden


@pytest.fixture(autouse=True)
async def ogre_and_osk(gm, ann):
    await ann("/character create Osk strength:12 max_hp:50 ac:9 thac0:20 weapon:1d4")
    await gm(f"/character create Ogre {NPC}")
    await gm("/strcheck 12 character:Ogre", 1, 1)


@pytest.mark.parametrize(("damage", "faces"), [("1d4", [5]), ("1d4/1d4", [5, 6])])
async def test_a_miss_reads_the_same_whatever_the_ac(gm, ann, damage, faces):
    seen = set()
    for ac in (-27, -3, 4):
        await gm(f"/character edit Ogre ac:{ac}")
        seen.add((await ann(f"/attack Ogre damage:{damage}", *faces)).everything)
    assert len(seen) == 1


async def test_a_sheet_that_was_an_npcs_keeps_its_old_numbers_to_itself(game, gm, ann, bob):
    await gm("/hp -3 character:Ogre")
    plain = "max_hp:20 ac:5 thac0:18 weapon:1d6 dexterity:9 class:fighter weight:200"
    await gm(f"/character edit Ogre player:@Bob {plain}")
    assert (await game.sheet("Ogre")).player == bob.id
    for line in ("/history", "/history Ogre"):
        await bob(line)
    await gm("/undo")
    await bob("/history")
    for shown in bob.sees():
        # The Strength came with the sheet.
        assert_nothing_hidden(shown, "A handover", ["18/73"])


@pytest.mark.parametrize("secret", ["gm", "me"])
async def test_a_secret_blow_stays_secret_through_undo_and_redo(game, gm, ann, secret):
    before = [(await ann(line)).everything for line in ("/history", "/sheet", "/party")]
    await gm(f"/damage 1d4 target:Osk character:Ogre secret:{secret}", 4)
    undone = await gm("/undo")
    assert (await game.sheet("Osk")).hp == 50
    redone = await gm.click(undone, "Redo")
    assert (await game.sheet("Osk")).hp == 43
    assert (undone.public, redone.public) == ("", "")
    assert [(await ann(line)).everything for line in ("/history", "/sheet", "/party")] == before


async def test_an_unseen_npc_is_answered_for_as_a_name_that_nobody_has(gm, ann):
    lines = ["/attack target:Lurker", "/sheet Lurker", "/hp -1 character:Lurker", "/undo Lurker"]
    lines += ["/history Lurker", "/damage target:Lurkers", "/buff strength 1 character:Lurker"]
    nobody = [(await ann(line)).refusal for line in lines]
    await gm(f"/character create Lurker {NPC}")
    assert [(await ann(line)).refusal for line in lines] == nobody
    assert all(nobody)


async def test_an_npcs_effect_with_no_condition_is_not_announced(gm):
    given = await gm("/effect bloodlust character:Ogre duration:3 rounds change:+2 to hit")
    assert (given.wrote, given.public) == (True, "")


async def test_the_time_left_of_a_monsters_spell_does_not_give_its_hit_dice(gm, ann):
    await ann("/character edit saves:20")
    seen = []
    for hit_dice in (3, 7):
        await gm(f"/monster add Priest: AC 5; HD {hit_dice}; hp 9")
        cast = await gm("/cast hold person character:Priest target:Osk", 1)
        seen.append([cast.public, (await ann("/sheet")).text])
        await gm.click(cast, "Undo")
        await gm.undo("Priest")
    assert seen[0] == seen[1]


async def test_undoing_a_revealed_blow_puts_its_target_back_to_sleep(game, gm):
    await gm("/effect asleep character:Osk")
    blow = await gm("/damage 1d4 target:Osk character:Ogre secret:gm", 2)
    revealed = await gm.click(blow, "Reveal")
    assert not (await game.sheet("Osk")).conditions
    await gm.click(revealed, "Undo")
    osk = await game.sheet("Osk")
    assert (osk.hp, [*osk.conditions]) == (50, ["asleep"])


async def test_healing_an_unseen_ally_and_a_secret_wound_gives_players_no_undo(gm):
    await gm(f"/character create Lurker {NPC}")
    await gm("/character edit Lurker in_party:yes")
    await gm("/hp -3 character:Lurker")
    await gm("/damage 1d4 target:Osk character:Ogre secret:gm", 2)
    healed = await gm("/hp full character:party")
    assert healed.wrote
    assert [one.components for one in healed.messages if not one.ephemeral] == [[]]
