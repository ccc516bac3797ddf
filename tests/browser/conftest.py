"""The demo's opening, served by this process to one Chromium. Tests share its event loop."""

from random import Random

import pytest_asyncio
from playwright.async_api import async_playwright

from bot.demo.page import serve_page
from bot.demo.simulation import simulate
from bot.demo.transcript import SCRIPT, open_channel, play_steps
from cogs.main import load_features
from rules.dice import FairDice
from tests.browser.chromium import launch
from tests.browser.visitor import CLOCK, Visitor

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 700}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 720}},
}


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with async_playwright() as playwright, await launch(playwright) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def channel(tmp_path):
    async with simulate(
        tmp_path / "demo.sqlite3", load_features(), FairDice(Random(1).randbytes)
    ) as simulation:
        channel = open_channel(simulation)
        async for _ in play_steps(channel, SCRIPT["opening"]):
            pass
        yield channel


@pytest_asyncio.fixture(loop_scope="session", params=SCREENS)
async def visitor(request, browser, channel):
    async with (
        serve_page(channel) as address,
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
