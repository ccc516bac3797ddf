"""An interaction's first answer, which can fail though Discord has taken it."""

from collections.abc import Awaitable
from contextlib import suppress
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.app.client import Interaction

# A timeout is an OSError too.
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ANSWERED = 40060


class Sent(NamedTuple):
    message_id: int | None


async def answer_with_message(
    interaction: Interaction, message: dict[str, Any], *, private: bool
) -> Sent:
    """As `response.send_message`, which spends a tenth of a roll's time parsing its own message."""
    params = interaction_message_response_params(
        type=discord.InteractionResponseType.channel_message.value,
        flags=discord.MessageFlags(ephemeral=True) if private else discord.utils.MISSING,
        previous_allowed_mentions=interaction.client.allowed_mentions,
        **message,
    )
    sent = await async_context.get().create_interaction_response(
        interaction.id, interaction.token, session=interaction._session, params=params
    )
    return Sent(int(sent["interaction"].get("response_message_id") or 0) or None)


async def first_answer(
    interaction: Interaction,
    request: Awaitable[discord.InteractionCallbackResponse[Any] | Sent | None],
) -> int | None:
    """Returns the id of its message. If it is unclear whether Discord took it, Discord is asked."""
    try:
        sent = await request
    except SEND_ERRORS as error:
        if not (_may_have_arrived(error) and (sent := await _as_discord_has_it(interaction))):
            raise
    interaction.extras["answered"] = True
    return sent.message_id if sent else None


def is_answered(interaction: Interaction) -> bool:
    return "answered" in interaction.extras


async def _as_discord_has_it(interaction: Interaction) -> Sent | None:
    with suppress(*SEND_ERRORS):
        return Sent((await interaction.original_response()).id)
    return None


def _may_have_arrived(error: Exception) -> bool:
    """discord.py retries after a 5xx, and is told "already answered" if the first try arrived."""
    if isinstance(error, discord.HTTPException):
        return error.code == _ALREADY_ANSWERED or error.status >= 500
    return True
