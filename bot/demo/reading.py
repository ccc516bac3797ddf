"""A posted card as plain text."""

import re
from collections.abc import Mapping
from typing import Any

from discord import ComponentType
from simcord import InteractionResult, ResponseMessage

from bot.text import plain


def messages(result: InteractionResult) -> list[ResponseMessage]:
    return [message for message in (result.response, *result.followups) if message]


def controls(message: ResponseMessage, kind: ComponentType) -> list[dict[str, Any]]:
    parts = (part for row in message.components for part in row["components"])
    return [part for part in parts if part["type"] == kind.value]


def buttons(message: ResponseMessage) -> list[str]:
    """Those that can be clicked."""
    every_button = controls(message, ComponentType.button)
    return [button["label"] for button in every_button if not button.get("disabled")]


def menus(message: ResponseMessage) -> dict[str, list[str]]:
    """Each menu's options, by its placeholder."""
    return {
        menu.get("placeholder", ""): [option["label"] for option in menu["options"]]
        for menu in controls(message, ComponentType.string_select)
    }


def card_text(message: ResponseMessage, things: Mapping[str, Any]) -> str:
    """The content and then the card. Mentions become the names in `things`, as on Discord."""
    parts: list[str | None] = [as_read(message.content, things)]
    for embed in message.embeds:
        fields = [f"{field.name}\n{field.value}" for field in embed.fields]
        markdown = "\n".join(filter(None, (embed.title, embed.description, *fields)))
        parts += [as_read(markdown, things), embed.footer.text]
    return "\n".join(filter(None, parts))


def as_read(markdown: str, things: Mapping[str, Any]) -> str:
    names = {str(thing.id): name for name, thing in things.items() if name.startswith("@")}
    text = re.sub(r"(?<!\\)<@&?(\d+)>", lambda found: names.get(found[1], found[0]), markdown)
    return plain(re.sub(r"(?<!\\)(?:on )?<t:\d+:\w>", "just now", text))
