"""The columns of a party's spreadsheet: one for each field of a sheet that a cell can hold."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any, Literal, NamedTuple, get_args, get_origin

from data.formats import cells
from data.formats.guarding import guard, unguard
from data.formats.layout import LONGEST_TEXT, SHEET_FIELDS, defaults_of, without_none
from rules.characters.character import Character
from rules.characters.sheet import USER_IDS
from rules.errors import Refusal
from rules.fields import Declared
from rules.games.catalogue import game_named
from rules.inventory.coins import Purse, parse_purse
from rules.saves import Saves, parse_saves
from rules.scores import Score
from rules.text.names import name_key

# Programs may count on these places. Other columns follow, in the order of the sheet's fields.
_FIRST = (
    *("name", "player", "npc", "ruleset", "strength", "percentile", "dexterity", "body"),
    *("hp", "max_hp", "class", "thac0", "ac", "weapon", "weight"),
)
LONGEST_HEADER = 100


class CellShape(NamedTuple):
    read: Callable[[str], Any]
    write: Callable[[Any], str | int] = lambda value: guard(str(value)) if value else ""


_BY_TYPE: dict[object, CellShape] = {
    bool: CellShape(cells.truth, lambda value: "yes" if value else "no"),
    int: CellShape(cells.whole, int),
    str: CellShape(cells.text),
    Score: CellShape(cells.score),
    Saves: CellShape(lambda cell: parse_saves(cells.figures(cell))),
    Purse: CellShape(lambda cell: parse_purse(unguard(cells.unformatted(cell)))),
}
_BY_KEY = {
    "name": CellShape(unguard),
    "ruleset": CellShape(lambda cell: game_named(cell).name),
    # A spreadsheet would make a date of 18/01, so the percentile has a column of its own.
    "strength": CellShape(cells.score, attrgetter("points")),
    **dict.fromkeys(("weapon", "hit_dice", "morale"), CellShape(cells.dice)),
    # Too long for a spreadsheet's numbers.
    **dict.fromkeys(USER_IDS, CellShape(cells.user_id, "<@{}>".format)),
}


@dataclass(frozen=True, slots=True)
class Column:
    """`empty` is what an empty cell means."""

    value_of: Callable[[Character], Any]
    shape: CellShape
    empty: Any = None
    spellings: tuple[str, ...] = ()

    def read(self, cell: str) -> Any:
        if len(cell) > LONGEST_TEXT:
            raise Refusal("This cell is far too long.")
        return self.shape.read(cell) if cell else self.empty

    def write(self, character: Character) -> str | int:
        value = self.value_of(character)
        return "" if value is None else self.shape.write(value)


def _column_for(key: str, one: Declared) -> Column | None:
    type_ = without_none(one.type)
    shape = _BY_KEY.get(key) or _BY_TYPE.get(type_)
    if get_origin(type_) is Literal:
        shape = CellShape(partial(cells.one_of, get_args(type_)))
    if one.field.files != "csv" or not shape:
        return None
    empty = defaults_of(Character).get(one.name)
    return Column(attrgetter(one.name), shape, empty, one.field.headers)


def _columns() -> dict[str, Column]:
    percentile = Column(
        lambda character: (character.permanent and character.permanent.percentile) or None,
        CellShape(cells.percentile, int),
    )
    found = {key: column for key, one in SHEET_FIELDS.items() if (column := _column_for(key, one))}
    found["percentile"] = percentile
    return {key: found[key] for key in (*_FIRST, *found)}


def _letters(header: str) -> str:
    return re.sub(r"[\W_]", "", name_key(header[:LONGEST_HEADER]))


COLUMNS = _columns()
_KEYS = {
    _letters(spelling): key
    for key, column in COLUMNS.items()
    for spelling in (key, *column.spellings)
}


def key_of(header: str) -> str | None:
    """The column that a header means, whatever its case and punctuation."""
    return _KEYS.get(_letters(header))
