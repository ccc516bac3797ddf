"""What each user last did at a table, so that /undo can tell whether its target is that.

Rolls are not stored, so this lives in memory. Where it has been lost, /undo asks.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.context import (
    Caller,
    Context,
    Handler,
    PlainHandler,
    TableHandler,
    load_context,
    place_of,
)
from bot.core.naming import WhichOne, displaced_npcs
from bot.core.results import Result, Views, news_of, views_of
from bot.core.secret_rolls import hide_wounds, invisible_to_players, with_apparent_hp
from data.errors import StorageTrouble
from data.history import mark_undone, record
from data.tables import Place, save_table
from data.threads import Workload
from rules.characters.character import Character
from rules.table.history import Change, Edit, edits_between, is_gm_only
from rules.table.visibility import PublicCharacter, visible

# Stands for a roll, a setting, or anything else that left its user no change to undo.
NO_CHANGE = 0
_KEPT = 50


def note_action(caller: Caller, place: Place | None, change_id: int = NO_CHANGE) -> None:
    done = _actions(caller, place)
    if done[-1:] != (change_id,):
        caller.recent[_key(caller, place)] = (*done[-_KEPT:], change_id)


def note_undo(caller: Caller, place: Place, change: Change) -> None:
    """Undoing one's own latest change steps back to what was done before it."""
    done = _actions(caller, place)
    if max(done, default=NO_CHANGE) == change.id:
        caller.recent[_key(caller, place)] = done[: done.index(change.id)]
    else:
        note_action(caller, place)


def was_last_action(caller: Caller, place: Place, change: Change) -> bool:
    return _actions(caller, place)[-1:] == (change.id,)


def _actions(caller: Caller, place: Place | None) -> tuple[int, ...]:
    done: tuple[int, ...] = caller.recent.get(_key(caller, place)) or ()
    return done


def _key(caller: Caller, place: Place | None) -> tuple[str, Place | None, int]:
    return "actions", place, caller.user


async def play(caller: Caller, handler: Handler) -> Views:
    try:
        if isinstance(handler, PlainHandler):
            return await _without_a_table(caller, handler)
        return await (_change(caller, handler) if handler.changes else _read(caller, handler))
    except WhichOne as asked:
        caller.recent[asked.question] = True
        raise


def mark_seen(context: Context, ids: Iterable[int]) -> None:
    """Let players name these NPCs, who have now appeared in public."""
    if unseen := _unseen(context, ids):
        context.put(*(replace(character, seen=True) for character in unseen))


async def _without_a_table(caller: Caller, handler: PlainHandler) -> Views:
    views = _drawn(caller, views_of(await handler.run(caller), is_gm=False))
    if caller.dice.rolled or caller.wrote:
        with suppress(StorageTrouble):
            note_action(caller, await place_of(caller))
    return views


async def _read(caller: Caller, handler: TableHandler) -> Views:
    context = await load_context(caller)
    result = await handler.run(context)
    views = await context.work(
        lambda: _drawn(
            caller, _permitted(context, views_of(result, context.news, is_gm=context.is_gm))
        )
    )
    if caller.dice.rolled or caller.wrote:
        note_action(caller, context.place)
    assert (context.table is context.before, context.batch.writes) == (True, []), (
        "a reading move wrote"
    )
    if _unseen(context, ids := [one.id for one in views.named]):
        # The roll stands whatever the disk does. At worst the NPC is seen at its next appearance.
        with suppress(StorageTrouble):
            async with caller.database.lock(caller.server):
                context = await load_context(caller)
                await context.work(lambda: _save_as_seen(context, ids), Workload(sheets=len(ids)))
                await caller.commit(context.batch)
    return views


def _save_as_seen(context: Context, ids: Iterable[int]) -> None:
    mark_seen(context, ids)
    save_table(context.batch, context.place, context.stored, context.table)


async def _change(caller: Caller, handler: TableHandler) -> Views:
    async with caller.database.lock(caller.server or caller.user):
        context = await load_context(caller, needs_table=handler.needs_table)
        result = await handler.run(context)
        had, has = context.before.characters, context.table.characters
        touched = context.table.changed_from(had)
        load = Workload(sheets=len(touched) + abs(len(had) - len(has)))
        views, own_change = await context.work(lambda: _settle(context, result, touched), load)
        await caller.commit(context.batch)
    if context.reverses and not context.reverses.is_an_undo:
        note_undo(caller, context.place, context.reverses)
    elif context.action:
        note_action(caller, context.place, own_change)
    return views


