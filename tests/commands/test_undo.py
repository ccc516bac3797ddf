from random import Random

import pytest

pytestmark = pytest.mark.usefixtures("tor", "brannoc")


async def test_undo_restores_what_was_recorded_one_change_after_another(game, gm, bob):
    await gm("/adjust +6 character:Brannoc")
    await gm("/adjust -1 character:Brannoc")
    await game.restart()
    assert (await gm.undo()).lines[:2] == ["Undid GM's /adjust", "• Brannoc: Strength 19 → 20"]
    await gm.undo()
    assert (await bob("/sheet")).lines[1] == "Strength 18/64"
    assert "no change to undo" in (await gm("/undo")).refusal


async def test_undoing_time_brings_back_the_effects_it_ended(gm, bob):
    await gm("/buff strength 6 character:Brannoc duration:3 rounds")
    await gm.click(await gm("/advance 1 day"), "Undo")
    assert "• buff +6, 3 rounds left" in (await bob("/sheet")).lines


async def test_a_deleted_character_comes_back_whole(gm, ann):
    await gm("/drain 2 character:Tor")
    sheet = (await ann("/sheet")).text
    await ann.click(await ann("/character delete Tor"), "Delete")
    await gm.undo("Tor")
    assert (await ann("/sheet")).text == sheet


async def test_only_a_later_change_to_the_same_thing_is_in_the_way(gm, ann):
    typo = await gm("/hp -50 character:Tor")
    buff = await gm("/buff strength 2 character:Tor")
    healed = await ann("/hp +3")
    assert "Ann's /hp on Tor" in (await gm.click(typo, "Undo")).refusal
    assert not (await gm.click(buff, "Undo")).refusal
    await ann.click(healed, "Undo")
    await gm.click(typo, "Undo")
    assert "HP 23/23" in (await ann("/sheet")).lines
    assert "already been undone" in (await gm.click(typo, "Undo")).refusal


async def test_a_name_that_was_taken_since_is_in_the_way(ann, bob):
    renamed = await ann("/character edit name:Torvald")
    await bob("/character create Tor strength:9")
    assert "The name Tor is taken" in (await ann.click(renamed, "Undo")).refusal


async def test_players_undo_only_their_own(gm, ann, bob):
    drained, hurt = await gm("/drain 2 character:Tor"), await ann("/hp -1")
    assert "Only a GM" in (await ann.click(drained, "Undo")).refusal
    assert "Only a GM" in (await bob.click(hurt, "Undo")).refusal
    assert (await ann("/undo Tor")).title == "Undid Ann's /hp"
    assert "GM's /drain on Tor" in (await ann("/undo Tor")).refusal


async def test_a_player_is_told_whose_change_is_in_the_way(ann, bob):
    renamed = await ann("/character edit name:Torvald")
    await bob("/character create Tor strength:9")
    assert "Bob's /character create on Tor. A GM can" in (await ann.click(renamed, "Undo")).refusal


async def test_a_player_cannot_undo_what_is_no_longer_theirs(game, gm, ann, bob):
    edited = await ann("/character edit ac:3")
    await gm("/character edit Tor player:@Bob")
    assert (await ann.click(edited, "Undo")).refusal

    role = game.stage.things["@Referee"] = game.server.create_role("Referee")
    former = game.join("Cy", role)
    await gm("/setup gm_role:@Referee")
    drained = await former("/drain 1 character:Tor")
    await gm("/setup", gm_role=game.stage.admins)
    assert "undo a GM's change" in (await former.click(drained, "Undo")).refusal


async def test_time_that_has_passed_is_in_the_way(gm):
    await gm("/buff strength 2 character:Tor duration:1 round")
    ended = await gm("/buff end all character:Tor")
    advanced = await gm("/advance 1 turn")
    assert "GM's /advance" in (await gm.click(ended, "Undo")).refusal
    await gm("/drain 1 character:Brannoc duration:1 round")
    assert "GM's /drain on Brannoc" in (await gm.click(advanced, "Undo")).refusal


async def test_a_character_comes_back_without_the_effects_that_ran_out(gm, ann):
    await gm("/buff strength 2 character:Tor duration:1 round name:ale")
    await ann.click(await ann("/character delete Tor"), "Delete")
    await gm("/advance 1 turn")
    assert "Strength 12 → 10" in (await gm.undo("Tor")).public
    assert "ale" not in (await ann("/sheet")).text


