"""Plays `script.toml`, and renders the bot's messages as plain text."""

import re
import tomllib
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, starmap
from pathlib import Path
from textwrap import indent
from typing import Any

import discord
from simcord import InteractionResult, MemberActor, ResponseMessage

from bot.demo.simulation import Channel, Simulation
from bot.demo.tour import Tip, Tour
from bot.text import plain

SCRIPT = tomllib.loads(Path(__file__).with_name("script.toml").read_text("utf-8"))
TOUR = Tour([*starmap(Tip, SCRIPT["tour"])], [*starmap(Tip, SCRIPT["meanwhile"])])

# A member's name, and the command that they type or the label that they press.
Step = tuple[str, str]


def open_channel(simulation: Simulation) -> Channel:
    """Add the script's members to the server. The page opens as the first of them."""
    simulation.things["@Admin"] = simulation.admins
    members = [
        simulation.join("Player1"),
        simulation.join("Player2"),
        simulation.join("GM", simulation.admins),
    ]
    return Channel(simulation, members)


async def play_steps(channel: Channel, steps: Iterable[Step]) -> AsyncIterator[str]:
    """Yields each step with the bot's answer, as text."""
    for name, step in steps:
        member = channel.members[name]
        if step.startswith("/"):
            heading, result = f"{name}: {step}", await channel.command(member, step)
        else:
            heading, result = f"{name} presses {step}", await _use_control(channel, member, step)
        cards = [_render(channel, message, name) for message in messages(result)]
        yield "\n".join([heading, indent("\n\n".join(cards), "    "), ""])


def play_script(channel: Channel) -> AsyncIterator[str]:
    return play_steps(channel, chain(SCRIPT["opening"], tour_steps(channel), SCRIPT["ending"]))


def tour_steps(channel: Channel) -> Iterator[Step]:
    """Yields what each tip asks for. A step must be played before the next is taken."""
    while tip := TOUR.next_tip(channel):
        yield tip.member, tip.control


async def _use_control(channel: Channel, member: MemberActor, label: str) -> InteractionResult:
    text = label
    match channel.find_control(member, label):
        case message, discord.Button(custom_id=str(custom_id)):
            start = partial(member.click, message, custom_id=custom_id)
        case message, discord.SelectMenu(custom_id=custom_id, options=[first, *_]):
            start = partial(member.select, message, [first.value], custom_id=custom_id)
            text = first.label
        case _:
            raise LookupError(f"{member.name} sees no {label}")
    return await channel.interact(member, text, start, control=label)


def _render(channel: Channel, message: ResponseMessage, reader: str) -> str:
    lines = [
        f"(only {reader} sees this)" if message.ephemeral else "",
        card_text(message, channel.simulation.things),
        *(f"({file.filename}: {file.description})" for file in message.attachments),
        " ".join(f"[{label}]" for label in (*menus(message), *buttons(message))),
    ]
    return "\n".join(filter(None, lines))


def messages(result: InteractionResult) -> list[ResponseMessage]:
    return [message for message in (result.response, *result.followups) if message]


def controls(message: ResponseMessage, kind: discord.ComponentType) -> list[dict[str, Any]]:
    parts = (part for row in message.components for part in row["components"])
    return [part for part in parts if part["type"] == kind.value]


def buttons(message: ResponseMessage) -> list[str]:
    """The labels of the enabled buttons."""
    every_button = controls(message, discord.ComponentType.button)
    return [button["label"] for button in every_button if not button.get("disabled")]


def menus(message: ResponseMessage) -> dict[str, list[str]]:
    """Each menu's options, by its placeholder."""
    return {
        menu.get("placeholder", ""): [option["label"] for option in menu["options"]]
        for menu in controls(message, discord.ComponentType.string_select)
    }


def card_text(message: ResponseMessage, things: Mapping[str, Any]) -> str:
    """The message's content, then its embeds."""
    parts: list[str | None] = [as_read(message.content, things)]
    for embed in message.embeds:
        fields = [f"{field.name}\n{field.value}" for field in embed.fields]
        markdown = "\n".join(filter(None, (embed.title, embed.description, *fields)))
        parts += [as_read(markdown, things), embed.footer.text]
    return "\n".join(filter(None, parts))


def as_read(markdown: str, things: Mapping[str, Any]) -> str:
    """Strip the formatting, and replace mentions with their names in `things`."""
    names = {str(thing.id): name for name, thing in things.items() if name.startswith("@")}
    text = re.sub(r"(?<!\\)<@&?(\d+)>", lambda found: names.get(found[1], found[0]), markdown)
    return plain(re.sub(r"(?<!\\)(?:on )?<t:\d+:\w>", "just now", text))
