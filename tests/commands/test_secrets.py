import pytest

pytestmark = pytest.mark.usefixtures("brannoc")


@pytest.mark.parametrize(
    ("command", "faces", "result"),
    [
        ("/strcheck 12", (4, 5), "Brannoc: Success"),
        ("/attack ac:4", (11, 5), "Brannoc hits for 8"),
        ("/damage", (5,), "Brannoc rolls 8 damage"),
        ("/roll 1d20", (17,), "17"),
    ],
)
async def test_a_roll_for_the_gm(game, gm, bob, command, faces, result):
    blind = await bob(f"{command} secret:gm", *faces)
    assert blind.public == "Bob rolled in secret\nOnly a GM can see the result."
    await game.restart()
    for label in ("Peek", "Reveal"):
        assert "Only a GM" in (await bob.click(blind, label)).refusal
    peeked = await gm.click(blind, "Peek")
    assert (peeked.title, peeked.public) == (result, "")
    assert (await gm.click(blind, "Reveal")).public.startswith(result)
    assert not (await gm.click(blind, "Reveal")).public


async def test_a_secret_can_be_revealed_days_later(game, gm, bob):
    blind = await bob("/roll 1d20 secret:gm", 17)
    await game.env.advance_time(2 * 24 * 3600)
    assert (await gm.click(blind, "Reveal")).title == "17"


async def test_a_roll_for_oneself_stays_secret_when_repeated(game, ann):
    mine = await ann("/roll 1d20 secret:me", 17)
    await game.restart()
    again = await ann.click(mine, "Again", 3)
    assert (mine.public, again.public, again.title) == ("", "", "3")
    revealed = await ann.click(mine, "Reveal")
    assert revealed.public.splitlines()[0] == "17"
    assert "<t:" in revealed.message.embeds[0].description


async def test_a_blind_roll_stays_blind_when_repeated(game, ann, bob):
    blind = await ann("/roll 1d20 secret:gm", 17)
    await game.restart()
    assert (await ann.click(blind, "Again", 3)).public == blind.public
    assert "Only Ann" in (await bob.click(blind, "Again")).refusal


async def test_a_secret_works_in_a_dm_only_for_oneself(ann):
    alone = ann.at(None)
    assert (await alone.click(await alone("/roll 1d6 secret:me", 2), "Reveal")).title == "2"
    assert (await alone("/roll 1d6 secret:gm")).refusal


async def test_a_player_cannot_fish_for_a_success(gm, bob):
    for command in ("/strcheck 12", "/attack", "/damage"):
        assert "/roll only" in (await bob(f"{command} secret:me")).refusal
    assert (await gm("/strcheck 12 secret:me", 1, 1)).private.startswith("Brannoc: Success")


async def test_a_blind_blow_leaves_no_trace_for_the_player(gm, bob, ogre):
    await bob("/attack Ogre secret:gm", 15, 4)
    assert "HP 12/19" in (await gm("/sheet Ogre")).private
    assert "Ogre" not in (await bob("/history")).text
    assert "Undo this?\n/character create by Bob" in (await bob("/undo")).private


async def test_revealing_an_npcs_roll_keeps_its_numbers(gm, ogre):
    blind = await gm("/strcheck 12 character:Ogre secret:gm", 4, 5)
    assert "2d10 (4, 5)" in blind.private
    assert "Ogre" not in blind.public
    revealed = await gm.click(blind, "Reveal")
    assert revealed.public.startswith("Ogre: Success")
    assert not any(map(str.isdigit, revealed.public))


@pytest.mark.parametrize(
    ("command", "faces"),
    [
        ("/groupcheck 7 hidden:True", ()),
        ("/strcheck 7 character:Brannoc secret:gm", (4, 5)),
        ("/attack Brannoc character:Ogre bonus:3", (15, 4)),
    ],
)
async def test_the_message_that_shows_a_commands_options_is_private(gm, ogre, command, faces):
    reply = await gm(command, *faces)
    assert reply.result.ephemeral
    assert reply.public


async def test_a_revealed_blow_enters_the_history(gm, bob, ogre):
    await gm.click(await bob("/attack Ogre secret:gm", 15, 4), "Reveal")
    assert "/attack by Bob" in (await bob("/history")).public
    await gm.click(await gm("/damage 1d4 character:Ogre target:Ogre secret:gm", 1), "Reveal")
    assert "/damage" not in (await bob("/history")).public


async def test_an_npcs_damage_is_not_told_before_the_gm_calls_the_hit(gm, ogre, tor):
    blow = await gm("/attack Tor character:Ogre", 15, 4)
    assert "10" in blow.private
    assert not any(map(str.isdigit, blow.public))


async def test_a_gm_who_turns_a_public_page_shows_the_channel_nothing_more(gm, bob):
    for _ in range(9):
        await bob("/hp -1")
    await gm("/character create Rat strength:3 count:20 max_hp:777")
    await gm("/hp -1 character:Rat 1")
    history = await bob("/history")
    await gm.click(history, "Next")
    await gm.click(history, "Previous")
    assert history.lines[-1] == "Page 1, newest first"
    assert "Rat" not in history.text

    await gm("/groupcheck 12 who:" + ",".join(f"Rat {n + 1}" for n in range(20)))
    party = await bob("/party")
    await gm.click(party, "Next")
    assert "Rat 20 · NPC" in party.public
    assert "777" not in party.public
