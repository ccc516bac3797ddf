"""The whole table as JSON."""

import io
import json
from collections.abc import Mapping
from dataclasses import replace

from data.formats.json_shapes import shape_of
from data.formats.layout import (
    JSON_FORMAT,
    JSON_VERSION,
    MOST_JSON_BYTES,
    SETTINGS,
    SHEET_FIELDS,
    delayed,
)
from rules.characters.character import Character
from rules.fields import Declared
from rules.fights.saved import SavedFight, saved_fight
from rules.monsters.kind import MonsterType
from rules.table.table import Table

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
