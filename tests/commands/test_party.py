"""Who is in the party, lending, and naming several."""

import pytest

pytestmark = pytest.mark.usefixtures("tor", "brannoc")


async def party(game):
    return [character.name for character in (await game.table()).party]


async def test_a_new_character_benches_the_old_until_it_is_kept(game, ann, bob):
    created = await ann("/character create Osk strength:4")
    assert "Tor is benched" in created.public
    assert await party(game) == ["Brannoc", "Osk"]
    assert (await bob.click(created, "Keep in party")).refusal
    await ann.click(created, "Keep in party")
    assert await party(game) == ["Tor", "Brannoc", "Osk"]


async def test_every_change_of_who_is_active_is_announced(gm, ann):
    await ann("/character create Osk strength:4")
    assert "Osk is benched" in (await ann("/character use Tor")).public
    deleted = await ann("/character delete Tor")
    await ann.click(deleted, "Delete")
    assert {"Osk joins the party.", "Tor leaves the party."} < set(deleted.lines)
    handed = await gm("/character edit Osk player:@Bob")
    assert "Brannoc is benched" in handed.public
    assert "Keep in party" in handed.buttons
    assert "<@" not in handed.message.embeds[0].description


async def test_in_party_overrules_who_is_active(game, gm, ann, ogre):
    await ann("/character edit in_party:no")
    await gm("/character edit Ogre in_party:yes")
    assert await party(game) == ["Brannoc", "Ogre"]
    await ann("/character edit in_party:auto")
    assert await party(game) == ["Tor", "Brannoc", "Ogre"]


async def test_a_borrower_acts_and_cannot_edit_delete_or_lend(game, ann, bob):
    assert (await bob("/character lend Tor to:@Bob")).refusal
    lent = await ann("/character lend Tor to:@Bob")
    await game.restart()
    assert await party(game) == ["Tor", "Brannoc"]
    assert (await bob("/sheet")).title == "Brannoc"
    assert (await bob("/strcheck 12 character:Tor", 1, 1)).title == "Tor: Success"
    for line in ("edit Tor ac:1", "delete Tor", "lend Tor to:@GM", "lend Tor", "use Tor"):
        assert "only lent" in (await bob(f"/character {line}")).refusal
    assert (await bob.click(lent, "Take back")).refusal
    await ann.click(lent, "Take back")
    assert (await bob("/strcheck 12 character:Tor")).refusal


async def test_a_loan_ends_without_to_or_with_a_handover(game, gm, ann):
    for ending in ("/character lend Tor", "/character edit Tor player:@Bob"):
        await gm("/character lend Tor to:@Bob")
        await gm(ending)
        assert (await game.sheet("Tor")).borrower is None


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Wolf", {"Wolf 1", "Wolf 2", "Wolf 3"}),
        ("wolves, tor", {"Wolf 1", "Wolf 2", "Wolf 3", "Tor"}),
        ("Party, Wolf 2,, Wolf 2", {"Tor", "Brannoc", "Wolf 2"}),
        ("fallen", {"Wolf 3"}),
        ("Rat", {"Rat"}),
        ("Rats", {"Rat", "Rat 1", "Rat 2"}),
    ],
)
async def test_several_are_one_change(game, gm, typed, meant):
    for options in ("Wolf strength:9 count:3", "Rat strength:3 count:2", "Rat strength:3 npc:True"):
        await gm(f"/character create {options} max_hp:5")
    await gm("/hp =0 character:Wolf 3")

    async def drained():
        return {c.name for c in (await game.table()).characters.values() if c.effects}

    reply = await gm(f"/drain 1 character:{typed}")
    assert await drained() == meant
    assert "Wolf" not in reply.public
    await gm.click(reply, "Undo")
    assert not await drained()


async def test_groups_are_suggested_and_the_fallen_come_last(gm):
    await gm("/character create Wolf strength:9 count:3 max_hp:5")
    await gm("/hp =0 character:Wolf 1")
    names = await gm.suggestions("drain", "character")
    assert names == ["party", "Wolf", "Tor", "Brannoc", "Wolf 2", "Wolf 3", "fallen", "Wolf 1"]


async def test_deleting_several_can_be_cancelled_or_undone(game, gm):
    await gm("/character create Wolf strength:9 count:3")
    deletion_cancelled, asked = (
        await gm("/character delete Wolves"),
        await gm("/character delete Wolves"),
    )
    await gm.click(deletion_cancelled, "Cancel")
    assert (deletion_cancelled.buttons, len((await game.table()).characters)) == ([], 5)
    await gm.click(asked, "Delete")
    assert (asked.public, len((await game.table()).characters)) == ("", 2)
    await gm.click(asked, "Undo")
    assert len((await game.table()).characters) == 5


async def test_a_list_of_commas_is_refused(gm):
    assert "names nobody" in (await gm(f"/drain 1 character:{',' * 2000}")).refusal
