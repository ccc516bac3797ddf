"""Taking a change back, and taking that back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.core.moves import changing
from bot.core.outcome import Altered, Figure, Outcome, Private, Public, players_only
from bot.core.seat import Seat
from bot.core.secrecy import Secret
from bot.core.wounds import with_seeming_hp
from bot.play.history import obstacles
from bot.play.history.masking import masked, secretly_hurt
from bot.play.history.pages import living_or_deleted
from data.aside import aside
from data.history import change_with_id, in_force, later_than, newest
from data.posts import load_post
from rules.changes import CLOCK, SHEET, THE_TABLE, Change, Edit, edits_between, restored
from rules.character import Character
from rules.refusal import Refusal
from rules.table import Table

_MANY_EDITS = 100


@dataclass(frozen=True)
class Undone(Outcome):
    """`altered` holds the characters who stayed, or came back to effects that had run out.

    `redo` is the id that takes this back. It is None if what was undone was itself an undo.
    """

    command: str
    user_name: str
    reason: str
    edits: tuple[Edit, ...]
    altered: tuple[Altered, ...]
    redo: int | None
    saw_it: bool
    gm_only: bool
    hurt: frozenset[int]

    def for_players(self) -> "Undone | Mended | None":
        if self.gm_only:
            healed = [
                Figure.of(one.after)
                for one in self.altered
                if one.after.npc and one.after.seen and self.redo
                if (one.after.apparent.hp or 0) > (one.before.apparent.hp or 0)
                and one.after.max_hp == one.before.max_hp
            ]
            return Mended(tuple(healed), by=self.by) if healed else None
        edits = tuple(masked(self.edits, saw_it=self.saw_it, hurt=self.hurt))
        return replace(self, edits=edits, altered=players_only(self.altered))


@dataclass(frozen=True)
class Mended(Public):
    """An undo of damage to NPCs, as players see it."""

    mended: tuple[Figure, ...]

    def figures(self) -> Iterable[Figure]:
        return self.mended


@dataclass(frozen=True)
class UndoAsked(Private):
    """The latest change may not be the one that is meant. `names` are those whom it touches."""

    change_id: int
    command: str
    at: int
    names: tuple[str, ...]
    deletes: bool
    after_idle_roll: bool


@changing
async def undo_latest(seat: Seat, character: str | None) -> Undone | UndoAsked:
    caller = seat.caller
    subject = None if character is None else await living_or_deleted(seat, character)
    anyones = subject and seat.is_gm
    latest = await newest(
        caller.database,
        seat.place,
        1,
        subject=subject.id if subject else None,
        user=None if anyones else caller.user,
        to_undo=True,
        untold_too=seat.is_gm,
        gm_only_too=seat.is_gm,
    )
    if not latest:
        whose = "There is" if anyones else "You have"
        about = f" to {subject.name}" if subject else ""
        raise Refusal(f"{whose} no change{about} to undo.", "/history")
    obstacles.require_right(seat, latest[0])
    await _require_clear(seat, latest[0])
    return _doubt(seat, latest[0], subject) or await _undo(seat, latest[0])


@changing
async def undo_change(seat: Seat, change_id: int) -> Undone:
    """The button of one that was undone and redone undoes the redo."""
    change = await _permitted(seat, change_id)
    if change.undone and change.origin is None:
        redone = await in_force(seat.caller.database, {change.id})
        change = await _permitted(seat, redone[change.id]) if redone else change
    await _require_clear(seat, change)
    return await _undo(seat, change)


@changing
async def redo(seat: Seat, undo_id: int) -> Undone:
    """Takes an undo back, as a new change. Without it, undoing a creation would be for good."""
    undo = await _permitted(seat, undo_id)
    if undo.origin and await in_force(seat.caller.database, {undo.origin}):
        raise Refusal("That was redone already.", "/history")
    later = await _later(seat, undo)
    await aside(
        lambda: obstacles.require_clear_for_redo(seat, undo, later), when=_many(undo, later)
    )
    seat.reason = undo.reason
    return await _put_back(seat, undo)


def _doubt(seat: Seat, change: Change, subject: Character | None) -> UndoAsked | None:
    here, all_known = seat.table.characters, seat.is_gm or change.blow
    edits = [edit for edit in change.edits if all_known or not edit.npc]
    names = {edit.subject: edit.name for edit in edits if edit.subject != THE_TABLE}
    dealers = {e.concerns: here[e.concerns].name for e in edits if e.concerns in here}
    deletes = any(edit.field == SHEET and edit.before is None for edit in edits)
    # Rolls are not stored, so after a restart nothing says that the last one was not a miss.
    lately = seat.caller.lately
    after_idle_roll = bool(lately and lately.idle_roll > lately.change and (deletes or not subject))
    is_stale = (
        lately is None or lately.idle_roll > change.id or (subject and lately.change != change.id)
    )
    # A blow is one thing to its dealer and to its target.
    wider = subject and len(names if change.blow else names | dealers) > 1
    if not (after_idle_roll or (deletes and is_stale) or wider):
        return None
    touched = tuple((names or dealers).values())
    return UndoAsked(change.id, change.command, change.at, touched, deletes, after_idle_roll)


async def _permitted(seat: Seat, change_id: int) -> Change:
    change = await change_with_id(seat.caller.database, seat.place, change_id)
    if change is None:
        raise Refusal("That change is not in this table's history.", "/history")
    obstacles.require_right(seat, change)
    return change


async def _require_clear(seat: Seat, change: Change) -> None:
    if change.undone:
        raise Refusal("That change has already been undone.", "/history")
    later = await _later(seat, change)
    await aside(
        lambda: obstacles.require_clear_for_undo(seat, change, later), when=_many(change, later)
    )


async def _undo(seat: Seat, change: Change) -> Undone:
    seat.reason = f"{change.command} by {change.user_name}"
    return await _put_back(seat, change)


async def _later(seat: Seat, change: Change) -> list[Change]:
    """Only a change to the clock can be disturbed by what is done to others."""
    subjects = {THE_TABLE} | {edit.subject for edit in change.edits}
    everyone = any(edit.field == CLOCK for edit in change.edits)
    return await later_than(
        seat.caller.database, seat.place, change, None if everyone else subjects
    )


def _many(change: Change, later: Sequence[Change] = ()) -> bool:
    return sum(len(one.edits) for one in (change, *later)) > _MANY_EDITS


async def _put_back(seat: Seat, change: Change) -> Undone:
    def put_back() -> Table:
        edits = [
            edit
            for edit in change.edits
            if seat.is_gm or not (edit.is_loose and edit.declared.field.undo == "gm")
        ]
        table = restored(seat.before, edits)
        table.check_since(seat.before)
        return table

    large = seat.is_large or _many(change)
    try:
        table = await aside(put_back, when=large)
    except Refusal as refusal:
        broken, later = refusal, await later_than(seat.caller.database, seat.place, change)
        raise await aside(lambda: obstacles.explained(seat, change, later, broken)) from None
    seat.table, seat.reverses = table, change
    await _drop_revealed_wounds(seat)
    return await aside(lambda: _undone(seat, change), when=large)


async def _drop_revealed_wounds(seat: Seat) -> None:
    """One that comes back after its Reveal would stay hidden for good."""
    hurt = [c for c in seat.table.changed_from(seat.before.characters) if c.unrevealed]
    revealed = set()
    for secret_id in {wound.secret for character in hurt for wound in character.unrevealed}:
        post = await load_post(seat.caller.database, Secret, secret_id)
        if post is None or post.body.revealed:
            revealed.add(secret_id)
    seat.put(*(character.revealing(revealed) for character in hurt))


def _undone(seat: Seat, change: Change) -> Undone:
    before, table = seat.before.characters, seat.table
    altered = [Altered(before[c.id], c) for c in table.changed_from(before) if c.id in before]
    sheets = [edit.before for edit in change.edits if edit.field == SHEET and edit.before]
    lapsed = [Altered(sheet, table.characters[sheet.id]) for sheet in sheets]
    return Undone(
        command=change.command,
        user_name=change.user_name,
        reason=change.reason,
        edits=with_seeming_hp(
            [e for e in edits_between(seat.before, table) if e.is_told], seat.before, table
        ),
        altered=(*altered, *(one for one in lapsed if one.ended)),
        redo=None if change.is_an_undo else seat.caller.interaction,
        saw_it=change.in_plain_sight,
        gm_only=change.gm_only,
        hurt=secretly_hurt(table) | secretly_hurt(seat.before),
        by=seat.caller.name,
    )
