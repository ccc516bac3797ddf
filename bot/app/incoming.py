"""An interaction as it arrives: its age, the length of its options and the mentions in them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

import discord
from discord import app_commands

from rules.errors import Refusal
from rules.limits import NAME_LENGTH

# Discord gives up on an interaction that is not answered by then.
ANSWER_SECONDS = 3.0
_SURPRISE_SECONDS = 1.0


class DiscordClock:
    def __init__(self) -> None:
        self._ahead = 0.0

    def age(self, interaction_id: int) -> float:
        """In seconds. One that seems to come from the future could be of any age."""
        age = _seconds_since(interaction_id) - self._ahead
        if age < -_SURPRISE_SECONDS:
            return float("inf")
        self._ahead += min(age, 0)
        return max(age, 0)

    def learn(self, interaction_id: int, message_id: int | None) -> None:
        """From an answer that Discord took, which proves that its interaction was young."""
        if message_id and message_id > interaction_id:
            self._ahead = _seconds_since(message_id)
        elif self.age(interaction_id) > ANSWER_SECONDS:
            self._ahead = _seconds_since(interaction_id)


def made_at(discord_id: int) -> float:
    """In Unix seconds, by Discord's clock."""
    return ((discord_id >> 22) + discord.utils.DISCORD_EPOCH) / 1000


def _seconds_since(discord_id: int) -> float:
    return discord.utils.utcnow().timestamp() - made_at(discord_id)


_FREE_TEXT = ("dice", "damage", "weapon", "label", "reason")
_MENTION = re.compile(r"<(@&|@!?|#)([0-9]{1,20})>")
_EMOJI = re.compile(r"<a?(:\w{1,32}:)[0-9]{1,20}>")
# A name must not open a roll or a comment in the dice that it stands among.
_NOTATION = re.compile(r"[\[\]#]")


def text_options(interaction: discord.Interaction[Any]) -> Iterator[dict[str, Any]]:
    """As Discord sent them, each with a `name` and a `value`."""
    options = list(cast(dict[str, Any], interaction.data or {}).get("options", ()))
    for option in options:
        options += option.get("options", ())
        if isinstance(option.get("value"), str):
            yield option


def name_mentions(interaction: discord.Interaction[Any]) -> None:
    """Rewrites a command's options in place, before anything has read them."""
    for option in text_options(interaction):
        if option["name"] in _FREE_TEXT and "<" in option["value"]:
            option["value"] = _MENTION.sub(
                lambda found: _named(interaction, found[1], found[2]), name_emoji(option["value"])
            )


def name_emoji(text: str) -> str:
    return _EMOJI.sub(r"\1", text)


def _named(interaction: discord.Interaction[Any], mark: str, id_: str) -> str:
    resolved = cast(dict[str, Any], interaction.data).get("resolved", {})
    if mark == "#":
        return f"#{_plain(_channel_name(interaction, int(id_)), 'channel')}"
    if mark == "@&":
        role = interaction.guild and interaction.guild.get_role(int(id_))
        return f"@{_plain(role.name.removeprefix('@') if role else None, 'role')}"
    user = resolved.get("users", {}).get(id_, {})
    cached = interaction.guild and interaction.guild.get_member(int(id_))
    known = interaction.user if interaction.user.id == int(id_) else cached
    name = (
        resolved.get("members", {}).get(id_, {}).get("nick")
        or user.get("global_name")
        or user.get("username")
        or (known.display_name if known else "")
    )
    return f"@{_plain(name, 'someone')}"


def _channel_name(interaction: discord.Interaction[Any], id_: int) -> str | None:
    """The cache also holds channels that are hidden from the caller."""
    member, guild = interaction.user, interaction.guild
    channel = guild.get_channel_or_thread(id_) if guild else None
    if not (channel and isinstance(member, discord.Member)):
        return None
    is_private_thread = isinstance(channel, discord.Thread) and channel.is_private()
    with suppress(discord.ClientException):
        if not is_private_thread and channel.permissions_for(member).view_channel:
            return channel.name
    return None


def _plain(name: str | None, unknown: str) -> str:
    return _NOTATION.sub("", name or "").strip() or unknown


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
