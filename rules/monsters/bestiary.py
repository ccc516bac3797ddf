"""A spreadsheet of monsters, one kind to a row."""

from collections.abc import Iterable, Mapping

from rules.errors import Refusal
from rules.monsters.fields import PrintedFields, remark
from rules.monsters.labels import label_of
from rules.monsters.stat_line import STAT_LINE_LENGTH, StatLine, read_fields
from rules.text.printed import tidied


def is_bestiary(headers: Iterable[str]) -> bool:
    labels = set(map(label_of, headers))
    return "hd" in labels and not labels.isdisjoint(("ac", "aac"))


def read_row(cells: Mapping[str, str]) -> StatLine:
    """From each header to its cell. The kind has the id 0."""
    fields = PrintedFields()
    for header, cell in cells.items():
        label = label_of(header)
        value = tidied(cell[:STAT_LINE_LENGTH]) if label else ""
        if label == "special":
            fields.remarks += remark(tidied(header), value)
        elif label and value and (value.strip("-?") or label in ("attacks", "damage")):
            fields.values.setdefault(label, value)
    if "name" not in fields.values:
        raise Refusal("A monster needs a name.")
    return read_fields(fields, name=fields.values["name"])
