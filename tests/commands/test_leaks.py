"""Secrets that could show in a name, a sum or an undo."""

import pytest

from tests.commands.tables import each, exported, import_json, import_text, sheets
from tests.fights.scene import id_of
from tests.hosting.looking import sql
from tests.replies import Shown

SHEET = "strength:12 ruleset:osric max_hp:18 ac:5 thac0:20 weapon:1d6"


@pytest.fixture
async def party(ann, bob):
    await ann(f"/character create Wren {SHEET}")
    await bob(f"/character create Tor {SHEET}")


@pytest.mark.parametrize("typed", [False, True])
async def test_a_monster_felled_in_secret_seems_to_attack_and_miss(game, gm, ann, party, typed):
    await gm("/monster add 3 Goblins: AC 6; HD 1; hp 4; THAC0 20; D 1-6")
    await gm("/fight start Goblins", 3, 3)
    await gm.click(game.posted()[-1], "Next", 6, 1)
    seen = []
    with game.rewinding() as rewind:
        for blind, its_d20 in (((19, 6), 19), ((2,), 2)):
            await ann("/attack Goblin 2 secret:gm", *blind)
            await gm.click(await gm("/fight show"), "Next")
            card, faces = game.posted()[-1], (1, 19, 3, 2, its_d20, 1, 19, 2)
            if typed:
                reply = await gm("/attack target:party character:Goblins", *faces)
            else:
                reply = await gm.click(card, "Monsters attack", *faces)
            assert ("Felled in secret" in reply.private) == (its_d20 == 19)
            seen.append((reply.public, card.text, await each(gm, "hp")))
            rewind()
    (*felled, hp), (*missed, _) = seen
    assert felled == missed
    assert "Goblin 2 misses Tor" in felled[1]
    assert "All have acted" in felled[1]
    assert (hp["Wren"], hp["Tor"]) == (13, 18)


async def test_a_blind_blow_whose_answer_is_lost_can_be_listed_and_revealed(
    game, gm, ann, party, ogre
):
    assert (await gm("/secrets")).title == "No roll is still secret"
    game.fail_next("reply", 404)
    await ann("/damage 30 target:Ogre secret:gm")
    await ann("/roll 1d20 secret:me", 7)
    for _ in range(5):
        await ann("/roll 1d6 secret:gm", 1)
    await game.restart()
    assert "Only a GM" in (await ann("/secrets")).refusal
    listed = await gm("/secrets")
    assert (listed.public, listed.lines[1]) == ("", "1: Wren deals 30 damage to Ogre")
    assert "down" not in (await ann("/party")).text
    await gm.click(await gm.click(listed, "Peek 1"), "Reveal")
    assert "down" in (await ann("/party")).text
    assert (await gm("/secrets")).buttons == [f"Peek {n}" for n in range(1, 6)]


async def test_a_wound_is_revealed_though_its_gm_or_its_card_is_gone(game, gm, ann, party):
    other = game.join("Cy", game.stage.admins)
    await other("/damage 2 target:Wren secret:me")
    await gm.click(await gm.click(await gm("/secrets"), "Peek 1"), "Reveal")
    await other("/damage 3 target:Wren secret:me")
    sql(game.path, "DELETE FROM posts")
    assert "16/18" in (await ann("/sheet")).text
    assert "Wren" in (await gm.click(await gm("/secrets"), "Reveal 1")).public
    assert "13/18" in (await ann("/sheet")).text


@pytest.mark.parametrize("label", ["Reveal", "peek"])
async def test_nobody_opens_anothers_own_secret_roll(gm, ann, bob, label):
    rolled = await ann("/roll 1d20 secret:me", 17)
    custom_id = id_of(rolled, "Reveal").replace("reveal", label.lower())
    for other in (bob, gm):
        assert (await other.press(custom_id)).refusal.endswith("That roll is Ann's secret.")
    assert "17" in (await ann.press(custom_id)).text


async def test_only_a_gm_hears_that_an_npc_is_slowed(gm, party):
    await gm("/character create Mule strength:9 ruleset:osric npc:True")
    await gm("/strcheck 12 character:Mule", 1, 1)
    await gm("/coins +900 gp character:Wren")
    gift = await gm("/coins 900 gp character:Wren to:Mule")
    assert "Wren is no longer slowed" in gift.public
    assert "Mule is slowed" in gift.private
    assert "Mule is" not in gift.public


@pytest.mark.parametrize(
    ("line", "is_public"),
    [
        ("/hp =7 character:Ogre", False),
        ("/hp =7 character:Ogre, Wren", False),
        ("/hp -7 character:Ogre", True),
        ("/character edit Ogre max_hp:7", False),
    ],
)
async def test_an_undo_is_as_private_as_what_it_undoes(gm, ann, party, ogre, line, is_public):
    await ann("/hp =7")
    assert ("Ogre" in (await gm(line)).public) == is_public
    undone = await gm("/undo")
    assert (bool(undone.public), (await each(gm, "hp"))["Ogre"]) == (is_public, 19)


async def test_an_import_is_undone_and_redone_in_private(gm, party):
    await import_text(gm, "name,strength\nWren,9")
    undone = await gm("/undo")
    assert (undone.public, (await gm.click(undone, "Redo")).public) == ("", "")


