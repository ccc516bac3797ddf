"""The one way an error becomes a message."""

import logging

import discord
from discord import app_commands

from bot.app.client import Interaction
from bot.app.incoming import TooLong
from bot.core.cards import Card, Colour
from bot.text import code, escape
from cogs.ui.advice import advice_for
from cogs.ui.cards import Addition, addition_for
from cogs.ui.interactions import TooLate
from cogs.ui.messages import free_menu, send
from cogs.ui.requests import SEND_ERRORS
from data.errors import AlreadyApplied, StorageTrouble
from rules.errors import Refusal

log = logging.getLogger(__name__)


@addition_for.register
def plain_refusal(refusal: Refusal) -> Addition:
    return Addition()


async def report(interaction: Interaction, error: Exception) -> None:
    if isinstance(error, app_commands.AppCommandError):
        error = error.__cause__ if isinstance(error.__cause__, Exception) else error
    try:
        if isinstance(error, TooLate):
            raise error
        card = await _card(interaction, error)
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            await free_menu(interaction)
            await send(interaction, card, private=True)
    except TooLate:
        log.warning("Discord had given up on %s before it could be answered", interaction.id)
    except SEND_ERRORS as failure:
        log.warning("Discord did not take the answer to %s: %s", interaction.id, failure)


async def _card(interaction: Interaction, error: Exception) -> Card:
    if isinstance(error, Refusal):
        advice = "" if isinstance(error, TooLong) else await advice_for(interaction, error)
        added = addition_for(error)
        lines = [*map(escape, error.cause.splitlines()), advice and f"Try {code(advice)}"]
        return Card("Not done", lines, Colour.WAITING, buttons=added.buttons)
    if isinstance(error, AlreadyApplied):
        return Card("Already done", ["Discord sent that twice. It was applied once."])
    if isinstance(error, StorageTrouble):
        log.error("The database is not taking changes: %s", error)
        busy = "The bot's storage is busy or full, so nothing was changed. Try again in a moment."
        return Card("Not done", [busy], Colour.BAD)
    if isinstance(error, SEND_ERRORS):
        log.warning("Discord did not take the answer to %s: %s", interaction.id, error)
        check = (
            f"See {code('/history')} before you repeat a change. A button is safe to press again."
        )
        return Card("Discord did not take the answer", [check], Colour.WAITING)
    log.error("Interaction %s failed", interaction.id, exc_info=error)
    check = f"It has been logged. If you made a change, see {code('/history')} before repeating it."
    return Card("Something went wrong", [check], Colour.BAD)
