import pytest

pytestmark = pytest.mark.usefixtures("tor")


async def test_strength_10_against_12(ann):
    assert (await ann("/strcheck 12", 4, 5)).public.splitlines() == [
        "Tor: Success",
        "2d10 (4, 5) = 9, needed 10 or less (45%)",
        "Strength 10 is the limit; difficulty 12, Challenging",
    ]
    assert (await ann("/strcheck 12", 5, 5)).title == "Tor: Success"
    assert (await ann("/strcheck 12", 5, 6)).title == "Tor: Failure"


async def test_the_reply_says_when_the_difficulty_is_the_limit(ann):
    assert (await ann("/strcheck 6 reason:the bar", 3, 4)).lines == [
        "Tor: Failure",
        "the bar",
        "2d10 (3, 4) = 7, needed 6 or less (15%)",
        "Difficulty 6 (Very Difficult) is the limit",
        "Strength 10",
    ]


async def test_a_benchmark_goes_by_name_label_or_suggestion(ann):
    plain = (await ann("/strcheck 12", 4, 5)).text
    for typed in [
        "CHALLENGING",
        "Challenging (12)",
        *await ann.suggestions("strcheck", "difficulty", "12"),
    ]:
        assert (await ann(f"/strcheck {typed}", 4, 5)).text == plain


async def test_every_suggested_difficulty_works(game, ann):
    game.roll_freely(1)
    labels = await ann.suggestions("strcheck", "difficulty")
    assert len(labels) == 9
    for label in labels:
        assert not (await ann(f"/strcheck {label}")).refusal


async def test_a_typed_number_is_suggested_first(ann):
    assert await ann.suggestions("strcheck", "difficulty", "2") == ["2", "20"]


async def test_any_percentile_counts_as_18(bob, brannoc):
    assert "needed 18 or less (97%)" in (await bob("/strcheck 20", 9, 10)).text
    reply = await bob("/strcheck d20", 18)
    assert reply.lines[:2] == ["Brannoc: Success", "1d20 (18) = 18, needed 18 or less (90%)"]


async def test_a_gm_rolls_for_anyone_and_is_named(gm, bob, brannoc):
    assert (await gm("/strcheck 12 character:tor", 1, 1)).lines[-1] == "By GM"
    assert "not your character" in (await bob("/strcheck 12 character:Tor")).refusal


async def test_a_gm_with_no_character_gets_the_only_one_or_is_asked(gm, bob, ogre):
    assert (await gm("/strcheck 12", 1, 1)).title == "Tor: Success"
    await bob("/character create Osk strength:4")
    assert "Tor or Osk" in (await gm("/strcheck 12")).refusal


async def test_feats_follow_each_characters_game(ann, bob, brannoc):
    assert (await bob("/strcheck doors", 4)).lines == [
        "Brannoc: Success",
        "1d6 (4) = 4, needed 4 or less (67%)",
        "Open doors at Strength 18/64",
    ]
    assert (await bob("/strcheck bars", 26)).lines[:2] == [
        "Brannoc: Failure",
        "1d100 (26) = 26, needed 25 or less (25%)",
    ]
    (label,) = await ann.suggestions("strcheck", "difficulty", "portc")
    assert "needed 6 or less (15%)" in (await ann(f"/strcheck {label}", 3, 3)).text


async def test_only_the_mightiest_open_a_door_held_by_magic(gm, bob, brannoc):
    assert "magic" not in (await bob("/strcheck doors", 1)).text
    await gm("/adjust =18/91 character:Brannoc")
    assert "magic" in (await bob("/strcheck doors", 1)).text
    assert "magic" not in (await bob("/strcheck doors", 2)).text


async def test_each_other_character_tries_too_once(game, gm, ann, bob, brannoc):
    reason = "1. the *old* `gate` \\ " + "🗡" * 150
    first = await ann(f"/strcheck doors reason:{reason}", 4, 5)
    assert not first.wrote
    await game.restart()
    assert (await ann.click(first, "Try too")).refusal
    assert (await gm.click(first, "Try too")).refusal
    second = await bob.click(first, "Try too", 5)
    assert second.lines[:2] == ["Brannoc: Failure", first.lines[1]]
    await game.restart()
    assert "failed with 5" in (await bob.click(second, "Try too")).refusal
    assert (await ann.click(second, "Try too")).refusal
    another = await ann("/strcheck 12", 4, 5)
    assert (await bob.click(another, "Try too", 6, 6)).title == "Brannoc: Success"


async def test_a_borrower_tries_for_both_but_not_for_the_benched(ann, bob, brannoc):
    first = await ann("/strcheck 12", 4, 5)
    await ann("/character create Osk strength:4")
    await ann("/character lend Osk to:@Bob")
    await bob("/character create Wren strength:9")
    assert (await bob.click(first, "Try too", 4, 5)).title == "Wren: Success"
    assert (await bob.click(first, "Try too", 4, 5)).title == "Osk: Failure"
    assert (await bob.click(first, "Try too")).refusal
    assert (await ann.click(first, "Try too")).refusal


async def test_nobody_tries_an_npcs_check_or_a_secret_one(game, gm, ann, ogre):
    await gm("/strcheck 12 character:Ogre", 1, 1)
    await gm.click(await ann("/strcheck 12 secret:gm", 1, 1), "Reveal")
    assert not any("Try too" in shown.buttons for shown in gm.sees())


async def test_a_contest_goes_to_the_wider_margin(ann, brannoc):
    assert (await ann("/contest Brannoc reason:arms", 1, 2, 6, 6)).lines == [
        "Tor beats Brannoc",
        "arms",
        "Tor: 2d10 (1, 2) = 3, 7 under Strength 10",
        "Brannoc: 2d10 (6, 6) = 12, 6 under Strength 18/64 (counts as 18)",
        "Chance: Tor 7.15% · Brannoc 92.85%",
    ]
    assert (await ann("/contest Brannoc", 1, 2, 6, 5)).title == "Brannoc beats Tor"


async def test_equals_can_draw_and_nobody_contests_themselves(ann, bob):
    await bob("/character create Osk strength:10")
    drawn = await ann("/contest Osk", 4, 5, 5, 4)
    assert "draw" in drawn.title
    assert drawn.lines[-1] == "Chance: Tor 46.65% · Osk 46.65% · draw 6.7%"
    assert (await ann("/contest Tor")).refusal
    assert (await ann("/contest Tor character:Osk")).refusal


async def test_a_contest_with_an_npc_shows_players_only_their_own_roll(gm, ann, ogre, lurker):
    seen = ["Ogre beats Tor", "Tor: 2d10 (1, 2) = 3, 7 under Strength 10"]
    reply = await ann("/contest Ogre", 1, 2, 5, 6)
    assert (reply.lines, reply.private) == (seen, "")
    reply = await gm("/contest Tor character:Ogre", 5, 6, 1, 2)
    assert reply.public.splitlines()[:2] == seen
    assert "18/00" in reply.private
    assert "%" not in reply.public
    assert "no character named" in (await ann("/contest Lurker")).refusal
