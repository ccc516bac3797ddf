"""Runs the handler of every command and click, and shows each reader their card."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

import discord

from bot.app.client import Interaction
from bot.core.cards import UNDO, Button, Card, Colour
from bot.core.context import Handler, TableHandler
from bot.core.naming import NoCharacter
from bot.core.pipeline import play
from bot.core.posts import post_for_button, store_post_now
from bot.core.results import NewsOnly, View, Views
from bot.core.secret_rolls import Secrecy, in_secret
from cogs.ui.actions import action
from cogs.ui.cards import draw, without_repeats
from cogs.ui.interactions import caller_of
from cogs.ui.messages import clicked_in_private, free_menu, redraw, send
from cogs.ui.requests import SEND_ERRORS, is_answered
from data.database import Batch
from data.errors import StorageTrouble
from data.posts import update_post
from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class Unsent:
    kind: ClassVar[str] = "unsent"
    card: Card
    at: int
    posted: bool = False


async def _offer_to_post(interaction: Interaction, card: Card) -> bool:
    """Offer a button that posts a card which Discord did not take. False if that fails too."""
    with suppress(StorageTrouble, *SEND_ERRORS):
        caller = caller_of(interaction)
        post = await store_post_now(caller, Unsent(card, caller.at))
        lines = ["It happened, but Discord did not confirm its card. Post it if it is missing."]
        button = Button("Post it", post_it.id(post.id), "primary")
        notice = Card("The channel was not told", lines, Colour.WAITING, buttons=[button])
        await send(interaction, notice, private=True)
        return True
    return False


@action("post")
async def post_it(interaction: Interaction, post_id: int) -> None:
    caller = caller_of(interaction)
    async with caller.database.lock(("posting", post_id)):
        unsent = (await post_for_button(caller, Unsent, post_id)).body
        if unsent.posted:
            raise Refusal("That has been posted already.")
        late = f"Posted late: this is how things stood <t:{unsent.at}:R>."
        card = replace(unsent.card, lines=[*unsent.card.lines, late])
        await send(interaction, card, private=False)
        update_post(batch := Batch(), post_id, replace(unsent, posted=True))
        with suppress(StorageTrouble):
            await caller.commit(batch)


async def answer(
    interaction: Interaction,
    handler: Handler,
    secret: Secrecy | None = None,
    *,
    resumable: bool = False,
) -> Views:
    """Reply in new messages. A `resumable` handler writes, but changes nothing at the table."""
    try:
        views = await run_handler(interaction, in_secret(handler, secret) if secret else handler)
    except NoCharacter as refusal:
        # It runs again once a character is created, which uses up that interaction's one change.
        if resumable or (isinstance(handler, TableHandler) and not handler.changes):
            refusal.asked = interaction.id
            interaction.client.recent[("interrupted", interaction.id)] = (handler, secret)
        raise
    try:
        await show(interaction, views)
    finally:
        announce(interaction, views)
    return views


async def update(interaction: Interaction, handler: Handler) -> Views:
    """Replace the clicked message, with the view that suits whoever can read it."""
    views = await run_handler(interaction, handler)
    view = (views.private or views.public) if clicked_in_private(interaction) else views.public
    try:
        if view is None or isinstance(view.result, NewsOnly):
            await show(interaction, views)
        else:
            card = card_for(view)
            if views.public and view is views.private:
                card = _for_the_gm_alone(views, card, card_for(views.public)) or card
            await redraw(interaction, _with_old_buttons(interaction, card))
    finally:
        announce(interaction, views)
    return views


async def answer_pick(interaction: Interaction, handler: Handler, done: Card | None = None) -> None:
    """Reply in new messages. A menu that was the caller's alone gives way to the card `done`."""
    views = await run_handler(interaction, handler)
    if views.public and views.public.result == NewsOnly() and not views.public.news:
        views = views._replace(public=None)
    try:
        with suppress(*SEND_ERRORS):
            await (redraw(interaction, done) if done else free_menu(interaction))
        await show(interaction, views)
    finally:
        announce(interaction, views)


async def keep_current(
    interaction: Interaction,
    reload: Handler,
    edit: Callable[[Card], Awaitable[None]] | None = None,
    views: Views | None = None,
) -> None:
    """Redraw a card that several people click. Edits can land out of order, so reload after each.

    It edits the clicked message, unless `edit` is given. It starts from the `views` of the click
    itself, if there are any.
    """
    caller, edit = caller_of(interaction), edit or partial(redraw, interaction)
    shown, latest = None, (views or await play(caller, reload)).public
    while latest and latest != shown:
        await edit(card_for(latest))
        shown, latest = latest, (await play(caller, reload)).public


async def run_handler(interaction: Interaction, handler: Handler) -> Views:
    """Run it and commit, showing nothing yet."""
    return await play(caller_of(interaction), handler)


async def show(interaction: Interaction, views: Views) -> int | None:
    """Returns the public message's id.

    The private card goes first, as Discord shows a command's options with its first answer.
    """
    public = card_for(views.public) if views.public else None
    private = card_for(views.private) if views.private else None
    if public and private:
        private = _for_the_gm_alone(views, private, public)
    if private:
        try:
            await send(interaction, private, private=True)
        except SEND_ERRORS:
            if public and await _offer_to_post(interaction, public):
                return None
            raise
    try:
        return await publish(interaction, public) if public else None
    finally:
        if views.afterwards:
            await send(interaction, card_for(views.afterwards), private=True)


async def publish(interaction: Interaction, card: Card) -> int | None:
    """If Discord does not take a follow-up, the caller can post it again."""
    try:
        return await send(interaction, card, private=False)
    except SEND_ERRORS:
        if is_answered(interaction) and await _offer_to_post(interaction, card):
            return None
        raise


def announce(interaction: Interaction, views: Views) -> None:
    """The live card follows a change by listening for `on_table_changed`."""
    if views.changed and any(table.fight or table.crawl for table in views.changed):
        interaction.client.dispatch("table_changed", interaction, *views.changed)


def card_for(view: View) -> Card:
    return view.card or draw(view)


def _for_the_gm_alone(views: Views, whole: Card, public: Card) -> Card | None:
    """Where both are cards of one result, the private one holds only what the public one lacks."""
    assert views.public
    assert views.private
    if type(views.public.result) is not type(views.private.result):
        return whole
    return None if whole == public else without_repeats(whole, public)


def _with_old_buttons(interaction: Interaction, card: Card) -> Card:
    """The old buttons stay, disabled, so that a double tap cannot land on Undo."""
    if not (interaction.message and any(button.label == UNDO for button in card.buttons)):
        return card
    rows = (row for row in interaction.message.components if isinstance(row, discord.ActionRow))
    old = [part for row in rows for part in row.children if isinstance(part, discord.Button)]
    new = {button.label for button in card.buttons}
    dead = [
        Button(button.label or "", f"spent:{number}", disabled=True)
        for number, button in enumerate(old)
        if button.label not in new
    ]
    return replace(card, buttons=[*dead, *card.buttons])
