"""Plays the demo's moves as its members."""

from collections.abc import AsyncIterator, Iterable, Iterator
from itertools import chain
from textwrap import indent

import discord
from simcord import InteractionResult, MemberActor, ResponseMessage

from bot.demo.reading import buttons, card_text, menus, messages
from bot.demo.room import Room
from bot.demo.script import AFTERMATH, GM, ONE, OPENING, ROUND_ONE, TO_ROUND_ONE, TWO
from bot.demo.stage import Stage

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
