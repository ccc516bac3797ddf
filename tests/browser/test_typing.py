"""The box: its suggestions, its size and what it does with a mistake."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_send_the_hint_and_the_whole_line_stay_on_the_screen(visitor, channel):
    for name in ("attack", "roll", "groupcheck"):
        await visitor.type("/")
        await visitor.take_suggestion(f"/{name}")
        first = channel.simulation.bot.tree.get_command(name).parameters[0]
        await expect(visitor.page.get_by_text(first.description)).to_be_in_viewport(ratio=1)
        await visitor.box.press_sequentially("12 ")
        await visitor.type(await visitor.box.input_value() + "a long line of words " * 5)
        await expect(visitor.send_button).to_be_in_viewport(ratio=1)
        await expect(visitor.box).to_be_in_viewport(ratio=1)
        assert await visitor.box.evaluate("box => box.scrollHeight <= box.clientHeight")
        assert await visitor.overflowing() == []


async def test_a_command_is_made_of_suggestions_with_no_letter_typed(visitor):
    await visitor.click("All commands")
    await visitor.take_suggestion("/strcheck")
    await visitor.suggestions.filter(has_text="Challenging").click()
    await visitor.settle()
    await visitor.click("character:")
    await visitor.take_suggestion("Brannoc")
    await visitor.click("secret:")
    await expect(visitor.suggestions).to_have_text(["gm", "me"])
    await visitor.take_suggestion("gm")
    await expect(visitor.box).to_have_value("/strcheck difficulty:12 character:Brannoc secret:gm ")


async def test_enter_sends_unless_the_arrows_have_marked_a_suggestion(visitor):
    await visitor.type("/help")
    await expect(visitor.suggestions).to_have_count(1)
    await visitor.box.press("Enter")
    await expect(visitor.last).to_contain_text("Only you can see this")
    await visitor.last.get_by_text("/strcheck 12").click()
    await expect(visitor.box).to_have_value("/strcheck 12")

    await visitor.type("/roll d6 secret:")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        await visitor.box.press(key)
    await expect(visitor.box).to_have_value("/roll d6 secret:me ")
    await visitor.type("/strc")
    await visitor.box.press("Tab")
    await expect(visitor.box).to_have_value("/strcheck difficulty:")


async def test_a_mistake_is_refused_in_private_with_its_cause_and_kept(visitor, channel):
    await visitor.view_as("GM")
    before = await visitor.messages.count()
    for line, cause in {
        "/character create Troll strength:19 npc:True max_hp:2d8": "max_hp must be a whole number",
        "/export pdf": "format cannot be “pdf”",
        "/roll d20 secert:me": "Did you mean secret?",
    }.items():
        await visitor.send(line)
        await expect(visitor.notice).to_contain_text(cause)
        await expect(visitor.box).to_have_value(line)
    assert len(channel.seen_by(channel.members["GM"])) == before


async def test_options_are_read_in_any_case_and_private_answers_stay_private(visitor):
    public = await visitor.messages.count()
    await visitor.view_as("GM")
    await visitor.send("/character create Troll strength:19 npc:true max_hp:77")
    await expect(visitor.last.locator(".card")).to_contain_text("77")
    await visitor.send("/roll 1d20 secret:Me")
    await visitor.page.reload()
    await expect(visitor.last).to_contain_text("secret:Me")
    await visitor.view_as("Player1")
    await expect(visitor.messages).to_have_count(public)


async def test_a_line_typed_after_the_demo_has_stopped_is_kept(visitor):
    await visitor.page.route_web_socket("**/socket", lambda socket: socket.close())
    await visitor.page.reload()
    await expect(visitor.notice).to_contain_text("has stopped")
    await visitor.box.fill("/strcheck 12")
    await visitor.send_button.click()
    await expect(visitor.notice).to_contain_text("Not sent")
    await expect(visitor.box).to_have_value("/strcheck 12")
