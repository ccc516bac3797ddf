"""What would give a wrong number, show a secret or lose a roll is refused, with useful advice."""

import re
import sqlite3
from contextlib import closing

import pytest

NO_DICE = {
    "1-6": "1d6",
    "3 – 18 Strength": "3d6 Strength",
    "2-7": "1d6+1",
    "1-8+2": "1d8+2",
    "1-20+10": "1d20+10",
    "1-6*2": "1d6*2",
    "1-8 + 1-6": "1d8 + 1d6",
    "1-4/1-4": "1d4/1d4",
    "10+2-12": "10+2d6",
    "1-6 levels 1-3": "1d6 levels 1-3",
    "2 x 6 sided dice": "2d6",
    "(1-6)": "(1d6)",
    "3x1-6": "3x1d6",
    "1-6 x 10": "1d6 x 10",
    "1-100<=45": "1d100<=45",
    "d20+1; 2-8": "d20+1; 2d4",
    "1 to 6": "1d6",
    "20": "1d20",
    "２０": "1d20",
    "100 # luck": "1d100 # luck",
    "20>=15": "1d20>=15",
    "+5": "1d20+5",
    "-1 Stealth": "1d20-1 Stealth",
    "20 Stealth": "1d20 Stealth",
    "3 dice": "3d6",
    "3 fireballs": "3d6 fireballs",
    "2 six sided dice": "2d6",
    "20 sided die": "1d20",
    "two 8-sided dice +1": "2d8 +1",
    "2 x sneak": "2x1d6 sneak",
    "0": "1d20",
    "I take [[1-6]] of 1-6": "I take [[1d6]] of 1-6",
    "[[20]]": "[[1d20]]",
}


async def assert_advised(player, advice_for):
    """Each is refused with that advice, and the advice rolls."""
    player.game.roll_freely(1)
    for typed, meant in advice_for.items():
        advice = (await player("/roll", dice=typed)).advice
        assert advice == f"/roll dice:{meant}", typed
        assert not (await player(advice)).refusal, advice


async def test_a_roll_with_no_dice_is_refused_with_the_likely_dice(ann):
    await assert_advised(ann, NO_DICE)


async def test_plain_sums_still_work(ann):
    sums = {"900/4": 225, "10-3": 7, "2+2": 4, "900/4 gold each": 225, "100-250+300": 150}
    sums |= {"12+3-4": 11, "900/4 if we die": 225, "2+3 # dice": 5}
    for typed, total in sums.items():
        assert (await ann("/roll", dice=typed)).title == str(total)
    assert (await ann("/roll d20+(2-3); 8", 10)).title == "9, 8"


async def test_a_sum_that_is_called_dice_is_refused(ann):
    refused = await ann("/roll 2+3 dice")
    assert ("only a sum" in refused.refusal, refused.advice) == (True, "/help topic:dice")


async def test_odds_saved_rolls_and_posts_need_dice_too(ann, bob):
    assert (await ann("/odds 1-6")).advice == "/odds dice:1d6"
    assert (await ann("/odds 20")).advice == "/odds dice:1d20"
    for typed in ("2-12", "2 six sided dice"):
        refused = await ann(f"/saved add claw dice:{typed}")
        assert refused.advice == "/saved add name:claw dice:2d6"
    for poster in (ann, bob):
        for text in ("[[1-6]]", "I take [[1-6]]"):
            assert "“1d6”" in (await ann.use("Roll its dice", await poster.say(text))).refusal


async def test_a_saved_constant_stands_in_a_sum_and_not_alone(ann):
    for dice in ("3", "+3", "3 # from the ring"):
        await ann(f"/saved add bonus dice:{dice}")
        assert (await ann("/roll d20+bonus", 10)).title == "13"
        assert "no dice" in (await ann("/roll bonus")).refusal


async def test_a_stored_range_is_listed_and_refused_when_rolled(game, ann):
    await ann("/saved add claw dice:1d6")
    with closing(sqlite3.connect(game.path)) as file, file:
        file.execute("UPDATE saved_rolls SET dice = '1-6'")
    await game.restart()
    assert "claw: 1-6" in (await ann("/saved list")).private
    for typed in ("claw", "d20+claw"):
        assert "range" in (await ann("/roll", dice=typed)).refusal


