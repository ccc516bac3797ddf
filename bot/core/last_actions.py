"""What each user last did at a table, so that /undo can tell whether its target is that.

Rolls are not stored, so this lives in memory. Where it has been lost, /undo asks.
"""

from bot.core.context import Caller
from data.tables import Place
from rules.table.history import Change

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
