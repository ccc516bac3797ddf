"""What a file says, in either format, before it meets a table."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Self

from data.formats.layout import SHEET_FIELDS
from rules.errors import Refusal
from rules.fields import Field
from rules.fights.saved import SavedFight
from rules.limits import CHARACTERS_A_TABLE
from rules.monsters.kind import MonsterType
from rules.text.names import one_line

# What a spreadsheet's row of totals has in the place of a name.
SUM_ROW = re.compile(
    r"(?:(?:grand|party|sub)[- ]?)?(?:totals?|sum|average|avg|mean)[.:]?(?: \(.{,20}\))?", re.I
)


@dataclass(frozen=True, slots=True, kw_only=True)
class FileRow:
    """What stands at a `place` such as `Line 4`, with all that is wrong there or was `assumed`."""

    place: str
    name: str | None = None
    problems: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.place} ({self.name})" if self.name else self.place

    @property
    def fault(self) -> str:
        return f"{self}: {' '.join(self.problems)}"


@dataclass(frozen=True, slots=True, kw_only=True)
class SheetRow(FileRow):
    """`values` has the names of `Character`'s fields, and lacks those that the file leaves out.

    Two are not of `Character`: `active`, and `percentile` where it stands apart from the score.
    Items and effects have no ids yet, and an effect's end is counted from a clock at 0.
    """

    values: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def read(
        cls, place: str, given: Mapping[str, Any], readers: Mapping[str, Callable[[Any], Any]]
    ) -> Self:
        """Read every value, so that one attempt shows all that is wrong."""
        values, problems = {}, []
        for key in dict.fromkeys(("name", *given)):
            try:
                if key == "name" and given.get(key) in (None, ""):
                    raise Refusal("This is needed.")
                value = readers[key](given[key])
                if one := SHEET_FIELDS.get(key):
                    values[one.name] = checked(value, one.field)
                else:
                    values[key] = value
            except Refusal as refusal:
                problems.append(one_line(f"{key}: {refusal.cause}"))
        return cls(place=place, name=values.get("name"), values=values, problems=tuple(problems))


@dataclass(frozen=True, slots=True, kw_only=True)
class MonsterTypeRow(FileRow):
    """One with no problems has its `kind`, checked but with no id yet."""

    kind: MonsterType | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Contents:
    """`settings` has the names of `Table`'s fields; `ignored`, the headers of unknown columns.

    `sums` are a spreadsheet's rows of totals, which are nobody's sheet.
    """

    sheets: tuple[SheetRow, ...] = ()
    kinds: tuple[MonsterTypeRow, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    fight: SavedFight | None = None
    ignored: tuple[str, ...] = ()
    sums: tuple[FileRow, ...] = ()
    is_bestiary: bool = False


def checked(value: Any, declaration: Field) -> Any:
    """The value, if it is within its field's limits. Text comes back as its check tidies it."""
    if value is None:
        return None
    if declaration.limit:
        declaration.limit.check(value)
    tidied = declaration.check(value) if declaration.check else None
    return tidied if isinstance(tidied, str) and isinstance(value, str) else value


@contextmanager
def blaming(key: str) -> Iterator[None]:
    """Name the column or key in any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{key}: {refusal.cause}") from None


def check_count(characters: int) -> None:
    if characters > CHARACTERS_A_TABLE:
        raise Refusal(f"That file has more than the {CHARACTERS_A_TABLE} characters of a table.")
