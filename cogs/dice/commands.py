"""Commands for plain dice, which need no character and work in a DM."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Bendbars, Interaction
from bot.core.secrecy import Secrecy
from bot.mentions import name_emoji
from bot.odds import OddsWorker
from bot.play.dice import rolls, saved_rolls
from cogs.dice.cards import odds_card
from cogs.kit import options
from cogs.kit.answering import answer
from cogs.kit.autocomplete import Suggested
from cogs.kit.callers import caller_of
from cogs.kit.options import described, help_topic
from cogs.kit.sending import send, think
from rules.dice.limits import MOST_CHARACTERS
from rules.dice.prose import MOST_PROSE, without_brackets

DiceOrSaved = app_commands.Transform[str, Suggested(saved_rolls.suggest_dice, MOST_CHARACTERS)]
DiceOrSentence = app_commands.Transform[str, Suggested(saved_rolls.suggest_dice, MOST_PROSE)]
SavedName = app_commands.Transform[str, Suggested(saved_rolls.suggest_name)]
_DICE = "Such as 2d6+3, 4d6k3, d20+5 adv, or a saved roll's name"


class DiceCommands(commands.Cog):
    saved = options.also_in_dms(
        app_commands.Group(name="saved", description="Your named rolls, on every server")
    )

    def __init__(self) -> None:
        self._worker = OddsWorker()

    async def cog_unload(self) -> None:
        await self._worker.close()

    @app_commands.command(extras=help_topic("dice"))
    @options.also_in_dms
    @described(dice=f"{_DICE}. In a sentence: I swing [[1d20+5]]", label="What the roll is for")
    async def roll(
        self,
        interaction: Interaction,
        dice: DiceOrSentence,
        label: options.Reason | None = None,
        secret: Secrecy | None = None,
    ) -> None:
        """Roll any dice"""
        await answer(interaction, rolls.roll_dice(dice, label, secret=bool(secret)), secret)

    @app_commands.command(extras=help_topic("dice"))
    @options.also_in_dms
    @described(dice=_DICE)
    async def odds(self, interaction: Interaction, dice: DiceOrSaved) -> None:
        """Work out a roll's exact odds, with a chart"""
        caller = caller_of(interaction)
        meant, name = await saved_rolls.dice_meant(caller, without_brackets(dice))
        with interaction.client.slow_work.turn(caller):
            await think(interaction, private=False)
            odds = await self._worker.ask(meant, server=caller.server or caller.user)
        await send(interaction, odds_card(odds, name), private=False)

    @saved.command(extras=help_topic("dice"))
    @described(name="What to call it", dice="Such as 8d6")
    async def add(
        self, interaction: Interaction, name: options.Name, dice: options.TypedDice
    ) -> None:
        """Save a roll under a name"""
        await answer(interaction, saved_rolls.add(name, dice))

    @saved.command(extras=help_topic("dice"))
    @described(name="One of your saved rolls")
    async def remove(self, interaction: Interaction, name: SavedName) -> None:
        """Remove a saved roll"""
        await answer(interaction, saved_rolls.remove(name))

    @saved.command(name="list", extras=help_topic("dice"))
    async def list_all(self, interaction: Interaction) -> None:
        """List your saved rolls"""
        await answer(interaction, saved_rolls.list_all())


@options.also_in_dms
async def roll_its_dice(interaction: Interaction, message: discord.Message) -> None:
    # A mention would otherwise come out as a number.
    text = name_emoji(message.clean_content)
    await answer(interaction, rolls.roll_message(text, message.author.id, message.jump_url))


async def setup(bot: Bendbars) -> None:
    bot.tree.add_command(app_commands.ContextMenu(name="Roll its dice", callback=roll_its_dice))
    await bot.add_cog(DiceCommands())
