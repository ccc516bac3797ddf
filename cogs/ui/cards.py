"""Drawing results as cards."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import singledispatch
from typing import NamedTuple

from bot.core.cards import UNDO, Button, Card, Colour, Snapshot
from bot.core.posts import Replayed
from bot.core.results import (
    ConditionNews,
    DownOrUp,
    LeftOut,
    LoadNews,
    NewsOnly,
    Receipt,
    Result,
    View,
)
from bot.text import bold, escape
from rules.text.names import capitalised, listed, listed_with_is

_PAGING = ("Previous", "Next")


class Addition(NamedTuple):
    lines: Sequence[str] = ()
    buttons: Sequence[Button] = ()


@singledispatch
def card_of(result: Result) -> Card:
    """Each feature registers the cards of its results."""
    raise TypeError(f"{type(result).__name__} has no card")


@singledispatch
def addition_for(subject: object) -> Addition:
    """What a piece of news or a kind of refusal adds to any card."""
    raise TypeError(f"{type(subject).__name__} adds nothing to a card")


def draw(view: View) -> Card:
    card = card_of(view.result)
    if view.result.by:
        card = replace(card, footer=dotted(card.footer, f"By {view.result.by}"))
    if not (view.news or view.undo):
        return card
    added = [addition_for(item) for item in view.news]
    undo = [Button(UNDO, f"undo:{view.undo}")] if view.undo else []
    return replace(
        card,
        lines=[*card.lines, *(line for one in added for line in one.lines)],
        buttons=[*card.buttons, *(button for one in added for button in one.buttons), *undo],
    )


def without_repeats(card: Card, shown: Card) -> Card:
    """`card` without what is on `shown`. It keeps its title and its paging buttons."""
    said = set(shown.lines)
    return replace(
        card,
        lines=[line for line in card.lines if line not in said],
        footer="" if card.footer == shown.footer else card.footer,
        buttons=[b for b in card.buttons if b.label in _PAGING or b not in shown.buttons],
        pings=(),
    )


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


@card_of.register
def news_only(shown: NewsOnly) -> Card:
    return Card("Meanwhile")


@card_of.register
def receipt(shown: Receipt) -> Card:
    return Card("Kept secret", ["The channel sees only that you rolled."])


@addition_for.register
def down_or_up(news: DownOrUp) -> Addition:
    state = "down" if news.character.down else "up again"
    return Addition([f"{bold(news.character.name)} is {state}."])


@addition_for.register
def condition_news(news: ConditionNews) -> Addition:
    state = news.condition if news.began else f"no longer {news.condition}"
    return Addition([f"{escape(listed_with_is(news.names))} {state}."])


@addition_for.register
def left_out(news: LeftOut) -> Addition:
    why, names = escape(capitalised(news.why)), escape(listed(news.names))
    return Addition([f"{why}, so left out: {names}."])


@addition_for.register
def load_news(news: LoadNews) -> Addition:
    return Addition([escape(news.words)])
