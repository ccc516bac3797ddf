"""A GM's commands for monsters."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.client import Bendbars, Interaction
from bot.play import monsters
from cogs.kit import options
from cogs.kit.actions import action
from cogs.kit.answering import answer, update
from cogs.kit.autocomplete import Suggested
from cogs.kit.options import described, help_topic
from rules.monsters.stat_line import STAT_LINE_LENGTH

KindName = Transform[str, Suggested(monsters.suggest_kinds)]
Stats = Transform[str, Suggested(monsters.suggest_kinds, STAT_LINE_LENGTH)]


class MonsterCommands(commands.Cog):
    monster = app_commands.Group(name="monster", description="Monsters from stat lines")

    @monster.command(extras=help_topic("monsters"))
    @described(
        stats="A stat line pasted from a module, or the name of a kind that this table has met",
        count="How many. As printed if left out, or else one",
        name="What to call them. As printed if left out",
    )
    async def add(
        self,
        interaction: Interaction,
        stats: Stats,
        count: options.Count | None = None,
        name: options.Name | None = None,
    ) -> None:
        """GM: add monsters from a stat line"""
        await answer(interaction, monsters.add(stats, count=count, name=name))

    @monster.command(name="list", extras=help_topic("monsters"))
    async def list_kinds(self, interaction: Interaction) -> None:
        """GM: list the kinds of monster that this table remembers"""
        await answer(interaction, monsters.list_kinds())

    @monster.command(extras=help_topic("monsters"))
    @described(name="The kind to forget. Monsters that were made from it stay")
    async def forget(self, interaction: Interaction, name: KindName) -> None:
        """GM: forget a kind of monster"""
        await answer(interaction, monsters.forget(name))


@action("kinds")
async def turn_page(interaction: Interaction, table_id: int, page: int) -> None:
    await update(interaction, monsters.list_kinds(page, table_id))


async def setup(bot: Bendbars) -> None:
    await bot.add_cog(MonsterCommands())
