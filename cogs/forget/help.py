"""Its page of /help."""

from bot.play.departures import KEPT_DAYS
from cogs.kit.help_pages import help_page

help_page(
    "privacy",
    "What is stored about you",
    [
        "The bot stores what people give its commands: characters, saved rolls, secret rolls and "
        "the history of changes, with the Discord id and name of whoever made them. It sees a "
        "message only when someone asks it to roll that message's dice.",
        f"A server's data is deleted {KEPT_DAYS} days after the bot leaves it, and a roll made in "
        f"a DM after {KEPT_DAYS} days.",
        "`/forget` erases your id, your name and your rolls on every server. Your characters stay "
        "with their tables, unowned. A backup that the bot's host made earlier keeps what it held.",
    ],
)
