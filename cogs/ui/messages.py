"""Sending and editing cards through discord.py, within Discord's limits."""

from contextlib import suppress
from io import BytesIO
from math import ceil
from typing import Any, get_args

import discord
from discord import ui

from bot.app.client import Interaction
from bot.core.cards import Button, Card, File, Menu, Style
from bot.text import clip, count_fitting, escape, plain
from cogs.ui.command_set import as_offered
from cogs.ui.interactions import deadline_of
from cogs.ui.requests import SEND_ERRORS, answer_with_message, first_answer, is_answered
from rules.text.printed import units

TITLE = 256
DESCRIPTION = 4096
FOOTER = 300
LABEL = 80
OPTION = 100
MOST_OPTIONS = 25
# So many mentions fit in a message's 2,000 characters.
MOST_PINGS = 80
_A_ROW = 5
# Discord's numbers for the kinds of component.
_ROW, _BUTTON, _MENU = 1, 2, 3
_STYLES = {style: discord.ButtonStyle[style].value for style in get_args(Style)}
_OVERFLOW = "… and more, in the attached file."


def new_message(card: Card) -> dict[str, Any]:
    embed, files = _embed(card)
    message: dict[str, Any] = {"embed": embed, "files": files}
    if card.buttons or card.menus:
        message["view"] = _Controls(card)
    if card.pings:
        users = list(dict.fromkeys(card.pings))[:MOST_PINGS]
        message["content"] = " ".join(f"<@{user}>" for user in users)
        message["allowed_mentions"] = discord.AllowedMentions(users=[*map(discord.Object, users)])
    return message


def edited_message(card: Card) -> dict[str, Any]:
    """An edit notifies nobody, so it leaves a message's mentions as they are."""
    embed, files = _embed(card)
    view = _Controls(card) if card.buttons or card.menus else None
    return {"embed": embed, "attachments": files, "view": view}


def _embed(card: Card) -> tuple[discord.Embed, list[discord.File]]:
    lines, files = list(filter(None, card.lines)), list(card.files)
    description = "\n".join(lines)
    if units(description) > DESCRIPTION:
        files.append(File("whole.txt", plain(f"{escape(card.title)}\n{description}").encode()))
        fitting = count_fitting(lines, DESCRIPTION - len(_OVERFLOW), gap=1)
        description = "\n".join([*lines[:fitting], _OVERFLOW])
    embed = _Embed(type="rich", color=int(card.colour))
    if card.title:
        embed.data["title"] = clip(escape(card.title), TITLE)
    if description:
        embed.data["description"] = description
    if card.footer:
        embed.data["footer"] = {"text": clip(card.footer, FOOTER)}
    for file in files:
        if file.alt_text:
            embed.data["image"] = {"url": f"attachment://{file.name}"}
    return embed, [discord.File(BytesIO(f.content), f.name, description=f.alt_text) for f in files]


# discord.py's own embeds, views and items cost more than a roll, so these two hand it the JSON.
class _Embed(discord.Embed):
    def __init__(self, **data: Any) -> None:
        self.data = data

    def to_dict(self) -> Any:
        return self.data


class _Controls(ui.View):
    """A row for each menu, then the buttons."""

    timeout = None

    def __init__(self, card: Card) -> None:
        self._card = card

    def has_components_v2(self) -> bool:
        return False

    def is_dispatchable(self) -> bool:
        return False

    def is_finished(self) -> bool:
        """discord.py keeps a live view in memory. `cogs.ui.actions` answers from the custom id."""
        return True

    def to_components(self) -> list[dict[str, Any]]:
        buttons = [_button(one) for one in self._card.buttons if not one.comes_and_goes]
        rows = [[_menu(menu)] for menu in self._card.menus]
        # In even rows, so that the sixth does not stand alone.
        wide = ceil(len(buttons) / ceil(len(buttons) / _A_ROW)) if buttons else 1
        rows += [buttons[first : first + wide] for first in range(0, len(buttons), wide)]
        rows.append([_button(one) for one in self._card.buttons if one.comes_and_goes])
        return [{"type": _ROW, "components": row} for row in rows if row]


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": _BUTTON,
        "style": _STYLES[button.style],
        "label": clip(button.label, LABEL),
        "custom_id": button.action,
        "disabled": button.disabled,
    }


