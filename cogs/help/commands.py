"""The manual inside Discord."""

from discord import app_commands
from discord.ext import commands

from bot.client import Bendbars, Interaction
from cogs.kit.help_pages import PAGES, page
from cogs.kit.options import also_in_dms, described
from cogs.kit.sending import send

_FIRST_STEPS = [
    "1. `/character create name:Tor strength:10` makes your character. Use a name of your own.",
    "2. `/strcheck 12` tests their Strength.",
    "3. `/roll 2d6+3` rolls any dice.",
]
_PRIVACY = "`/help topic:privacy` says what is stored, and how to be forgotten."


class HelpCommands(commands.Cog):
    @app_commands.command()
    @also_in_dms
    @described(topic="A part of the rules or the commands")
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        """How to start, and the rules by topic"""
        more = f"For more, give `/help` a topic: {', '.join(sorted(PAGES.keys() - {'privacy'}))}."
        card = PAGES[topic] if topic else page("Bendbars", [*_FIRST_STEPS, more, _PRIVACY])
        await send(interaction, card, private=True)


async def setup(bot: Bendbars) -> None:
    cog = HelpCommands()
    topics = [app_commands.Choice(name=topic, value=topic) for topic in sorted(PAGES)]
    app_commands.choices(topic=topics)(cog.help)
    await bot.add_cog(cog)
