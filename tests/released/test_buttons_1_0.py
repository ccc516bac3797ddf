"""Every button that release 1.0 posted does its job, for those whom it did it for."""

import pytest

from tests.released.campaign_1_0 import LONG_LABEL
from tests.released.interface import recorded

pytestmark = pytest.mark.parametrize("release", ["1.0"])


async def test_undo_and_redo(game, old, gm, ann, bob):
    assert (await ann.click(old("wound"), "Undo")).refusal
    await bob.click(old("wound"), "Undo")
    assert (await game.sheet("Þór")).hp == 23
    await gm.click(old("GM's own blow"), "Undo")
    assert (await game.sheet("Wren")).hp == 12
    assert not (await gm.click(old("undone"), "Redo")).public
    assert (await game.sheet("Bat 4")).hp == 1
    assert (await gm.click(old("undone"), "Redo")).refusal


async def test_again(game, old, ann, bob):
    short = await bob.click(old("short roll"), "Again", 5, 6)
    assert "12" in short.title
    assert "a:b Þ" in short.public
    long = await bob.click(old("long roll"), "Again", 3, 4)
    assert "7" in long.title
    assert LONG_LABEL.strip() in long.public
    game.roll_freely(1)
    odd = await ann.click(old("odd roll"), "Again")
    assert "Try" in odd.refusal or "1d8" in odd.public


async def test_a_roll_for_the_gm(old, gm, ann, bob):
    card = old("roll for the GM")
    for label in ("Peek", "Reveal", "Again"):
        assert (await bob.click(card, label)).refusal
    peeked = await gm.click(card, "Peek")
    assert "(73)" in peeked.private
    assert not peeked.public
    again = await ann.click(card, "Again", 58)
    assert "58" not in again.text
    assert "(58)" in (await gm.click(again, "Peek")).private
    assert "(73)" in (await gm.click(card, "Reveal")).public
    assert "2d10 (4, 5) = 9" in (await gm.click(old("blind check"), "Reveal")).public


async def test_a_players_own_secret(old, bob):
    again = await bob.click(old("own secret"), "Again", 31)
    assert "(31)" in again.private
    assert not again.public
    assert "(64)" in (await bob.click(old("own secret"), "Reveal")).public


async def test_secret_blows(game, old, gm):
    assert "HP 13/40" in (await gm.click(old("blind blow"), "Peek")).private
    revealed = (await gm.click(old("blind blow"), "Reveal")).public
    assert "1d20 (17)" in revealed
    assert "13/40" not in revealed
    assert (await game.sheet("Ogre")).hp == 13
    assert "Wren" in (await gm.click(old("GM's own blow"), "Reveal")).public
    assert "Ogre" in (await gm.click(old("revealed blow"), "Peek")).private
    assert not (await gm.click(old("undone blow"), "Reveal")).refusal
    assert (await game.sheet("Wolf")).hp == 7


async def test_approve_and_deny(game, old, gm, bob):
    assert (await bob.click(old("request"), "Approve")).refusal
    await gm.click(old("request"), "Approve", 3)
    potion = (await game.sheet("Þór")).effects[-1]
    assert (potion.name, potion.strength.amount, potion.ends_at) == ("potion", 3, 36 + 1200)
    assert not (await gm.click(old("request"), "Deny")).wrote
    await gm.click(old("request for a spell"), "Deny")
    assert not (await gm.click(old("request for a spell"), "Approve")).wrote
    assert not (await game.sheet("Hob")).effects


async def test_a_request_for_a_spell(game, old, gm):
    await gm.click(old("request for a spell"), "Approve", 2)
    (spell,) = (await game.sheet("Hob")).effects
    assert (spell.kind, spell.strength.amount, spell.ends_at) == ("spell", 2, 36 + 3 * 6 * 12)


async def test_a_group_check_goes_on(old, gm, ann, bob):
    card = old("group check")
    assert not (await ann.click(card, "Roll")).wrote
    await bob.click(card, "Roll", 10, 9)
    assert (await bob.click(card, "Roll the rest")).refusal
    await gm.click(card, "Roll the rest", 1, 6)
    for known in ("the door", "(2, 3)", "(10, 9)", "Ogre"):
        assert known in card.public
    assert "(1, 6)" not in card.public

    hidden = old("hidden group check")
    await gm.click(hidden, "Roll the rest", 1, 2, 4, 4)
    assert "(4, 4)" in hidden.public
    assert "7" not in hidden.public


async def test_delete(game, old, ann, bob):
    assert (await ann.click(old("deletion"), "Delete")).refusal
    await bob.click(old("deletion"), "Delete")
    assert "wren" not in (await game.table()).by_key


async def test_pages(old, gm, ann):
    for name in ("party", "list"):
        second = await gm.click(old(name), "Next")
        assert "Bat 2" in second.private
        assert "Brannoc" not in second.text
    assert "Rat 30" in (await gm.click(old("friday's party"), "Next")).private
    assert "Bat 2" in (await gm.click(old("GM's history"), "Next")).private
    older = await ann.click(old("history"), "Next")
    assert "Previous" in older.buttons
    assert "Bat 2" not in older.text


async def test_roll_d100(game, old, ann, bob):
    assert (await ann.click(old("plain 18"), "Roll d100")).refusal
    await bob.click(old("plain 18"), "Roll d100", 91)
    assert str((await game.table(game.friday)).by_key["osk"].permanent) == "18/91"
    assert (await bob.click(old("plain 18"), "Roll d100")).refusal


async def test_create_and_a_form_that_was_open_during_the_upgrade(game, old, bob):
    form = await bob.click(old("no character"), "Create")
    assert form.result.modal
    form.result._interaction.modal = recorded("1.0", "cards")["form"]
    await bob.submit(form, name="Late", strength="11", ruleset=["2d10"])
    late = (await game.table(game.friday)).by_key["late"]
    assert (late.player, late.ruleset, str(late.permanent)) == (bob.id, "2d10", "11")
