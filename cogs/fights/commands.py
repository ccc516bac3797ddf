"""The commands of a fight, and its card catching up with every other command."""

import logging

from discord import app_commands
from discord.ext import commands

from bot.client import Bendbars, Interaction
from bot.core.seat import take_seat
from bot.play.fights import ending, running
from bot.play.fights.board import looks_the_same
from cogs.fights.controls import KEEPS_THE_CARD, begin
from cogs.fights.keeping import catch_up
from cogs.kit import options
from cogs.kit.answering import answer
from cogs.kit.callers import caller_of
from cogs.kit.deadline import SEND_ERRORS, TooLate
from cogs.kit.options import described, help_topic
from data.errors import StorageTrouble
from rules.fights.rounds import Surprise
from rules.fights.state import Initiative, Side
from rules.fights.turns import fight_at
from rules.refusal import Refusal
from rules.table import Table

log = logging.getLogger(__name__)


class FightCommands(commands.Cog):
    fight = app_commands.Group(name="fight", description="A whole fight from one card")

    @fight.command(extras=help_topic("fights"))
    @described(
        foes="Whom the party fights: names or groups, such as Goblin, Ogre",
        initiative="sides: a d6 a side, every round. each: a d20 each, once. Sides if left out",
        surprise="The side that is surprised, or roll for both. Nobody if left out",
    )
    async def start(
        self,
        interaction: Interaction,
        foes: options.SeveralKnown,
        initiative: Initiative = "sides",
        surprise: Surprise | None = None,
    ) -> None:
        """GM: start a fight"""
        channel = interaction.channel_id or 0
        move = running.start(foes, initiative=initiative, surprise=surprise, channel=channel)
        await begin(interaction, move)

    @fight.command(extras=help_topic("fights"))
    @described(
        who="Reinforcements or allies: names or groups",
        side="Whom they fight for. If left out, NPCs who are not in the party join the monsters",
    )
    async def add(
        self, interaction: Interaction, who: options.SeveralKnown, side: Side | None = None
    ) -> None:
        """GM: bring someone into the fight"""
        await answer(interaction, running.add(who, side))

    @fight.command(extras=help_topic("fights"))
    @described(who="Those who flee or yield: names or groups")
    async def remove(self, interaction: Interaction, who: options.SeveralKnown) -> None:
        """GM: take someone out of the fight"""
        await answer(interaction, running.remove(who))

    @fight.command(extras=help_topic("fights"))
    async def show(self, interaction: Interaction) -> None:
        """Post the current turn's card afresh"""
        fight_at((await take_seat(caller_of(interaction))).table)
        await catch_up(interaction, afresh=True)

    @fight.command(extras=help_topic("fights"))
    async def end(self, interaction: Interaction) -> None:
        """GM: end the fight, and delete the fallen monsters who carry nothing"""
        await answer(interaction, ending.end())

    @commands.Cog.listener()
    async def on_table_changed(self, interaction: Interaction, before: Table, after: Table) -> None:
        interaction.client.finish_before_stopping()
        concerned = (before.fight or after.fight) and KEEPS_THE_CARD not in interaction.extras
        if concerned and not looks_the_same(before, after):
            try:
                await catch_up(interaction)
            except (Refusal, StorageTrouble, TooLate, *SEND_ERRORS) as failure:
                log.warning("The fight's card is behind after %s: %s", interaction.id, failure)


async def setup(bot: Bendbars) -> None:
    await bot.add_cog(FightCommands())
