"""From a JSON export's text to what it says. A later version only adds keys."""

from dataclasses import replace
from functools import partial
from typing import Any

from data.formats.contents import Contents, MonsterTypeRow, SheetRow, blaming, check_count, checked
from data.formats.json_parsing import EXPORT_AGAIN, parse_json
from data.formats.json_shapes import shape_of
from data.formats.json_values import array, member, record, truth, whole
from data.formats.layout import JSON_FORMAT, JSON_VERSION, SETTINGS, SHEET_FIELDS
from rules.errors import Refusal
from rules.fights.saved import SavedFight
from rules.monsters.kind import MONSTER_TYPES_A_TABLE, MonsterType
from rules.text.names import one_line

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
