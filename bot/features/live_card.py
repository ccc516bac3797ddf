"""The card that stays current: a fight's, or else the dungeon's. Each turn has one message."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.core.cards import Card, CardId, card_id
from bot.core.context import Context, reading
from bot.core.results import Result, views_of
from bot.features import dungeon_card, fight_card
from data.database import Batch
from data.errors import StorageTrouble
from data.tables import load_table, save_table
from data.threads import Workload, in_thread
from rules.fights.turns import current_turn
from rules.table.fight_state import PostedTurn, TurnKey
from rules.table.table import Table


class Superseded(Result):
    """An earlier message of a `turn` whose card was posted again."""

    turn: fight_card.PastTurn | dungeon_card.PastDungeonTurn


def live_turn(table: Table) -> TurnKey | None:
    return current_turn(table).key if table.fight else dungeon_card.turn_key(table)


async def needs_refreshing(before: Table, after: Table) -> bool:
    """For a table with a fight or a crawl. Most changes leave its card as it is."""
    if before.fight or after.fight:
        had, has = before.characters, after.characters
        same = fight_card.looks_the_same
        sheets = sum(had.get(id_) is not one for id_, one in has.items())
    else:
        same, sheets = dungeon_card.looks_the_same, len(after.party)
    return not await in_thread(lambda: same(before, after), Workload(sheets=sheets))


async def players_see_a_change(context: Context, before: Table, after: Table) -> bool:
    """Exact, where `needs_refreshing` also counts an NPC's secrets."""

    def drawn(table: Table) -> Card | None:
        view = views_of(_turn_card(table), is_gm=False).public if live_turn(table) else None
        return view and context.caller.draw(view)

    return await context.work(lambda: drawn(before) != drawn(after))


def _turn_card(table: Table, card: str = "") -> Result:
    if table.fight:
        return replace(fight_card.turn_card(table), card=card)
    return replace(dungeon_card.dungeon_turn_card(table), card=card)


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
    return _turn_card(table, card)


async def save_card(context: Context, turn: TurnKey, channel: int, message: int | None) -> None:
    """Posting the same turn again does not reset the wait between nudges."""

    def posted(table: Table) -> PostedTurn:
        old = table.live_card or PostedTurn(channel)
        gm_user = old.gm_user or (context.caller.user if context.is_gm else None)
        if old.turn != turn:
            return PostedTurn(channel, gm_user, turn, message)
        return replace(old, channel=channel, message=message, gm_user=gm_user)

    await _save(context, "live_card", posted)


async def save_gm_pinged(context: Context) -> None:
    await _save(
        context, "live_card", lambda now: now.live_card and replace(now.live_card, gm_told=True)
    )


async def save_gm_told_of(context: Context, hidden_channel: int) -> None:
    await _save(context, "hidden_channel", lambda _: hidden_channel)


async def forget_card(context: Context) -> None:
    await _save(context, "live_card", lambda table: table.live_card if live_turn(table) else None)


async def _save(context: Context, field: str, value_at: Callable[[Table], Any]) -> None:
    """This is bookkeeping, with no history and no card, so it needs none of the pipeline.

    The turn itself is saved already. If this fails, its card is at worst posted once more.
    """
    database, place = context.caller.database, context.place
    with suppress(StorageTrouble):
        async with database.lock(place.server_id):
            stored = await load_table(database, place)
            if (value := value_at(stored.table)) != getattr(stored.table, field):
                save_table(batch := Batch(), place, stored, replace(stored.table, **{field: value}))
                await database.commit(batch)
