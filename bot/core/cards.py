"""A card as plain values, so that it can be drawn before a commit and stored. Also its pings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple, Self
from zlib import crc32

from rules.characters.character import Character
from rules.errors import Refusal
from rules.table.fight_state import TurnKey
from rules.text.names import counted

UNDO = "Undo"
Style = Literal["secondary", "primary", "success", "danger"]


class Colour(IntEnum):
    PLAIN = 0x7F8C9B
    GOOD = 0x2E9E5B
    BAD = 0xD64545
    WAITING = 0xD9A21B


@dataclass(frozen=True, slots=True)
class Button:
    """`action` is a custom id, from `Action.id`.

    One that `comes_and_goes` is in a last row of its own, so that it moves no other button.
    """

    label: str
    action: str
    style: Style = "secondary"
    disabled: bool = False
    comes_and_goes: bool = False


@dataclass(frozen=True, slots=True)
class MenuOption:
    label: str
    value: str
    description: str = ""


@dataclass(frozen=True, slots=True)
class Menu:
    action: str
    placeholder: str
    options: Sequence[MenuOption]
    most_picks: int = 1


@dataclass(frozen=True, slots=True)
class File:
    """One with `alt_text` is shown as the card's picture."""

    name: str
    content: bytes
    alt_text: str | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """`lines` are markdown, and blank ones are left out. `title` and `footer` are plain text.

    The users in `pings` are mentioned above it, and are the only ones whom it can notify.
    """

    title: str
    lines: Sequence[str] = ()
    colour: int = Colour.PLAIN
    footer: str = ""
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    menus: Sequence[Menu] = ()
    pings: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A card as it was drawn, so that it reads the same whatever changes later.

    One that answers a click notes its `user`, so that /forget can find their name in it.
    """

    title: str
    lines: tuple[str, ...]
    colour: int
    footer: str
    buttons: tuple[tuple[str, str], ...]
    gm_only: bool = False
    user: int = 0
    user_name: str = ""


def snapshot(card: Card) -> Snapshot:
    """Of its buttons only Undo is stored: the others would roll again, and in public."""
    undo = tuple((button.label, button.action) for button in card.buttons if button.label == UNDO)
    return Snapshot(card.title, tuple(filter(None, card.lines)), card.colour, card.footer, undo)


def card_id(table_id: int, turn: TurnKey) -> str:
    """What a turn's buttons hold. Its name could be too long for them, so this has a checksum."""
    return f"{table_id}.{turn.fight}.{turn.round}.{crc32(turn.name.encode())}"


class CardId(NamedTuple):
    """As in a `TurnKey`, the dungeon's card has a `fight` of 0, and its turn as the `round`."""

    table_id: int
    fight: int
    round: int

    @classmethod
    def read(cls, card: str) -> Self:
        return cls(*map(int, card.split(".")[:3]))


NUDGE_SECONDS = 600


def players_of(characters: Iterable[Character]) -> tuple[int, ...]:
    """The users to ping for these characters: the borrower if there is one, else the owner."""
    users = (character.borrower or character.player for character in characters)
    return tuple(dict.fromkeys(filter(None, users)))


def require_nudge_cooldown(nudged_at: int | None, now: int) -> None:
    if nudged_at is not None and (left := nudged_at + NUDGE_SECONDS - now) > 0:
        minutes = counted(-(-left // 60), "minute")
        raise Refusal(f"They have just been nudged. Nudge works again in {minutes}.")
