"""Commands and buttons for history, undo and redo."""

from discord import app_commands
from discord.ext import commands

from bot.client import Bendbars, Interaction
from bot.play.history import pages, undo
from cogs.kit import options
from cogs.kit.actions import action
from cogs.kit.answering import answer, update
from cogs.kit.options import described, help_topic
from cogs.kit.sending import clicked_in_private


class HistoryCommands(commands.Cog):
    @app_commands.command(extras=help_topic("undo"))
    @described(character="Undo this character's latest change, whoever made it")
    async def undo(
        self, interaction: Interaction, character: options.Readable | None = None
    ) -> None:
        """Take back your latest change"""
        await answer(interaction, undo.undo_latest(character))

    @app_commands.command(extras=help_topic("undo"))
    @described(character="Only the changes to this character")
    async def history(
        self, interaction: Interaction, character: options.Readable | None = None
    ) -> None:
        """Show who changed what, when and why"""
        await answer(interaction, pages.history(character))


@action("undo", command="/undo")
async def undo_change(interaction: Interaction, change_id: int) -> None:
    await answer(interaction, undo.undo_change(change_id))


@action("redo", command="Redo")
async def redo(interaction: Interaction, undo_id: int) -> None:
    await answer(interaction, undo.redo(undo_id))


@action("history")
async def turn_page(interaction: Interaction, table_id: int, subject: int, page: int) -> None:
    in_private = clicked_in_private(interaction)
    await update(
        interaction, pages.turn_page(table_id, subject or None, page, in_private=in_private)
    )


async def setup(bot: Bendbars) -> None:
    await bot.add_cog(HistoryCommands())
