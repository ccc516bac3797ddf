"""Secret rolls: hidden, peeked at and revealed."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.app.client import Interaction
from bot.core.cards import Button, Card, Colour, Snapshot
from bot.core.secret_rolls import Concealed, Peeked
from bot.features import secret_rolls
from bot.text import bold, escape
from cogs.ui.actions import action
from cogs.ui.answering import answer, update
from cogs.ui.cards import addition_for, card_of, dotted, page_buttons, redrawn
from cogs.ui.interactions import caller_of
from cogs.ui.options import help_topic
from data.errors import StorageTrouble
from rules.text.names import listed


class SecretCommands(commands.Cog):
    @app_commands.command(extras=help_topic("gm"))
    async def secrets(self, interaction: Interaction) -> None:
        """GM: list the secret rolls that have not been revealed"""
        await answer(interaction, secret_rolls.unrevealed())


@action("secrets")
async def turn_page(interaction: Interaction, table_id: int, page: int) -> None:
    await update(interaction, secret_rolls.unrevealed(page, table_id))


@action("wounds")
async def show_wounds(interaction: Interaction, secret_id: int) -> None:
    await answer(interaction, secret_rolls.show_wounds(secret_id))


@action("peek")
async def peek(interaction: Interaction, secret_id: int) -> None:
    await answer(interaction, secret_rolls.peek(secret_id))


@action("reveal")
async def reveal(interaction: Interaction, secret_id: int) -> None:
    caller = caller_of(interaction)
    # A second click waits to learn whether the first one's message arrived.
    async with caller.database.lock(("reveal", secret_id)):
        public = (await answer(interaction, secret_rolls.reveal(secret_id))).public
        if public and isinstance(public.result, secret_rolls.Revealed):
            with suppress(StorageTrouble):
                await secret_rolls.mark_posted(caller, secret_id, public.result.secret)


@action("secret")
async def again(interaction: Interaction, secret_id: int) -> None:
    await answer(interaction, await secret_rolls.repeated(caller_of(interaction), secret_id))


@card_of.register
def unrevealed(shown: secret_rolls.Unrevealed) -> Card:
    lines, buttons = [], []
    for number, roll in enumerate(shown.rolls, 1):
        if secret := roll.secret:
            what = f"{bold(secret.whole.title)}\n{escape(secret.roller)} <t:{secret.at}:R>"
            buttons.append(Button(f"Peek {number}", peek.id(roll.id)))
        else:
            what = "**An attack too old to show**"
            buttons.append(Button(f"Reveal {number}", show_wounds.id(roll.id)))
        hides = f"hides a wound on {escape(listed(roll.hurt, most=3))}" if roll.hurt else ""
        lines.append(dotted(f"{number}: {what}", hides))
    buttons += page_buttons(partial(turn_page.id, shown.table_id), shown.page, more=shown.more)
    return Card("Not yet revealed" if lines else "No roll is still secret", lines, buttons=buttons)


@card_of.register
def wounds_shown(shown: secret_rolls.WoundsShown) -> Card:
    lines = [f"It hit {escape(listed(shown.names))}."] if shown.names else []
    return Card("An old attack is revealed", lines)


@card_of.register
def concealed(shown: Concealed) -> Card:
    buttons = [Button("Peek", peek.id(shown.id)), _reveal_button(shown.id)]
    buttons += [Button("Again", again.id(shown.id))] if shown.can_repeat else []
    title = f"{shown.roller} rolled in secret"
    return Card(title, ["Only a GM can see the result."], Colour.WAITING, buttons=buttons)


@card_of.register
def peeked(shown: Peeked) -> Card:
    post, secret = shown.post, shown.post.body
    state = "Already revealed" if secret.is_public else "Secret"
    note = f"{state}: rolled by {escape(secret.roller)} <t:{secret.at}:R>"
    buttons = [] if secret.is_public else [_reveal_button(post.id)]
    buttons += [Button("Again", again.id(post.id))] if shown.can_repeat else []
    return redrawn(_marked_if_undone(secret.whole, shown.undone), note, buttons)


@card_of.register
def revealed(shown: secret_rolls.Revealed) -> Card:
    secret = shown.secret
    note = f"Revealed: rolled in secret by {escape(secret.roller)} on <t:{secret.at}:f>"
    since = [line for news in shown.corrections for line in addition_for(news).lines]
    return redrawn(_marked_if_undone(secret.public, shown.undone), "\n".join([note, *since]))


def _marked_if_undone(stored: Snapshot, undone: bool) -> Snapshot:
    if not undone:
        return stored
    lines = ("**This was undone, and changes nothing.**", *stored.lines)
    return replace(
        stored, title=f"Undone: {stored.title}", lines=lines, colour=Colour.PLAIN, buttons=()
    )


def _reveal_button(secret_id: int) -> Button:
    return Button("Reveal", reveal.id(secret_id), "primary")
