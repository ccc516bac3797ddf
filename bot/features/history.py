"""Recorded edits as players may read them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from bot.core.context import Context
from bot.core.handlers import reading
from bot.core.naming import exactly, find
from bot.core.results import HiddenHp, Result
from bot.features.character_editing import DELETE
from data.history import in_force, newest
from data.threads import in_thread
from rules.characters.character import Character
from rules.table.history import HP, SHEET, Change, Edit
from rules.text.names import name_key


def masked(edits: Iterable[Edit], *, saw_it: bool) -> Iterator[Edit]:
    """Where players `saw_it`, an NPC's HP keeps its name and loses its numbers. Other NPC edits go.

    HP reads as it seemed at the time.
    """
    for edit in edits:
        if edit.apparent_hp:
            edit = replace(
                edit, before=edit.apparent_hp[0], after=edit.apparent_hp[1], apparent_hp=None
            )
        if not edit.is_listed or edit.before == edit.after:
            continue
        if edit.field == SHEET and not edit.npc:
            before, after = (sheet and sheet.apparent for sheet in (edit.before, edit.after))
            yield replace(edit, before=before, after=after)
        elif not edit.npc:
            yield edit
        elif edit.field == HP and saw_it:
            after = HiddenHp.LOWER if (edit.after or 0) < (edit.before or 0) else HiddenHp.HIGHER
            yield replace(edit, npc=False, before=None, after=after, apparent_hp=None)


PAGE = 8
SUBJECTS_A_CHANGE = 3
_DELETIONS_SEARCHED = 200


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    """`change` has the edits of its first few subjects only, and there are `others` more."""

    change: Change
    others: int
    undone: bool = False


def in_brief(change: Change, *, for_gm: bool, subject: int | None = None) -> HistoryEntry:
    edits = change.edits if for_gm else masked(change.edits, saw_it=change.hp_is_public)
    by_subject: dict[int, list[Edit]] = {}
    for edit in edits:
        if subject in (None, edit.subject) and edit.is_listed:
            by_subject.setdefault(edit.subject, []).append(edit)
    first = list(by_subject.values())[:SUBJECTS_A_CHANGE]
    shown = replace(change, edits=tuple(edit for its in first for edit in its))
    return HistoryEntry(shown, len(by_subject) - len(first))


@dataclass(frozen=True)
class History(Result):
    """One page, newest first. `subject` is the id of the one character it is about."""

    table_id: int
    subject: int | None
    listed: tuple[HistoryEntry, ...]
    page: int
    more: bool
    for_gm: bool

    @property
    def private(self) -> bool:
        return self.for_gm

    def for_players(self) -> "History | None":
        return None if self.for_gm else self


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

    def listed(change: Change) -> HistoryEntry:
        brief = in_brief(change, for_gm=for_gm, subject=subject)
        return replace(brief, undone=change.undone and change.id not in redone)

    large = sum(len(change.edits) for change in found) > 1000
    changes = await in_thread(lambda: tuple(map(listed, found[:PAGE])), when=large)
    return History(context.place.table_id, subject, changes, page, len(found) > PAGE, for_gm)
