"""An interaction as it arrives: its age, the length of its options and the mentions in them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

import discord
from discord import app_commands

from rules.errors import Refusal
from rules.limits import NAME_LENGTH

# Discord gives up on an interaction that is not answered in this time.
ANSWER_SECONDS = 3.0
_CLOCK_JUMP_SECONDS = 1.0

_FREE_TEXT_OPTIONS = ("dice", "damage", "weapon", "label", "reason")
_MENTION = re.compile(r"<(@&|@!?|#)([0-9]{1,20})>")
_EMOJI = re.compile(r"<a?(:\w{1,32}:)[0-9]{1,20}>")
# Removed from names, where they would start an inline roll or a comment.
_DICE_SYNTAX = re.compile(r"[\[\]#]")


class DiscordClock:
    """Tells an interaction's age by Discord's clock, even if this machine's clock is wrong."""

    def __init__(self) -> None:
        self._offset = 0.0  # seconds by which our clock is ahead of Discord's

    def age(self, interaction_id: int) -> float:
        """In seconds. Infinite if it seems to be from the future, as the offset is then wrong."""
        age = _seconds_since(interaction_id) - self._offset
        if age < -_CLOCK_JUMP_SECONDS:
            return float("inf")
        self._offset += min(age, 0)
        return max(age, 0)

    def learn(self, interaction_id: int, message_id: int | None) -> None:
        """Correct the offset after Discord accepts an answer, which proves that it was in time."""
        if message_id and message_id > interaction_id:
            self._offset = _seconds_since(message_id)
        elif self.age(interaction_id) > ANSWER_SECONDS:
            self._offset = _seconds_since(interaction_id)


def made_at(discord_id: int) -> float:
    """In Unix seconds, by Discord's clock."""
    return ((discord_id >> 22) + discord.utils.DISCORD_EPOCH) / 1000


def _seconds_since(discord_id: int) -> float:
    return discord.utils.utcnow().timestamp() - made_at(discord_id)


def _text_options(interaction: discord.Interaction[Any]) -> Iterator[dict[str, Any]]:
    """The raw string options, those of subcommands included. Each has a `name` and a `value`."""
    options = list(cast(dict[str, Any], interaction.data or {}).get("options", ()))
    for option in options:
        options += option.get("options", ())
        if isinstance(option.get("value"), str):
            yield option


def name_mentions(interaction: discord.Interaction[Any]) -> None:
    """Replace mentions with names in the options, in place, so that no id is shown or stored."""
    for option in _text_options(interaction):
        if option["name"] in _FREE_TEXT_OPTIONS and "<" in option["value"]:
            option["value"] = _MENTION.sub(
                lambda found: _mention_name(interaction, found[1], found[2]),
                name_emoji(option["value"]),
            )


def name_emoji(text: str) -> str:
    return _EMOJI.sub(r"\1", text)


def _mention_name(interaction: discord.Interaction[Any], prefix: str, id_: str) -> str:
    resolved = cast(dict[str, Any], interaction.data).get("resolved", {})
    if prefix == "#":
        return f"#{_safe_name(_channel_name(interaction, int(id_)), 'channel')}"
    if prefix == "@&":
        role = interaction.guild and interaction.guild.get_role(int(id_))
        return f"@{_safe_name(role.name.removeprefix('@') if role else None, 'role')}"
    user = resolved.get("users", {}).get(id_, {})
    cached = interaction.guild and interaction.guild.get_member(int(id_))
    known = interaction.user if interaction.user.id == int(id_) else cached
    name = (
        resolved.get("members", {}).get(id_, {}).get("nick")
        or user.get("global_name")
        or user.get("username")
        or (known.display_name if known else "")
    )
    return f"@{_safe_name(name, 'someone')}"


def _channel_name(interaction: discord.Interaction[Any], id_: int) -> str | None:
    """None unless the user can see the channel: the bot's cache also holds hidden ones."""
    member, guild = interaction.user, interaction.guild
    channel = guild.get_channel_or_thread(id_) if guild else None
    if not (channel and isinstance(member, discord.Member)):
        return None
    is_private_thread = isinstance(channel, discord.Thread) and channel.is_private()
    with suppress(discord.ClientException):
        if not is_private_thread and channel.permissions_for(member).view_channel:
            return channel.name
    return None


def _safe_name(name: str | None, fallback: str) -> str:
    return _DICE_SYNTAX.sub("", name or "").strip() or fallback


class TooLong(Refusal):
    """Gets no suggested fix, since that would mean parsing the long text."""


def check_length(what: str, text: str, limit: int) -> None:
    if len(text) > limit:
        raise TooLong(f"“{what}” can have {limit:,} characters, and that has {len(text):,}.")


def check_option_lengths(interaction: discord.Interaction[Any]) -> None:
    """Enforce the declared maximum lengths, which Discord does not do for autocomplete."""
    # No limit is below NAME_LENGTH, so shorter text needs no lookup.
    long = [option for option in _text_options(interaction) if len(option["value"]) > NAME_LENGTH]
    if long and isinstance(command := interaction.command, app_commands.Command):
        lengths = {option.display_name: option.max_value for option in command.parameters}
        for option in long:
            limit = lengths.get(option["name"]) or NAME_LENGTH
            check_length(option["name"], option["value"], int(limit))
