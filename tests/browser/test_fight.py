"""A round of a fight, by taps alone."""

from random import Random

import pytest
from playwright.async_api import expect

from rules.dice import FairDice
from tests.scripted import ScriptedDice

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_round_is_played_from_the_card(visitor, channel):
    dice = channel.simulation.bot.dice = ScriptedDice()
    menu = visitor.channel.get_by_role("combobox")
    await expect(menu).to_be_in_viewport(ratio=1)
    dice.script(2)
    await visitor.pick("Ogre")
    await expect(visitor.last).to_contain_text("Brannoc misses Ogre")

    await visitor.view_as("GM")
    await visitor.send("/setup pings:true")
    dice.script(6, 1)
    await visitor.click("Next")
    await expect(visitor.last).to_contain_text("Round 1")
    await expect(visitor.last.locator(".content .mention")).to_have_text(["@Player1", "@Player2"])

    await visitor.view_as("Player1")
    before = await visitor.messages.count()
    await expect(menu).to_be_in_viewport(ratio=1)
    dice.script(18, 5)
    await visitor.pick("Goblin 6")
    await expect(visitor.last).to_contain_text("Brannoc hits Goblin 6 for 8")
    await expect(menu.get_by_text("Goblin 6")).to_have_count(0)
    await expect(visitor.messages).to_have_count(before)

    await visitor.view_as("Player2")
    await visitor.click("Done")
    await visitor.view_as("GM")
    channel.simulation.bot.dice = FairDice(Random(1).randbytes)
    await visitor.click("Monsters attack")
    await expect(visitor.last).to_contain_text("Only you can see this")
    await visitor.click("Next")
    await expect(visitor.last).to_contain_text("Round 2")
    await expect(visitor.last).to_be_in_viewport(ratio=0.99)
    assert await visitor.overflowing() == []


async def test_a_bow_is_taken_up_from_a_private_menu_and_shoots_twice(visitor, channel):
    await visitor.send("/gear add dagger, long bow, 12 arrows")
    await visitor.click("Weapon")
    await expect(visitor.last).to_contain_text("Only you can see this")
    await visitor.pick("long bow · Brannoc · 1d6 · missile")
    channel.simulation.bot.dice = ScriptedDice(2, 3)
    await visitor.pick("Ogre", menu="Attack…")
    await expect(visitor.channel.get_by_text("Brannoc misses Ogre")).to_have_count(2)
    await expect(visitor.channel).to_contain_text("Brannoc has 10 arrows left")
