"""An interaction's caller, and its deadline.

A slow interaction is deferred. That also proves that Discord is still waiting, so a command that
it has given up on, such as one replayed after a lost connection, never changes the game.
"""

import asyncio
import time
from functools import partial

import discord

from bot.app.client import Interaction
from bot.app.incoming import made_at
from bot.core.context import Caller, CallersDice
from cogs.ui.cards import draw
from cogs.ui.requests import SEND_ERRORS, first_answer
from rules.errors import Refusal
from rules.text.names import one_line

LATE_SECONDS = 2.0


class TooLate(Exception):
    """Discord has given up on the interaction, so nobody can be told anything."""


class Deadline:
    """`thinking_in_private` is None unless a "thinking…" message waits to be completed."""

    def __init__(self, interaction: Interaction) -> None:
        self.thinking_in_private: bool | None = None
        # Dropped once it is answered or deferred, so that no cycle waits for the collector.
        self._waiting: Interaction | None = interaction
        self._deferral: asyncio.Task[bool] | None = None
        left = max(LATE_SECONDS - interaction.client.clock.age(interaction.id), 0)
        self._due = time.monotonic() + left
        self._timer = asyncio.get_running_loop().call_later(left, self.defer)

    def defer(self, *, private: bool = True) -> None:
        if interaction := self._waiting:
            self._stop()
            self._deferral = asyncio.create_task(self._defer(interaction, private))

    async def confirm(self) -> None:
        """Raises `TooLate` unless an answer can still be given."""
        if self._waiting and time.monotonic() >= self._due:
            self.defer()
        if self._deferral and not await self._deferral:
            raise TooLate

    async def meet(self) -> None:
        """Call this before answering."""
        self._stop()
        await self.confirm()

    def _stop(self) -> None:
        self._waiting = None
        self._timer.cancel()

    async def _defer(self, interaction: Interaction, private: bool) -> bool:
        thinking = interaction.type is not discord.InteractionType.component
        request = interaction.response.defer(ephemeral=private, thinking=thinking)
        try:
            message_id = await first_answer(interaction, request)
        except SEND_ERRORS:
            return False
        if interaction.response.is_done():
            interaction.client.clock.learn(interaction.id, message_id)
            self.thinking_in_private = private if thinking else None
        else:
            # It was fetched after an error, and may be the answer of another copy of the bot.
            flags = (await interaction.original_response()).flags
            self.thinking_in_private = flags.ephemeral if flags.loading else None
        return True


def deadline_of(interaction: Interaction) -> Deadline:
    if "deadline" not in interaction.extras:
        interaction.extras["deadline"] = Deadline(interaction)
    deadline: Deadline = interaction.extras["deadline"]
    return deadline


def caller_of(interaction: Interaction) -> Caller:
    if interaction.extras.get("stopping"):
        raise Refusal("The bot is restarting, so nothing was changed. Try again in a moment.")
    if interaction.type is not discord.InteractionType.autocomplete:
        deadline_of(interaction)
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    # Discord can install the commands without the bot. Such a server looks like one that has
    # removed the bot, so whatever it stored would be deleted.
    joined = interaction.client.get_guild(interaction.guild_id or 0)
    command = f"/{interaction.command.qualified_name}" if interaction.command else ""
    return Caller(
        database=interaction.client.database,
        recent=interaction.client.recent,
        dice=CallersDice(interaction.client.dice),
        interaction=interaction.id,
        at=int(made_at(interaction.id)),
        user=interaction.user.id,
        name=one_line(interaction.user.display_name),
        server=joined.id if joined else None,
        channel=interaction.channel_id or 0,
        parent=thread.parent_id if thread else None,
        manages_server=interaction.permissions.manage_guild,
        has_role=partial(_has_role, interaction.user),
        still_waiting=lambda: deadline_of(interaction).confirm(),
        draw=draw,
        command=interaction.extras.get("command") or command,
        in_dm=interaction.guild_id is None,
    )


def clicked_link(interaction: Interaction) -> str:
    return interaction.message.jump_url if interaction.message else ""


def _has_role(member: discord.User | discord.Member, role_id: int) -> bool | None:
    if not isinstance(member, discord.Member):
        return None
    # A server that has not arrived yet has no roles in the cache, though none was deleted.
    # So membership comes from the interaction's own list, which lacks only @everyone.
    if role_id == member.guild.id or role_id in member._roles:
        return True
    return False if member.guild.unavailable or member.guild.get_role(role_id) else None
