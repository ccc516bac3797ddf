"""The demo as it opens, in a dungeon, played by taps on a phone."""

from random import Random

import pytest
from playwright.async_api import expect

from bot.demo.transcript import SCRIPT, TOUR, play_steps
from rules.dice import FairDice
from tests.scripted import ScriptedDice

pytestmark = [
    pytest.mark.asyncio(loop_scope="session"),
    pytest.mark.parametrize("visitor", ["phone"], indirect=True),
]

CONTROLS = ["Next turn", "Light", "Listen", "Search", "Peek", "Rest", "Leave"]
# The encounter's distance, its check, its button, the options of /explore and a blind check.
SECRETS = ["ft away", "needed 6 or less", "Start the fight", "6 in 6", "Blind checks"]

# With the opening's two characters.
CROWD = [
    "/character create Aldith strength:13 class:cleric level:5 max_hp:26 player:@Player3",
    "/character create Mirabel strength:9 class:mage level:5 max_hp:14 player:@Player4",
    "/character create Grak Ironhand strength:17 class:fighter level:4 max_hp:33 player:@Player5",
    "/character create Tobbin strength:7 class:thief level:4 max_hp:15 player:@Player6",
    "/gear add item:plate mail, lantern, 2 flasks of oil character:Aldith",
    "/coins +700 gp character:Tobbin",
    "/effect lantern character:Aldith duration:24 turns",
    "/effect torch character:Grak Ironhand duration:1 turn",
    "/cast light character:Mirabel",
    "/effect bless character:party duration:6 rounds change:+1 to hit",
    "/effect potion of heroism character:Brannoc duration:22 rounds change:+2 to hit",
    "/effect protection from evil character:Aldith duration:15 rounds change:+2 AC",
    "/effect invisible character:Mirabel duration:2 turns",
    "/hp -9 character:Grak Ironhand",
    "/check listen character:party",
    "/explore front:Brannoc, Grak Ironhand",
]


@pytest.fixture
def opening():
    return SCRIPT["opening"]


@pytest.fixture
def tour():
    return TOUR


async def tap(visitor, label):
    """The button must be on the screen already, as a newcomer would not look for it."""
    button = visitor.channel.get_by_role("button", name=label, exact=True).last
    await expect(button).to_be_in_viewport(ratio=0.99)
    await button.tap()
    await visitor.settle()
    assert await visitor.overflowing() == []


async def follow_the_tip(visitor, label, *, view_as=None):
    await expect(visitor.tip).to_contain_text(label)
    if view_as:
        await expect(visitor.tip).to_contain_text(f"View as {view_as}")
        await visitor.view_as(view_as)
    await expect(visitor.tip).not_to_contain_text("View as")
    await tap(visitor, label)


async def secrets_seen_by_players(visitor, *others):
    """It ends as the GM."""
    seen = ""
    for name in ("Player1", "Player2"):
        await visitor.view_as(name)
        seen += await visitor.channel.text_content()
    await visitor.view_as("GM")
    return [secret for secret in (*SECRETS, *others) if secret in seen]


async def test_it_opens_on_the_dungeons_card_and_offers_strcheck_first(visitor):
    await expect(visitor.page.get_by_role("radio", name="Player1")).to_be_checked()
    await expect(visitor.last).to_contain_text("The party is in the dark")
    await expect(visitor.last.get_by_role("button")).to_have_text(CONTROLS)
    await expect(visitor.last).to_be_in_viewport(ratio=0.99)
    await expect(visitor.page.locator("#chips button").first).to_have_text("/strcheck 12")

    await visitor.tip.get_by_text("/strcheck 12").tap()
    await expect(visitor.box).to_have_value("/strcheck 12")
    await expect(visitor.tip).to_be_hidden()
    await visitor.click("Send")
    await expect(visitor.last).to_contain_text("needed 12 or less")
    await follow_the_tip(visitor, "Light")
    await expect(visitor.channel).to_contain_text("Brannoc's torch: 6 turns left")
    # The check has pushed the door off the screen, and the tip brings it back.
    await follow_the_tip(visitor, "Roll")
    await expect(visitor.channel.get_by_text("needed 4 or less")).to_be_in_viewport(ratio=0.99)