async def test_an_amount_is_still_a_plain_number(game, gm, brannoc):
    before = (await game.sheet("Brannoc")).hp
    await gm("/hp -5 character:Brannoc")
    assert (await game.sheet("Brannoc")).hp == before - 5
    await gm("/character edit Brannoc weapon:1-6")
    assert "1d6 (4)" in (await gm("/damage character:Brannoc", 4)).public
    assert not (await gm("/damage dice:5 character:Brannoc")).refusal
    await gm("/buff strength 6 character:Brannoc")
    assert (await game.sheet("Brannoc")).effects[0].strength.amount == 6


async def test_a_bonus_among_the_words_is_refused(ann):
    bonuses = ("stealth +dex", "stealth+DEX", "hide -armour", "hide plus prof", "[+dex]")
    bonuses += ("stealth+athletics", "stealth - dex", "hide +dex +1d4", "plus twenty five")
    for words in bonuses:
        refused = await ann("/roll", dice=f"d20 {words}")
        assert "Give its number" in refused.refusal, words
        assert refused.advice == "/help topic:dice", words
    await assert_advised(ann, {"d20 plus five": "d20+5", "d20 hide minus two": "d20[hide]-2"})
    await ann("/saved add dex dice:3")
    await assert_advised(ann, {"d20 stealth +dex": "d20[stealth]+(3)"})


async def test_words_that_choose_a_die_are_refused(ann):
    advice_for = {
        "2d20 high": "2d20k1",
        "2d20 low": "2d20kl1",
        "2d20 min": "2d20kl1",
        "2d20 take greater": "2d20k1",
        "2d20 keep one": "2d20k1",
        "2d20 best of two": "2d20k1",
        "2d20 Stealth high": "2d20k1 Stealth",
        "d20+d20 high": "2d20k1",
        "d20+d20+3 low": "2d20kl1+3",
        "1d8+1d6 high": "1d8+1d6 # high",
        "4d6 stats keep three": "4d6k3 stats",
        "4d6 keep best three": "4d6k3",
        "2d20 H": "2d20k1",
        "2d20+3 low": "2d20kl1+3",
        "2d20 high Stealth": "2d20k1 Stealth",
        "2d20 Stealth (lo)": "2d20kl1 Stealth",
        "3d6 pick the better one": "3d6k1",
    }
    await assert_advised(ann, advice_for)


async def test_words_that_only_describe_the_roll_are_a_comment(ann):
    ann.game.roll_freely(1)
    for dice, words in [
        ("d20", "aim high"),
        ("2d6", "high jump"),
        ("2d20k1", "high"),
        ("8d6", "fireball from on high"),
        ("2d6", "fall from the top"),
        ("2d6", "on top"),
        ("2d6", "min"),
        ("2d10", "swing low"),
        ("2d20", "gold from the high priest"),
        ("2d20", "greater healing"),
        ("d20", "attack - longsword"),
        ("d20", "save - dex"),
        ("d20", "Stealth to remain hidden"),
        ("d20", "save vs. blind"),
        ("d20", "save or go blind"),
        ("d20", "fighting blind"),
        ("d20", "Listen for anything hidden"),
        ("1d4", "rounds blind"),
        ("d20", "Str + Athletics"),
        ("d20", "goblin - dex save"),
    ]:
        assert (await ann("/roll", dice=f"{dice} {words}")).lines[1] == words


async def test_a_hash_among_the_words_leaves_a_sentence_a_sentence(ann):
    for words in ("2 arrows at goblin #1 hit for", "3 # of arrows:", "1d20 at goblin #1, then"):
        assert (await ann("/roll", 5, dice=f"{words} [[1d6]]")).lines[:2] == ["5", f"{words} 5"]
    assert (await ann("/roll 1d20 # then [[1d6]]", 17)).lines[:2] == ["17", "then [[1d6]]"]


