import pytest

pytestmark = pytest.mark.usefixtures("tor", "brannoc")


async def test_each_player_rolls_once_and_the_gm_covers_the_rest(game, gm, ann):
    check = await gm("/groupcheck 12 reason:the door")
    await ann.click(check, "Roll", 4, 5)
    await game.restart()
    assert "already rolled: 9 for Tor" in (await ann.click(check, "Roll")).refusal
    assert "Only a GM" in (await ann.click(check, "Roll the rest")).refusal
    assert "no character in this check" in (await gm.click(check, "Roll")).refusal
    assert check.title == "Group check: 1 succeeded · 1 to roll"
    await gm.click(check, "Roll the rest", 10, 3)
    assert check.lines == [
        "Group check: 1 succeeded · 1 failed",
        "the door",
        "Strength check: difficulty 12, Challenging",
        "Tor: Success",
        "2d10 (4, 5) = 9, needed 10 or less",
        "Brannoc: Failure",
        "2d10 (10, 3) = 13, needed 12 or less",
    ]
    assert not check.buttons


async def test_a_hidden_check_shows_dice_and_verdicts_only(gm, ann):
    check = await gm("/groupcheck 7 hidden:True")
    await ann.click(check, "Roll", 4, 5)
    assert check.public.splitlines()[1:] == ["Tor: Failure", "2d10 (4, 5) = 9", "Brannoc: to roll"]


async def test_who_takes_names_even_with_commas(gm, ann):
    await ann("/character create Osk, the Meek strength:4")
    check = await gm("/groupcheck 12 who:bran, Osk, the Meek,Tor, tor")
    assert check.lines[2:] == ["Brannoc: to roll", "Osk, the Meek: to roll", "Tor: to roll"]
    assert await gm.suggestions("groupcheck", "who", "Tor, br") == ["Tor, Brannoc"]


async def test_a_roll_uses_the_strength_of_its_moment(gm, ann):
    check = await gm("/groupcheck 15")
    await gm("/buff strength 4 character:Tor")
    await ann.click(check, "Roll", 7, 7)
    await gm("/buff end all character:Tor")
    await gm.click(check, "Roll the rest", 1, 1)
    assert "Tor: Success\n2d10 (7, 7) = 14, needed 14 or less" in check.text


async def test_a_deleted_character_drops_out(gm, ann, bob):
    check = await gm("/groupcheck 12")
    await ann.click(await ann("/character delete Tor"), "Delete")
    assert "deleted" in (await ann.click(check, "Roll")).refusal
    await bob.click(check, "Roll", 1, 1)
    assert (check.title, check.buttons) == ("Group check: 1 succeeded", [])


async def test_an_npcs_working_goes_to_the_gm_alone(gm, ogre):
    check = await gm("/groupcheck 20 who:Ogre")
    rolled = await gm.click(check, "Roll the rest", 4, 5)
    assert check.lines[-1] == "Ogre: Success"
    assert "needed 18 or less" in rolled.private


async def test_a_check_can_be_closed_when_the_last_to_roll_was_deleted(gm, ann, bob):
    check = await gm("/groupcheck 12")
    await bob.click(check, "Roll", 1, 1)
    await ann.click(await ann("/character delete Tor"), "Delete")
    await gm.click(check, "Roll the rest")
    assert (check.title, check.buttons) == ("Group check: 1 succeeded", [])


async def test_an_npc_who_was_handed_over_rolls_in_the_open(gm, ann, ogre):
    check = await gm("/groupcheck 20 who:Ogre")
    await gm("/character edit Ogre player:@Ann")
    await ann.click(check, "Roll", 4, 5)
    assert "needed 18 or less" in check.public


async def test_the_gm_alone_is_shown_a_hidden_difficulty(game, gm):
    called = await gm("/groupcheck 7 hidden:True")
    assert "difficulty 7" in called.private
    check = game.posted()[-1]
    assert "needed 7 or less" in (await gm.click(check, "Roll the rest", 1, 1, 1, 1)).private
    assert "7" not in check.text


