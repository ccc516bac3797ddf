"""/undo acts at once only on the last thing that its caller did. Otherwise it asks."""

import pytest

from tests.commands.tables import each, exported, sheets

pytestmark = pytest.mark.usefixtures("brannoc")


def asks(reply):
    return (reply.public, reply.wrote, reply.buttons) == ("", False, ["Undo"])


async def test_a_setting_does_not_cost_the_fight(gm, ogre):
    await gm("/fight start Ogre", 6, 1)
    await gm("/setup naturals:decisive")
    asked = await gm("/undo")
    assert asks(asked)
    assert "ends the fight" in asked.private
    assert (await exported(gm))["fight"]


@pytest.mark.parametrize(
    ("line", "faces"),
    [
        ("/hp full", []),
        ("/roll 1d6", [1]),
        ("/strcheck 12", [1, 1]),
        ("/buff strength 2", []),
        ("/saved add name:axe dice:1d8", []),
        ("/character edit ac:4", []),
        ("/character use Brannoc", []),
        ("/character delete Brannoc", []),
    ],
)
async def test_after_anything_that_left_no_change_it_asks(gm, bob, line, faces):
    await bob("/coins +50 gp")
    await bob(line, *faces)
    asked = await bob("/undo")
    assert asks(asked)
    assert "Coins none → 50 gp" in asked.private
    assert asks(await bob("/undo"))
    await bob.click(asked, "Undo")
    assert await each(gm, "coins") == {"Brannoc": {}}


async def test_looking_things_up_and_other_tables_do_not_count(game, gm, ogre):
    elsewhere = gm.at(game.server.create_text_channel("crypt"))
    await elsewhere("/setup table:Friday")
    await gm("/fight start Ogre", 6, 1)
    await gm("/hp -3 character:Brannoc")
    for line in ("/sheet", "/party", "/history", "/setup", "/fight show", "/help", "/export"):
        await gm(line)
    await gm("/hp -3 character:Nobody")
    await elsewhere("/roll 1d6", 1)
    await elsewhere("/character create Osk strength:9")
    assert (await gm("/undo")).title == "Undid GM's /hp"


async def test_undos_in_a_row_walk_back_one_by_one(gm, bob):
    for line in ("/hp -1", "/hp -2", "/sheet", "/hp -4"):
        await bob(line)
    await bob("/roll 1d6", 1)
    await bob.click(await bob("/undo"), "Undo")
    for hp in (25, 26):
        await bob("/undo")
        assert await each(gm, "hp") == {"Brannoc": hp}


async def test_it_asks_about_all_that_was_done_before_a_restart(game, gm, bob):
    await bob("/hp -1")
    await game.restart()
    await bob("/hp -2")
    assert (await bob("/undo")).wrote
    asked = await bob("/undo")
    assert asks(asked)
    await bob.click(asked, "Undo")
    assert await each(gm, "hp") == {"Brannoc": 26}


async def test_an_undone_removal_says_who_is_in_the_fight(gm, ogre):
    await gm("/fight start Ogre", 6, 1)
    await gm("/fight remove Ogre")
    undone = await gm("/undo")
    assert "In the fight: Ogre" in undone.lines
    assert "Out of the fight: Ogre" in (await gm.click(undone, "Redo")).lines


async def test_it_asks_once_someone_else_has_undone_the_last_change(gm, bob):
    await gm("/drain 1")
    await bob("/coins +50 gp")
    await gm.click(await bob("/hp -1"), "Undo")
    assert asks(await bob("/undo"))
    assert asks(await gm("/undo"))


async def test_a_characters_latest_change_is_whoevers_made_it(gm, bob):
    await bob("/gear add long sword")
    await gm("/drain 2 character:Brannoc")
    assert "Only a GM can undo GM's /drain" in (await bob("/undo character:Brannoc")).refusal
    assert (await gm("/undo character:Brannoc")).title == "Undid GM's /drain"
    asked = await gm("/undo character:Brannoc")
    assert asks(asked)
    assert "/gear add by Bob" in asked.private
    assert len((await sheets(gm))["Brannoc"]["gear"]) == 1


@pytest.mark.parametrize("faces", [(2,), (19, 1)])
@pytest.mark.parametrize("presses", [0, 1])
async def test_a_round_is_not_undone_under_an_attack(game, gm, bob, ogre, faces, presses):
    card = await gm("/fight start Ogre", 3, 3)
    for _ in range(presses):
        await gm.click(card, "Next", 3, 3)
    await bob.pick(game.posted()[-1], "Ogre", *faces)
    assert "Bob's Attack for Brannoc" in (await gm("/undo")).refusal
    await gm.undo("Brannoc")
    assert (await gm.undo()).wrote


async def test_its_cards_say_what_is_true_now(game, gm, bob, ogre):
    card = await gm("/fight start Ogre surprise:monsters")
    await gm.click(card, "Next", 6, 1)
    back = await gm("/undo")
    assert back.lines[:2] == ["Back to the surprise turn", "Undid GM's Next"]
    on = await gm.click(back, "Redo")
    assert on.title == "On to round 1: the party's turn"
    assert (await gm("/undo")).lines[:2] == ["Back to the surprise turn", "Undid GM's Next"]
    assert (await gm.click(await gm("/fight end"), "Undo")).title == "Back to the surprise turn"
    assert (await gm("/undo")).title == "There is no fight now"
    history = (await bob("/history")).text
    assert "the fight ends" in history
    assert "none" not in history
    assert "'s Redo" not in history
