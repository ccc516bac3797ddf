"""Who sees what of an outcome. Every one passes through here before its change is committed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.news import LeftOut, News, Pace, Standing
from bot.core.outcome import Outcome, Private, Public
from bot.core.seat import Seat
from rules.table import Table


class View(NamedTuple):
    """One card's worth. `undo` is the id of the change that its Undo button takes back."""

    outcome: Outcome
    news: Sequence[News] = ()
    undo: int | None = None


class Views(NamedTuple):
    """What the channel sees, and what the caller alone sees. At least one is there.

    `changed` is the table before and after, if the move changed it. `large` ones are slow to draw.
    """

    public: View | None
    private: View | None
    changed: tuple[Table, Table] | None = None
    large: bool = False


@dataclass(frozen=True)
class Bulletin(Public):
    """Carries news to the channel when it sees nothing else of a move."""


@dataclass(frozen=True)
class Receipt(Private):
    """A private first answer to a command whose options the channel is not shown."""


def views_of(
    seat: Seat | None,
    outcome: Outcome,
    news: Sequence[News] = (),
    undo: int | None = None,
    *,
    undo_in_private: bool = False,
) -> Views:
    shown, is_gm = outcome.for_players(), seat is not None and seat.is_gm
    if shown is None and not is_gm:
        assert seat is not None, "a move with no table has no secrets from players"
        seat.require_gm("see an NPC's numbers")
    named = set(shown.figures()) if shown and news and not outcome.private else ()
    news = [item for item in news if not (isinstance(item, Standing) and item.figure in named)]
    open_news = [item for item in news if not (isinstance(item, Pace | LeftOut) and item.gm_only)]
    whole = View(outcome, news, undo)
    reduced = View(shown, open_news, None if undo_in_private else undo) if shown else None
    if reduced is None or outcome.private:
        urgent = [item for item in news if isinstance(item, Standing)]
        return Views(View(Bulletin(), urgent) if urgent else None, whole if is_gm else reduced)
    return Views(reduced, whole if is_gm and whole != reduced else None)