async def test_undoing_damage_to_an_npc_is_told_without_its_numbers(gm, ogre):
    await gm("/strcheck 12 character:Ogre", 1, 1)
    undone = await gm.click(await gm("/hp -50 character:Ogre"), "Undo")
    assert undone.public.splitlines()[0] == "Ogre: damage taken back"
    assert not any(map(str.isdigit, undone.public))
    assert "19" in undone.private


async def test_redo_takes_an_undo_back_once(game, ann, bob):
    sheet = (await ann("/sheet")).text
    undone = await ann("/undo")
    await game.restart()
    assert "Only a GM" in (await bob.click(undone, "Redo")).refusal
    redone = await ann.click(undone, "Redo")
    assert (redone.title, redone.buttons) == ("Redid Ann's /character create", ["Undo"])
    assert (await ann("/sheet")).text == sheet
    assert "redone already" in (await ann.click(undone, "Redo")).refusal
    await ann.click(redone, "Undo")
    assert (await ann("/sheet Tor")).refusal


async def test_redo_never_wipes_out_a_later_change(gm, ann):
    undone = await ann.click(await ann("/hp -5"), "Undo")
    await ann("/hp -1")
    assert "has changed since" in (await ann.click(undone, "Redo")).refusal

    undone = await gm.click(await gm("/drain 1 character:Tor"), "Undo")
    await ann.click(await ann("/character delete Tor"), "Delete")
    assert "has changed since" in (await gm.click(undone, "Redo")).refusal


async def test_a_redo_names_what_is_in_its_way(ann, bob):
    renaming = await ann.click(await ann("/character edit name:Osk"), "Undo")
    await ann.click(await ann("/undo"), "Redo")
    await bob("/character edit name:Osk")
    await bob("/character create Rat strength:3")
    assert "Bob's /character edit on Osk" in (await ann.click(renaming, "Redo")).refusal


async def test_a_redo_behind_the_screen_stays_there(gm, ann, lurker):
    redone = await gm.click(await gm("/undo"), "Redo")
    assert (redone.public, redone.title) == ("", "Redid GM's /character create")
    assert "Redo" not in (await ann("/history")).text


async def test_history_says_who_what_and_why_in_pages(gm, ann):
    for _ in range(7):
        await ann("/hp -1")
    await gm("/adjust +1 character:Tor reason:a wish")
    await gm("/undo")
    page = await ann("/history Tor")
    assert page.public.splitlines()[3:5] == [
        "/adjust (undone) by GM just now: a wish",
        "• Tor: Strength 10 → 11 and Maximum HP 23 → 24",
    ]
    await ann.click(page, "Next")
    assert page.lines[-2:] == ["• Tor: created, Strength 10", "Page 2, newest first"]
    assert page.buttons == ["Previous"]


def random_change(random):
    who = random.choice(["Tor", "Brannoc", "Osk", "Rat 1", "Rat 2"])
    many = random.choice([who, "party"])
    number, rounds = random.randint(1, 9), f"{random.randint(1, 6)} rounds"
    return random.choice(
        [
            f"/character create Osk strength:3d6 max_hp:{number} weight:150 player:@Ann",
            "/character create Rat strength:18 ruleset:percentile count:2 max_hp:9 ac:9",
            f"/character edit {who} ac:{number} max_hp:{number + 10}",
            f"/character edit {who} player:@Bob",
            f"/character edit {who} name:Osk",
            f"/character delete {who}",
            f"/buff strength {number} character:{many} duration:{rounds}",
            f"/buff spell 1 character:{many}",
            f"/buff item 19 name:girdle character:{many}",
            f"/drain 1d6 character:{many} duration:{rounds}",
            f"/buff end all character:{many}",
            f"/adjust {random.choice('+-')}{number} character:{who}",
            f"/advance {rounds}",
            f"/hp {random.choice('+-=')}{number} character:{many}",
            f"/carry {number * 20} character:{who}",
            f"/damage 1d6 character:Brannoc target:{who}",
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
async def test_undoing_every_random_change_leaves_the_table_as_it_began(game, gm, seed):
    async def table():
        stored = await game.table()
        return stored.clock, dict(stored.characters)

    random, began, changes = Random(seed), await table(), []
    game.roll_freely(seed)
    for _ in range(50):
        reply = await gm(random_change(random))
        if "Delete" in reply.buttons:
            await gm.click(reply, "Delete")
        if "Undo" in reply.buttons:
            changes.append(reply)
        if changes and random.random() < 0.25:
            await gm.click(random.choice(changes), "Undo")
    assert len(changes) > 15
    while not (last := await gm("/undo")).refusal:
        if not last.wrote:
            await gm.click(last, "Undo")
    assert "no change to undo" in last.refusal
    await game.restart()
    assert await table() == began
