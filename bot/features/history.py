"""Pages of a table's history, as the caller may read them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.core.context import Context, reading
from bot.core.naming import exactly, find
from bot.core.results import Result
from bot.features.character_editing import DELETE
from data.history import in_force, newest
from data.threads import Workload
from rules.characters.character import Character
from rules.table.history import SHEET, Change, Edit
from rules.table.visibility import visible_edits
from rules.text.names import name_key

PAGE = 8
SUBJECTS_A_CHANGE = 3
_DELETIONS_SEARCHED = 200


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    """`change` has the edits of its first few subjects only, and there are `others` more."""

    change: Change
    others: int
    undone: bool = False


def workload_of(changes: Iterable[Change]) -> Workload:
    return Workload(edits=sum(len(change.edits) for change in changes))


def in_brief(change: Change, *, for_gm: bool, subject: int | None = None) -> HistoryEntry:
    edits = (
        change.edits if for_gm else visible_edits(change.edits, hp_is_public=change.hp_is_public)
    )
    by_subject: dict[int, list[Edit]] = {}
    for edit in edits:
        if subject in (None, edit.subject) and edit.is_listed:
            by_subject.setdefault(edit.subject, []).append(edit)
    first = list(by_subject.values())[:SUBJECTS_A_CHANGE]
    shown = replace(change, edits=tuple(edit for its in first for edit in its))
    return HistoryEntry(shown, len(by_subject) - len(first))


class History(Result):
    """One page, newest first. `subject` is the id of the one character it is about."""

    table_id: int
    subject: int | None
    entries: tuple[HistoryEntry, ...]
    page: int
    more: bool
    gm_only: bool


@reading
async def history(context: Context, character: str | None) -> History:
    if character is None:
        return await _page(context, None, 0, for_gm=context.is_gm)
    subject = await living_or_deleted(context, character)
    if subject.npc:
        context.require_gm("read an NPC's history")
    return await _page(context, subject.id, 0, for_gm=context.is_gm)


@reading
async def turn_page(
    context: Context, table_id: int, subject: int | None, page: int, *, in_private: bool
) -> History:
    context.require_table(table_id)
    return await _page(context, subject, page, for_gm=in_private and context.is_gm)


async def living_or_deleted(context: Context, name: str) -> Character:
    """A deleted character answers to its exact name, unless a living one has taken it."""
    if not exactly(context, name):
        deletions = await newest(
            context.caller.database,
            context.place,
            _DELETIONS_SEARCHED,
            command=DELETE,
            gm_only_too=context.is_gm,
        )
        key = name_key(name)
        edits = (edit for change in deletions for edit in change.edits if edit.field == SHEET)
        if named := context.known_among(edit.before for edit in edits if edit.before.key == key):
            return named[0]
    return find(context, name)


async def _page(context: Context, subject: int | None, page: int, *, for_gm: bool) -> History:
    database = context.caller.database
    found = await newest(
        database, context.place, PAGE + 1, skip=page * PAGE, subject=subject, gm_only_too=for_gm
    )
    redone = await in_force(database, {c.id for c in found if c.undone and c.origin is None})

    def entry(change: Change) -> HistoryEntry:
        brief = in_brief(change, for_gm=for_gm, subject=subject)
        return replace(brief, undone=change.undone and change.id not in redone)

    changes = await context.work(lambda: tuple(map(entry, found[:PAGE])), workload_of(found))
    return History(context.place.table_id, subject, changes, page, len(found) > PAGE, for_gm)
