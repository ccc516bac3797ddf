"""Cards that have to stay short, and say what happened."""

import pytest

from bot.core.cards import Colour
from cogs.ui.phrases import PHONE_LINE

pytestmark = pytest.mark.usefixtures("brannoc")


async def test_a_volley_gives_a_miss_one_line_and_a_hit_on_a_player_is_bad_news(gm):
    await gm("/monster add 3 Goblins: AC 6; HD 1-1; hp 4 each; D 1-6")
    volley = await gm("/attack character:Goblin target:Brannoc", 2, 3, 19, 5)
    assert "Goblin 1 misses Brannoc · 1d20 (2) = 2" in volley.private.splitlines()
    assert max(map(len, volley.lines)) <= PHONE_LINE
    assert volley.message.embeds[0].colour.value == Colour.BAD


async def test_blows_at_someone_with_no_ac_are_told_once_with_the_fix(gm, tor):
    await gm("/monster add Ghoul: AC 6; hp 9; D 1-3/1-3/1-3")
    volley = await gm("/attack character:Ghoul target:Tor", 5, 1, 6, 2, 7, 3)
    assert "Ghoul attacks Tor (3 times)" in volley.public.splitlines()
    assert volley.private.count("would hit AC") == 3
    assert "/character edit ac:" in volley.public


async def test_a_buff_names_only_the_feats_that_it_changes(gm):
    buffed = await gm("/buff strength 2")
    assert "Bend bars 25% → 30%" in buffed.text
    assert "Open doors" not in buffed.text


async def test_a_new_level_or_save_shows_the_numbers_in_use(bob):
    await bob("/character edit ruleset:osric class:fighter level:4")
    assert "Saves: poison 13 → 12" in (await bob("/character edit saves:poison 12")).lines


async def test_lending_someone_benched_offers_to_keep_them_in_the_party(game, bob):
    await bob("/character create Hild strength:12")
    lent = await bob("/character lend Brannoc to:@Ann")
    await bob.click(lent, "Keep in party")
    assert {member.name for member in (await game.table()).party} == {"Brannoc", "Hild"}


async def test_counted_dice_are_titled_as_successes(bob):
    assert (await bob("/roll 3d10t7", 7, 2, 9)).title == "2 successes"
    assert (await bob("/roll 3d10t7+1", 7, 2, 9)).title == "3"
