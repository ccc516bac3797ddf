"""What an imported file holds, in either format, and the keys that it uses."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from types import NoneType, UnionType
from typing import Any, Literal, Self, Union, get_args, get_origin

from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.errors import Refusal
from rules.fields import Declared, declared
from rules.fights.saved import SavedFight
from rules.games.files import GameFile
from rules.limits import CHARACTERS_A_TABLE
from rules.monsters.monster_type import MonsterType
from rules.table.table import Table
from rules.text.names import one_line

Format = Literal["csv", "json"]
MEGABYTE = 1024 * 1024
# Twice any field's limit. Longer text is refused at once, since normalizing it can take seconds.
LONGEST_TEXT = 1000
# The most that SQLite stores.
LARGEST_ID = 2**63 - 1


def _by_key(owner: type) -> dict[str, Declared]:
    exported = (one for one in declared(owner).values() if one.field.files != "none")
    return {one.field.key or one.name: one for one in exported}


SHEET_FIELDS = _by_key(Character)
# These are merged one by one. A setting is replaced whole.
MERGED_BY_NAME = ("games", "characters", "kinds")
SETTINGS = {key: one for key, one in _by_key(Table).items() if key not in MERGED_BY_NAME}


def without_none(type_: Any) -> Any:
    """The `int` of `int | None`."""
    if get_origin(type_) not in (Union, UnionType):
        return type_
    (inner,) = (one for one in get_args(type_) if one is not NoneType)
    return inner


def shift_effects(effects: Iterable[Effect], seconds: int) -> tuple[Effect, ...]:
    """A file counts an effect's end from now, and a table counts it from the clock's 0."""
    return tuple(
        replace(effect, ends_at=effect.ends_at + seconds)
        if seconds and effect.ends_at is not None
        else effect
        for effect in effects
    )


# The name cell of a spreadsheet's row of totals.
TOTALS_ROW = re.compile(
    r"(?:(?:grand|party|sub)[- ]?)?(?:totals?|sum|average|avg|mean)[.:]?(?: \(.{,20}\))?", re.I
)


@dataclass(frozen=True, slots=True, kw_only=True)
class FileRow:
    """One entry of a file. `place` is such as `Line 4`; `assumed` are guesses to tell the GM of."""

    place: str
    name: str | None = None
    problems: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
    # In a workbook, the cell under each column, such as `D6`.
    cell_names: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.place} ({self.name})" if self.name else self.place

    @property
    def fault(self) -> str:
        return f"{self}: {' '.join(map(self._with_its_cell, self.problems))}"

    def _with_its_cell(self, problem: str) -> str:
        column, _, cause = problem.partition(": ")
        cell = self.cell_names.get(column)
        return f"{column} in {cell}: {cause}" if cell else problem


@dataclass(frozen=True, slots=True, kw_only=True)
class SheetRow(FileRow):
    """`values` is keyed by `Character`'s field names, and holds only what the file gives.

    It may also hold `active`, and a spreadsheet's `percentile` column.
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
                    values[one.name] = one.field.checked(value)
                else:
                    values[key] = value
            except Refusal as refusal:
                problems.append(one_line(f"{key}: {refusal.cause}"))
        return cls(place=place, name=values.get("name"), values=values, problems=tuple(problems))


@dataclass(frozen=True, slots=True, kw_only=True)
class MonsterTypeRow(FileRow):
    """A row with no problems has a `monster_type`, which is checked but has no id yet."""

    monster_type: MonsterType | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Contents:
    """`settings` is keyed by `Table`'s field names. `ignored` are the headers of unknown columns.

    `totals` are a spreadsheet's rows of totals, which are skipped.
    """

    sheets: tuple[SheetRow, ...] = ()
    monster_types: tuple[MonsterTypeRow, ...] = ()
    games: tuple[GameFile, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    fight: SavedFight | None = None
    ignored: tuple[str, ...] = ()
    totals: tuple[FileRow, ...] = ()
    is_bestiary: bool = False
    # Given only for a workbook in which other sheets hold anything.
    worksheet: str = ""
    other_worksheets: tuple[str, ...] = ()


@contextmanager
def naming_field(key: str) -> Iterator[None]:
    """Put the name of the column or key in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{key}: {refusal.cause}") from None


def check_character_count(characters: int) -> None:
    if characters > CHARACTERS_A_TABLE:
        raise Refusal(f"That file has more than the {CHARACTERS_A_TABLE} characters of a table.")
