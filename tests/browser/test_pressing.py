"""A control is large enough for a finger, and takes no press that was meant for another."""

import re

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

AT_ONCE, LATER = 150, 600


def button(visitor, label):
    return visitor.page.get_by_role("button", name=label, exact=True).last


async def middle(control):
    await control.scroll_into_view_if_needed()
    box = await control.evaluate("control => control.getClientRects()[0].toJSON()")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_a_double_tap_does_not_press_the_new_cards_button(visitor):
    await visitor.view_as("GM")
    await visitor.press_at(await middle(button(visitor, "Next")), after=LATER)
    await expect(visitor.last).to_contain_text("Round 1")
    before = await visitor.channel.inner_text()
    point = await middle(button(visitor, "Next"))
    await visitor.press_at(point, after=AT_ONCE)
    assert await visitor.channel.inner_text() == before
    await visitor.press_at(point, after=LATER)
    assert await visitor.channel.inner_text() != before


async def test_a_button_that_has_just_appeared_takes_only_a_key(visitor):
    await visitor.send("/character delete Brannoc")
    before = await visitor.channel.inner_text()
    await visitor.press_at(await middle(button(visitor, "Delete")), after=AT_ONCE)
    assert await visitor.channel.inner_text() == before
    await button(visitor, "Delete").press("Enter")
    await expect(visitor.channel).to_contain_text(re.compile("deleted", re.IGNORECASE))


async def test_a_button_that_has_just_moved_takes_no_press(visitor):
    await visitor.view_as("GM")
    await visitor.box.click()
    old = await middle(button(visitor, "Next"))
    await visitor.type("/")
    new = await middle(button(visitor, "Next"))
    assert new != old
    await visitor.press_at(new, after=AT_ONCE)
    await expect(visitor.last).not_to_contain_text("Round 1")
    await visitor.press_at(new, after=LATER)
    await expect(visitor.last).to_contain_text("Round 1")


async def test_a_double_tap_that_beats_the_answer_counts_once(visitor, channel):
    await visitor.send("[[1d6]]")
    before = await visitor.messages.count()
    point = await middle(button(visitor, "Roll its dice"))
    async with channel._lock:
        await visitor.press_at(point, after=LATER, settle=False)
        await visitor.press_at(point, after=AT_ONCE, settle=False)
    await visitor.settle()
    assert await visitor.messages.count() == before + 1


async def test_a_double_tap_takes_one_suggestion(visitor):
    await visitor.click("All commands")
    await visitor.press_at(await middle(visitor.suggestions.first), after=AT_ONCE)
    await expect(visitor.box).to_have_value("/")


async def test_a_double_tap_leaves_a_menu_of_several_picks_open(visitor):
    await visitor.begin_casting("sleep")
    menu = visitor.last.get_by_text("Targets…")
    await visitor.press_at(await middle(menu), after=LATER)
    await visitor.press_at(await middle(menu), after=AT_ONCE)
    await expect(visitor.tick_box("Every foe")).to_be_visible()


async def test_ones_own_scrolling_holds_up_no_press(visitor):
    await visitor.box.click()
    await visitor.scroll_to_the_top()
    await expect(visitor.channel).to_have_js_property("scrollTop", 0)
    command = visitor.messages.first.locator(".byline code")
    await visitor.press_at(await middle(command), after=AT_ONCE)
    await expect(visitor.box).to_have_value(await command.inner_text())


async def low_targets(visitor):
    return await visitor.page.evaluate(
        """[...document.querySelectorAll("body *")]
            .filter(each => each.matches("a, button, input, select, textarea")
                || getComputedStyle(each).cursor === "pointer"
                    && getComputedStyle(each.parentElement).cursor !== "pointer")
            .filter(each => each.checkVisibility() && each.getBoundingClientRect().height < 43.99)
            .map(each => each.outerHTML.slice(0, 80))"""
    )


@pytest.mark.parametrize("visitor", ["phone"], indirect=True)
async def test_every_touch_target_is_44_px_high(visitor):
    await visitor.begin_casting("sleep")
    await visitor.open_menu("Targets…")
    assert await low_targets(visitor) == []
    await visitor.view_as("GM")
    for line in ("/help", "/export", "/groupcheck 12"):
        await visitor.send(line)
    await visitor.click("Nudge")
    for line in ("", "/", "/roll d6 secret:", "/import "):
        await visitor.type(line)
        assert await low_targets(visitor) == []
    await visitor.view_as("Player1")
    await visitor.send("/character delete Brannoc")
    await visitor.click("Delete")
    await visitor.send("/strcheck 12")
    await visitor.click("Create")
    await expect(visitor.form).to_be_visible()
    assert await low_targets(visitor) == []
