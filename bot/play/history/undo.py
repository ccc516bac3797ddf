"""Taking a change back, and taking that back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.core.last_actions import was_last_action
from bot.core.moves import changing
from bot.core.namesakes import displaced_npcs
from bot.core.outcome import Altered, Figure, Outcome, Private, Public, players_only
from bot.core.seat import Seat
from bot.core.secrecy import Secret
from bot.core.wounds import with_seeming_hp
from bot.play.fights.board import Heading, board
from bot.play.history import obstacles
from bot.play.history.masking import masked
from bot.play.history.pages import Listed, in_brief, living_or_deleted
from data.aside import aside
from data.history import change_with_id, in_force, later_than, newest
from data.posts import load_post
from rules.changes import CLOCK, SHEET, THE_TABLE, Change, Edit, edits_between, restored
from rules.character import Character
from rules.fights.turns import current_turn, in_fight
from rules.refusal import Refusal
from rules.table import Table

_MANY_EDITS = 100


@dataclass(frozen=True)
class Undone(Outcome):
    """`altered` holds the characters who stayed, or came back to effects that had run out.

    `redo` is the id that takes this back. It is None if what was undone was itself an undo.
    `what` is the change that it all began with, as `/hp by Ann`. `turn` is a fight's, if it moved.
    `fighters` names those who came into a running fight or left it, and whether each is in it now.
    """

    what: str
    reason: str
    turn: Heading | None
    fighters: tuple[tuple[str, bool], ...]
    edits: tuple[Edit, ...]
    altered: tuple[Altered, ...]
    redo: int | None
    saw_it: bool
    gm_only: bool
    in_private: bool

    @property
    def private(self) -> bool:
        return self.in_private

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
        edits = tuple(masked(self.edits, saw_it=self.saw_it))
        return replace(self, edits=edits, altered=players_only(self.altered))


@dataclass(frozen=True)
class Mended(Public):
    """An undo of damage to NPCs, as players see it."""

    mended: tuple[Figure, ...]

    def figures(self) -> Iterable[Figure]:
        return self.mended


@dataclass(frozen=True)
class UndoAsked(Private):
    """The latest change may not be the one that is meant. `names` are those whom it touches.

    It `was_last` if nothing that its caller did has followed it.
    """

    listed: Listed
    names: tuple[str, ...]
    deletes: bool
    was_last: bool


@changing
async def undo_latest(seat: Seat, character: str | None) -> Undone | UndoAsked:
    """The caller's latest change, or the character's, whoever made that."""
    subject = None if character is None else await living_or_deleted(seat, character)
    latest = await newest(
        seat.caller.database,
        seat.place,
        1,
        subject=subject.id if subject else None,
        user=None if subject else seat.caller.user,
        to_undo=True,
        untold_too=seat.is_gm,
        gm_only_too=seat.is_gm,
    )
    if not latest:
        none = f"There is no change to {subject.name}" if subject else "You have no change"
        raise Refusal(f"{none} to undo.", "/history")
    (change,) = latest
    obstacles.require_right(seat, change)
    await _require_clear(seat, change)
    if asked := await aside(lambda: _doubt(seat, change, subject), when=_many(change)):
        seat.action = False
        return asked
    return await _undo(seat, change)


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
    was_last = was_last_action(seat.caller, seat.place, change)
    # A blow is one thing to its dealer and to its target.
    wider = subject and len(names if change.blow else names | dealers) > 1
    if was_last and not wider:
        return None
    touched = tuple((names or dealers).values())
    return UndoAsked(in_brief(change, for_gm=seat.is_gm), touched, deletes, was_last)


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
    is_a_redo = change.origin is not None
    seat.reason = change.reason if is_a_redo else f"{change.command} by {change.user_name}"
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
        table.with_characters(*displaced_npcs(seat, table)).check_since(seat.before)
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
    was, now = (current_turn(one).key if one.fight else None for one in (seat.before, table))
    here, goes_on = in_fight(table), was and now and was.fight == now.fight
    moved = sorted((here ^ in_fight(seat.before)) & table.characters.keys()) if goes_on else []
    return Undone(
        fighters=tuple((table.characters[id_].name, id_ in here) for id_ in moved),
        what=seat.reason,
        reason="" if change.reason == seat.reason else change.reason,
        turn=board(seat).heading if now and now != was else None,
        edits=with_seeming_hp(
            [e for e in edits_between(seat.before, table) if e.is_told], seat.before, table
        ),
        altered=(*altered, *(one for one in lapsed if one.ended)),
        redo=None if change.is_an_undo else seat.caller.interaction,
        saw_it=change.in_plain_sight,
        gm_only=change.gm_only,
        in_private=change.private,
        by=seat.caller.name,
    )
