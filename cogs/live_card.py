"""Keeps a fight's or the dungeon's cards up to date: one message a turn, edited as it goes on.

This compares the table with the card that was last posted, and does not know what happened. So
the same steps serve a click, a typed command, and recovery after a failure.
"""

import logging
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from functools import partial

import discord
from discord.ext import commands

from bot.app.client import Interaction
from bot.core.cards import Card, Colour, card_id
from bot.core.context import Caller, Context, Handler, load_context, place_of
from bot.core.pipeline import play
from bot.core.results import LoadNews, NewsOnly, View, Views
from bot.features import fight_card, live_card
from bot.text import code
from cogs.ui.answering import card_for, keep_current, run_handler, show
from cogs.ui.cards import card_of
from cogs.ui.interactions import TooLate, caller_of
from cogs.ui.messages import edited_message, is_a_pick, redraw_in_channel, send, think
from cogs.ui.requests import SEND_ERRORS, is_answered
from data.errors import StorageTrouble
from data.tables import Place
from rules.errors import Refusal
from rules.fights.turns import current_turn
from rules.table.fight_state import PostedTurn, TurnKey
from rules.table.table import Table

log = logging.getLogger(__name__)
# How long an interaction can still be answered.
_TOKEN_SECONDS = 900

# The table before and after the interaction's change, if it made one.
Changed = tuple[Table, Table] | None


class LiveCard(commands.Cog):
    @commands.Cog.listener()
    async def on_table_changed(self, interaction: Interaction, before: Table, after: Table) -> None:
        interaction.client.finish_before_stopping()
        if await live_card.needs_refreshing(before, after):
            try:
                await refresh(interaction, changed=(before, after))
            except (Refusal, StorageTrouble, TooLate, *SEND_ERRORS) as failure:
                log.warning("A turn's card is behind after %s: %s", interaction.id, failure)


async def act(interaction: Interaction, card: str, handler: Handler) -> None:
    """For a click whose outcome the card shows, except an NPC's dice and changes of encumbrance."""
    views = await run(interaction, handler, card)
    news = [one for one in views.public.news if isinstance(one, LoadNews)] if views.public else []
    await reply(interaction, card, views._replace(public=View(NewsOnly(), news) if news else None))


async def act_and_say(interaction: Interaction, card: str, handler: Handler) -> None:
    """For a click that changes the card, and also has a message of its own."""
    await reply(interaction, card, await run(interaction, handler, card))


async def say(interaction: Interaction, card: str, handler: Handler) -> None:
    """For a click that changes no turn, and is answered by a message of its own."""
    views = await run(interaction, handler, card)
    await refresh_if_stale(interaction, card)
    await show(interaction, views)


async def run(interaction: Interaction, handler: Handler, card: str | None = None) -> Views:
    """It is for the caller to refresh the card. A refused click does, if it is out of date."""
    try:
        return await run_handler(interaction, handler)
    except Refusal:
        if card:
            await refresh_if_stale(interaction, card)
        raise


async def reply(
    interaction: Interaction, clicked: str | None, views: Views, *, repost: bool = False
) -> None:
    """Show the views, and refresh the card even if Discord does not take one of them."""
    if clicked and (views.public or views.private):
        await think(interaction, private=True)
    try:
        await show(interaction, views._replace(afterwards=None))
    finally:
        try:
            await refresh(interaction, clicked, repost=repost, changed=views.changed)
        finally:
            await show(interaction, Views(None, views.afterwards))


@card_of.register
def superseded(result: live_card.Superseded) -> Card:
    return Card(card_of(result.turn).title, ["This turn's card has been posted afresh."])


async def refresh(
    interaction: Interaction,
    clicked: str | None = None,
    *,
    repost: bool = False,
    changed: Changed = None,
) -> None:
    """The new card goes out before the old one loses its controls, so there is always one to press.

    `clicked` is the id of the card that was clicked. `repost` posts the turn even if it has a card.
    """
    caller = caller_of(interaction)
    async with _posting(caller, await place_of(caller)):
        context = await load_context(caller)
        old = context.table.live_card
        if not (turn := live_card.live_turn(context.table)):
            await live_card.forget_card(context)
        elif repost or not _is_posted(turn, old):
            clicked = await _post(interaction, context, turn, clicked, repost=repost)
    clicked_message = interaction.message.id if clicked and interaction.message else None
    if clicked:
        await keep_current(interaction, live_card.card_now(clicked, clicked_message))
    if old and old.turn and old.message and old.message != clicked_message:
        await _edit_or_replace(interaction, context, old, changed)
    elif turn and not interaction.app_permissions.view_channel:
        await _tell_gm_once(interaction, context, caller.channel)
    if context.table.fight and context.table.pings:
        async with _posting(caller, context.place):
            await _ping_gm_if_due(interaction, await load_context(caller))


def _posting(caller: Caller, place: Place | None) -> AbstractAsyncContextManager[None]:
    """Only the holder of this lock posts the card. The others then find it posted."""
    return caller.database.lock(("posting", place), _TOKEN_SECONDS)


async def refresh_if_stale(interaction: Interaction, clicked: str) -> None:
    """A menu keeps showing what was picked until its message is edited."""
    with suppress(*SEND_ERRORS):
        if is_a_pick(interaction) or await _is_stale(interaction, clicked):
            await refresh(interaction, clicked)


async def _is_stale(interaction: Interaction, clicked: str) -> bool:
    message = interaction.message
    if not (message and message.embeds):
        return False
    card = await _card(caller_of(interaction), clicked, message.id)
    has, needs = message.embeds[0], edited_message(card)["embed"].to_dict()
    return (has.title, has.description) != (needs.get("title"), needs.get("description"))


