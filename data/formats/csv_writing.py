"""The characters as a spreadsheet."""

import csv
import io

from data.formats.columns import COLUMNS
from rules.table.table import Table


def write_csv(table: Table) -> bytes:
    out = io.StringIO(newline="")
    # LibreOffice also splits at semicolons, unless they are in quotes.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for character in table.characters.values():
        writer.writerow(column.write(character) for column in COLUMNS.values())
    # Excel reads UTF-8 only after a byte order mark.
    return out.getvalue().encode("utf-8-sig")
