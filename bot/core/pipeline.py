"""Runs a command: call its handler, work out its change, draw its cards, and then commit.

It also remembers each user's recent actions, so that /undo can tell whether their latest change is
the last thing that they did. Rolls are not stored, so this is in memory. If it is lost, /undo asks.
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
from bot.core.results import Result, View, Views, news_of, views_of
from bot.core.secret_rolls import hide_wounds, with_apparent_hp
from data.errors import StorageTrouble
from data.history import mark_undone, record
from data.tables import Place, save_table
from data.threads import Workload
from rules.characters.character import Character
from rules.table.history import Change, Edit, edits_between, is_gm_only

# In a user's recent actions: a roll, a setting, or anything else that /undo cannot take back.
_NO_CHANGE = 0
_ACTIONS_REMEMBERED = 50


async def play(caller: Caller, handler: Handler) -> Views:
    try:
        if isinstance(handler, PlainHandler):
            return await _without_a_table(caller, handler)
        return await (_change(caller, handler) if handler.changes else _read(caller, handler))
    except WhichOne as asked:
        caller.recent[asked.question] = True
        raise


async def _without_a_table(caller: Caller, handler: PlainHandler) -> Views:
    views = _with_cards(caller, views_of(await handler.run(caller), is_gm=False))
    if caller.dice.rolled or caller.wrote:
        with suppress(StorageTrouble):
            _note_action(caller, await place_of(caller))
    return views


async def _read(caller: Caller, handler: TableHandler) -> Views:
    context = await load_context(caller)
    result = await handler.run(context)
    views = await context.work(lambda: _with_cards(caller, _views(context, result)))
    if caller.dice.rolled or caller.wrote:
        _note_action(caller, context.place)
    assert context.table is context.before, "a reading handler changed the table"
    assert not context.batch.writes, "a reading handler wrote"
    if views.named and _unseen(context, ids := [one.id for one in views.named]):
        # The roll stands whatever the disk does. At worst the NPC is seen at its next appearance.
        with suppress(StorageTrouble):
            async with caller.database.lock(caller.server):
                context = await load_context(caller)
                await context.work(lambda: _save(context, ids), Workload(sheets=len(ids)))
                await caller.commit(context.batch)
    return views


async def _change(caller: Caller, handler: TableHandler) -> Views:
    async with caller.database.lock(caller.server or caller.user):
        context = await load_context(caller, needs_table=handler.needs_table)
        result = await handler.run(context)
        had, has = context.before.characters, context.table.characters
        touched = context.table.changed_from(had)
        load = Workload(sheets=len(touched) + abs(len(had) - len(has)))
        views, change_id = await context.work(lambda: _prepare(context, result, touched), load)
        await caller.commit(context.batch)
    if context.reverses and not context.reverses.is_an_undo:
        _note_undo(caller, context.place, context.reverses)
    elif context.action:
        _note_action(caller, context.place, change_id)
    return views


def _prepare(context: Context, result: Result, touched: Sequence[Character]) -> tuple[Views, int]:
    """Check the new table, draw the cards and fill the batch. Only the commit is left after this.

    Also returns the change's id, if the caller's /undo would find it.
    """
    # News is taken from the table as it is before secret damage is hidden.
    before, unhidden = context.before, context.table
    if context.secret:
        hide_wounds(context, touched)
    context.follow_wounds()
    edits, unnoticed = _checked_edits(context)
    context.news += news_of(before, unhidden, edits, context.place.table_id)
    views, change_id = _views(context, result), _NO_CHANGE
    change = _as_change(context, result, views, edits, unnoticed=unnoticed)
    if change and change.undoable:
        has_button = not unnoticed and (context.is_gm or any(edit.is_listed for edit in edits))
        if has_button:
            views = views.with_undo(change.id, gm_only=change.private and context.is_gm)
        # A player must not learn from /undo whether their secret roll changed anything.
        if context.is_gm or (has_button and not context.secret):
            change_id = change.id
    if final_views := context.final_views:
        # It refers to the context, and that cycle would keep both tables until a full collection.
        views, context.final_views = final_views(views), None
    views = _with_cards(context.caller, views)
    _save(context, (one.id for one in views.named))
    if change:
        record(context.batch, context.place, change)
    if context.table is not before:
        views = views._replace(changed=(before, context.table))
    if (last := context.afterwards) and context.is_gm:
        views = views._replace(afterwards=View(last, card=context.caller.draw(View(last))))
    return views, change_id


def _checked_edits(context: Context) -> tuple[tuple[Edit, ...], bool]:
    """The handler's edits, and whether they only heal damage that players do not know of."""
    before, undone = context.before, context.reverses
    if edits := edits_between(before, context.table):
        # Renaming NPCs is left out of the edits: a player's undo must not depend on it.
        if renamed := displaced_npcs(context, context.table):
            context.put(*renamed)
        context.table.check_since(before)
    if context.secret or (undone and undone.gm_only):
        secret_id = (undone.origin or undone.id) if undone else context.caller.interaction
        return with_apparent_hp(edits, before, context.table, {secret_id}), False
    edits = with_apparent_hp(edits, before, context.table)
    unseen = {
        one.id for one in before.undeleted(e.subject for e in edits) if not one.known_to_players
    }
    listed = [edit.apparent_hp for edit in edits if edit.is_listed and edit.subject not in unseen]
    return edits, bool(listed) and all(hp and hp[0] == hp[1] for hp in listed)