async def _post(
    interaction: Interaction, context: Context, turn: TurnKey, clicked: str | None, *, repost: bool
) -> str | None:
    """Returns `clicked`, or None if the clicked message must now be edited through its channel."""
    table, old = context.table, context.table.live_card
    card, channel = card_id(context.place.table_id, turn), interaction.channel_id or 0
    if clicked == card and interaction.message:
        # It was posted, and the bot stopped before it could save that.
        message: int | None = interaction.message.id
    elif old and old.channel != channel and not (repost or clicked):
        # The bot can post only where the command was typed, which may be the GM's own channel.
        channel, message = old.channel, old.message
    else:
        if _can_answer_with_a_new_card(interaction, old):
            clicked = None
        elif interaction.type is discord.InteractionType.component:
            # Deferring lets the clicked message be edited later, which a new message would not.
            await think(interaction, private=True)
        new_card = await _card(context.caller, card)
        is_new = not _is_posted(turn, old)
        if is_new and table.pings and table.fight and (now := current_turn(table)).awaited:
            new_card = replace(new_card, pings=fight_card.awaited_users(context, now))
        message = await send(interaction, new_card, private=False)
    await live_card.save_card(context, turn, channel, message)
    return clicked


def _is_posted(turn: TurnKey, posted: PostedTurn | None) -> bool:
    return bool(posted and posted.turn == turn and posted.message)


def _can_answer_with_a_new_card(interaction: Interaction, old: PostedTurn | None) -> bool:
    """That saves a request. A menu stays stuck unless its own interaction edits it."""
    on_the_old_card = old and interaction.message and interaction.message.id == old.message
    is_open = not (is_answered(interaction) or is_a_pick(interaction))
    return bool(on_the_old_card and is_open) and interaction.app_permissions.view_channel


async def _edit_or_replace(
    interaction: Interaction, context: Context, old: PostedTurn, changed: Changed
) -> None:
    """For a card that may be deleted, or in a channel that is hidden from the bot."""
    caller = context.caller
    is_hidden = old.channel == caller.channel and not interaction.app_permissions.view_channel
    try:
        if not is_hidden:
            await _edit_in_channel(interaction, caller, old)
            return
    except (discord.Forbidden, discord.NotFound) as error:
        is_hidden = isinstance(error, discord.Forbidden)
    except SEND_ERRORS as error:
        # The next click on that message refreshes it.
        log.warning("A turn's card is behind after %s: %r", interaction.id, error)
        return
    # Unlike an edit, a new message that shows nothing new would give a GM's secret away.
    if changed and await live_card.players_see_a_change(context, *changed):
        await _replace(interaction, caller, old, is_deleted=not is_hidden)
    if is_hidden:
        await _tell_gm_once(interaction, context, old.channel)


async def _replace(
    interaction: Interaction, caller: Caller, old: PostedTurn, *, is_deleted: bool
) -> None:
    """Only if that card is still the one in play. Another channel may be the GM's own."""
    async with _posting(caller, await place_of(caller)):
        context = await load_context(caller)
        posted, turn = context.table.live_card, live_card.live_turn(context.table)
        if not (turn and posted and posted.message == old.message):
            return
        if old.channel == caller.channel:
            await _post(interaction, context, turn, None, repost=True)
        elif is_deleted:
            again = code("/fight show" if context.table.fight else "/explore")
            line = f"It or its channel has been deleted. Type {again} where it should be."
            await send(interaction, Card("The card is gone", [line], Colour.WAITING), private=True)


async def _edit_in_channel(interaction: Interaction, caller: Caller, old: PostedTurn) -> None:
    context = await load_context(caller)
    now = context.table.live_card
    turn = now.turn if now and now.turn and now.message == old.message else old.turn
    assert turn
    assert old.message
    edit = partial(redraw_in_channel, interaction.client, old.channel, old.message)
    handler = live_card.card_now(card_id(context.place.table_id, turn), old.message)
    await keep_current(interaction, handler, edit)


async def _tell_gm_once(interaction: Interaction, context: Context, hidden_channel: int) -> None:
    if context.is_gm and context.table.hidden_channel != hidden_channel:
        lines = [
            f"Bendbars cannot view <#{hidden_channel}>, so it cannot edit its cards there. A "
            "command typed there posts the card anew instead, and older cards keep their buttons.",
            "To let it in, open the channel's settings, then **Permissions**, and add Bendbars. "
            "In a private thread, mention it.",
        ]
        card = Card("Let Bendbars into the channel", lines, Colour.WAITING)
        await send(interaction, card, private=True)
        await live_card.save_gm_told_of(context, hidden_channel)


async def _ping_gm_if_due(interaction: Interaction, context: Context) -> None:
    """The end of a round only edits the card, and an edit pings nobody."""
    table, posted = context.table, context.table.live_card
    if not (table.fight and posted) or posted.gm_told or current_turn(table).awaited:
        return
    channel = interaction.client.get_partial_messageable(
        posted.channel, guild_id=interaction.guild_id
    )
    link = channel.get_partial_message(posted.message).jump_url if posted.message else ""
    reminder = fight_card.reminder(context, current_turn(table), link)
    if reminder.pings:
        await send(interaction, card_of(reminder), private=False)
    await live_card.save_gm_pinged(context)


async def _card(caller: Caller, card: str, message: int | None = None) -> Card:
    views = await play(caller, live_card.card_now(card, message))
    assert views.public is not None
    return card_for(views.public)
