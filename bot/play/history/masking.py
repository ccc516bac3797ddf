"""Recorded edits as players may read them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.core.outcome import Hidden
from rules.changes import HP, SHEET, Edit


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
