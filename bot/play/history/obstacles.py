"""What can stop an undo or a redo."""

from collections.abc import Sequence

from bot.core.seat import Seat
from rules.changes import (
    CLOCK,
    FIGHT,
    HP,
    THE_TABLE,
    Change,
    clashing,
    first_in_the_way,
    is_as_left,
    timed_effects,
)
from rules.fights.state import Combatant, Fight
from rules.names import listed
from rules.refusal import Refusal


def require_right(seat: Seat, change: Change) -> None:
    if seat.is_gm:
        return
    if change.user != seat.caller.user:
        seat.require_gm(f"undo {_named(seat, change)}")
    if change.by_gm or change.gm_only:
        seat.require_gm("undo a GM's change")
    here = seat.table.characters
    edits = [edit for edit in change.edits if edit.subject in here and not edit.is_loose]
    if any(here[edit.subject].npc and not edit.npc for edit in edits):
        seat.require_gm("undo a change to someone who is now an NPC")
    # Players heal, wound, buff and give to others. All else they did to one that was theirs.
    changed = [here[edit.subject] for edit in edits if edit.field != HP and not edit.is_effect]
    if changed and not any(map(seat.plays, changed)):
        seat.require_control(changed[0])


def require_clear_for_undo(seat: Seat, change: Change, later: Sequence[Change]) -> None:
    """A blow that a player cannot see is never in their way, or the refusal would prove it."""
    seen = [c for c in later if c.standing and (seat.is_gm or not (c.blow and c.gm_only))]
    if blocker := first_in_the_way(change, seen):
        raise Refusal(_in_the_way(seat, blocker), "/history")


def require_clear_for_redo(seat: Seat, undo: Change, later: Sequence[Change]) -> None:
    struck = _struck_since(undo, later) & {edit.subject for edit in undo.edits}
    firm = [edit for edit in undo.edits if not (edit.field == HP and edit.subject in struck)]
    if not (is_as_left(seat.table, firm) and struck <= seat.table.characters.keys()):
        raise Refusal("That was redone already, or has changed since the undo.", "/history")
    fights = [edit.before for other in later for edit in other.edits if edit.field == FIGHT]
    is_of_a_fight = any(isinstance(edit.after or edit.before, Combatant) for edit in undo.edits)
    if is_of_a_fight and fights and _id_of(fights[-1]) != _id_of(seat.table.fight):
        raise Refusal("The fight that this belongs to is over.", "/history")
    clocks = [edit.before for other in later for edit in other.edits if edit.field == CLOCK]
    is_timed = any(any(timed_effects(edit.before)) for edit in undo.edits)
    if is_timed and clocks and clocks[-1] != seat.table.clock:
        raise Refusal(
            "The game clock has moved since the undo, so the effect would end at the wrong time. "
            "Give it afresh.",
            "/history",
        )


def explained(seat: Seat, change: Change, later: Sequence[Change], broken: Refusal) -> Refusal:
    """For values that would break a rule if they were put back."""
    # The cause may quote an NPC's sheet.
    cause = broken.cause if seat.is_gm or not any(edit.npc for edit in change.edits) else ""
    culprit = clashing(seat.table, change, [other for other in later if other.standing])
    return Refusal(f"{cause}\n{_in_the_way(seat, culprit) if culprit else ''}", "/history")


def _struck_since(undo: Change, later: Sequence[Change]) -> set[int]:
    """As for an undo, HP that a blow has moved is no obstacle."""
    moved_hp = [(other, e.subject) for other in later for e in other.edits if e.field == HP]
    struck = {subject for other, subject in moved_hp if undo.blow or other.blow}
    if undo.blow and undo.origin:
        return struck
    return struck - {subject for other, subject in moved_hp if other.standing and not other.blow}


def _id_of(fight: Fight | None) -> int | None:
    return fight.id if fight else None


def _in_the_way(seat: Seat, blocker: Change) -> str:
    advice = "Undo that one first."
    if not blocker.undoable:
        advice = "That one cannot be undone."
    elif not seat.is_gm and (blocker.user != seat.caller.user or blocker.gm_only):
        advice = "A GM can undo that one first."
    return f"A later change is in the way: {_named(seat, blocker)}. {advice}"


def _named(seat: Seat, change: Change) -> str:
    if change.gm_only and not seat.is_gm:
        return "one that only a GM can see"
    edits = [edit for edit in change.edits if edit.subject != THE_TABLE]
    names = dict.fromkeys(edit.name for edit in edits if seat.is_gm or not edit.npc)
    here = seat.table.characters
    actors = seat.known_among(here[e.concerns] for e in change.edits if e.actor in here)
    by = f" for {listed(one.name for one in actors)}" if actors else ""
    return f"{change.user_name}'s {change.command}{by}{f' on {listed(names)}' if names else ''}"
