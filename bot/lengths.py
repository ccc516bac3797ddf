"""Holds text to the lengths that are declared to Discord, before anything parses it."""

from typing import Any

import discord
from discord import app_commands

from bot.mentions import text_options
from rules.errors import Refusal
from rules.limits import NAME_LENGTH


class TooLong(Refusal):
    """Its text gets no advice, as that would take parsing it."""


def check_length(what: str, text: str, most: int) -> None:
    if len(text) > most:
        raise TooLong(f"“{what}” can have {most:,} characters, and that has {len(text):,}.")


def check_option_lengths(interaction: discord.Interaction[Any]) -> None:
    """Discord is not relied on: it also sends half-typed text, for suggestions."""
    # No option's length is under a name's, so most commands need no look at their declaration.
    long = [option for option in text_options(interaction) if len(option["value"]) > NAME_LENGTH]
    if long and isinstance(command := interaction.command, app_commands.Command):
        lengths = {option.display_name: option.max_value for option in command.parameters}
        for option in long:
            most = lengths.get(option["name"]) or NAME_LENGTH
            check_length(option["name"], option["value"], int(most))
