"""The one way a card reaches Discord."""

from contextlib import suppress
from typing import Any

import discord

from bot.client import Interaction
from cogs.kit.cards import Card
from cogs.kit.deadline import SEND_ERRORS, deadline_of
from cogs.kit.messages import edited_message, new_message


async def think(interaction: Interaction, *, private: bool) -> None:
    """Buy time for work that is known to be slow."""
    deadline = deadline_of(interaction)
    deadline.buy_time(private=private)
    await deadline.confirm()


async def send(interaction: Interaction, card: Card, *, private: bool) -> int | None:
    """Returns the new message's id."""
    deadline = deadline_of(interaction)
    await deadline.meet()
    if not interaction.response.is_done():
        sent = await interaction.response.send_message(**new_message(card), ephemeral=private)
        return sent.message_id
    thinking, deadline.thinking_in_private = deadline.thinking_in_private, None
    if thinking == private:
        return (await interaction.edit_original_response(**edited_message(card))).id
    if thinking is not None:
        # Until it is edited, a follow-up would take its place and be as private as it is.
        await interaction.edit_original_response(content="…")
    message: Any = new_message(card)
    followed = await interaction.followup.send(**message, ephemeral=private, wait=True)
    if thinking is not None:
        with suppress(*SEND_ERRORS):
            await interaction.delete_original_response()
    return followed.id


async def redraw(interaction: Interaction, card: Card) -> None:
    """Put the card in place of the message that was clicked."""
    await deadline_of(interaction).meet()
    if interaction.response.is_done():
        await interaction.edit_original_response(**edited_message(card))
    else:
        await interaction.response.edit_message(**edited_message(card))


async def free_menu(interaction: Interaction) -> None:
    """Discord sends no second pick of a menu's option until its message has been edited."""
    if interaction.message and is_a_pick(interaction) and not interaction.response.is_done():
        same = discord.ui.View.from_message(interaction.message)
        same.stop()
        await deadline_of(interaction).meet()
        with suppress(discord.InteractionResponded):
            await interaction.response.edit_message(view=same)


def is_a_pick(interaction: Interaction) -> bool:
    return "values" in (interaction.data or {})


async def redraw_in_channel(
    client: discord.Client, channel_id: int, message_id: int, card: Card
) -> bool:
    """With no interaction. False where the bot may not, as in an archived thread."""
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    try:
        await message.edit(**edited_message(card), allowed_mentions=client.allowed_mentions)
    except SEND_ERRORS:
        return False
    return True


async def open_form(interaction: Interaction, form: discord.ui.Modal) -> None:
    # As with buttons, the answer is routed by its custom id, so that it outlives a restart.
    form.stop()
    await interaction.response.send_modal(form)


def clicked_in_private(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral
