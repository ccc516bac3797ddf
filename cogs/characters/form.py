"""The Create button under "you have no character", and its form."""

from typing import Any

import discord
from discord import ui

from bot.app.client import Interaction
from bot.app.incoming import check_length
from bot.core.cards import Button
from bot.core.context import table_games
from bot.core.naming import NoCharacter
from bot.features.character_creation import NewCharacter, create
from cogs.ui.actions import action
from cogs.ui.answering import answer
from cogs.ui.cards import Addition, addition_for
from cogs.ui.interactions import caller_of
from cogs.ui.messages import FormMenu, open_form
from rules.errors import Refusal
from rules.limits import LOOKUP_LENGTH, NAME_LENGTH


class FormRefused(Refusal):
    def __init__(self, cause: str, asked: int, submitted: int) -> None:
        super().__init__(cause)
        self.asked, self.submitted = asked, submitted


@addition_for.register
def create_button(refusal: NoCharacter) -> Addition:
    return Addition(buttons=[Button("Create", show_form.id(refusal.asked), "primary")])


@addition_for.register
def reopen_button(refusal: FormRefused) -> Addition:
    reopen = show_form.id(refusal.asked, refusal.submitted)
    return Addition(buttons=[Button("Try again", reopen, "primary")])


@action("create")
async def show_form(interaction: Interaction, asked: int = 0, submitted: int = 0) -> None:
    """`asked` is the interaction that needed a character, and `submitted` a refused form's."""
    filled = interaction.client.recent.get(("form", submitted)) or NewCharacter("", "")
    names = await table_games(caller_of(interaction))
    games = [discord.SelectOption(label=name, default=name == filled.ruleset) for name in names]
    inputs: dict[str, ui.Item[Any]] = {
        "Name": ui.TextInput(custom_id="name", default=filled.name or None, max_length=NAME_LENGTH),
        "Strength": ui.TextInput(
            custom_id="strength",
            default=filled.strength or None,
            placeholder="16, 18/64 or 3d6",
            max_length=LOOKUP_LENGTH,
        ),
        "Game": FormMenu(
            custom_id="ruleset",
            options=games,
            placeholder="The table's game",
            required=False,
            min_values=0,
        ),
    }
    form = ui.Modal(title="Create a character", custom_id=submit.id(asked))
    for label, component in inputs.items():
        form.add_item(ui.Label(text=label, component=component))
    await open_form(interaction, form)


@action("created", command="/character create")
async def submit(interaction: Interaction, asked: int = 0) -> None:
    filled, recent = _filled(interaction.data), interaction.client.recent
    check_length("Name", filled.name, NAME_LENGTH)
    check_length("Strength", filled.strength, LOOKUP_LENGTH)
    try:
        await answer(interaction, create(filled))
    except Refusal as refusal:
        recent[("form", interaction.id)] = filled
        raise FormRefused(refusal.cause, asked, interaction.id) from None
    if interrupted := recent.get(("interrupted", asked)):
        recent[("interrupted", asked)] = None
        await answer(interaction, *interrupted)


def _filled(submitted: Any) -> NewCharacter:
    inputs = {row["component"]["custom_id"]: row["component"] for row in submitted["components"]}
    chosen = inputs.get("ruleset", {}).get("values") or [None]
    return NewCharacter(inputs["name"]["value"], inputs["strength"]["value"], chosen[0])
