"""Someone at the demo page."""

from playwright.async_api import expect

# The page's stopwatch moves only before a press, so that a slow machine changes no result.
CLOCK = """{
    let now = 0;
    window.pause = 1000;
    performance.now = () => now;
    addEventListener("pointerdown", () => (now += window.pause), true);
}"""


class Visitor:
    def __init__(self, page):
        self.page = page
        self.box = page.get_by_role("textbox", name="Command")
        self.send_button = page.get_by_role("button", name="Send", exact=True)
        self.channel = page.get_by_role("main")
        self.messages = page.get_by_role("article")
        self.last = self.messages.last
        self.notice = page.get_by_role("alert")
        self.tip = page.get_by_role("status")
        self.suggestions = page.get_by_role("listbox").get_by_role("option")
        self.form = page.get_by_role("dialog")

    async def settle(self):
        await expect(self.page.locator("[aria-busy=true]")).to_have_count(0, timeout=60_000)

    async def view_as(self, name):
        await self.page.get_by_role("radio", name=name).check()
        await self.settle()

    async def type(self, line):
        await self.box.fill(line)
        await self.settle()

    async def send(self, line):
        await self.box.fill(line)
        await self.box.press("Enter")
        await self.settle()

    async def take_suggestion(self, label):
        await self.suggestions.get_by_text(label, exact=True).click()
        await self.settle()

    async def click(self, label):
        await self.page.get_by_role("button", name=label, exact=True).last.click()
        await self.settle()

    async def press_at(self, point, *, after, settle=True):
        """With a finger if the screen takes one, `after` so many milliseconds."""
        await self.page.evaluate("pause => { window.pause = pause }", after)
        touch = await self.page.evaluate("navigator.maxTouchPoints")
        await (self.page.touchscreen.tap if touch else self.page.mouse.click)(*point)
        await self.page.evaluate("window.pause = 1000")
        if settle:
            await self.settle()

    async def pick(self, label, *, menu=None):
        await self.channel.get_by_role("combobox", name=menu).last.select_option(label=label)
        await self.settle()

    async def open_menu(self, placeholder):
        await self.last.get_by_text(placeholder, exact=True).click()

    def tick_box(self, label):
        return self.last.get_by_role("checkbox", name=label, exact=True)

    async def begin_casting(self, spell):
        """Up to the menu of targets. Brannoc has yet to act, so he becomes the mage."""
        await self.view_as("GM")
        await self.send(f"/character edit character:Brannoc class:mage level:5 spells:{spell}")
        await self.view_as("Player1")
        await self.pick(f"{spell} · Brannoc · 1 left")

    async def submit(self, **texts):
        for label, text in texts.items():
            await self.form.get_by_label(label).fill(text)
        await self.click("Submit")

    async def upload(self, line, path):
        await self.type(line)
        await self.page.get_by_label("File").set_input_files(path)
        await self.click("Send")

    async def overflowing(self):
        """The text of whatever sticks out at the side of the screen, or is cut off in its box."""
        return await self.page.evaluate(
            """[...document.querySelectorAll("body *:not(option, select)")]
                .filter(each => each.getBoundingClientRect().right > innerWidth + 1
                    || each.clientWidth && each.scrollWidth > each.clientWidth + 1)
                .map(each => each.outerHTML.slice(0, 80))"""
        )

    async def scroll_to_the_top(self):
        await self.channel.hover()
        await self.page.mouse.wheel(0, -100_000)
        await expect(self.messages.first).to_be_in_viewport(ratio=0.99)
        await expect(self.last).not_to_be_in_viewport()
