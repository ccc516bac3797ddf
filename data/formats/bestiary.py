"""A spreadsheet with a kind of monster in each row."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from data.formats.cells import figures, text
from data.formats.contents import SUM_ROW, Contents, MonsterTypeRow, blaming
from data.formats.grid import Grid, GridRow
from data.formats.guarding import unguard
from data.formats.layout import LONGEST_TEXT
from rules.errors import Refusal
from rules.limits import NAME_LENGTH
from rules.monsters.bestiary import read_row
from rules.monsters.labels import Label, label_of
from rules.text.names import one_line

# More than a table can remember, since not every row may be read.
MOST_ROWS = 2000


def read_bestiary(grid: Grid) -> Contents:
    labels = _labels(grid.titles)
    if "name" not in labels:
        raise Refusal(
            f"That bestiary has no column of names. Head it with the word name, on line "
            f"{grid.header_line}."
        )
    rows = list(islice(grid.rows, MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise Refusal(f"That bestiary has more than {MOST_ROWS:,} rows. Keep those that you need.")
    if not rows:
        raise Refusal("That bestiary has no monsters: there is nothing under its header.")
    columns = {at: (grid.titles[at], label) for at, label in enumerate(labels) if label}
    return Contents(
        kinds=tuple(_kind(row, columns) for row in rows),
        ignored=grid.titles_besides(labels),
        is_bestiary=True,
    )


def _labels(titles: Sequence[str]) -> list[Label | None]:
    """What each column is read as. Of two that hold the same thing, only the first is read."""
    labels: list[Label | None] = []
    # Beside the other saves, D is the save against death, and not damage.
    has_saves = {"D", "W", "P"} <= {title.upper() for title in titles}
    for at, title in enumerate(titles):
        label = None if has_saves and title.upper() == "D" else label_of(title)
        repeated = title in titles[:at] if label == "special" else label in labels
        labels.append(None if repeated else label)
    return labels


def _kind(row: GridRow, columns: Mapping[int, tuple[str, Label]]) -> MonsterTypeRow:
    name = next(row.cells[at] for at, (_, label) in columns.items() if label == "name")
    unread = MonsterTypeRow(place=row.place, name=text(name[:NAME_LENGTH]), problems=row.problems)
    if row.problems:
        return unread
    if SUM_ROW.fullmatch(name):
        return replace(unread, problems=("This is a row of totals, and no monster.",))
    try:
        cells = {}
        for at, (title, label) in columns.items():
            read_cell = unguard if label in ("name", "special") else figures
            with blaming(title):
                cells[title] = read_cell(row.cells[at][:LONGEST_TEXT])
        read = read_row(cells)
    except Refusal as refusal:
        return replace(unread, problems=(one_line(refusal.cause),))
    return MonsterTypeRow(
        place=row.place, name=read.kind.name, kind=read.kind, assumed=read.assumed
    )
