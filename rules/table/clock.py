"""Moving the game clock. All that time brings about is decided here, and returned as events."""

from typing import NamedTuple

from rules.characters.character import SheetChange
from rules.table.table import Table


class Advanced(NamedTuple):
    """Each of the `events` is a character whose effects ran out."""

    table: Table
    events: tuple[SheetChange, ...] = ()


def advance(table: Table, seconds: int) -> Advanced:
    later = table.at_time(table.clock + seconds)
    return Advanced(later, later.sheet_changes(table.characters))