async def test_removing_a_saved_roll_needs_its_whole_name(ann):
    await ann("/saved add fire dice:1d6")
    await ann("/saved add firebolt dice:1d10")
    assert (await ann("/saved remove FIRE")).title == "Removed fire"
    for typed in ("fire", "firebol"):
        refused = await ann(f"/saved remove {typed}")
        assert ("firebolt" in refused.refusal, refused.advice) == (
            True,
            "/saved list",
        )
    assert (await ann("/saved list")).lines[1:] == ["firebolt: 1d10"]


async def test_a_wish_for_a_blind_roll_is_refused_with_or_without_a_comment(ann):
    wishes = ("blind", "(blind)", "-h", "whisper", "whisper gm", "whisper to the DM", "/w gm", "gm")
    advice_for = {
        f"{roll} {wish}": f"{roll} secret:gm"
        for roll in ("d20", "d20 Perception")
        for wish in wishes
    }
    advice_for |= {
        f"d20 {wish} Perception": "d20 Perception secret:gm"
        for wish in ("blind", "-h", "whisper gm")
    }
    advice_for |= {
        "d20 Perception hidden": "d20 Perception secret:me",
        "d20 Perception blind please": "d20 Perception secret:gm",
        "d20 Perception blind check": "d20 Perception check secret:gm",
        "d20 Perception secret please": "d20 Perception secret:me",
        "d20 Perception for the GM only": "d20 Perception secret:gm",
        "d20 Perception for the GM": "d20 Perception secret:gm",
        "d20 Spot blind": "d20 Spot secret:gm",
        "blind [[d20]]": "[[d20]] secret:gm",
        "blind Perception [[d20]]": "Perception [[d20]] secret:gm",
        "[[d20]] Perception blind": "[[d20]] Perception secret:gm",
        "[[d20]] # Perception secret:me": "[[d20]] # Perception secret:me",
        "/gmroll d20": "d20 secret:gm",
        "I listen [[d20]] at the door -h": "I listen [[d20]] at the door secret:gm",
        "I listen [[d20 Perception blind]]": "I listen [[d20 Perception]] secret:gm",
    }
    await assert_advised(ann, advice_for)
    await assert_advised(ann.at(None), {"d20 Perception blind": "d20 Perception secret:me"})


async def test_the_same_words_may_describe_something_else(ann):
    for words in ("Spot Hidden", "save vs blind", "blind fighting", "ask the GM", "half-h"):
        assert (await ann(f"/roll d20 {words}", 7)).public.splitlines()[:2] == ["7", words]


async def test_a_sentence_may_hold_the_same_words(ann):
    for words in ("I whisper to the GM's npc", "Blind Pete attacks", "I stay hidden"):
        assert (await ann("/roll", 7, dice=f"{words} [[1d20]]")).public.startswith("7\n"), words


async def test_words_that_may_be_a_wish_are_kept_whole_after_a_hash(ann):
    commented = {
        "d20 attack while totally blind": "d20 # attack while totally blind",
        "d20 ! Listen at the door blind": "d20 # Listen at the door blind",
        "I whisper to the GM [[d20]]": "# I whisper to the GM [[d20]]",
        "[[d20]] and he falls down blind": "[[d20]] # and he falls down blind",
    }
    await assert_advised(ann, {typed: f"{meant} secret:gm" for typed, meant in commented.items()})
    for typed, meant in commented.items():
        assert "put # before" in (await ann("/roll", dice=typed)).refusal
        assert (await ann("/roll", dice=meant)).public


async def test_a_hash_in_advice_swallows_no_saved_roll(ann):
    await ann("/saved add sneak dice:2d6")
    typed = "1d8 slashing + sneak at the door blind"
    advice = (await ann("/roll", dice=typed)).advice
    assert advice == "/roll dice:1d8 slashing + sneak at the door secret:gm"


