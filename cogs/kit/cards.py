"""A card: the result first, with the working under it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import singledispatch
from typing import Literal, NamedTuple

from bot.core.outcome import Outcome
from bot.core.posts import Replayed, Snapshot
from bot.core.views import View

UNDO = "Undo"
_PAGING = ("Previous", "Next")
Style = Literal["secondary", "primary", "success", "danger"]


class Colour(IntEnum):
    PLAIN = 0x7F8C9B
    GOOD = 0x2E9E5B
    BAD = 0xD64545
    WAITING = 0xD9A21B


@dataclass(frozen=True, slots=True)
class Button:
    """`action` is a custom id, from `Action.id`."""

    label: str
    action: str
    style: Style = "secondary"
    disabled: bool = False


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


class Addition(NamedTuple):
    lines: Sequence[str] = ()
    buttons: Sequence[Button] = ()


@dataclass(frozen=True, slots=True)
class Undoable:
    change_id: int


@singledispatch
def card_of(outcome: Outcome) -> Card:
    """Each feature registers the cards of its outcomes."""
    raise TypeError(f"{type(outcome).__name__} has no card")


@singledispatch
def addition_for(subject: object) -> Addition:
    """What a piece of news, an `Undoable` or a kind of refusal adds to any card."""
    raise TypeError(f"{type(subject).__name__} adds nothing to a card")


def draw(view: View) -> Card:
    card = card_of(view.outcome)
    if view.outcome.by:
        card = replace(card, footer=dotted(card.footer, f"By {view.outcome.by}"))
    if not (view.news or view.undo):
        return card
    added = [addition_for(item) for item in view.news]
    added += [addition_for(Undoable(view.undo))] if view.undo else []
    return replace(
        card,
        lines=[*card.lines, *(line for one in added for line in one.lines)],
        buttons=[*card.buttons, *(button for one in added for button in one.buttons)],
    )


def without_repeats(card: Card, shown: Card) -> Card:
    """Its title stays, and so do the buttons that turn its own pages."""
    said = set(shown.lines)
    return replace(
        card,
        lines=[line for line in card.lines if line not in said],
        footer="" if card.footer == shown.footer else card.footer,
        buttons=[b for b in card.buttons if b.label in _PAGING or b not in shown.buttons],
        pings=(),
    )


def snapshot(view: View) -> Snapshot:
    """Only Undo is kept of its buttons: the others would roll again, and in public."""
    card = draw(view)
    undo = tuple((button.label, button.action) for button in card.buttons if button.label == UNDO)
    return Snapshot(card.title, tuple(filter(None, card.lines)), card.colour, card.footer, undo)


def redrawn(stored: Snapshot, note: str = "", buttons: Sequence[Button] = ()) -> Card:
    kept = [Button(label, action) for label, action in stored.buttons]
    return Card(
        stored.title, [*stored.lines, note], stored.colour, stored.footer, [*buttons, *kept]
    )


@card_of.register
def replayed(shown: Replayed) -> Card:
    return redrawn(shown.snapshot)


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def verdict_colour(success: bool | None) -> Colour:
    return Colour.PLAIN if success is None else Colour.GOOD if success else Colour.BAD


def page_buttons(action: Callable[[int], str], page: int, *, more: bool) -> list[Button]:
    """Both keep their places, so that a double tap never turns back."""
    if not (page or more):
        return []
    back, on = _PAGING
    return [
        Button(back, action(page - 1), disabled=not page),
        Button(on, action(page + 1), disabled=not more),
    ]
