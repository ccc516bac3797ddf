"""Those who flee or fall, and groups as a fight's card prints them."""

import pytest
from discord import InteractionResponseType

from tests.commands.tables import each, exported, import_json, sheets
from tests.fights.scene import MISS, PARTY_FIRST, TIED, line_of


@pytest.fixture
async def wolves(scene, gm):
    await gm("/monster add 4 Wolves: AC 7; HD 2; hp 9; D 1-4")
    await gm("/fight start Wolves", *PARTY_FIRST)


async def test_those_who_fled_stay_away_until_they_are_named(game, scene, gm, ann, wolves):
    await gm("/fight remove Wolf 1, 2")
    await gm("/monster add Wolf")
    assert "Fled, so left out: Wolf 1 and Wolf 2" in (await gm("/fight add Wolves")).public
    assert line_of(scene.card, "Foes") == "Wolf 3–5"
    during = await exported(gm)
    assert line_of(await gm("/fight end"), "Fled") == "Wolf 1, 2"
    assert "Wolf 1" not in (await ann("/party")).text
    assert "Wolf 1 · HP 9/9 · Monster · fled" in (await gm("/party")).private

    for table in (during, await exported(gm)):
        await import_json(elsewhere := game.on_another_server(gm), table)
        assert "Wolf 1" not in (await elsewhere("/party")).public

    await gm("/fight start Wolves", *PARTY_FIRST)
    assert line_of(scene.card, "Foes") == "Wolf 3–5"
    await gm("/fight add Wolf 1-2")
    assert line_of(await gm("/fight end"), "Foes left") == "Wolf 1–5"
    assert "Wolf 1" in (await ann("/party")).text


async def test_clear_the_rest_deletes_that_fights_monsters_with_one_undo(gm, wolves):
    await gm("/fight remove Wolf 1")
    await gm("/character edit Wolf 4 in_party:yes")
    summary, before = await gm("/fight end"), await exported(gm)
    await gm.click(summary, "Clear the rest")
    assert list(await sheets(gm)) == ["Wren", "Tor", "Goblin 1", "Goblin 2", "Ogre", "Wolf 4"]
    assert (await gm.click(summary, "Clear the rest")).refusal
    await gm("/undo")
    assert await exported(gm) == before


@pytest.mark.parametrize("who", ["Wolves", "Wolf 1, Wolves"])
async def test_the_dead_do_not_flee(gm, wolves, who):
    await gm("/hp =0 character:Wolf 1")
    await gm(f"/fight remove {who}")
    summary = await gm("/fight end")
    assert [line_of(summary, part) for part in ("Fled", "Fallen, and deleted")] == [
        "Wolf 2–4",
        "Wolf 1",
    ]
    assert "Wolf 1" not in await sheets(gm)


async def test_the_gm_is_told_of_an_npcs_effect_that_ends_with_a_round(scene, gm):
    await gm("/adjust =18 character:Ogre")
    await gm("/drain 3 character:Ogre name:ray duration:1 round")
    passed = await gm.click(await scene.start(*TIED), "Next", *TIED)
    assert "Ogre: Strength 15 → 18 · ray -3 ended" in passed.private
    assert "ray" not in passed.public


@pytest.mark.parametrize(
    ("target", "hurt"),
    [
        ("Wolf 1-3", [1, 2, 3]),
        ("Wolves 2 – 3", [2, 3]),
        ("Wolf 1–2, 4", [1, 2, 4]),
        ("Wolf 1, 3-9 · Wolf 2", [1, 2, 3, 4]),
    ],
)
async def test_a_group_is_taken_as_cards_print_it(gm, wolves, target, hurt):
    await gm(f"/damage 1 target:{target}")
    hp = await each(gm, "hp")
    assert [number for number in range(1, 5) if hp[f"Wolf {number}"] == 8] == hurt
    assert (await gm("/damage 1 target:Wolf 7-9")).refusal


async def test_a_namesake_whom_a_list_misses_is_named(scene, gm, ann):
    await gm("/monster add Ogre")
    unseen = await gm("/damage 1 target:Goblin, Ogre")
    assert "left out: Ogre 2" in unseen.private
    assert "Ogre 2" not in unseen.public
    await gm("/fight start Goblin, Ogres", *PARTY_FIRST)
    assert "left out: Ogre 2" in (await ann("/attack target:Goblin, Ogre", 1, MISS)).public


async def test_a_typed_attack_shows_its_dice_once(scene, ann):
    card = await scene.start(*PARTY_FIRST)
    typed = await ann("/attack Ogre", 19, 3)
    assert "Wren hits Ogre for 3" in card.lines
    assert (typed.text + card.text).count("1d20") == 1


@pytest.mark.parametrize("cause", ["Done", "/setup table:other"])
async def test_a_refused_pick_edits_its_message_first(game, scene, gm, ann, cause):
    card = await scene.start(*PARTY_FIRST)
    if cause == "Done":
        await ann.click(card, "Done")
    else:
        await gm(cause)
    sent = len(game.env.http_requests)
    assert (await ann.pick(card, "Ogre")).refusal
    edit, refusal = (request.json for request in game.env.http_requests[sent:])
    assert edit["type"] == InteractionResponseType.message_update.value
    assert edit["data"]["components"][0]["components"][0]["placeholder"] == "Attack…"
    assert refusal["embeds"][0]["title"] == "Not done"
