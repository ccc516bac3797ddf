import pytest

from rules.limits import SAVED_ROLLS_A_USER

LONGEST = "+".join(["1d6"] + ["1"] * 247) + "+10"


async def test_a_roll_needs_no_character_or_server(ann):
    reply = await ann.at(None)("/roll 4d6k3", 3, 3, 5, 6)
    assert reply.lines[0] == "14"
    assert reply.lines[1] in ("4d6k3 (3, ~~3~~, 5, 6) = 14", "4d6k3 (~~3~~, 3, 5, 6) = 14")


async def test_a_label_is_never_rolled(ann):
    reply = await ann("/roll 1d6 label:advance 2d6 paces!", 4)
    assert reply.lines == ["4", "advance 2d6 paces!", "1d6 (4) = 4"]


async def test_again_works_for_anyone_after_a_restart(game, ann, bob):
    assert len(LONGEST) == 500
    short = await ann("/roll 1d6+1 label:1:2 🗡", 1)
    long = await ann(f"/roll {LONGEST} label:{'🗡' * 200}", 1)
    await game.restart()
    assert (await bob.click(short, "Again", 6)).lines == ["7", "1:2 🗡", "1d6 (6) + 1 = 7", "By Bob"]
    again = await bob.click(long, "Again", 6)
    assert again.lines[:2] == ["263", "🗡" * 200]
    assert (await bob.click(again, "Again", 2)).title == "259"


async def test_a_long_result_loses_detail_but_not_its_total(ann):
    reply = await ann("/roll 1000d10000", *[10000] * 1000)
    assert reply.lines[-1].replace(",", "").endswith("= 10000000")


async def test_saved_rolls_follow_their_user(game, ann, bob):
    assert (await ann("/saved add Fireball dice:2d6")).private.startswith("Saved Fireball")
    elsewhere = game.on_another_server(ann)
    assert await elsewhere.suggestions("roll", "dice", "fi") == ["Fireball"]
    assert (await elsewhere("/roll fire", 3, 4)).lines == ["7", "Fireball", "2d6 (3, 4) = 7"]
    assert (await bob("/roll Fireball")).refusal
    assert "It was 2d6" in (await ann("/saved add fireball dice:3d6")).private
    assert (await ann("/saved list")).private.splitlines()[1:] == ["fireball: 3d6"]
    await ann("/saved remove fireball")
    assert "None yet" in (await ann("/saved list")).private


async def test_mistyped_dice_never_roll_a_saved_roll(ann):
    await ann("/saved add 2q8 blast dice:1d4")
    assert (await ann("/roll 2q8")).refusal


async def test_the_fullest_list_of_saved_rolls_is_whole(ann):
    for number in range(SAVED_ROLLS_A_USER):
        await ann(f"/saved add roll {number} dice:{LONGEST}")
    assert "Remove one first" in (await ann("/saved add more dice:1d6")).refusal
    (attached,) = (await ann("/saved list")).message.attachments
    assert (await attached.read()).decode().count(LONGEST) == SAVED_ROLLS_A_USER


@pytest.mark.slow
async def test_odds_come_with_a_chart(ann):
    reply = await ann("/odds 2d10<=12")
    assert "Success 64%" in reply.public
    (chart,) = reply.message.attachments
    assert (await chart.read()).startswith(b"\x89PNG")
    assert "64%" in chart.description
    assert "12.24" in (await ann("/odds 4d6k3")).public
    assert "13.825" in (await ann("/odds d20 adv")).public


async def test_a_saved_roll_stands_in_a_sum_and_again_keeps_its_dice(ann, bob):
    await ann("/saved add fireball dice:2d6")
    await ann("/saved add blast dice:fireball*2")
    first = await ann("/roll blast+1", 3, 4)
    assert first.lines[:2] == ["15", "blast+1"]
    assert (await bob.click(first, "Again", 1, 1)).title == "5"
    assert "Did you mean fireball" in (await ann("/roll firebal+2")).refusal
    assert await ann.suggestions("roll", "dice", "2x fi") == ["2x fireball"]


async def test_a_saved_roll_cannot_name_itself(ann):
    await ann("/saved add hen dice:1d6")
    await ann("/saved add egg dice:hen+1")
    for dice in ("hen+1", "egg"):
        assert "names itself" in (await ann(f"/saved add hen dice:{dice}")).refusal
    assert (await ann("/roll egg", 3)).title == "4"


async def test_a_removed_roll_can_be_put_back(game, ann):
    await ann("/saved add fireball dice:2d6")
    await ann("/saved add blast dice:fireball*2")
    removed = await ann("/saved remove fireball")
    assert "blast cannot be rolled" in removed.private
    assert (await ann("/roll blast")).refusal
    await game.restart()
    await ann.click(removed, "Put it back")
    assert (await ann("/roll blast", 1, 2)).title == "6"
    await ann("/saved add fireball dice:3d6")
    assert (await ann.click(removed, "Put it back")).refusal


async def test_a_sentence_shows_each_result_in_place(game, ann, bob):
    await ann("/saved add axe dice:1d8+2 # chop")
    first = await ann("/roll I swing [[1d20+5]] for [[axe]], not 2d6", 12, 4)
    assert first.lines[:4] == [
        "17, 6",
        "I swing 17 for 6, not 2d6",
        "1d20 (12) + 5 = 17",
        "1d8 (4) + 2 = 6",
    ]
    assert first.lines[-1].startswith("Not rolled")
    await game.restart()
    assert (await bob.click(first, "Again", 1, 1)).lines[1] == "I swing 6 for 3, not 2d6"
    assert (await ann("/roll [[1d20+5]]", 12)).lines == (await ann("/roll 1d20+5", 12)).lines


async def test_a_secret_sentence_can_be_rolled_again(ann):
    first = await ann("/roll I hide [[1d20]] secret:me", 12)
    again = await ann.click(first, "Again", 3)
    assert ("I hide 3" in again.private, again.public) == (True, "")


async def test_any_message_can_have_its_dice_rolled(ann, bob):
    message = await bob.say(f"@everyone <@{ann.id}> takes\n**[[2d6]]**")
    reply = await ann.use("Roll its dice", message, 3, 4)
    assert reply.title == "7"
    assert "@Ann takes" in reply.text
    for text in ("no dice, 2d6", "[[1d6]] and [[1d8", "[[d6]]" * 21):
        assert (await ann.use("Roll its dice", await bob.say(text))).refusal


async def test_the_longest_sentence_keeps_every_total_on_its_card(ann):
    text = ("*" * 180 + "[[50d10000]]") * 20
    reply = await ann(f"/roll {text} label:{'*' * 200}", *[10000] * 1000)
    assert not reply.files
    assert [line.endswith("500000") for line in reply.lines[2:]] == [True] * 21


@pytest.mark.parametrize("typed", ["1d20 secret", "1d20 secret me", "I hide [[1d20]] secret=me"])
async def test_secret_typed_among_the_dice_is_refused_with_the_option(ann, typed):
    assert (await ann(f"/roll {typed}")).refusal.endswith(" secret:me")


@pytest.mark.slow
async def test_a_refusal_that_comes_after_thinking_arrives_in_private(game, ann):
    await ann("/odds 1000d10000")
    (refusal,) = ann.sees()
    assert "fewer dice" in refusal.private
    assert not game.posted()