async def test_mixed_games_each_roll_their_own_feat(game, gm, ann):
    check = await gm("/groupcheck bars")
    await ann.click(check, "Roll", 3, 3)
    await game.restart()
    await gm.click(check, "Roll the rest", 26)
    assert check.lines[2:] == [
        "Tor: Success",
        "2d10 (3, 3) = 6, needed 6 or less",
        "Brannoc: Failure",
        "1d100 (26) = 26, needed 25 or less",
    ]


async def test_a_borrower_is_nudged_and_rolls_for_both(gm, ann, bob):
    await ann("/character lend Tor to:@Bob")
    check = await gm("/groupcheck 12")
    await gm.click(check, "Nudge", pinging=[bob])
    await bob.click(check, "Roll", 1, 1, 10, 10)
    assert (check.title, check.buttons) == ("Group check: 1 succeeded · 1 failed", [])


async def test_a_nudge_pings_those_awaited_once_in_ten_minutes(game, gm, ann, bob):
    check = await gm("/groupcheck 12 reason:@everyone")
    await gm.click(check, "Nudge", pinging=[ann, bob])
    await ann.click(check, "Roll", 1, 1)
    await game.restart()
    await game.env.advance_time(590)
    assert "1 minute" in (await ann.click(check, "Nudge")).refusal
    await game.env.advance_time(10)
    nudge = await ann.click(check, "Nudge", pinging=[bob])
    assert nudge.title == "Waiting for Brannoc"


async def test_a_nudge_for_an_npc_goes_to_the_gm(gm, ann, ogre):
    await ann.click(await gm("/groupcheck 12 who:Ogre"), "Nudge", pinging=[gm])


@pytest.mark.parametrize("hidden", [False, True])
async def test_with_pings_the_call_tells_the_players_and_the_result_the_gm(
    game, gm, ann, bob, hidden
):
    await gm("/setup pings:True")
    await gm(f"/groupcheck 12 hidden:{hidden}", pinging=[ann, bob])
    check = game.posted()[-1]
    await ann.click(check, "Roll", 1, 1)
    await game.restart()
    await bob.click(check, "Roll", 10, 10, pinging=[gm])
    (result,) = game.posted(after=check)
    assert result.lines[1:] == check.lines[1:]
    assert result.title == "Group check: 1 succeeded · 1 failed"


async def test_the_next_click_mends_a_card_whose_last_edit_failed(game, gm, ann, bob):
    await gm("/setup pings:True")
    check = await gm("/groupcheck 12", pinging=[ann, bob])
    roll, rest, _ = (button["custom_id"] for button in check.message.components[0]["components"])
    await ann.click(check, "Roll", 1, 1)
    game.fail_next("reply", 429)
    await bob.click(check, "Roll", 10, 10)
    assert "1 to roll" in check.title
    await bob.click(check, "Roll", pinging=[gm])
    assert (check.title, check.buttons) == ("Group check: 1 succeeded · 1 failed", [])
    assert "already rolled" in (await bob.press(roll)).private
    assert not (await gm.press(rest)).pinged


@pytest.mark.parametrize("button", ["Roll", "Nudge"])
async def test_any_click_ends_a_check_whose_members_were_deleted(gm, ann, button):
    check = await gm("/groupcheck 12 who:Tor")
    await ann.click(await ann("/character delete Tor"), "Delete")
    await ann.click(check, button)
    assert "nobody left" in check.title
    assert not check.buttons


async def test_a_monster_with_no_strength_is_left_out(game, gm):
    await gm("/monster add Orc: AC 6; HD 1; hp 5; D 1-8")
    assert (await gm("/groupcheck 12 who:Orc")).refusal
    called = await gm("/groupcheck 12 who:Tor, Orc")
    assert "Orc" in called.private
    assert "Orc" not in called.public
    assert game.posted()[-1].title == "Group check: 1 to roll"
