"""From a spreadsheet's text to its header and rows, however it was saved."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from data.formats.columns import LONGEST_HEADER
from rules.errors import Refusal
from rules.text.names import one_line

DELIMITERS = ",;\t|"
HEADER_WITHIN = 50
MOST_COLUMNS = 256
# What becomes of an export's byte order mark in a spreadsheet that ignores it.
_GARBLED_MARK = "ï»¿"
_OVERFLOWS = "It has more cells than the header. Put quotes around text with a separator."


class GridRow(NamedTuple):
    """It has a cell for each title of the header."""

    place: str
    cells: list[str]
    problems: tuple[str, ...]


class Grid(NamedTuple):
    titles: list[str]
    header_line: int
    rows: Iterator[GridRow]

    def titles_besides(self, read: Sequence[object]) -> tuple[str, ...]:
        """Those of the columns for which `read` has nothing."""
        pairs = zip(self.titles, read, strict=True)
        return tuple(title for title, meaning in pairs if title and not meaning)


def find_grid(text: str, is_header: Callable[[set[str]], bool]) -> Grid | None:
    """The delimiter is the one that yields a header. Titles and a `sep=` line are passed over."""
    if text.lstrip('"').startswith(_GARBLED_MARK):
        raise Refusal(
            "That file was opened in the wrong character set, which garbles names. Open the export "
            "again as Unicode (UTF-8), and save it as CSV.",
            "/export",
        )
    lines = io.StringIO(text, newline=None)
    for delimiter in DELIMITERS:
        lines.seek(0)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        try:
            for cells in islice(reader, HEADER_WITHIN):
                if is_header(set(titles := _titles(cells))):
                    # Spreadsheets pad rows with empty cells, so a header's length says nothing.
                    if _has_text(cells[MOST_COLUMNS:]):
                        raise Refusal(
                            f"That file has more than {MOST_COLUMNS} columns. "
                            "Delete the spare ones."
                        )
                    rows = _rows(lines, delimiter, titles, above=reader.line_num)
                    return Grid(titles, reader.line_num, rows)
        except csv.Error:
            continue
    return None


def _titles(cells: list[str]) -> list[str]:
    return [one_line(cell.strip()[:LONGEST_HEADER]) for cell in cells[:MOST_COLUMNS]]


def _has_text(cells: list[str]) -> bool:
    return bool("".join(cells).strip())


def _rows(
    lines: io.StringIO, delimiter: str, titles: list[str], *, above: int
) -> Iterator[GridRow]:
    """Each row that is not empty, at the line on which it starts."""
    # Strict, or a quote that is never closed would swallow the rows after it.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line, width = above + 1, len(titles)
    try:
        for cells in reader:
            # Two exports pasted together repeat the header.
            if _has_text(cells) and _titles(cells) != titles:
                fitted = [cell.strip() for cell in cells[:width]] + [""] * (width - len(cells))
                problems = (_OVERFLOWS,) if _has_text(cells[width:]) else ()
                yield GridRow(f"Line {line}", fitted, problems)
            line = above + reader.line_num + 1
    except csv.Error:
        raise Refusal(
            f'Line {line} has a quotation mark (") that does not close at the end of its cell, or '
            "a cell that is far too long. Mend it, or save the file again from a spreadsheet."
        ) from None
