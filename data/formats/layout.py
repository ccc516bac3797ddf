"""Which fields each format holds, and under which keys. It all follows from their declarations."""

from collections.abc import Iterable
from dataclasses import MISSING, fields, replace
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.fields import Declared, declared
from rules.table.table import Table

JSON_FORMAT = "bendbars"
JSON_VERSION = 3
MEGABYTE = 1024 * 1024
# The most that Discord lets anyone upload.
MOST_JSON_BYTES = 10 * MEGABYTE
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


def delayed(effects: Iterable[Effect], seconds: int) -> tuple[Effect, ...]:
    """A file counts an effect's end from now, and a table from its clock's 0."""
    return tuple(
        replace(effect, ends_at=effect.ends_at + seconds)
        if seconds and effect.ends_at is not None
        else effect
        for effect in effects
    )