@pytest.mark.parametrize("way", ["create", "rename", "undo"])
async def test_a_player_takes_an_unseen_npcs_name_and_the_gm_is_asked(game, gm, ann, way):
    await ann(f"/character create {'Wren' if way == 'rename' else 'Strahd'} strength:9 max_hp:9")
    if way != "rename":
        await ann.click(await ann("/character delete Strahd"), "Delete")
    await gm("/character create Strahd strength:18 npc:True max_hp:55")
    lines = {
        "create": "/character create strahd strength:9 max_hp:9",
        "rename": "/character edit name:Strahd",
        "undo": "/undo",
    }
    taken = await ann(lines[way])
    assert taken.public
    assert "NPC" not in taken.text + (await ann("/history")).text

    asked = await gm("/hp -5 character:Strahd")
    assert asked.advice == "/hp change:-5 character:Strahd (NPC)"
    await gm(asked.advice)
    await gm("/hp -1 character:Strahd")
    hp = {name.title(): hp for name, hp in (await each(gm, "hp")).items()}
    assert hp == {"Strahd": 8, "Strahd (Npc)": 50}


async def test_an_older_file_does_not_put_the_npc_on_the_players_sheet(gm, ann):
    await gm("/character create Strahd strength:18 npc:True max_hp:55")
    older = await exported(gm)
    await ann("/character create Strahd strength:9 max_hp:9")
    for refused in (
        await import_json(gm, older),
        await import_text(gm, "name,strength\nStrahd,18"),
    ):
        assert "write Strahd (NPC)" in refused.refusal
    assert not (await import_json(gm, await exported(gm))).refusal


async def test_a_player_named_like_a_group_is_no_part_of_it(gm, ann, bob):
    await gm("/monster add 3 Goblins: AC 6; hp 4")
    await ann("/character create name:Goblin 2 strength:9 max_hp:9")
    await bob("/character create Goblins strength:9 max_hp:9")
    await gm((await gm("/damage 1 target:Goblins")).advice)
    await gm("/damage 1 target:Goblin")
    hurt = dict.fromkeys(("Goblin 1", "Goblin 2 (NPC)", "Goblin 3"), 2)
    assert await each(gm, "hp") == hurt | {"Goblin 2": 9, "Goblins": 9}


async def test_damage_from_one_who_was_felled_in_secret_is_refused(gm, ann, party, ogre):
    await ann("/damage 30 target:Ogre secret:gm")
    assert "Felled in secret: Ogre" in (await gm("/damage target:Wren character:Ogre")).refusal


async def test_an_unseen_npc_does_not_decide_a_players_game(gm, ann, lurker):
    await gm("/character edit Lurker ruleset:osric")
    await ann("/character create Tor strength:10")
    assert (await each(gm, "ruleset"))["Tor"] == "2d10"


@pytest.mark.parametrize(
    "line",
    [
        "/coins +900 gp character:party",
        "/hp -2 character:party",
        "/hp full character:party",
        "/buff strength 2 character:party",
    ],
)
async def test_an_unseen_ally_changes_no_public_card(game, gm, party, line):
    with game.rewinding() as rewind:
        alone = Shown(game, (await gm(line)).messages[:1]).everything
        rewind()
    await gm(f"/character create Lurker {SHEET} npc:True")
    await gm("/character edit Lurker in_party:yes")
    await gm("/hp -1 character:Lurker")
    reply = await gm(line)
    assert Shown(game, reply.messages[:1]).everything == alone
    assert "Lurker" in reply.private


async def test_shares_that_would_give_an_unseen_npc_away_are_refused(gm, party, lurker):
    assert "give that away" in (await gm("/coins +900 gp character:Wren, Lurker")).refusal


async def test_history_holds_only_what_players_could_see(gm, ann, party):
    await ann("/hp -1")
    table = await exported(gm)
    table["characters"][0]["ac"] = 4
    await gm("/damage 5 target:Wren secret:gm")
    await import_json(gm, table)
    assert "HP 17/18" in (await ann("/sheet")).text
    await gm("/damage 4 target:Wren secret:gm")
    second = await gm("/damage 2 target:Wren secret:gm")
    await gm.click(second, "Reveal")
    await gm("/hp =9 character:Wren")
    changes = [line for line in (await ann("/history Wren")).lines if "HP" in line]
    assert changes == [f"• Wren: HP {hp}" for hp in ("15 → 9", "17 → 15", "18 → 17")]


async def test_an_empty_cell_makes_no_npc_public(gm, ann, party, lurker):
    await gm("/monster add Imp: AC 2; HD 2; hp 9")
    rows = "Lurker,17,,,\nImp,,,,2\nGhoul,,,,2\nChief,16,,,3\nHild,9,,,"
    await import_text(gm, f"name,strength,npc,monster,hit_dice\n{rows}")
    table = await sheets(gm)
    assert [name for name, sheet in table.items() if not sheet["npc"]] == ["Wren", "Tor", "Hild"]
    assert [name for name, sheet in table.items() if sheet["monster"]] == ["Imp", "Ghoul"]
    handed = await import_text(gm, f"name,strength,npc,player\nLurker,17,,<@{ann.id}>")
    assert "no longer an NPC: Lurker" in handed.private
