"""What an imported file holds, in either format, and the keys that it uses."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, field, fields, replace
from types import NoneType, UnionType
from typing import Any, Self, Union, get_args, get_origin

from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.errors import Refusal
from rules.fields import Declared, Field, declared
from rules.fights.saved import SavedFight
from rules.limits import CHARACTERS_A_TABLE
from rules.monsters.kind import MonsterType
from rules.table.table import Table
from rules.text.names import one_line

MEGABYTE = 1024 * 1024
# Twice any field's limit. Longer text is refused unread, since tidying it can take seconds.
LONGEST_TEXT = 1000
# The most that SQLite stores.
LARGEST_ID = 2**63 - 1


def _by_key(owner: type) -> dict[str, Declared]:
    filed = (one for one in declared(owner).values() if one.field.files != "none")
    return {one.field.key or one.name: one for one in filed}


SHEET_FIELDS = _by_key(Character)
# Characters and kinds are merged one by one. A setting is replaced whole.
SETTINGS = {key: one for key, one in _by_key(Table).items() if key not in ("characters", "kinds")}


def without_none(type_: Any) -> Any:
    """The `int` of `int | None`."""
    if get_origin(type_) not in (Union, UnionType):
        return type_
    (inner,) = (one for one in get_args(type_) if one is not NoneType)
    return inner


def defaults_of(record: type) -> dict[str, Any]:
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(record)
        if field.default is not MISSING or field.default_factory is not MISSING
    }


def shift_effects(effects: Iterable[Effect], seconds: int) -> tuple[Effect, ...]:
    """A file counts an effect's end from now, and a table from its clock's 0."""
    return tuple(
        replace(effect, ends_at=effect.ends_at + seconds)
        if seconds and effect.ends_at is not None
        else effect
        for effect in effects
    )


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
                    values[one.name] = check_value(value, one.field)
                else:
                    values[key] = value
            except Refusal as refusal:
                problems.append(one_line(f"{key}: {refusal.cause}"))
        return cls(place=place, name=values.get("name"), values=values, problems=tuple(problems))


@dataclass(frozen=True, slots=True, kw_only=True)
class MonsterTypeRow(FileRow):
    """One with no problems has its `kind`, checked but with no id yet."""

    monster_type: MonsterType | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Contents:
    """`settings` has the names of `Table`'s fields; `ignored`, the headers of unknown columns.

    `sums` are a spreadsheet's rows of totals, which are nobody's sheet.
    """

    sheets: tuple[SheetRow, ...] = ()
    monster_types: tuple[MonsterTypeRow, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    fight: SavedFight | None = None
    ignored: tuple[str, ...] = ()
    sums: tuple[FileRow, ...] = ()
    is_bestiary: bool = False


def check_value(value: Any, declaration: Field) -> Any:
    """The value, if it is within its field's limits. Text comes back as its check tidies it."""
    if value is None:
        return None
    if declaration.limit:
        declaration.limit.check(value)
    tidied = declaration.check(value) if declaration.check else None
    return tidied if isinstance(tidied, str) and isinstance(value, str) else value


@contextmanager
def naming_field(key: str) -> Iterator[None]:
    """Name the column or key in any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{key}: {refusal.cause}") from None


def check_character_count(characters: int) -> None:
    if characters > CHARACTERS_A_TABLE:
        raise Refusal(f"That file has more than the {CHARACTERS_A_TABLE} characters of a table.")
