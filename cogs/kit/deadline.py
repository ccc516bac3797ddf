"""Discord waits three seconds for a first answer. One that is running late buys time.

That also proves that Discord is still waiting, so a command that it has given up on, such as one
replayed after a lost connection, never changes the game.
"""

import asyncio
import time

import aiohttp
import discord

from bot.client import Interaction

LATE_SECONDS = 2.0
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


class TooLate(Exception):
    """Discord has given up on the interaction, so nobody can be told anything."""


class Deadline:
    """`thinking_in_private` is None unless a "thinking…" message waits to be completed."""

    def __init__(self, interaction: Interaction) -> None:
        self.thinking_in_private: bool | None = None
        self._interaction = interaction
        self._buying: asyncio.Task[bool] | None = None
        left = max(LATE_SECONDS - interaction.client.clock.age(interaction.id), 0)
        self._due: float | None = time.monotonic() + left
        self._timer = asyncio.get_running_loop().call_later(left, self.buy_time)

    def buy_time(self, *, private: bool = True) -> None:
        if self._due is not None:
            self._stop()
            self._buying = asyncio.create_task(self._defer(private))

    async def confirm(self) -> None:
        """Raises `TooLate` unless an answer can still be given."""
        if self._due is not None and time.monotonic() >= self._due:
            self.buy_time()
        if self._buying and not await self._buying:
            raise TooLate

    async def meet(self) -> None:
        """Call this before answering."""
        self._stop()
        await self.confirm()

    def _stop(self) -> None:
        self._due = None
        self._timer.cancel()

    async def _defer(self, private: bool) -> bool:
        interaction = self._interaction
        thinking = interaction.type is not discord.InteractionType.component
        try:
            taken = await interaction.response.defer(ephemeral=private, thinking=thinking)
        except SEND_ERRORS:
            return False
        interaction.client.clock.learn(interaction.id, taken.message_id if taken else None)
        self.thinking_in_private = private if thinking else None
        return True


def deadline_of(interaction: Interaction) -> Deadline:
    if "deadline" not in interaction.extras:
        interaction.extras["deadline"] = Deadline(interaction)
    deadline: Deadline = interaction.extras["deadline"]
    return deadline