def _settle(context: Context, result: Result, touched: Sequence[Character]) -> tuple[Views, int]:
    """All that can still refuse. It leaves the writes in the seat's batch.

    The id is that of the change, if the caller's /undo would find it.
    """
    before, open_table, reversed_ = context.before, context.table, context.reverses
    if context.secret:
        hide_wounds(context, touched)
    edits = edits_between(before, context.table)
    if edits:
        # Like being seen, this is no part of the change: a player's undo must not depend on it.
        if renamed := displaced_npcs(context, context.table):
            context.put(*renamed)
        context.table.check_since(before)
    hidden = context.secret or bool(reversed_ and reversed_.gm_only)
    own = (reversed_.origin or reversed_.id) if reversed_ else context.caller.interaction
    edits = with_apparent_hp(edits, before, context.table, {own} if hidden else ())
    unseen = not hidden and invisible_to_players(edits)
    change = _as_change(context, result, edits, unseen=unseen)
    told = change is not None and any(edit.is_listed for edit in edits) and not unseen
    has_button = told or (context.is_gm and not unseen)
    views = views_of(
        result,
        [*context.news, *news_of(before, open_table, edits, context.place.table_id)],
        change.id if change and change.undoable and has_button else None,
        is_gm=context.is_gm,
        undo_in_private=bool(change and change.private and context.is_gm),
    )
    _permitted(context, views)
    if context.final_views:
        views = context.final_views(views)
    views = _drawn(context.caller, views)
    mark_seen(context, (one.id for one in views.named))
    if context.table is not before:
        save_table(context.batch, context.place, context.stored, context.table)
        views = views._replace(changed=(before, context.table))
    if change:
        record(context.batch, context.place, change)
    # A player must not learn from /undo whether their blind roll changed anything.
    is_theirs = context.is_gm or (told and not context.secret)
    return views, change.id if change and change.undoable and is_theirs else NO_CHANGE


def _as_change(
    context: Context, result: Result, edits: tuple[Edit, ...], *, unseen: bool
) -> Change | None:
    """One that is `unseen` by players is, like a secret blow, never in the way of their undo."""
    caller, reversed_ = context.caller, context.reverses
    if not (context.recorded and (edits or reversed_)):
        return None
    change = Change(
        id=caller.interaction,
        at=caller.at,
        user=caller.user,
        user_name=caller.name,
        by_gm=context.is_gm,
        command=caller.command,
        reason=context.reason,
        edits=edits,
        gm_only=context.secret or unseen or is_gm_only(edits, by_gm=context.is_gm),
        undoable=context.undoable,
        is_attack=context.is_attack or unseen,
    )
    if reversed_ is None:
        return replace(change, private=True) if _is_private(result, change) else change
    change = replace(
        change, gm_only=reversed_.gm_only, is_attack=reversed_.is_attack, private=reversed_.private
    )
    if reversed_.is_an_undo:
        return replace(change, origin=reversed_.origin)
    mark_undone(context.batch, reversed_)
    return replace(change, origin=reversed_.origin or reversed_.id, undoable=False, standing=False)


def _is_private(result: Result, change: Change) -> bool:
    """A card about the party may be public, though all that changed is an NPC whom it omits."""
    if result.private or not change.gm_only or change.is_attack:
        return result.private
    named: list[PublicCharacter] = []
    shown, npcs = visible(result.for_players(), named), {e.subject for e in change.edits if e.npc}
    return shown is None or bool(npcs and npcs.isdisjoint(one.id for one in named))


def _permitted(context: Context, views: Views) -> Views:
    if views.private is None and views.public is None:
        context.require_gm("see an NPC's numbers")
    return views


def _drawn(caller: Caller, views: Views) -> Views:
    public, private = (view and view._replace(card=caller.draw(view)) for view in views[:2])
    return views._replace(public=public, private=private)


def _unseen(context: Context, ids: Iterable[int]) -> list[Character]:
    here = context.table.characters
    return [here[id_] for id_ in set(ids) if id_ in here and here[id_].npc and not here[id_].seen]
