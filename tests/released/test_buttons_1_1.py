"""Every button that release 1.1 posted does its job. A fight's are in `test_campaign_1_1.py`."""

import pytest

from tests.released.campaign_1_1 import LONG_LABEL
from tests.released.exports import lost, table_of
from tests.released.interface import recorded

pytestmark = pytest.mark.parametrize("release", ["1.1"])


async def test_undo_and_redo(old, gm, ann, bob):
    assert (await ann.click(old("wound"), "Undo")).refusal
    await bob.click(old("wound"), "Undo")
    await ann.click(old("payment"), "Undo")
    await ann.click(old("dropped"), "Undo")
    await gm.click(old("GM's own blow"), "Undo")
    assert not (await gm.click(old("undone"), "Redo")).public
    assert (await gm.click(old("undone"), "Redo")).refusal
    brannoc = {"Brannoc.coins.gp": 120, "Brannoc.gear.2.count": 4}
    assert lost({"Þór.hp": 24, "Wren.hp": 12, "Lurker.hp": 70} | brannoc, await table_of(gm)) == {}


async def test_again_and_put_it_back(old, ann, bob):
    short = (await bob.click(old("short roll"), "Again", 5, 6)).public
    assert "12" in short
    assert "a:b Þ" in short
    long = (await bob.click(old("long roll"), "Again", 3, 4)).public
    assert "7" in long
    assert LONG_LABEL.strip() in long
    assert (await bob("/roll axe")).refusal
    await bob.click(old("removed roll"), "Put it back")
    assert "35" in (await bob("/roll axe", 5)).public


async def test_secret_rolls(old, gm, ann, bob):
    card = old("roll for the GM")
    assert (await bob.click(card, "Peek")).refusal
    assert "73" in (await gm.click(card, "Peek")).private
    again = await ann.click(card, "Again", 58)
    assert "58" not in again.text
    assert "58" in (await gm.click(again, "Peek")).private
    assert "73" in (await gm.click(card, "Reveal")).public

    own = await bob.click(old("own secret"), "Again", 31)
    assert "31" in own.private
    assert not own.public
    assert "64" in (await bob.click(old("own secret"), "Reveal")).public

    posted = await ann.click(old("unsent"), "Post it")
    assert "37" in (await gm.click(posted, "Reveal")).public
    assert (await ann.click(old("unsent"), "Post it")).refusal


async def test_try_too_knows_who_has_tried(old, ann, bob):
    tried = (await ann.click(old("check"), "Try too", 6, 5)).public
    for known in ("Wren", "the gate", "11"):
        assert known in tried
    assert "17" in (await bob.click(old("check"), "Try too")).refusal


async def test_a_group_check_goes_on(old, gm, ann, bob):
    card = old("group check")
    assert not (await ann.click(card, "Roll")).wrote
    assert "Þór" in (await ann.click(card, "Nudge", pinging=[bob])).public
    await bob.click(card, "Roll", 10, 9)
    await gm.click(card, "Roll the rest", 1, 6)
    for known in ("the door", "(2, 3)", "(10, 9)", "Guide"):
        assert known in card.public
    assert "(1, 6)" not in card.public


async def test_approve_and_delete(old, gm, ann, bob):
    assert (await bob.click(old("request"), "Approve")).refusal
    await gm.click(old("request"), "Approve", 3)
    assert (await bob.click(old("deletion"), "Delete")).refusal
    await ann.click(old("deletion"), "Delete")
    potion = {"Þór.effects.1.points": 3, "Þór.effects.1.seconds_left": 1200}
    assert lost(potion | {"Hob.name": None}, await table_of(gm)) == {}


async def test_deny_and_cancel(old, gm, ann):
    assert not (await gm.click(old("request"), "Deny")).refusal
    assert not (await gm.click(old("request"), "Approve")).wrote
    for name in ("deletion", "forget"):
        card = old(name)
        await ann.click(card, "Cancel")
        assert not card.buttons
    assert lost({"Þór.effects": 1, "Hob.player": str(ann.id)}, await table_of(gm)) == {}


async def test_keep_in_party_take_back_and_forget_me(old, gm, ann, bob):
    await ann.click(old("benched"), "Keep in party")
    await bob.click(old("loan"), "Take back")
    assert lost({"Hob.in_party": "yes", "Wren.borrower": None}, await table_of(gm)) == {}
    await ann.click(old("forget"), "Forget me")
    owners = {"Brannoc.hp": 26, "Brannoc.player": None, "Wren.player": str(bob.id)}
    assert lost(owners, await table_of(gm)) == {}
    assert (await ann("/roll fireball")).refusal


async def test_pages(old, gm):
    for name, later, first in (
        ("party", "Bear", "Fallen"),
        ("list", "Bear", "Fallen"),
        ("kinds", "Wolf", "Ash brat"),
        ("history", "Lurker", "Goblin 2"),
    ):
        second = (await gm.click(old(name), "Next")).private
        assert later in second
        assert first not in second


async def test_attack_again_and_roll_d100(game, old, gm, ann, bob):
    assert (await bob.click(old("attack"), "Again")).refusal
    await ann.click(old("attack"), "Again", 17, 8)
    await bob.click(old("plain 18"), "Roll d100", 91)
    assert (await bob.click(old("plain 18"), "Roll d100")).refusal
    assert lost({"Bear.hp": 20, "Osk.strength": "18/91"}, await table_of(gm.at(game.friday))) == {}


async def test_create_and_a_form_that_was_open_during_the_upgrade(game, old, gm, bob):
    assert (await bob.click(old("refused form"), "Try again")).result.modal
    form = await bob.click(old("no character"), "Create")
    assert form.result.modal
    form.result._interaction.modal = recorded("1.1", "cards")["form"]
    await bob.submit(form, name="Late", strength="11", ruleset=["2d10"])
    late = {"Late.player": str(bob.id), "Late.ruleset": "2d10", "Late.strength": "11"}
    assert lost(late, await table_of(gm.at(game.friday))) == {}
