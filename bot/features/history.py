"""Recorded edits as players may read them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from bot.core.context import Seat
from bot.core.handlers import reading
from bot.core.naming import exactly, find
from bot.core.results import Hidden, Outcome
from bot.features.character_editing import DELETE
from data.aside import aside
from data.history import in_force, newest
from rules.characters.character import Character
from rules.table.history import HP, SHEET, Change, Edit
from rules.text.names import name_key


def masked(edits: Iterable[Edit], *, saw_it: bool) -> Iterator[Edit]:
    """Where players `saw_it`, an NPC's HP keeps its name and loses its numbers. Other NPC edits go.

    HP reads as it seemed at the time.
    """
    for edit in edits:
        if edit.seemed:
            edit = replace(edit, before=edit.seemed[0], after=edit.seemed[1], seemed=None)
        if not edit.is_told or edit.before == edit.after:
            continue
        if edit.field == SHEET and not edit.npc:
            before, after = (sheet and sheet.apparent for sheet in (edit.before, edit.after))
            yield replace(edit, before=before, after=after)
        elif not edit.npc:
            yield edit
        elif edit.field == HP and saw_it:
            after = Hidden.LOWER if (edit.after or 0) < (edit.before or 0) else Hidden.HIGHER
            yield replace(edit, npc=False, before=None, after=after, seemed=None)


PAGE = 8
SUBJECTS_A_CHANGE = 3
_DELETIONS_SEARCHED = 200


@dataclass(frozen=True, slots=True)
class Listed:
    """`change` has the edits of its first few subjects only, and there are `others` more."""

    change: Change
    others: int
    undone: bool = False


def in_brief(change: Change, *, for_gm: bool, subject: int | None = None) -> Listed:
    edits = change.edits if for_gm else masked(change.edits, saw_it=change.in_plain_sight)
    by_subject: dict[int, list[Edit]] = {}
    for edit in edits:
        if subject in (None, edit.subject) and edit.is_told:
            by_subject.setdefault(edit.subject, []).append(edit)
    first = list(by_subject.values())[:SUBJECTS_A_CHANGE]
    shown = replace(change, edits=tuple(edit for its in first for edit in its))
    return Listed(shown, len(by_subject) - len(first))


@dataclass(frozen=True)
class History(Outcome):
    """One page, newest first. `subject` is the id of the one character it is about."""

    table_id: int
    subject: int | None
    listed: tuple[Listed, ...]
    page: int
    more: bool
    for_gm: bool

    @property
    def private(self) -> bool:
        return self.for_gm

    def for_players(self) -> "History | None":
        return None if self.for_gm else self


@reading
async def history(seat: Seat, character: str | None) -> History:
    if character is None:
        return await _page(seat, None, 0, for_gm=seat.is_gm)
    subject = await living_or_deleted(seat, character)
    if subject.npc:
        seat.require_gm("read an NPC's history")
    return await _page(seat, subject.id, 0, for_gm=seat.is_gm)


@reading
async def turn_page(
    seat: Seat, table_id: int, subject: int | None, page: int, *, in_private: bool
) -> History:
    seat.require_table(table_id)
    return await _page(seat, subject, page, for_gm=in_private and seat.is_gm)


async def living_or_deleted(seat: Seat, name: str) -> Character:
    """A deleted character answers to its exact name, unless a living one has taken it."""
    if not exactly(seat, name):
        deletions = await newest(
            seat.caller.database,
            seat.place,
            _DELETIONS_SEARCHED,
            command=DELETE,
            gm_only_too=seat.is_gm,
        )
        key = name_key(name)
        edits = (edit for change in deletions for edit in change.edits if edit.field == SHEET)
        if named := seat.known_among(edit.before for edit in edits if edit.before.key == key):
            return named[0]
    return find(seat, name)


async def _page(seat: Seat, subject: int | None, page: int, *, for_gm: bool) -> History:
    database = seat.caller.database
    found = await newest(
        database, seat.place, PAGE + 1, skip=page * PAGE, subject=subject, gm_only_too=for_gm
    )
    redone = await in_force(database, {c.id for c in found if c.undone and c.origin is None})

    def listed(change: Change) -> Listed:
        brief = in_brief(change, for_gm=for_gm, subject=subject)
        return replace(brief, undone=change.undone and change.id not in redone)

    large = sum(len(change.edits) for change in found) > 1000
    changes = await aside(lambda: tuple(map(listed, found[:PAGE])), when=large)
    return History(seat.place.table_id, subject, changes, page, len(found) > PAGE, for_gm)
