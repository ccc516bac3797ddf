"""/forget: its command and cards."""

from discord import app_commands
from discord.ext import commands

from bot.app.client import Interaction
from bot.core.cards import Button, Card, Colour
from bot.features import forget
from cogs.ui.actions import action
from cogs.ui.answering import answer, update
from cogs.ui.cards import card_of
from cogs.ui.interactions import caller_of
from cogs.ui.messages import redraw, think
from cogs.ui.options import also_in_dms, help_topic
from rules.text.names import one_line


class Forgetting(commands.Cog):
    @app_commands.command(extras=help_topic("privacy"))
    @also_in_dms
    async def forget(self, interaction: Interaction) -> None:
        """Erase what the bot has stored about you, on every server. It asks first"""
        await answer(interaction, forget.ask())


@action("forget", command="/forget")
async def forget_me(interaction: Interaction) -> None:
    """It carries no id: it forgets whoever presses it."""
    user = interaction.user
    names = [one_line(name) for name in (user.display_name, user.global_name, user.name) if name]
    with interaction.client.slow_work.lock(caller_of(interaction)):
        await think(interaction, private=True)
        await update(interaction, forget.forget(names))


@action("remember")
async def cancel(interaction: Interaction) -> None:
    await redraw(interaction, Card("Cancelled"))


_FORGET_ME = Button("Forget me", forget_me.id(), "danger")


@card_of.register
def asked(shown: forget.ForgettingAsked) -> Card:
    lines = [
        "On every server, this erases for good:",
        "• your saved rolls",
        "• your secret rolls, requests and group checks, whose buttons stop working",
        "• your id and name in history, on sheets and in loans",
        "Your characters stay with their tables, unowned, until a GM hands them on. "
        "Messages that are already in Discord stay too.",
    ]
    buttons = [_FORGET_ME, Button("Cancel", cancel.id())]
    return Card("Forget you?", lines, Colour.WAITING, "This cannot be undone", buttons)


@card_of.register
def forgotten(shown: forget.Forgotten) -> Card:
    if not shown.finished:
        lines = ["The bot's storage is busy or full, so only part is erased. Press again shortly."]
        return Card("Not finished", lines, Colour.BAD, buttons=[_FORGET_ME])
    if not shown.found:
        return Card("Nothing is stored about you", colour=Colour.GOOD)
    lines = [
        f"Characters left unowned: {shown.unowned}." if shown.unowned else "",
        "A backup that the bot's host made earlier keeps what it held.",
    ]
    return Card("You are forgotten", lines, Colour.GOOD)
