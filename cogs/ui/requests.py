"""Requests to Discord, which can hang, or fail though Discord has taken them."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any, TypeVar

import aiohttp
import discord

from bot.app.client import Interaction

T = TypeVar("T")

# A timeout is an OSError too.
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
# aiohttp would wait for five minutes, and a table's next card waits for its last.
REQUEST_SECONDS = 10.0
_SLOWEST_BYTES_A_SECOND = 100_000
_ALREADY_ANSWERED = 40060


async def promptly(request: Awaitable[T], file_bytes: int = 0) -> T:
    """Give up on a request, with discord.py's retries of it, unless it ends in time."""
    async with asyncio.timeout(REQUEST_SECONDS + file_bytes / _SLOWEST_BYTES_A_SECOND):
        return await request


async def first_answer(
    interaction: Interaction,
    request: Awaitable[discord.InteractionCallbackResponse[Any] | None],
    file_bytes: int = 0,
) -> int | None:
    """Returns the id of its message. If it is unclear whether Discord took it, Discord is asked."""
    try:
        sent = await promptly(request, file_bytes)
    except SEND_ERRORS as error:
        if _may_have_arrived(error):
            with suppress(*SEND_ERRORS):
                message = await promptly(interaction.original_response())
                interaction.extras["answered"] = True
                return message.id
        raise
    return sent.message_id if sent else None


def is_answered(interaction: Interaction) -> bool:
    return interaction.response.is_done() or "answered" in interaction.extras


def _may_have_arrived(error: Exception) -> bool:
    """discord.py retries after a 5xx, and is told "already answered" if the first try arrived."""
    if isinstance(error, discord.HTTPException):
        return error.code == _ALREADY_ANSWERED or error.status >= 500
    return True
