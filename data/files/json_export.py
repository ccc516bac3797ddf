"""Reading and writing the JSON export of a whole table.

The database's codec trusts what it reads, and keeps ids. An export comes from a stranger, is read
by people, and leaves out the ids, which mean something at one table only.
"""

import io
import json
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import fields, replace
from functools import cache, partial
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

from data.files.contents import (
    JSON_FORMAT,
    JSON_VERSION,
    LARGEST_ID,
    LONGEST_TEXT,
    MOST_JSON_BYTES,
    SETTINGS,
    SHEET_FIELDS,
    Contents,
    MonsterTypeRow,
    SheetRow,
    blaming,
    check_count,
    checked,
    defaults_of,
    delayed,
    without_none,
)
from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.characters.sheet import USER_IDS
from rules.errors import Refusal, quoted
from rules.fields import Declared
from rules.fights.saved import SavedFight, saved_fight
from rules.games.catalogue import GAMES
from rules.inventory.items import POUND, Item, parse_pounds
from rules.monsters.kind import MONSTER_TYPES_A_TABLE, MonsterType
from rules.scores import Score, parse_score
from rules.table.history import CLOCK
from rules.table.table import Table
from rules.text.names import clean_name, listed, one_line

EXPORT_AGAIN = "/export format:json"
# Well over a full table's. Megabytes of tiny values would take hundreds of megabytes to hold.
MOST_TOKENS = 700_000
MOST_BRACKETS = 60_000
MOST_DEPTH = 20
_TOKEN = re.compile(
    r'[^"\[\]{},]{0,20000}+(?:(?P<opens>[\[{])|(?P<closes>[\]}])|,'
    r'|"(?:[^"\\]{1,100}+|\\.){0,5000}+(?:"|\\?\Z|(?P<endless>)))?',
    re.DOTALL,
)
# The parser holds the interpreter until it calls Python, so each of its hooks is a function.
_DECODER = json.JSONDecoder(
    object_hook=lambda record: record,
    parse_int=lambda digits: int(digits),
    parse_float=lambda digits: float(digits),
)


def parse_json(source: str) -> object:
    try:
        if not (problem := _excess(source)):
            return _DECODER.decode(source)
    except json.JSONDecodeError as error:
        problem = f"its JSON breaks at line {error.lineno}, column {error.colno}"
    except ValueError:
        problem = "it holds a number that is far too long"
    raise Refusal(
        f"That file cannot be read: {problem}. Save a new export, and upload it as it is.",
        EXPORT_AGAIN,
    )


def _excess(source: str) -> str:
    """Judged before parsing, since how deep Python can go depends on its version and stack."""
    opened = closed = 0
    for tokens, token in enumerate(_TOKEN.finditer(source)):
        opened += token.lastgroup == "opens"
        closed += token.lastgroup == "closes"
        if opened - closed > MOST_DEPTH:
            return "it is nested too deeply"
        if tokens > MOST_TOKENS or opened > MOST_BRACKETS or token.lastgroup == "endless":
            return "it holds more than any table does"
    return ""


T = TypeVar("T")

_SURROGATE = re.compile(r"[\ud800-\udfff]")
_LARGEST = 10**15


def text(value: object) -> str:
    if not isinstance(value, str):
        raise Refusal("This must be text in quotes.")
    if len(value) > LONGEST_TEXT:
        raise Refusal("This text is far too long.")
    if _SURROGATE.search(value):
        raise Refusal("This holds half of a Unicode character.")
    return value


def whole(value: object, least: int | None = None) -> int:
    # JSON has one kind of number, and some tools write 3 as 3.0.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or abs(value) > _LARGEST:
        raise Refusal("This must be a whole number of at most 15 digits, with no quotes.")
    if least is not None and value < least:
        raise Refusal(f"This must be {least} or more.")
    return value


