"""How a value stands in an export, by its type.

The database's codec trusts what it reads, and keeps ids. An export comes from a stranger, is read
by people, and leaves out the ids, which mean something at one table only.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import cache, partial
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from data.formats import json_values as values
from data.formats.layout import defaults_of, without_none
from rules.characters.effects import Effect
from rules.characters.sheet import USER_IDS
from rules.errors import Refusal
from rules.games.catalogue import GAMES
from rules.inventory.items import POUND, Item, parse_pounds
from rules.scores import Score, parse_score
from rules.table.history import CLOCK
from rules.text.names import clean_name, one_line


class JsonShape(NamedTuple):
    read: Callable[[object], Any]
    write: Callable[[Any], object] = lambda value: value


def _optional(shape: JsonShape) -> JsonShape:
    return JsonShape(
        lambda value: None if value is None else shape.read(value),
        lambda value: None if value is None else shape.write(value),
    )


def _read_text(value: object) -> str:
    if line := one_line(values.text(value)):
        return line
    raise Refusal("This cannot be blank.")


_BY_TYPE: dict[object, JsonShape] = {
    bool: JsonShape(values.truth),
    int: JsonShape(values.whole),
    str: JsonShape(_read_text),
    Score: JsonShape(lambda value: parse_score(values.text(value)), str),
}
_BY_KEY = {
    "name": JsonShape(lambda value: clean_name(values.text(value))),
    # A sheet whose ruleset is null is given one by the table.
    "ruleset": _optional(JsonShape(values.one_of(*GAMES))),
    "coin_game": JsonShape(values.one_of(*GAMES)),
    CLOCK: JsonShape(partial(values.whole, least=0)),
    "seconds_left": JsonShape(partial(values.whole, least=1)),
    "pounds": JsonShape(
        lambda value: parse_pounds(values.number(value)),
        lambda weight: weight / POUND if weight % POUND else weight // POUND,
    ),
    # Too long for JavaScript's numbers.
    **dict.fromkeys(USER_IDS, JsonShape(values.user_id, str)),
}
# Where an export has another unit than the table, it has another key.
_KEYS: dict[tuple[type, str], str] = {
    (Effect, "ends_at"): "seconds_left",
    (Item, "weight"): "pounds",
}


@cache
def shape_of(type_: Any, key: str = "") -> JsonShape:
    if (inner := without_none(type_)) is not type_:
        return _optional(shape_of(inner, key))
    if known := _BY_KEY.get(key) or _BY_TYPE.get(type_):
        return known
    if get_origin(type_) is Literal:
        return JsonShape(values.one_of(*get_args(type_)))
    if get_origin(type_) is tuple:
        return _list_of(shape_of(get_args(type_)[0]))
    return _object_of(type_)


def _list_of(item: JsonShape) -> JsonShape:
    def read(value: object) -> tuple[Any, ...]:
        given, items = values.array(value), []
        try:
            for one in given:
                items.append(item.read(one))
        except Refusal as refusal:
            raise Refusal(f"number {len(items) + 1}: {refusal.cause}") from None
        return tuple(items)

    return JsonShape(read, lambda items: [item.write(one) for one in items])


def _object_of(record: type) -> JsonShape:
    """A dataclass, less its id and the values that are its defaults."""
    types, defaults = get_type_hints(record), defaults_of(record)
    no_id = {"id": 0} if "id" in types else {}
    names = {_KEYS.get((record, f.name), f.name): f.name for f in fields(record) if f.name != "id"}
    members = [(key, name, shape_of(types[name], key)) for key, name in names.items()]

    def read(value: object) -> object:
        given = values.record(value, names)
        found = {
            name: values.member(given, key, shape.read)
            for key, name, shape in members
            if key in given or name not in defaults
        }
        return record(**no_id, **found)

    def write(value: object) -> dict[str, object]:
        return {
            key: shape.write(getattr(value, name))
            for key, name, shape in members
            if name not in defaults or getattr(value, name) != defaults[name]
        }

    return JsonShape(read, write)
