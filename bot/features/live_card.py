"""The card that stays current: a fight's, or else the dungeon's. Each turn has one message."""

from dataclasses import replace

from bot.core.cards import CardId, card_id
from bot.core.context import Context, changing, reading
from bot.core.results import Receipt, Result
from bot.features import dungeon_card, fight_card
from rules.fights.turns import current_turn
from rules.table.fight_state import PostedTurn, TurnKey
from rules.table.table import Table


class Superseded(Result):
    """An earlier message of a `turn` whose card was posted again."""

    turn: fight_card.PastTurn | dungeon_card.PastDungeonTurn


def live_turn(table: Table) -> TurnKey | None:
    return current_turn(table).key if table.fight else dungeon_card.turn_key(table)


def looks_the_same(before: Table, after: Table) -> bool:
    """Whether a change leaves the card as it is, or there is none."""
    if before.fight or after.fight:
        return fight_card.looks_the_same(before, after)
    return dungeon_card.looks_the_same(before, after)


@reading
def card_now(context: Context, card: str, message: int | None = None) -> Result:
    """What a card should now show. Given its `message`, only the newest keeps its controls."""
    table, (table_id, fight, _) = context.table, CardId.read(card)
    context.require_table(table_id)
    past_turn = fight_card.past_turn if fight else dungeon_card.past_turn
    if (turn := live_turn(table)) is None or card_id(table_id, turn) != card:
        return past_turn(table, card)
    if message and table.live_card and (table.live_card.message or 0) > message:
        return Superseded(past_turn(table, card))
    if fight:
        return replace(fight_card.turn_card(table), card=card)
    return replace(dungeon_card.dungeon_turn_card(table), card=card)


@changing
def save_card(context: Context, turn: TurnKey, channel: int, message: int | None) -> Receipt:
    """Posting the same turn again does not reset the wait between nudges."""
    old = context.table.live_card or PostedTurn(channel)
    gm_user = old.gm_user or (context.caller.user if context.is_gm else None)
    kept = old if old.turn == turn else PostedTurn(channel, turn=turn)
    posted = replace(kept, channel=channel, message=message, gm_user=gm_user)
    return _save(context, posted)


@changing
def save_gm_pinged(context: Context) -> Receipt:
    posted = context.table.live_card
    return _save(context, posted and replace(posted, gm_told=True))


@changing
def forget_card(context: Context) -> Receipt:
    return _save(context, context.table.live_card if live_turn(context.table) else None)


def _save(context: Context, posted: PostedTurn | None) -> Receipt:
    context.action = False
    if posted != context.table.live_card:
        context.table = replace(context.table, live_card=posted)
    return Receipt()
