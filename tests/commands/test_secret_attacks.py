"""Until Reveal, nothing that a player can see or try tells a blind hit from a blind miss."""

import pytest

pytestmark = pytest.mark.usefixtures("brannoc", "ogre")


async def probe(player, earlier, table):
    replies = [await player(line) for line in ("/party", "/history", "/undo", "/sheet Brannoc")]
    undone = await player.click(earlier, "Undo")
    replies += [undone, await player.click(undone, "Redo"), await player("/hp -1")]
    replies += [await player("/damage 1 target:Ogre"), await player("/history")]
    return [reply.everything.replace(table, "") for reply in replies], await player.suggestions(
        "attack", "target"
    )


async def test_a_blind_hit_looks_like_a_blind_miss(game, gm, bob):
    seen = []
    for number, faces in enumerate([(2,), (19, 1)]):
        table = f"table-{number}"
        channel = game.server.create_text_channel(table)
        there, player = gm.at(channel), bob.at(channel)
        await there(f"/setup table:{table}")
        await there("/character create Ogre strength:18/00 npc:True max_hp:19 ac:5")
        await there("/strcheck 12 character:Ogre", 1, 1)
        await player("/character create Brannoc strength:18/64 max_hp:26 thac0:17 weapon:1d8")
        earlier = await player("/damage target:Ogre", 1)
        await player("/attack Ogre damage:1d8+20 secret:gm", *faces)
        assert (await game.table(channel)).by_key["ogre"].down is bool(number)
        seen.append(await probe(player, earlier, table))
    assert seen[0] == seen[1]


async def test_reveal_shows_the_target_as_it_is(game, gm, bob):
    blind = await bob("/damage 1d8+20 target:Ogre secret:gm", 1)
    assert "down" not in (await gm("/party")).public
    assert "down" in (await gm.click(blind, "Reveal")).public
    assert "down" in (await bob("/party")).public


async def test_a_players_character_hides_a_secret_wound_too(gm, bob):
    blind = await gm("/damage 4 character:Ogre target:Brannoc secret:me")
    assert "HP 26/26" in (await bob("/sheet")).text
    assert "26 → 25" in (await bob("/hp -1")).text
    assert "16" not in (await bob("/history")).text
    await gm.click(blind, "Reveal")
    assert "HP 15/26" in (await bob("/sheet")).text


async def test_a_secret_that_was_undone_is_revealed_as_undone(game, gm, bob):
    blind = await bob("/damage target:Ogre secret:gm", 1)
    undone = await gm.undo("Ogre")
    assert not undone.public
    revealed = await gm.click(blind, "Reveal")
    assert (revealed.title.split(":")[0], revealed.buttons) == ("Undone", [])
    await gm.click(undone, "Redo")
    ogre = await game.sheet("Ogre")
    assert (ogre.hp, ogre.unrevealed) == (15, ())


async def test_a_redo_keeps_a_secret_and_history_agrees_once_it_is_revealed(gm, bob):
    before = (await bob("/history")).text
    blind = await bob("/damage target:Ogre secret:gm", 1)
    assert not (await gm.click(await gm.undo("Ogre"), "Redo")).public
    assert (await bob("/history")).text == before
    assert "Undone" not in (await gm.click(blind, "Reveal")).text
    history = (await bob("/history")).text
    assert "/damage by Bob" in history
    assert "(undone)" not in history


@pytest.mark.parametrize("line", ["/attack", "/sheet", "/history", "/undo", "/hp +1 character:"])
async def test_an_unseen_npc_answers_as_an_unknown_name(bob, lurker, line):
    gap = "" if line.endswith(":") else " "
    unseen, unknown = await bob(f"{line}{gap}Lurker"), await bob(f"{line}{gap}Shadow")
    assert unseen.refusal
    assert unseen.refusal.replace("Lurker", "Shadow") == unknown.refusal


@pytest.mark.parametrize(
    "lines",
    [
        ["/history", "/hp -3", "/history", "/undo", "/history"],
        ["/hp +1", "/history", "/undo"],
        ["/character edit max_hp:30", "/history", "/character edit max_hp:20", "/sheet"],
        ["/undo", "/undo", "/undo", "/party"],
    ],
)
async def test_a_secret_attack_at_a_player_looks_the_same_hit_or_miss(game, gm, bob, lines):
    seen = []
    for number, faces in enumerate([(2,), (19, 1)]):
        table = f"table-{number}"
        channel = game.server.create_text_channel(table)
        there, player = gm.at(channel), bob.at(channel)
        await there(f"/setup table:{table}")
        await there("/character create Ogre strength:18/00 npc:True thac0:15 weapon:1d10")
        for line in ("/character create Hild strength:18/64 max_hp:26 ac:4", "/hp -2", "/hp +2"):
            await player(line)
        await there("/attack Hild character:Ogre secret:gm", *faces)
        assert (await game.table(channel)).by_key["hild"].hp == (26, 19)[number]
        seen.append([(await player(line)).everything.replace(table, "") for line in lines])
    assert seen[0] == seen[1]


async def test_reveal_corrects_a_fall_that_is_no_longer_so(gm, bob):
    blind = await bob("/damage 1d8+20 target:Ogre secret:gm", 1)
    await gm("/hp full character:Ogre")
    assert "Ogre is up again" in (await gm.click(blind, "Reveal")).public


async def test_a_revealed_attack_that_was_redone_is_undone_by_its_button(game, gm, bob):
    blind = await bob("/damage target:Ogre secret:gm", 1)
    await gm.click(await gm.undo("Ogre"), "Redo")
    await gm.click(await gm.click(blind, "Reveal"), "Undo")
    assert (await game.sheet("Ogre")).hp == 19
