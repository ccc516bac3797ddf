"""What release 1.1 stored opens whole, and is played on. Only commands and clicks look at it."""

import pytest

from tests.released.campaign_1_1 import SAVED_ROLLS
from tests.released.cast import every_page
from tests.released.exports import facts, lost, table_of
from tests.released.interface import folder, recorded

pytestmark = pytest.mark.parametrize("release", ["1.1"])

MAIN = facts((folder("1.1") / "export.json").read_bytes())
FRIDAY = facts((folder("1.1") / "export-friday.json").read_bytes())


def fighters(table):
    """Whether each has acted, by name."""
    places = (f"fight.combatants.{n}" for n in range(table["fight.combatants"]))
    return {table[f"{place}.name"]: bool(table.get(f"{place}.acted")) for place in places}


async def test_the_second_table_opens_whole_with_an_npc_named_fallen(game, gm, ann):
    gm = gm.at(game.friday)
    assert lost(FRIDAY, await table_of(gm)) == {}
    assert "43/43" in (await gm("/sheet Fallen")).private
    assert not (await ann.at(game.friday)("/hp -1")).refusal
    assert not (await gm("/character edit Fallen name:Risen")).refusal
    assert lost({"Risen.hp": 43, "Ulf.hp": 9}, await table_of(gm)) == {}


async def test_history_is_read_to_the_start_and_keeps_its_secrets(gm, ann):
    whole, public = await every_page(gm, "/history"), await every_page(ann, "/history")
    for known in ("18/64", "training", "girdle", "Frostbite", "120 gp", "Goblin 1"):
        assert known in public
    for secret in ("Lurker", "Troll", "Ash brat", "hex", "55 gp", "12 → 7", "29 → 22"):
        assert secret in whole
        assert secret not in public


async def test_history_is_undone_to_the_start(gm):
    expected = dict(MAIN)
    for step in recorded("1.1", "undoing"):
        assert not (await gm.press(f"undo:{step['id']}")).refusal, step["command"]
        expected |= step["altered"]
        assert lost(expected, await table_of(gm)) == {}, step["command"]
    assert expected["characters"] == 0


async def test_saved_rolls_kinds_and_the_loan_are_used(gm, ann):
    listed = (await ann("/saved list")).private
    assert [dice for dice in SAVED_ROLLS.values() if dice not in listed] == []
    assert "30" in (await ann("/roll blast", 4, 5, 6)).public
    await gm("/monster add Wolf")
    await ann("/coins -1 sp character:Wren")
    await ann("/coins -5 sp character:Wren")
    await ann("/coins -41 sp")
    purses = {"Wren.coins.gp": 2, "Wren.coins.sp": 15, "Brannoc.coins.ep": 2}
    assert lost({"Wolf.hp": 5, "Wolf.ac": 7} | purses, await table_of(gm)) == {}


async def test_effects_end_when_they_were_due(gm):
    await gm("/advance 5 minutes")
    assert lost({"Wren.effects": 0, "Þór.effects": 1}, await table_of(gm)) == {}
    await gm("/advance 1 minute")
    assert lost({"Þór.effects": 0, "Hob.effects": 2}, await table_of(gm)) == {}
    await gm("/advance 1 day")
    assert lost({"Hob.effects": 1, "Lurker.effects": 1}, await table_of(gm)) == {}


async def test_the_fight_carries_on(game, old, gm, ann, bob):
    card = old("turn")
    # The old card lists no effects, so even a refused click redraws it.
    refused = await bob.click(card, "Next")
    assert ("Only a GM" in refused.private, refused.wrote) == (True, False)
    await ann.pick(card, "Ogre", 18, 4)
    monsters = await gm.click(card, "Monsters attack", 1, 19, 2)
    table = await table_of(gm)
    assert lost({"Ogre.hp": 18, "Goblin 3.hp": 2, "Goblin 4.hp": 4}, table) == {}
    acted = {name for name, has in fighters(table).items() if has}
    assert acted == {"Brannoc", "Þór", "Wren", "Guide"}
    assert "Goblin 4" not in fighters(table)

    # The blind blow felled Goblin 2, which only seems to attack.
    await gm.click(monsters, "Monsters attack", 1, 19, 1, 19, 3, 1, 19, 6)
    third = await gm.click(monsters, "Next", 6, 1)
    assert lost({"Brannoc.hp": 17, "fight.round": 3, "clock": 300}, await table_of(gm)) == {}
    await ann.pick(third, "Goblin 3", 15, 1)
    assert (await table_of(gm))["Goblin 3.hp"] == -3


async def test_a_typed_blow_shows_on_the_old_card(old, ann):
    card = old("turn")
    blow = await ann("/attack Goblin 3 character:Wren weapon:Frostbite", 17, 8)
    assert [message.id for message in blow.edited] == [card.message.id]
    assert "Wren hits Goblin 3" in card.public


async def test_nudge_morale_done_and_next(old, gm, ann, bob):
    card = old("turn")
    assert "Wren" in (await gm.click(card, "Nudge", pinging=[ann])).public
    morale = await gm.click(card, "Morale", 6, 5, 83)
    assert "11" in morale.private
    assert "83" in morale.private
    await ann.click(card, "Done")
    assert fighters(await table_of(gm))["Wren"]
    assert not (await gm.click(card, "Next")).refusal
    assert "Monsters attack" in bob.sees(last=1)[0].buttons
    assert not (await gm.click(old("turn"), "Next")).wrote


async def test_end_deletes_the_fallen_and_keeps_the_one_who_fled(old, gm):
    await gm.click(old("turn"), "End")
    after = {"fight.combatants": None, "Goblin 1.name": None, "Goblin 4.hp": 4, "Ogre.hp": 22}
    assert lost(after, await table_of(gm)) == {}


async def test_secret_blows_are_hidden_until_revealed(old, gm, ann):
    card, blow = old("turn"), old("blind blow")
    assert "Goblin 2" in (await gm("/fight show")).options
    assert (await ann.click(blow, "Reveal")).refusal
    assert "(6)" in (await gm.click(blow, "Peek")).private
    revealed = (await gm.click(blow, "Reveal")).public
    assert "(6)" in revealed
    assert "Goblin 2" in revealed
    assert (await gm("/fight show")).options == ["Goblin 3", "Ogre"]
    assert not card.buttons

    assert "12/12" in (await ann("/sheet Wren")).text
    assert "Wren" in (await gm.click(old("GM's own blow"), "Reveal")).public
    assert "7/12" in (await ann("/sheet Wren")).text
    assert lost(MAIN, await table_of(gm)) == {}


async def test_the_summarys_undo_brings_back_the_fight_and_its_fallen(game, old, gm):
    gm = gm.at(game.friday)
    await gm.click(old("summary"), "Undo")
    table = await table_of(gm)
    assert lost({"Rat 1.hp": -1, "fight.initiative": "each"}, table) == {}
    assert fighters(table) == {"Ulf": True, "Rat 1": False, "Rat 2": False, "Osk": False}
    await gm.click(await gm("/fight show"), "Monsters attack", 1, 19, 3)
    assert (await table_of(gm))["Osk.hp"] == 18
