"""Answers land in view, and no command is lost."""

import asyncio
import threading

import pytest
from playwright.async_api import expect

from bot.odds.worker import OddsWorker

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def odds_may_start(monkeypatch):
    """Holds up the real odds until it is set."""
    event, ask = threading.Event(), OddsWorker.ask

    async def held(*arguments, **keywords):
        await asyncio.to_thread(event.wait, 20)
        return await ask(*arguments, **keywords)

    monkeypatch.setattr(OddsWorker, "ask", held)
    return event


async def test_every_answer_lands_in_view_and_so_does_a_reload(visitor):
    await expect(visitor.last).to_be_in_viewport(ratio=0.99)
    await visitor.type("/")
    await visitor.take_suggestion("/party")
    await visitor.click("Send")
    await expect(visitor.last).to_contain_text("/party")
    await expect(visitor.last).to_be_in_viewport(ratio=0.99)
    for line in ("/hp -1", "/undo", "/sheet"):
        await visitor.scroll_to_the_top()
        await visitor.send(line)
        await expect(visitor.last).to_contain_text(line)
        await expect(visitor.last).to_be_in_viewport(ratio=0.99)
    await visitor.page.reload()
    await expect(visitor.last).to_contain_text("/sheet")
    await expect(visitor.last).to_be_in_viewport(ratio=0.99)


async def test_an_answer_too_tall_for_the_screen_shows_its_top(visitor):
    await visitor.page.set_viewport_size(visitor.page.viewport_size | {"height": 320})
    await visitor.send("/help dice")
    await expect(visitor.last).not_to_be_in_viewport(ratio=0.99)
    await expect(visitor.last.get_by_role("heading")).to_be_in_viewport(ratio=1)


async def test_a_reader_of_old_messages_is_left_there(visitor):
    await visitor.scroll_to_the_top()
    await visitor.type("/")
    await expect(visitor.messages.first).to_be_in_viewport()


async def test_commands_sent_while_odds_work_are_answered_in_order(visitor, odds_may_start):
    lines = ["/odds 2d10<=12", "/roll 1d4", "/roll 1d6"]
    for line in lines:
        await visitor.box.fill(line)
        await visitor.send_button.click()
    await expect(visitor.last).to_contain_text("thinking")
    await expect(visitor.channel).to_contain_text("Sending /roll 1d6")
    await visitor.page.reload()
    await expect(visitor.channel).to_contain_text("Sending /roll 1d6")
    odds_may_start.set()
    await expect(visitor.last).to_contain_text("/roll 1d6", timeout=60_000)
    assert (await visitor.page.locator(".byline code").all_inner_texts())[-3:] == lines
    await expect(visitor.channel).not_to_contain_text("thinking")

    await visitor.send("/odds 3d6")
    chart = visitor.last.get_by_role("img")
    await chart.evaluate("image => image.decode()")
    await expect(visitor.last).to_be_in_viewport(ratio=0.99)
    assert await visitor.overflowing() == []
