"""Which message is the fight's card, what it should show, and whom it may ping."""

from dataclasses import dataclass, replace

from bot.core.moves import changing, reading
from bot.core.outcome import Public
from bot.core.pings import players_of, require_rested
from bot.core.seat import Seat
from bot.core.views import Receipt
from bot.play.fights.board import Board, PastTurn, board, card_id, past_turn, turn_on
from rules.fights.state import PostedTurn, TurnKey
from rules.fights.turns import Turn, current_turn
from rules.refusal import Refusal


@dataclass(frozen=True)
class Reminder(Public):
    """With no `names`, it is a GM whom the fight waits for."""

    names: tuple[str, ...]
    link: str
    pings: tuple[int, ...]


@reading
def look(seat: Seat, card: str, message: int | None = None) -> Board | PastTurn:
    """What a card should now show. Given its `message`, only the newest keeps its controls."""
    table, posted = seat.table, seat.table.fight_card
    seat.require_table(int(card.partition(".")[0]))
    if table.fight is None or card_id(seat, current_turn(table).key) != card:
        return past_turn(seat, card)
    if message and posted and (posted.message or 0) > message:
        return past_turn(seat, card, superseded=True)
    return board(seat)


@changing
def note_card(seat: Seat, turn: TurnKey, *, channel: int, message: int | None) -> Receipt:
    """Posting a turn afresh does not let it nudge again."""
    old = seat.table.fight_card or PostedTurn(channel)
    gm_user = old.gm_user or (seat.caller.user if seat.is_gm else None)
    kept = old if old.turn == turn else PostedTurn(channel, turn=turn)
    posted = replace(kept, channel=channel, message=message, gm_user=gm_user)
    return _noted(seat, posted)


@changing
def note_gm_told(seat: Seat) -> Receipt:
    posted = seat.table.fight_card
    return _noted(seat, posted and replace(posted, gm_told=True))


@changing
def forget_card(seat: Seat) -> Receipt:
    return _noted(seat, seat.table.fight_card if seat.table.fight else None)


def _noted(seat: Seat, posted: PostedTurn | None) -> Receipt:
    seat.action = False
    if posted != seat.table.fight_card:
        seat.table = seat.table.with_values(fight_card=posted)
    return Receipt()


@changing
def nudge(seat: Seat, card: str, *, channel: int, link: str) -> Reminder:
    turn, now = turn_on(seat, card), seat.caller.at
    posted = seat.table.fight_card or PostedTurn(channel)
    require_rested(posted.nudged_at, now)
    shown = reminder(seat, turn, link)
    if not shown.pings:
        raise Refusal("No player is awaited. The fight waits for a GM.")
    seat.table = seat.table.with_values(fight_card=replace(posted, nudged_at=now))
    return replace(shown, by=seat.caller.name)


def reminder(seat: Seat, turn: Turn, link: str) -> Reminder:
    names = tuple(one.name for one in turn.awaited if one.player or one.borrower)
    return Reminder(names, link, awaited_users(seat, turn))


def awaited_users(seat: Seat, turn: Turn) -> tuple[int, ...]:
    """The fight's GM is awaited for NPCs and the next round, unless they are the caller."""
    posted = seat.table.fight_card
    gm = posted.gm_user if posted and posted.gm_user != seat.caller.user else None
    needs_gm = not turn.awaited or any(not (one.player or one.borrower) for one in turn.awaited)
    return (*players_of(turn.awaited), *([gm] if gm and needs_gm else []))
