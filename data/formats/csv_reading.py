"""From a spreadsheet to its characters, or to a bestiary's kinds of monster."""

import re
from dataclasses import replace

from data.formats.bestiary import read_bestiary
from data.formats.columns import COLUMNS, key_of
from data.formats.contents import SUM_ROW, Contents, FileRow, SheetRow, check_count
from data.formats.grid import Grid, GridRow, find_grid
from rules.errors import Refusal, quoted
from rules.monsters.bestiary import is_bestiary

_READERS = {key: column.read for key, column in COLUMNS.items()}
# An empty cell must never make an NPC's sheet public.
_KEPT_IF_EMPTY = ("npc", "monster")


def read_csv(text: str) -> Contents:
    if grid := find_grid(text, lambda titles: _has(titles, "name", "strength")):
        return _read_characters(grid)
    if grid := find_grid(text, lambda titles: is_bestiary(titles) and not _has(titles, "strength")):
        return read_bestiary(grid)
    raise Refusal(
        "That file has no header row with the columns name and strength. Put those two words in "
        "cells of their own above the characters, and save the sheet as CSV. A bestiary has "
        "name, HD and AC instead.",
        "/export",
    )


def _has(titles: set[str], *keys: str) -> bool:
    return set(map(key_of, titles)).issuperset(keys)


def _read_characters(grid: Grid) -> Contents:
    keys = [key_of(title) for title in grid.titles]
    for key in COLUMNS:
        if keys.count(key) > 1:
            raise Refusal(f"Line {grid.header_line} has two columns for {key}. Delete one.")
    sheets, sums = list[SheetRow](), list[FileRow]()
    for row in grid.rows:
        cells = {key: cell for key, cell in zip(keys, row.cells, strict=True) if key}
        # An export gives every character's ruleset, whatever they are called.
        if SUM_ROW.fullmatch(cells["name"]) and not (cells.get("ruleset") or cells.get("player")):
            sums.append(FileRow(place=row.place, name=cells["name"]))
        else:
            sheets.append(_sheet(row, cells))
        check_count(max(len(sheets), len(sums)))
    if not sheets:
        raise Refusal("That file has no characters: there is nothing under its header.")
    return Contents(sheets=tuple(sheets), ignored=grid.titles_besides(keys), sums=tuple(sums))


def _sheet(row: GridRow, cells: dict[str, str]) -> SheetRow:
    given = {key: cell for key, cell in cells.items() if cell or key not in _KEPT_IF_EMPTY}
    sheet = SheetRow.read(row.place, given, _READERS)
    if row.problems:
        return replace(sheet, problems=row.problems)
    if re.fullmatch("18[.,]00", cells["strength"]) and not cells.get("percentile"):
        plain = f"{quoted(cells['strength'])} is taken as a plain 18. For the top, write 18/00."
        return replace(sheet, assumed=(plain,))
    return sheet