def _as_change(
    context: Context, result: Result, views: Views, edits: tuple[Edit, ...], *, unnoticed: bool
) -> Change | None:
    """An `unnoticed` one is stored as a secret attack, so that it blocks no player's undo."""
    caller, undone = context.caller, context.reverses
    if not (context.recorded and (edits or undone)):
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
        gm_only=context.secret or unnoticed or is_gm_only(edits, by_gm=context.is_gm),
        undoable=context.undoable,
        is_attack=context.is_attack or unnoticed,
    )
    if undone is None:
        return replace(change, private=result.private or _is_hidden_from_channel(change, views))
    change = replace(
        change, gm_only=undone.gm_only, is_attack=undone.is_attack, private=undone.private
    )
    if undone.is_an_undo:
        return replace(change, origin=undone.origin)
    mark_undone(context.batch, undone)
    return replace(change, origin=undone.origin or undone.id, undoable=False, standing=False)


def _is_hidden_from_channel(change: Change, views: Views) -> bool:
    """A card about the party may be public, though all that changed is an NPC whom it omits."""
    if not change.gm_only or change.is_attack:
        return False
    npcs = {edit.subject for edit in change.edits if edit.npc}
    return views.withheld or bool(npcs and npcs.isdisjoint(one.id for one in views.named))


def _views(context: Context, result: Result) -> Views:
    views = views_of(result, context.news, is_gm=context.is_gm)
    if views.private is None and views.public is None:
        context.require_gm("see an NPC's numbers")
    return views


def _with_cards(caller: Caller, views: Views) -> Views:
    public, private = [view and View(*view[:-1], caller.draw(view)) for view in views[:2]]
    return Views(public, private, *views[2:])


def _save(context: Context, seen: Iterable[int]) -> None:
    mark_seen(context, seen)
    if context.table is not context.before:
        save_table(context.batch, context.place, context.stored, context.table)


def mark_seen(context: Context, ids: Iterable[int]) -> None:
    """Let players name these NPCs, who have now appeared in public."""
    if unseen := _unseen(context, ids):
        context.put(*(replace(character, seen=True) for character in unseen))


def _unseen(context: Context, ids: Iterable[int]) -> list[Character]:
    return [one for one in context.table.undeleted(set(ids)) if not one.known_to_players]


def recent_actions(caller: Caller, place: Place | None) -> tuple[int, ...]:
    """The ids of the caller's recent changes at a table, oldest first."""
    return tuple(caller.recent.get(("actions", place, caller.user), ()))


def _note_action(caller: Caller, place: Place | None, change_id: int = _NO_CHANGE) -> None:
    done = recent_actions(caller, place)
    if done[-1:] != (change_id,):
        caller.recent["actions", place, caller.user] = (*done[-_ACTIONS_REMEMBERED:], change_id)


def _note_undo(caller: Caller, place: Place, change: Change) -> None:
    """Undoing one's own latest change steps back to what was done before it."""
    done = recent_actions(caller, place)
    if max(done, default=_NO_CHANGE) == change.id:
        caller.recent["actions", place, caller.user] = done[: done.index(change.id)]
    else:
        _note_action(caller, place)
