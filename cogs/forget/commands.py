"""/forget and its buttons."""

from discord import app_commands
from discord.ext import commands

from bot.client import Bendbars, Interaction
from bot.play.forget import erasing
from cogs.kit.actions import action
from cogs.kit.answering import answer, update
from cogs.kit.callers import caller_of
from cogs.kit.cards import Card
from cogs.kit.options import also_in_dms, help_topic
from cogs.kit.sending import redraw, think
from rules.names import one_line


class Forgetting(commands.Cog):
    @app_commands.command(extras=help_topic("privacy"))
    @also_in_dms
    async def forget(self, interaction: Interaction) -> None:
        """Erase what the bot has stored about you, on every server. It asks first"""
        await answer(interaction, erasing.ask())


@action("forget", command="/forget")
async def forget_me(interaction: Interaction) -> None:
    """It carries no id: it forgets whoever presses it."""
    user = interaction.user
    names = [one_line(name) for name in (user.display_name, user.global_name, user.name) if name]
    with interaction.client.slow_work.turn(caller_of(interaction)):
        await think(interaction, private=True)
        await update(interaction, erasing.forget(names))


@action("remember")
async def cancel(interaction: Interaction) -> None:
    await redraw(interaction, Card("Cancelled"))


async def setup(bot: Bendbars) -> None:
    await bot.add_cog(Forgetting())
