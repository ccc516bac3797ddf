"""The demo's page, served by this process to one Chromium. Tests share its event loop."""

from random import Random

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from bot.demo.page import serve_page
from bot.demo.simulation import simulate
from bot.demo.tour import NO_TOUR
from bot.demo.transcript import open_channel, play_steps
from cogs.main import load_features
from rules.dice import FairDice
from tests.browser.chromium import launch
from tests.browser.visitor import CLOCK, Visitor

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 700}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 720}},
}

# The monsters are surprised and Wren has acted, so it is Brannoc's turn.
FIGHT = [
    ("GM", "/setup ruleset:osric"),
    (
        "Player1",
        "/character create Brannoc strength:18/64 class:fighter level:4 max_hp:32"
        " abilities:dex 12 con 16 int 9 wis 10 cha 11",
    ),
    ("Player1", "/gear add long sword, chain mail, shield"),
    (
        "Player2",
        "/character create Wren strength:11 class:thief level:4 max_hp:18"
        " abilities:dex 16 con 12 int 13 wis 9 cha 14",
    ),
    ("Player2", "/gear add short bow, 20 arrows, dagger, leather armour"),
    ("GM", "/monster add 6 Goblins: AC 6; HD 1-1; hp 4 each; #AT 1; D 1-6"),
    ("GM", "/monster add Ogre (AC 5; HD 4+1; #AT 1; D 1-10)"),
    ("Player1", "/strcheck 12 reason:force the gate"),
    ("GM", "/fight start foes:Goblin, Ogre surprise:monsters"),
    ("Player2", "Attack…"),
]


@pytest.fixture
def opening():
    """What is played before the page opens. A module overrides it to start elsewhere."""
    return FIGHT


@pytest.fixture
def tour():
    return NO_TOUR


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with async_playwright() as playwright, await launch(playwright) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def channel(tmp_path, opening):
    async with simulate(
        tmp_path / "demo.sqlite3", load_features(), FairDice(Random(1).randbytes)
    ) as simulation:
        channel = open_channel(simulation)
        async for _ in play_steps(channel, opening):
            pass
        yield channel


@pytest_asyncio.fixture(loop_scope="session", params=SCREENS)
async def visitor(request, browser, channel, tour):
    async with (
        serve_page(channel, tour=tour) as address,
        await browser.new_page(**SCREENS[request.param]) as page,
    ):
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        await page.add_init_script(CLOCK)
        await page.goto(address)
        visitor = Visitor(page)
        await visitor.settle()
        yield visitor
        assert not errors