async def test_a_crawl_is_played_by_taps(visitor, channel):
    bot = channel.simulation.bot
    dice = bot.dice = ScriptedDice()
    await follow_the_tip(visitor, "Light")
    await expect(visitor.last).to_contain_text("Brannoc's torch: 6 turns left")
    dice.script(2)
    await follow_the_tip(visitor, "Roll")
    await expect(visitor.channel).to_contain_text("Brannoc: Success")
    dice.script(7)
    await tap(visitor, "Listen")
    await expect(visitor.last).to_contain_text("Tried to listen: Brannoc")

    await visitor.view_as("GM")
    await tap(visitor, "Peek")
    await expect(visitor.last).to_contain_text("Brannoc, listen: Success")
    await expect(visitor.last).to_contain_text("1d100 (7)")
    # The check, the distance and the reaction.
    dice.script(4, 2, 3, 29)
    await follow_the_tip(visitor, "Next turn")
    await expect(visitor.last).to_contain_text("4 Kobolds in turn 2")
    await expect(visitor.last).to_contain_text("50 ft away")
    await expect(visitor.last.get_by_role("button")).to_be_in_viewport(ratio=0.99)
    assert await secrets_seen_by_players(visitor, "Kobold", "1d100 (7)") == []

    # Their HP, no surprise, and the initiative, which they win.
    dice.script(2, 2, 2, 2, 5, 5, 1, 6)
    await follow_the_tip(visitor, "Start the fight")
    await expect(visitor.last).to_contain_text("Round 1")
    bot.dice = FairDice(Random(1).randbytes)
    await follow_the_tip(visitor, "Monsters attack")

    await expect(visitor.tip).to_have_text("View as Player2, and pick a spell from Cast…")
    await visitor.view_as("Player2")
    await visitor.pick("sleep · Wren · 1 left", menu="Cast…")
    await expect(visitor.tip).to_contain_text("Targets…")
    await visitor.open_menu("Targets…")
    # Playwright would scroll by itself if it began to tick while the page was still moving.
    await expect(visitor.last.get_by_role("button")).to_be_in_viewport(ratio=0.99)
    await visitor.tick_box("Every foe").check()
    await tap(visitor, "Confirm 1")
    await expect(visitor.last).to_contain_text("Wren casts sleep")
    await expect(visitor.tip).to_be_hidden()

    await visitor.view_as("GM")
    await visitor.click("End")
    await expect(visitor.last.get_by_role("button")).to_have_text(CONTROLS)
    for part in ("Turn 3", "Brannoc's torch: 4 turns left", "A rest is due."):
        await expect(visitor.last).to_contain_text(part)
    await visitor.click("Rest")
    await expect(visitor.channel.get_by_text("A rest is due in 5 turns")).to_be_in_viewport()
    await expect(visitor.last).to_contain_text("4 Kobolds in turn 4")
    await tap(visitor, "Leave")
    await expect(visitor.last).to_contain_text("The party leaves the dungeon in turn 4")
    await expect(visitor.channel.get_by_role("button", name="Next turn")).to_have_count(0)
    assert await secrets_seen_by_players(visitor, "in turn 2", "Kobolds in turn 4") == []


async def gather_a_crowd(channel):
    for number in (3, 4, 5, 6):
        channel.simulation.join(f"Player{number}")
    steps = [("Player1", "Light"), *(("GM", line) for line in CROWD)]
    async for text in play_steps(channel, steps):
        assert "Not done" not in text


async def test_a_crowded_card_shows_every_light_and_control(visitor, channel):
    await gather_a_crowd(channel)
    await visitor.view_as("Player2")
    for part in (
        "Brannoc's torch: 6 turns left",
        "Aldith's lantern: 24 turns left",
        "Mirabel's light: 5 turns left",
        "Grak Ironhand's torch is in its last turn",
        "Tobbin 15/15",
        "Protection from evil",
    ):
        await expect(visitor.last).to_contain_text(part)
    assert await visitor.overflowing() == []
    await visitor.channel.evaluate("view => view.scrollTo(0, view.scrollHeight)")
    for label in CONTROLS:
        button = visitor.last.get_by_role("button", name=label, exact=True)
        await expect(button).to_be_in_viewport(ratio=0.99)
