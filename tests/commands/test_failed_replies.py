"""A reply that Discord refuses strands no card, and a double tap undoes nothing."""

import pytest

pytestmark = pytest.mark.usefixtures("brannoc")


def labels(reply):
    """With the dead buttons, which hold their places."""
    return [button["label"] for row in reply.message.components for button in row["components"]]


@pytest.mark.parametrize("status", [404, 429])
async def test_the_next_reveal_publishes(game, gm, bob, status):
    blind = await bob("/roll 1d20 secret:gm", 17)
    game.fail_next("reply", status)
    assert not (
        await gm.click(
            blind,
            "Reveal",
        )
    ).public
    assert (await gm.click(blind, "Reveal")).public.startswith("17")
    assert not (await gm.click(blind, "Reveal")).public


@pytest.mark.parametrize("status", [404, 429])
async def test_the_next_approve_draws_the_buff_that_was_given(game, gm, bob, status):
    asked = await bob("/buff strength 1d4")
    game.fail_next("reply", status)
    await gm.click(asked, "Approve", 2)
    assert asked.buttons == ["Approve", "Deny"]
    await gm.click(asked, "Deny")
    assert (asked.title, asked.buttons) == ("Brannoc: Strength 18/64 → 18/84", ["Undo"])
    assert len((await game.sheet("Brannoc")).effects) == 1


async def test_the_next_delete_draws_the_deletion(game, bob):
    asked = await bob("/character delete Brannoc")
    game.fail_next("reply", 404)
    await bob.click(asked, "Delete")
    await bob.click(asked, "Delete")
    assert (asked.title, asked.buttons) == ("Brannoc deleted", ["Undo"])


@pytest.mark.parametrize(
    ("line", "faces", "button"),
    [
        ("/strcheck 12 character:Brannoc secret:gm", (4, 5), "Peek"),
        ("/damage 1d4 character:Ogre target:Brannoc", (1,), "Undo"),
    ],
)
async def test_a_public_half_that_fails_can_be_posted(game, gm, ogre, line, faces, button):
    game.fail_next("follow-up", 429)
    told = await gm(line, *faces)
    assert not told.public
    await game.restart()
    posted = await gm.click(told, "Post it")
    assert posted.public
    assert button in posted.buttons


async def test_undo_never_takes_the_place_of_the_button_that_was_tapped(gm, bob):
    asked, chosen = await bob("/buff strength 1"), await bob("/character delete Brannoc")
    await gm.click(asked, "Approve")
    await bob.click(chosen, "Delete")
    assert (labels(asked), labels(chosen)) == (
        ["Approve", "Deny", "Undo"],
        ["Delete", "Cancel", "Undo"],
    )
    assert asked.buttons == chosen.buttons == ["Undo"]


async def test_a_blind_blow_whose_first_answer_fails_can_still_be_revealed(game, gm, bob, ogre):
    game.fail_next("reply", 429)
    told = await bob("/damage target:Ogre secret:gm", 1)
    posted = await bob.click(told, "Post it")
    assert (await bob.click(told, "Post it")).refusal
    assert "Ogre" in (await gm.click(posted, "Reveal")).public
