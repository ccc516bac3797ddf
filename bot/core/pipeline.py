"""The way of a move: run it, work out its change and who sees what, and only then commit."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.context import Caller, Seat, place_of, take_seat
from bot.core.handlers import FreeMove, Move, TableMove
from bot.core.last_actions import NO_CHANGE, note_action, note_undo
from bot.core.naming import WhichOne, displaced_npcs
from bot.core.results import Outcome, Views, news_of, views_of
from bot.core.secret_rolls import hide_wounds, seems_nothing, with_seeming_hp
from data.aside import MANY_SHEETS, aside
from data.errors import StorageTrouble
from data.history import mark_undone, record
from data.tables import save_table
from rules.characters.character import Character
from rules.table.history import Change, Edit, behind_the_screen, edits_between


async def play(caller: Caller, move: Move) -> Views:
    try:
        if isinstance(move, FreeMove):
            return await _without_a_table(caller, move)
        return await (_change(caller, move) if move.changes else _read(caller, move))
    except WhichOne as asked:
        caller.recent.put(asked.question, True)
        raise


def mark_seen(seat: Seat, ids: Iterable[int]) -> None:
    """Let players name these NPCs, who have now appeared in public."""
    if unseen := _unseen(seat, ids):
        seat.put(*(replace(character, seen=True) for character in unseen))


async def _without_a_table(caller: Caller, move: FreeMove) -> Views:
    views = views_of(await move.run(caller), is_gm=False)
    if caller.dice.rolled or caller.wrote:
        with suppress(StorageTrouble):
            note_action(caller, await place_of(caller))
    return views


async def _read(caller: Caller, move: TableMove) -> Views:
    seat = await take_seat(caller)
    views = _permitted(seat, views_of(await move.run(seat), seat.news, is_gm=seat.is_gm))
    if caller.dice.rolled or caller.wrote:
        note_action(caller, seat.place)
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
        views, own_change = await aside(lambda: _settle(seat, outcome, touched), when=large)
        await caller.commit(seat.batch)
    if seat.reverses and not seat.reverses.is_an_undo:
        note_undo(caller, seat.place, seat.reverses)
    elif seat.action:
        note_action(caller, seat.place, own_change)
    return views._replace(large=large)


def _settle(seat: Seat, outcome: Outcome, touched: Sequence[Character]) -> tuple[Views, int]:
    """All that can still refuse. It leaves the writes in the seat's batch.

    The id is that of the change, if the caller's /undo would find it.
    """
    before, open_table, reversed_ = seat.before, seat.table, seat.reverses
    if seat.secret:
        hide_wounds(seat, touched)
    edits = edits_between(before, seat.table)
    if edits:
        # Like being seen, this is no part of the change: a player's undo must not depend on it.
        if renamed := displaced_npcs(seat, seat.table):
            seat.put(*renamed)
        seat.table.check_since(before)
    hidden = seat.secret or bool(reversed_ and reversed_.gm_only)
    own = (reversed_.origin or reversed_.id) if reversed_ else seat.caller.interaction
    edits = with_seeming_hp(edits, before, seat.table, {own} if hidden else ())
    unseen = not hidden and seems_nothing(edits)
    change = _as_change(seat, outcome, edits, unseen=unseen)
    told = change is not None and any(edit.is_told for edit in edits) and not unseen
    has_button = told or (seat.is_gm and not unseen)
    views = views_of(
        outcome,
        [*seat.news, *news_of(before, open_table, edits, seat.place.table_id)],
        change.id if change and change.undoable and has_button else None,
        is_gm=seat.is_gm,
        undo_in_private=bool(change and change.private and seat.is_gm),
    )
    _permitted(seat, views)
    if seat.last_word:
        views = seat.last_word(views)
    mark_seen(seat, _shown_in_public(views))
    if seat.table is not before:
        save_table(seat.batch, seat.place, seat.stored, seat.table)
        views = views._replace(changed=(before, seat.table))
    if change:
        record(seat.batch, seat.place, change)
    # A player must not learn from /undo whether their blind roll changed anything.
    is_theirs = seat.is_gm or (told and not seat.secret)
    return views, change.id if change and change.undoable and is_theirs else NO_CHANGE


def _as_change(
    seat: Seat, outcome: Outcome, edits: tuple[Edit, ...], *, unseen: bool
) -> Change | None:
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
        return replace(change, private=True) if _is_private(outcome, change) else change
    change = replace(
        change, gm_only=reversed_.gm_only, blow=reversed_.blow, private=reversed_.private
    )
    if reversed_.is_an_undo:
        return replace(change, origin=reversed_.origin)
    mark_undone(seat.batch, reversed_)
    return replace(change, origin=reversed_.origin or reversed_.id, undoable=False, standing=False)


def _is_private(outcome: Outcome, change: Change) -> bool:
    """A card about the party may be public, though all that changed is an NPC whom it omits."""
    if outcome.private or not change.gm_only or change.blow:
        return outcome.private
    shown, npcs = outcome.for_players(), {edit.subject for edit in change.edits if edit.npc}
    return shown is None or bool(npcs and npcs.isdisjoint(one.id for one in shown.figures()))


def _permitted(seat: Seat, views: Views) -> Views:
    if views.private is None and views.public is None:
        seat.require_gm("see an NPC's numbers")
    return views


def _shown_in_public(views: Views) -> list[int]:
    return [figure.id for figure in views.public.outcome.figures()] if views.public else []


def _unseen(seat: Seat, ids: Iterable[int]) -> list[Character]:
    here = seat.table.characters
    return [here[id_] for id_ in set(ids) if id_ in here and here[id_].npc and not here[id_].seen]
