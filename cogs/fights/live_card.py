"""Keeps the fight's cards true: one message a turn, edited as the turn goes on.

Nothing here is told what happened. It compares the table with the card that was last posted, so
the same steps follow a click or a typed command, and mend whatever a failure has left undone.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.app.client import Interaction
from bot.core.cards import Card
from bot.core.context import Context, Handler, load_context, place_of
from bot.features import fight_card
from bot.features.fight_card import card_id
from cogs.ui.answering import card_for, keep_current, run_handler
from cogs.ui.cards import card_of
from cogs.ui.interactions import caller_of
from cogs.ui.messages import edited_message, redraw_in_channel, send, think
from data.errors import StorageTrouble
from rules.fights.turns import Turn, current_turn
from rules.table.fight import PostedTurn

# An interaction can still be answered for so long.
_TOKEN_SECONDS = 900


async def catch_up(
    interaction: Interaction, clicked: str | None = None, *, afresh: bool = False
) -> None:
    """The new card goes out before the old one loses its controls, so there is always one to press.

    `clicked` is the id of the card that was clicked. `afresh` posts the turn even if it has a card.
    """
    caller = caller_of(interaction)
    # Whoever has this turn may post the table's card. The others then find that done.
    key = "posting", await place_of(caller)
    async with caller.database.lock(key, _TOKEN_SECONDS):
        context = await load_context(caller)
        old = context.table.fight_card
        if context.table.fight:
            await _post_if_due(interaction, context, clicked, afresh=afresh)
        elif old:
            await _note(interaction, fight_card.forget_card())
    clicked_message = interaction.message.id if clicked and interaction.message else None
    if clicked:
        look = fight_card.look(clicked, clicked_message)
        await keep_current(interaction, await run_handler(interaction, look), look)
    if old and old.turn and old.message and old.message != clicked_message:
        await _edit_in_channel(interaction, old, card_id(context, old.turn))
    if context.table.fight and context.table.pings:
        async with caller.database.lock(key, _TOKEN_SECONDS):
            await _tell_gm_if_due(interaction)


async def is_behind(interaction: Interaction, clicked: str) -> bool:
    """Whether the clicked message is not as it should be."""
    message = interaction.message
    if not (message and message.embeds):
        return False
    card = await _card(interaction, fight_card.look(clicked, message.id))
    has, needs = message.embeds[0], edited_message(card)["embed"]
    return (has.title, has.description) != (needs.title, needs.description)


async def _post_if_due(
    interaction: Interaction, context: Context, clicked: str | None, *, afresh: bool
) -> None:
    turn, old = current_turn(context.table), context.table.fight_card
    card, channel = card_id(context, turn.key), interaction.channel_id or 0
    is_new = old is None or old.turn != turn.key or old.message is None
    if not (is_new or afresh):
        return
    if clicked == card and interaction.message:
        # It was posted, and the bot stopped before it could note that.
        message: int | None = interaction.message.id
    elif old and old.channel != channel and not (afresh or clicked):
        # The bot can post only where it is spoken to, which may be the GM's own channel.
        channel, message = old.channel, old.message
    else:
        message = await _post(interaction, context, turn, pinging=is_new and context.table.pings)
    await _note(interaction, fight_card.note_card(turn.key, channel=channel, message=message))


async def _post(
    interaction: Interaction, context: Context, turn: Turn, *, pinging: bool
) -> int | None:
    if interaction.type is discord.InteractionType.component:
        # The clicked message can still be edited after this, as it could not after a new one.
        await think(interaction, private=True)
    card = await _card(interaction, fight_card.look(card_id(context, turn.key)))
    pings = fight_card.awaited_users(context, turn) if pinging and turn.awaited else ()
    return await send(interaction, replace(card, pings=pings), private=False)


async def _edit_in_channel(interaction: Interaction, old: PostedTurn, card: str) -> None:
    """Where the bot may not, the next click on that message mends it."""
    assert old.message is not None
    context = await _context(interaction)
    now = context.table.fight_card
    if now and now.turn and now.message == old.message:
        card = card_id(context, now.turn)
    edit = partial(redraw_in_channel, interaction.client, old.channel, old.message)
    look = fight_card.look(card, old.message)
    await keep_current(interaction, await run_handler(interaction, look), look, edit)


async def _tell_gm_if_due(interaction: Interaction) -> None:
    """A round that ends is no new turn, and an edit pings nobody."""
    context = await _context(interaction)
    posted = context.table.fight_card
    if (
        not (context.table.fight and posted)
        or posted.gm_told
        or current_turn(context.table).awaited
    ):
        return
    channel = interaction.client.get_partial_messageable(
        posted.channel, guild_id=interaction.guild_id
    )
    link = channel.get_partial_message(posted.message).jump_url if posted.message else ""
    reminder = fight_card.reminder(context, current_turn(context.table), link)
    if reminder.pings:
        await send(interaction, card_of(reminder), private=False)
    await _note(interaction, fight_card.note_gm_told())


async def _note(interaction: Interaction, handler: Handler) -> None:
    """The fight's own change is in already. At worst its card is posted once more."""
    with suppress(StorageTrouble):
        await run_handler(interaction, handler)


async def _card(interaction: Interaction, look: Handler) -> Card:
    views = await run_handler(interaction, look)
    assert views.public is not None
    return card_for(views.public)


async def _context(interaction: Interaction) -> Context:
    return await load_context(caller_of(interaction))