async def test_advice_is_about_the_dice_that_were_typed(ann):
    commands = ("!r ", "!r", "/r ", "!roll ", "/roll dice:", "roll ")
    advice_for = {f"{command}1d20+2 Stealth": "1d20+2 Stealth" for command in commands} | {
        "!rr 3 1d8": "3x1d8",
        "!r 4d8 drop lowest": "4d8dl1",
        "1d2O": "1d20",
        "1d1oo+1O": "1d100+10",
        "dd20": "d20",
        "1dd20": "1d20",
        "2dd8+3 fire": "2d8+3 fire",
        "ld8": "1d8",
        "2dl2": "2d12",
        "+d%": "1d%",
        "+d20+5 Stealth": "d20+5 adv Stealth",
        "-d20": "d20 dis",
        "2d4 3d10": "2d4+3d10",
        "1d12 5": "1d12+5",
        "2q8": "2d8",
        "3d12z": "3d12",
        "4d8k5": "4d8k3",
        "2d10+STR": "2d10+5",
        "I swing [[1d2O]]": "I swing [[1d20]]",
    }
    await assert_advised(ann, advice_for)
    assert "2d%k1" in (await ann("/roll +d%")).refusal
    assert (await ann("/odds 1d2O")).advice == "/odds dice:1d20"


@pytest.mark.slow
async def test_a_total_that_exploding_dice_skip_has_no_chance(ann):
    for dice in ("(1d6!*2+1d6!*2)=5", "(1d2!-1d2!)=1", "(1d4!*1d4!)=8", "(1d6e=3)=3"):
        assert "Success 0%" in (await ann("/odds", dice=dice)).lines, dice
    assert "Success under 0.01%" in (await ann("/odds (1d6!*2+1d6!*2)=500")).lines


def in_the_open(reply):
    """The card before any spoiler is clicked, less its link."""
    (card,) = reply.message.embeds
    shown = re.sub(
        r"(\\.)|\|\|.+?\|\|", lambda found: found[1] or "█", card.description, flags=re.S
    )
    return [card.title, *shown.partition("\nFrom ")[0].replace("*", "").splitlines()]


async def test_a_spoiler_in_a_post_stays_one_and_the_card_links_to_the_post(game, ann, bob):
    post = await bob.say("I hit [[1d20]] ||the lich\nfor [[1d6 # cold]], not 2d8||.")
    reply = await ann.use("Roll its dice", post, 17, 4)
    assert in_the_open(reply)[:5] == ["17, Spoiler", "I hit 17 █.", "1d20 (17) = 17", "█", "█"]
    assert in_the_open(reply)[5].endswith(": █")
    assert "||the lich\nfor 4, not 2d8||" in reply.text
    assert "||1d6 (4) = 4||" in reply.lines
    link = f"https://discord.com/channels/{game.server.id}/{game.channel.id}/{post.id}"
    assert reply.lines[-1] == f"From {link}"
    assert in_the_open(await ann.click(reply, "Again", 17, 4)) == in_the_open(reply)


async def test_a_spoiler_in_a_sentence_hides_its_total_and_verdict(ann):
    won, lost = [await ann("/roll", face, dice="||[[d20>=11]]||") for face in (20, 1)]
    assert in_the_open(won) == in_the_open(lost) == ["Spoiler", "█", "█"]
    assert won.message.embeds[0].colour == lost.message.embeds[0].colour


async def test_no_spoiler_is_opened_by_other_bars_or_by_its_length(ann, bob):
    for text in (
        "`||` then ||lich|| [[d6]]",
        "\\|| then ||lich|| [[d6]]",
        "[[d6 # ||lich||]]",
        "[[d6[||lich||]]] hits",
        f"[[d6]] {'so ' * 200}||{'lich ' * 250}||",
        f"[[d6]] {'||lich|| ' * 220}",
    ):
        reply = await ann.use("Roll its dice", await bob.say(text), 3)
        assert "lich" in reply.text
        assert "lich" not in "".join(in_the_open(reply)), text


async def test_what_is_too_long_is_refused_for_its_length(ann):
    assert "at most 500" in (await ann("/roll", dice="d6 secret".ljust(501, "!"))).refusal
    await ann("/saved add long", dice="d6 # ".ljust(500, "a"))
    assert (await ann("/roll [[long]] [[long]]", 1, 2)).title == "1, 2"
    assert "1,000 characters" in (await ann("/roll [[long]] [[long]] [[d6]]")).refusal
