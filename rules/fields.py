"""A field of a sheet or a table, declared once: `Annotated[int, Field("AC", limit=AC)]`.

The declaration drives checks, history, undo, storage and files. A field without one is recorded,
stored and exported all the same.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields, replace
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from rules.limits import Bounds

# strict: a later change to the same value blocks an undo.
# lenient: never blocks an undo, and is put back only if it has not changed since.
# gm: lenient, and put back only by a GM.
# never: not recorded.
Undo = Literal["strict", "lenient", "gm", "never"]


@dataclass(frozen=True, slots=True)
class Field:
    """`label` is what cards call it, and `words` writes its value. History hides one with no label.

    `change_words` tells a change in fewer words than its two values would, where it can.
    `each` records a tuple item by item, under that word and the item's `id`. `files` is the
    simplest format that holds it, under `key` if that is not its name; `headers` are a column's
    other spellings. A `sparse` one is exported only where it holds something. Only a GM may read a
    table's `secret` field. One that is `derived` is worked out from others, and is not stored.
    """

    label: str = ""
    limit: Bounds | None = None
    check: Callable[[Any], object] | None = None
    words: Callable[[Any], str] = str
    change_words: Callable[[Any, Any], str] | None = None
    on_sheet: bool = False
    each: str = ""
    undo: Undo = "strict"
    secret: bool = False
    files: Literal["csv", "json", "none"] = "csv"
    sparse: bool = False
    key: str = ""
    headers: tuple[str, ...] = ()
    derived: bool = False

    def checked(self, value: Any) -> Any:
        """Refuses a value outside the field's limits. Text is returned as the check cleaned it."""
        if value is None:
            return None
        if self.limit:
            self.limit.check(value)
        tidied = self.check(value) if self.check else None
        return tidied if isinstance(tidied, str) and isinstance(value, str) else value


DERIVED = Field(undo="never", files="none", derived=True)


@dataclass(frozen=True, slots=True)
class Declared:
    name: str
    type: Any
    field: Field

    @property
    def recorded_type(self) -> Any:
        """The type of the values that history holds for it."""
        return get_args(self.type)[0] if self.field.each else self.type


@cache
def declared(owner: type) -> Mapping[str, Declared]:
    """The fields of `Character` or `Table`, in order, by name."""
    hints, found = get_type_hints(owner, include_extras=True), {}
    for name in (field.name for field in fields(owner)):
        plain = (hints[name], Field(name.replace("_", " ").capitalize()))
        annotated = get_origin(hints[name]) is Annotated
        found[name] = Declared(name, *(get_args(hints[name]) if annotated else plain))
    return found


@cache
def recorded(owner: type) -> Mapping[str, Declared]:
    """The fields that history holds, by the word that it has for them."""
    everything = declared(owner).values()
    return {one.field.each or one.name: one for one in everything if one.field.undo != "never"}


def declaration_of(owner: type, key: str) -> Declared:
    """A `key` names a recorded field, or one item of it, such as `hp` or `effect:7`."""
    return recorded(owner)[key.partition(":")[0]]


def check_fields(record: Any, earlier: Any = None) -> None:
    """A value that the `earlier` record had too was checked then."""
    for one in _checkable(record.__class__):
        value = getattr(record, one.name)
        if value is not getattr(earlier, one.name, None):
            one.field.checked(value)


@cache
def _checkable(owner: type) -> tuple[Declared, ...]:
    return tuple(one for one in declared(owner).values() if one.field.limit or one.field.check)


def last_id(record: Any) -> int:
    """The highest id among the items that a record holds."""
    held = (getattr(record, name) for name in itemised(record.__class__))
    return max((item.id for items in held for item in items), default=0)


def differences(old: Any, new: Any) -> Iterator[tuple[str, Any, Any]]:
    """Each key that differs, with its two values. An absent item is None."""
    for word, one in recorded(new.__class__).items():
        before, after = getattr(old, one.name), getattr(new, one.name)
        if before is after or before == after:
            continue
        if not one.field.each:
            yield word, before, after
            continue
        had, has = {item.id: item for item in before}, {item.id: item for item in after}
        for id_ in had | has:
            if had.get(id_) != has.get(id_):
                yield f"{word}:{id_}", had.get(id_), has.get(id_)


class Draft:
    """A record whose values can be read and set by key, and which is rebuilt once at the end."""

    def __init__(self, record: Any) -> None:
        self._record = record
        self._values: dict[str, Any] = {}
        self._items: dict[str, dict[int, Any]] = {}

    def __getitem__(self, key: str) -> Any:
        one = declaration_of(type(self._record), key)
        if one.field.each:
            return self._items_of(one).get(int(key.partition(":")[2]))
        return self._values.get(one.name, getattr(self._record, one.name))

    def __setitem__(self, key: str, value: Any) -> None:
        one = declaration_of(type(self._record), key)
        if one.field.each:
            self._items_of(one)[int(key.partition(":")[2])] = value
        else:
            self._values[one.name] = value

    def finished(self) -> Any:
        tuples = {
            name: tuple(items[id_] for id_ in sorted(items) if items[id_] is not None)
            for name, items in self._items.items()
        }
        return replace(self._record, **self._values, **tuples)

    def _items_of(self, one: Declared) -> dict[int, Any]:
        if one.name not in self._items:
            self._items[one.name] = {item.id: item for item in getattr(self._record, one.name)}
        return self._items[one.name]


@cache
def itemised(owner: type) -> list[str]:
    return [one.name for one in declared(owner).values() if one.field.each]


def defaults_of(record: Any) -> dict[str, Any]:
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(record)
        if field.default is not MISSING or field.default_factory is not MISSING
    }