def number(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise Refusal("This must be a number, with no quotes.")
    return value


def truth(value: object) -> bool:
    if not isinstance(value, bool):
        raise Refusal("This must be true or false.")
    return value


def user_id(value: object) -> int:
    digits = text(value)
    if not re.fullmatch("[0-9]{1,19}", digits) or not 0 < int(digits) <= LARGEST_ID:
        raise Refusal("This must be a Discord user id, or null.")
    return int(digits)


def array(value: object) -> list[object]:
    if not isinstance(value, list):
        raise Refusal("This must be a list in square brackets.")
    return value


def record(value: object, keys: Collection[str]) -> dict[str, Any]:
    """An unknown key is refused, since a misspelt one would lose its value unnoticed."""
    if not isinstance(value, dict):
        raise Refusal("This must be an object in curly brackets.")
    for key in value:
        if key not in keys:
            raise Refusal(f"{quoted(text(key))} is not a known key.")
    return value


def one_of(*words: str) -> Callable[[object], str]:
    def read(value: object) -> str:
        if value not in words:
            raise Refusal(f"This must be {listed(words, 'or')}.")
        return text(value)

    return read


def member(parent: Mapping[str, Any], key: str, read: Callable[[object], T]) -> T:
    """One key's value, or a refusal that names the key."""
    try:
        return read(parent.get(key))
    except Refusal as refusal:
        raise Refusal(f"{key}: {refusal.cause}") from None


class JsonShape(NamedTuple):
    read: Callable[[object], Any]
    write: Callable[[Any], object] = lambda value: value


def _optional(shape: JsonShape) -> JsonShape:
    return JsonShape(
        lambda value: None if value is None else shape.read(value),
        lambda value: None if value is None else shape.write(value),
    )


def _read_text(value: object) -> str:
    if line := one_line(text(value)):
        return line
    raise Refusal("This cannot be blank.")


_BY_TYPE: dict[object, JsonShape] = {
    bool: JsonShape(truth),
    int: JsonShape(whole),
    str: JsonShape(_read_text),
    Score: JsonShape(lambda value: parse_score(text(value)), str),
}
_BY_KEY = {
    "name": JsonShape(lambda value: clean_name(text(value))),
    # A sheet whose ruleset is null is given one by the table.
    "ruleset": _optional(JsonShape(one_of(*GAMES))),
    "coin_game": JsonShape(one_of(*GAMES)),
    CLOCK: JsonShape(partial(whole, least=0)),
    "seconds_left": JsonShape(partial(whole, least=1)),
    "pounds": JsonShape(
        lambda value: parse_pounds(number(value)),
        lambda weight: weight / POUND if weight % POUND else weight // POUND,
    ),
    # Too long for JavaScript's numbers.
    **dict.fromkeys(USER_IDS, JsonShape(user_id, str)),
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
        return JsonShape(one_of(*get_args(type_)))
    if get_origin(type_) is tuple:
        return _list_of(shape_of(get_args(type_)[0]))
    return _object_of(type_)


def _list_of(item: JsonShape) -> JsonShape:
    def read(value: object) -> tuple[Any, ...]:
        given, items = array(value), []
        try:
            for one in given:
                items.append(item.read(one))
        except Refusal as refusal:
            raise Refusal(f"number {len(items) + 1}: {refusal.cause}") from None
        return tuple(items)

    return JsonShape(read, lambda items: [item.write(one) for one in items])


def _object_of(cls: type) -> JsonShape:
    """A dataclass, less its id and the values that are its defaults."""
    types, defaults = get_type_hints(cls), defaults_of(cls)
    no_id = {"id": 0} if "id" in types else {}
    names = {_KEYS.get((cls, f.name), f.name): f.name for f in fields(cls) if f.name != "id"}
    members = [(key, name, shape_of(types[name], key)) for key, name in names.items()]

    def read(value: object) -> object:
        given = record(value, names)
        found = {
            name: member(given, key, shape.read)
            for key, name, shape in members
            if key in given or name not in defaults
        }
        return cls(**no_id, **found)

    def write(value: object) -> dict[str, object]:
        return {
            key: shape.write(getattr(value, name))
            for key, name, shape in members
            if name not in defaults or getattr(value, name) != defaults[name]
        }

    return JsonShape(read, write)


_READERS = {key: shape_of(one.type, key).read for key, one in SHEET_FIELDS.items()} | {
    "active": truth
}


def read_json(source: str) -> Contents:
    document = parse_json(source)
    if not isinstance(document, dict) or document.get("format") != JSON_FORMAT:
        raise Refusal(
            "That JSON is not a Bendbars export. Upload an export, or save a spreadsheet as CSV.",
            EXPORT_AGAIN,
        )
    try:
        return _contents(document)
    except Refusal as refusal:
        raise Refusal(f"That export cannot be read. {refusal}", refusal.example) from None


def _contents(document: dict[str, Any]) -> Contents:
    # The version comes first: a newer file may have keys that this release does not know.
    version = member(document, "version", partial(whole, least=1))
    if version > JSON_VERSION:
        raise Refusal(
            f"It has format version {version}, and this bot reads up to {JSON_VERSION}. "
            "Ask its host to upgrade it, or move the party as CSV.",
            "/export format:csv",
        )
    record(document, ("format", "version", "characters", "kinds", "fight", *SETTINGS))
    characters = member(document, "characters", array)
    check_count(len(characters))
    kinds = member(document, "kinds", array) if "kinds" in document else []
    if len(kinds) > MONSTER_TYPES_A_TABLE:
        raise Refusal(f"It has more than the {MONSTER_TYPES_A_TABLE} kinds of monster of a table.")
    return Contents(
        settings=_settings(document),
        sheets=tuple(_sheet(f"Character {n}", value) for n, value in enumerate(characters, 1)),
        kinds=tuple(_kind(f"Kind {n}", value) for n, value in enumerate(kinds, 1)),
        fight=member(document, "fight", shape_of(SavedFight | None).read),
    )


def _settings(document: dict[str, Any]) -> dict[str, Any]:
    settings = {}
    for key, one in SETTINGS.items():
        if key in document:
            with blaming(key):
                settings[one.name] = checked(shape_of(one.type, key).read(document[key]), one.field)
    return settings


def _sheet(place: str, value: object) -> SheetRow:
    try:
        row = SheetRow.read(place, record(value, _READERS), _READERS)
    except Refusal as refusal:
        return SheetRow(place=place, problems=(one_line(refusal.cause),))
    if "permanent" not in row.values:
        return row
    # Here the score is always whole: 18 means that there is no percentile.
    return replace(row, values={**row.values, "percentile": None})


def _kind(place: str, value: object) -> MonsterTypeRow:
    name = None
    try:
        kind = shape_of(MonsterType).read(value)
        name = kind.name
        kind.check()
    except Refusal as refusal:
        return MonsterTypeRow(place=place, name=name, problems=(one_line(refusal.cause),))
    return MonsterTypeRow(place=place, name=name, kind=kind)


_READABLE = json.JSONEncoder(ensure_ascii=False, indent=2)
_COMPACT = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def write_json(table: Table) -> bytes:
    document = {
        "format": JSON_FORMAT,
        "version": JSON_VERSION,
        **_members(table, SETTINGS),
        "characters": [_character(character, table) for character in table.characters.values()],
        "kinds": shape_of(tuple[MonsterType, ...]).write(table.kinds),
        "fight": shape_of(SavedFight | None).write(saved_fight(table)),
    }
    file = _encoded(document, _READABLE)
    return file if len(file) <= MOST_JSON_BYTES else _encoded(document, _COMPACT)


def _character(character: Character, table: Table) -> dict[str, object]:
    from_now = replace(character, effects=delayed(character.effects, -table.clock))
    active = character.player is not None and table.active[character.player] is character
    return _members(from_now, SHEET_FIELDS) | {"active": active}


def _members(record: object, fields: Mapping[str, Declared]) -> dict[str, object]:
    """Empty ones too, since an import leaves alone what a file does not mention."""
    return {
        key: shape_of(one.type, key).write(value)
        for key, one in fields.items()
        if (value := getattr(record, one.name)) or not one.field.sparse
    }


def _encoded(document: object, encoder: json.JSONEncoder) -> bytes:
    """Piece by piece, which lets other threads run."""
    file = io.BytesIO()
    for piece in encoder.iterencode(document):
        file.write(piece.encode())
    return file.getvalue() + b"\n"
