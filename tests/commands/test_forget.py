"""/forget leaves neither a user's id nor any name of theirs, and everyone else's game whole."""

import pytest

from bot.features.forget import Person
from data.database import Database
from data.errors import StorageTrouble

NAME, EARLIER_NAME = "Zeb_ediah*", "Quillon"


@pytest.fixture
def zeb(game):
    return game.join(NAME, game.stage.admins)


async def forget(player):
    return await player.click(await player("/forget"), "Forget me")


def traces_of(game, user):
    """In the bytes of the files, so also in what SQLite has freed."""
    stored = b"".join(file.read_bytes() for file in game.path.parent.glob(f"{game.path.name}*"))
    signs = [b"ediah", EARLIER_NAME.encode(), str(user.id).encode(), user.id.to_bytes(8)]
    return [sign for sign in signs if sign in stored]


async def leave_traces(game, gm, ann, zeb):
    """Returns the replies whose Undo would put something of Zeb's back."""
    with pytest.MonkeyPatch.context() as renamed:
        renamed.setattr("cogs.ui.interactions.one_line", lambda _: EARLIER_NAME)
        await zeb("/character create Osk strength:12 max_hp:9")
        await zeb("/hp -1")
    await gm.undo("Osk")
    await ann("/character create Tor strength:10 max_hp:20")
    await zeb("/character create Wren strength:11 max_hp:9")
    await zeb("/character create Gone strength:11")
    await zeb("/character create Given strength:11")
    await gm(f"/adjust +1 character:Tor reason:a bet with {NAME}, <@{zeb.id}>")
    await zeb("/character lend character:Wren", to=ann.member)
    await zeb("/saved add name:fireball dice:8d6")
    await zeb("/strcheck 12 character:Wren secret:gm", 1, 2)
    await zeb.at(None)("/roll 1d6 secret:me", 3)
    await zeb.click(await ann("/buff strength 1 character:Tor"), "Approve")
    await zeb.click(await ann("/buff strength 2 character:Tor"), "Deny")
    await zeb.click(await gm("/groupcheck 12"), "Roll", 1, 2)
    await gm("/monster add Rat: AC 7; HD 1; hp 3; D 1-3")
    await zeb("/fight start foes:Rat surprise:monsters")
    await game.on_another_server(zeb)("/character create Abroad strength:9")
    await ann("/character lend character:Tor", to=zeb.member)
    return [
        await ann("/character lend character:Tor"),
        await gm.click(await gm("/character delete character:Gone"), "Delete"),
        await gm("/character edit character:Given", player=ann.member),
    ]


async def test_nothing_of_a_user_is_left_and_no_undo_brings_them_back(game, gm, ann, zeb):
    undoable = await leave_traces(game, gm, ann, zeb)
    await ann("/saved add name:sword dice:1d8")
    tor, everything = await game.sheet("Tor"), traces_of(game, zeb)
    assert len(everything) == 4

    asked = await zeb.at(None)("/forget")
    assert not asked.wrote
    assert traces_of(game, zeb) == everything
    assert "unowned: 3" in (await zeb.at(None).click(asked, "Forget me")).text
    assert traces_of(game, zeb) == []

    assert await game.sheet("Tor") == tor
    assert "sword" in (await ann("/saved list")).text
    assert "by someone" in (await gm("/history")).text
    for reply in undoable:
        await gm.click(reply, "Undo")
    table = await game.table()
    owners = {c.name: (c.player, c.borrower) for c in table.characters.values()}
    assert owners == dict.fromkeys(["Osk", "Wren", "Gone", "Given", "Rat"], (None, None)) | {
        "Tor": (ann.id, None)
    }
    assert traces_of(game, zeb) == []


async def test_other_peoples_buttons_still_work(game, gm, ann, zeb):
    await ann("/character create Tor strength:10")
    await zeb("/character create Wren strength:11")
    check = await gm("/groupcheck 12")
    await zeb.click(check, "Roll", 1, 2)
    await forget(zeb)
    await ann.click(check, "Roll", 3, 4)
    assert "2 succeeded" in check.text


async def test_the_wound_of_a_blind_blow_does_not_stay_hidden_for_good(game, ann, zeb):
    await ann("/character create Tor strength:10 max_hp:20")
    await zeb("/character create Wren strength:10")
    await zeb("/damage dice:1d6 target:Tor secret:gm", 5)
    assert (await game.sheet("Tor")).unrevealed
    await forget(zeb)
    tor = await game.sheet("Tor")
    assert tor.apparent.hp == tor.hp < 20


@pytest.mark.parametrize("has_played", [False, True])
async def test_a_character_keeps_the_name_that_it_shared_with_a_user(game, gm, ann, has_played):
    namesake = game.join("Ogre")
    await ann("/character create Tor strength:10 max_hp:20")
    await gm("/character create Ogre strength:10 npc:True")
    await gm("/damage dice:1d6 target:Tor character:Ogre secret:gm", 5)
    await gm.click(await gm("/character delete character:Ogre"), "Delete")
    if has_played:
        await namesake("/character create Osk strength:9 max_hp:9")
        await namesake("/hp -1")
        await gm.undo("Osk")

    def mentions():
        return "\n".join(game.stored()).count("Ogre")

    before = mentions()
    await forget(namesake)
    # On Osk's sheet, now and as created; as the maker of two changes; in the reason for an undo.
    assert before - mentions() == 5 * has_played


async def test_cancel_and_a_stranger_change_nothing(game, ann, zeb):
    await ann("/character create Tor strength:10")
    assert not (await ann.click(await ann("/forget"), "Cancel")).wrote
    assert not (await forget(zeb)).wrote


async def test_a_failure_part_way_is_owned_up_to_and_a_second_press_finishes(
    game, zeb, monkeypatch
):
    await zeb("/character create Wren strength:11")
    await zeb("/saved add name:fireball dice:8d6")
    commit, commits = Database.commit, []

    async def fail_the_second(database, batch):
        commits.append(batch)
        if len(commits) == 2:
            raise StorageTrouble("the disk is full")
        await commit(database, batch)

    monkeypatch.setattr(Database, "commit", fail_the_second)
    asked = await zeb("/forget")
    await zeb.click(asked, "Forget me")
    assert asked.title == "Not finished"
    await zeb.click(asked, "Forget me")
    assert traces_of(game, zeb) == []


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("12", "needed 12 or less · By 12", "needed 12 or less · By someone"),
        ("Ann", "Annika's gift to Ann", "Annika's gift to someone"),
        ("a_b.c", r"Lent to a\_b\.c", "Lent to someone"),
    ],
)
def test_a_name_is_taken_out_of_prose_and_a_result_is_not(name, text, left):
    assert Person(7, [name]).erase_from_prose(text) == left


def test_a_name_that_is_also_a_word_of_the_rules_breaks_no_post():
    post = {"order": {"kind": "buff"}, "decided": "denied by buff"}
    assert Person(7, ["buff"]).erase_from_post(post) == post | {"decided": "denied by someone"}
