"""The way of a move: run it, work out its change and who sees what, and only then commit."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.caller import Caller
from bot.core.moves import FreeMove, Move, TableMove
from bot.core.news import news_of
from bot.core.outcome import Outcome
from bot.core.seat import Seat, take_seat
from bot.core.views import Views, views_of
from bot.core.wounds import hide_wounds, seems_nothing, with_seeming_hp
from data.aside import MANY_SHEETS, aside
from data.errors import StorageTrouble
from data.history import mark_undone, record
from data.tables import save_table
from rules.changes import Change, Edit, behind_the_screen, edits_between
from rules.character import Character


async def play(caller: Caller, move: Move) -> Views:
    if isinstance(move, FreeMove):
        views = views_of(None, await move.run(caller))
    elif move.changes:
        return await _change(caller, move)
    else:
        views = await _read(caller, move)
    if caller.dice.rolled:
        caller.note_move(changed=False)
    return views


def mark_seen(seat: Seat, ids: Iterable[int]) -> None:
    """Let players name these NPCs, who have now appeared in public."""
    if unseen := _unseen(seat, ids):
        seat.put(*(replace(character, seen=True) for character in unseen))


async def _read(caller: Caller, move: TableMove) -> Views:
    seat = await take_seat(caller)
    views = views_of(seat, await move.run(seat))
    assert (seat.table is seat.before, seat.batch.writes) == (True, []), "a reading move wrote"
    if _unseen(seat, ids := _shown_in_public(views)):
        # The roll stands whatever the disk does. At worst the NPC is seen at its next appearance.
        with suppress(StorageTrouble):
            async with caller.database.turn(caller.server):
                seat = await take_seat(caller)
                await aside(lambda: _save_as_seen(seat, ids), when=len(ids) > MANY_SHEETS)
                await caller.commit(seat.batch)
    return views._replace(large=True) if seat.is_large else views


def _save_as_seen(seat: Seat, ids: Iterable[int]) -> None:
    mark_seen(seat, ids)
    save_table(seat.batch, seat.place, seat.stored, seat.table)


async def _change(caller: Caller, move: TableMove) -> Views:
    async with caller.database.turn(caller.server or caller.user):
        seat = await take_seat(caller, needs_table=move.needs_table)
        outcome = await move.run(seat)
        had, has = seat.before.characters, seat.table.characters
        touched = seat.table.changed_from(had)
        large = seat.is_large or len(touched) + abs(len(had) - len(has)) > MANY_SHEETS
        views = await aside(lambda: _settle(seat, outcome, touched), when=large)
        await caller.commit(seat.batch)
    return views._replace(large=large)


def _settle(seat: Seat, outcome: Outcome, touched: Sequence[Character]) -> Views:
    """All that can still refuse. It leaves the writes in the seat's batch."""
    before, open_table = seat.before, seat.table
    if seat.secret:
        hide_wounds(seat, touched)
    edits = edits_between(before, seat.table)
    if edits:
        seat.table.check_since(before)
    if not (seat.secret or (seat.reverses and seat.reverses.gm_only)):
        edits = with_seeming_hp(edits, before, seat.table)
    unseen = seems_nothing(edits)
    change = _as_change(seat, edits, unseen=unseen)
    told = change is not None and any(edit.is_told for edit in edits) and not unseen
    has_button = told or (seat.is_gm and not unseen)
    undo = change.id if change and change.undoable and has_button else None
    views = views_of(
        seat, outcome, [*news_of(before, open_table, edits, seat.place.table_id)], undo
    )
    if seat.last_word:
        views = seat.last_word(views)
    mark_seen(seat, _shown_in_public(views))
    if seat.table is not before:
        save_table(seat.batch, seat.place, seat.stored, seat.table)
        views = views._replace(changed=(before, seat.table))
    if change:
        record(seat.batch, seat.place, change)
    if (change and not unseen) or seat.caller.dice.rolled:
        # A player must not learn from /undo whether their blind roll changed anything.
        is_theirs = seat.reverses or (change and seat.is_gm) or (told and not seat.secret)
        seat.caller.note_move(changed=bool(is_theirs))
    return views


def _as_change(seat: Seat, edits: tuple[Edit, ...], *, unseen: bool) -> Change | None:
    """One that is `unseen` by players is, like a secret blow, never in the way of their undo."""
    caller, reversed_ = seat.caller, seat.reverses
    if not (seat.recorded and (edits or reversed_)):
        return None
    change = Change(
        id=caller.interaction,
        at=caller.at,
        user=caller.user,
        user_name=caller.name,
        by_gm=seat.is_gm,
        command=caller.command,
        reason=seat.reason,
        edits=edits,
        gm_only=seat.secret or unseen or behind_the_screen(edits, by_gm=seat.is_gm),
        undoable=seat.undoable,
        blow=seat.blow or unseen,
    )
    if reversed_ is None:
        return change
    change = replace(change, gm_only=reversed_.gm_only, blow=reversed_.blow)
    if reversed_.is_an_undo:
        return replace(change, origin=reversed_.origin)
    mark_undone(seat.batch, reversed_)
    return replace(change, origin=reversed_.origin or reversed_.id, undoable=False, standing=False)


def _shown_in_public(views: Views) -> list[int]:
    return [figure.id for figure in views.public.outcome.figures()] if views.public else []


def _unseen(seat: Seat, ids: Iterable[int]) -> list[Character]:
    here = seat.table.characters
    return [here[id_] for id_ in set(ids) if id_ in here and here[id_].npc and not here[id_].seen]
