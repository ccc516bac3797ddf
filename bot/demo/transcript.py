"""Plays the demo's script, and renders the bot's messages as plain text.

A menu's first option is picked. The dice are real, so no move may depend on how one fell.
"""

import re
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from itertools import chain
from textwrap import indent
from typing import Any

import discord
from discord import ComponentType
from simcord import InteractionResult, MemberActor, ResponseMessage

from bot.demo.simulation import Room, Stage
from bot.text import plain

GM, ONE, TWO = "GM", "Player1", "Player2"
TO_TRY = ["/strcheck 12", "/sheet", "/help"]

# Surprised monsters give the party the first turn, and there are too many for one blow to end it.
OPENING = [
    (GM, "/setup ruleset:osric"),
    (ONE, "/character create Brannoc strength:18/64 class:fighter level:4 max_hp:32 ac:4"),
    (ONE, "/gear add long sword"),
    (TWO, "/character create Wren strength:11 class:thief level:4 max_hp:18 ac:6 weapon:1d6"),
    (GM, "/monster add 6 Goblins: AC 6; HD 1-1; hp 4 each; #AT 1; D 1-6"),
    (GM, "/monster add Ogre (AC 5; HD 4+1; #AT 1; D 1-10)"),
    (ONE, "/strcheck 12 reason:force the gate"),
    (GM, "/fight start foes:Goblin, Ogre surprise:monsters"),
    (TWO, "Attack…"),
]
TO_ROUND_ONE = [(ONE, "Attack…"), (GM, "Next")]
# Played in the order that initiative gives.
ROUND_ONE = [(ONE, "Attack…"), (TWO, "Attack…"), (GM, "Monsters attack")]
AFTERMATH = [
    (GM, "/damage dice:6d6 target:Goblin, Ogre save:spells"),
    (GM, "/fight end"),
    (GM, "/hp full character:party"),
    (GM, "/groupcheck bars reason:lift the portcullis"),
    (ONE, "Roll"),
    (GM, "Roll the rest"),
    (ONE, "/buff strength 6 name:potion duration:2d4 turns"),
    (GM, "Approve"),
    (TWO, "/contest Brannoc reason:who carries the gold"),
    (TWO, "/coins +900 gp"),
    (GM, "/drain 12 character:Brannoc name:shadow"),
    (GM, "/undo"),
    (GM, "/advance 8 turns"),
    (TWO, "/roll I find [[2d6]] gems and [[3d6*10]] silver"),
    (TWO, "/odds 2d10<=12"),
    (ONE, "/sheet"),
]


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


Move = tuple[str, str]


def seat_members(stage: Stage) -> Room:
    """The page opens as the first of them."""
    stage.things["@Admin"] = stage.admins
    return Room(stage, [stage.join(ONE), stage.join(TWO), stage.join(GM, stage.admins)])


async def act(room: Room, moves: Iterable[Move]) -> AsyncIterator[str]:
    """Yields each move with its answer, as text."""
    for name, move in moves:
        member = room.members[name]
        if move.startswith("/"):
            heading, result = f"{name}: {move}", await room.command(member, move)
        else:
            heading, result = f"{name} presses {move}", await _use_control(room, member, move)
        cards = [_in_full(room, message, name) for message in messages(result)]
        yield "\n".join([heading, indent("\n\n".join(cards), "    "), ""])


async def whole_game(room: Room) -> AsyncIterator[str]:
    moves = chain(OPENING, TO_ROUND_ONE, _in_turn(room, ROUND_ONE), AFTERMATH)
    async for move in act(room, moves):
        yield move


def _in_turn(room: Room, moves: Iterable[Move]) -> Iterator[Move]:
    """Each move once the fight's card offers it."""
    waiting = list(moves)
    while ready := [move for move in waiting if _control(room, room.members[move[0]], move[1])]:
        waiting.remove(ready[0])
        yield ready[0]


async def _use_control(room: Room, member: MemberActor, label: str) -> InteractionResult:
    match _control(room, member, label):
        case message, discord.Button(custom_id=str(custom_id)):
            return await room.click(member, message, custom_id, label=label)
        case message, discord.SelectMenu(custom_id=custom_id, options=[first, *_]):
            return await room.pick(member, message, custom_id, value=first.value, label=first.label)
    raise LookupError(f"{member.name} sees no {label}")


def _control(
    room: Room, member: MemberActor, label: str
) -> tuple[discord.Message, discord.Button | discord.SelectMenu] | None:
    for message in reversed(room.seen_by(member)):
        rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
        for control in (control for row in rows for control in row.children):
            match control:
                case discord.Button(label=text) | discord.SelectMenu(placeholder=text):
                    if text == label and not control.disabled:
                        return message, control
    return None


def _in_full(room: Room, message: ResponseMessage, reader: str) -> str:
    lines = [
        f"(only {reader} sees this)" if message.ephemeral else "",
        card_text(message, room.stage.things),
        *(f"({file.filename}: {file.description})" for file in message.attachments),
        " ".join(f"[{label}]" for label in (*menus(message), *buttons(message))),
    ]
    return "\n".join(filter(None, lines))
