"""Keeping what a secret blow did from players until it is revealed."""

from collections.abc import Container, Sequence
from dataclasses import replace

from bot.core.seat import Seat
from rules.changes import HP, Edit
from rules.character import Character
from rules.sheet_fields import Wound
from rules.table import Table


def hide_wounds(seat: Seat, touched: Sequence[Character]) -> None:
    ids, hurt = seat.new_ids(), []
    for new in touched:
        old = seat.before.characters.get(new.id)
        if old and old.hp is not None and new.hp is not None and new.hp < old.hp:
            wound = Wound(next(ids), seat.caller.interaction, old.hp - new.hp)
            hurt.append(replace(new, unrevealed=(*new.unrevealed, wound)))
    if hurt:
        seat.put(*hurt)


def reveal_wounds(seat: Seat, secrets: Container[int]) -> None:
    sheets = seat.table.characters.values()
    if changed := [new for old in sheets if (new := old.revealing(secrets)) is not old]:
        seat.put(*changed)


def with_seeming_hp(
    edits: Sequence[Edit], before: Table, after: Table, own: Container[int] = ()
) -> tuple[Edit, ...]:
    """Notes how a change to HP looked to players, where a hidden wound made that differ.

    They read a secret change only once it is revealed, so its `own` wounds count as open.
    """

    def noted(edit: Edit) -> Edit:
        old, new = (table.characters[edit.subject].revealing(own) for table in (before, after))
        if not (old.unrevealed or new.unrevealed):
            return edit
        return replace(edit, seemed=(old.apparent.hp, new.apparent.hp))

    return tuple(noted(edit) if edit.field == HP else edit for edit in edits)


def seems_nothing(edits: Sequence[Edit]) -> bool:
    """Whether all that they tell is the healing of a wound that players do not know of."""
    told = [edit for edit in edits if edit.is_told]
    return bool(told) and all(edit.seemed and edit.seemed[0] == edit.seemed[1] for edit in told)