def _menu(menu: Menu) -> dict[str, Any]:
    options = [
        {"label": clip(option.label, OPTION), "value": option.value}
        | ({"description": clip(option.description, OPTION)} if option.description else {})
        for option in menu.options[:MOST_OPTIONS]
    ]
    return {
        "type": _MENU,
        "custom_id": menu.action,
        "placeholder": menu.placeholder,
        "options": options,
        "max_values": min(menu.most_picks, len(options)),
    }


async def think(interaction: Interaction, *, private: bool) -> None:
    """Defer at once, for work that is known to be slow."""
    deadline = deadline_of(interaction)
    deadline.defer(private=private)
    await deadline.confirm()


async def send(interaction: Interaction, card: Card, *, private: bool) -> int | None:
    """Returns the new message's id."""
    card, deadline = as_offered(interaction.client, card), deadline_of(interaction)
    await deadline.meet()
    if not is_answered(interaction):
        request = answer_with_message(interaction, new_message(card), private=private)
        return await first_answer(interaction, request)
    thinking, deadline.thinking_in_private = deadline.thinking_in_private, None
    if thinking == private:
        return (await interaction.edit_original_response(**edited_message(card))).id
    if thinking is not None:
        # Until it is edited, a follow-up would take its place and be as private as it is.
        await interaction.edit_original_response(content="…")
    message: Any = new_message(card) | {"ephemeral": private}
    followed = await interaction.followup.send(**message, wait=True)
    if thinking is not None:
        with suppress(*SEND_ERRORS):
            await interaction.delete_original_response()
    return followed.id


async def redraw(interaction: Interaction, card: Card) -> None:
    """Put the card in place of the message that was clicked."""
    await _edit_clicked(interaction, **edited_message(as_offered(interaction.client, card)))


async def _edit_clicked(interaction: Interaction, **changes: Any) -> None:
    await deadline_of(interaction).meet()
    if is_answered(interaction):
        await interaction.edit_original_response(**changes)
    else:
        await first_answer(interaction, interaction.response.edit_message(**changes))


async def free_menu(interaction: Interaction) -> None:
    """Discord sends no second pick of a menu's option until its message has been edited."""
    if interaction.message and is_a_pick(interaction) and not is_answered(interaction):
        same = discord.ui.View.from_message(interaction.message)
        same.stop()
        await deadline_of(interaction).meet()
        if not is_answered(interaction):
            await first_answer(interaction, interaction.response.edit_message(view=same))


async def remove_controls(interaction: Interaction) -> None:
    """From the clicked message, which keeps its card."""
    await _edit_clicked(interaction, view=None)


def is_a_pick(interaction: Interaction) -> bool:
    return "values" in (interaction.data or {})


async def redraw_in_channel(
    client: discord.Client, channel_id: int, message_id: int, card: Card
) -> None:
    """With no interaction, so the bot must be able to view the channel."""
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    await message.edit(**edited_message(card), allowed_mentions=client.allowed_mentions)


class FormMenu(ui.Select[Any]):
    """Discord refuses a form whose menu has `disabled`, which discord.py always sends."""

    def to_component_dict(self) -> Any:
        sent = super().to_component_dict()
        return {key: value for key, value in sent.items() if key != "disabled"}


async def open_form(interaction: Interaction, form: discord.ui.Modal) -> None:
    # As with buttons, the answer is routed by its custom id, so that it outlives a restart.
    form.stop()
    await first_answer(interaction, interaction.response.send_modal(form))


def clicked_in_private(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral
