"""The columns of a party's spreadsheet, and how each cell is read and written."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from operator import attrgetter
from typing import Any, Literal, NamedTuple, get_args, get_origin

from data.files.contents import LARGEST_ID, LONGEST_TEXT, SHEET_FIELDS, defaults_of, without_none
from rules.characters.character import Character
from rules.characters.sheet import USER_IDS
from rules.errors import Refusal, quoted
from rules.fields import Declared
from rules.games.catalogue import game_named
from rules.inventory.coins import Purse, parse_purse
from rules.saves import Saves, parse_saves
from rules.scores import Score, parse_score
from rules.text.names import listed, name_key, one_line

# The languages are those whose spreadsheets save cp1252.
_TRUTH = "true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|falso|vero|waar|onwaar"
MONTH_STEM = (
    "jan|ene|gen|f[eé][bv]|m[aä]r|mrz|mrt|a[pvb]r|ma[yig]|mei|ju[nli]|giu|lug|aug|ao[uû]|ago"
    "|se[pt]|o[ckut]t|nov|d[eéi][czs]"
)
_CONVERTED = re.compile(rf"(?:{_TRUTH})\s*$|(?:{MONTH_STEM})[^\W\d]{{0,7}}\W*\d", re.IGNORECASE)
_DICE = re.compile(r"[0-9]+d[0-9%f]", re.IGNORECASE)


def guard(text: str) -> str:
    # Where the semicolon is the separator, each piece becomes a cell, whatever the quotes say.
    return ";".join(f"'{piece}" if _at_risk(piece) else piece for piece in text.split(";"))


def unguard(cell: str) -> str:
    """An apostrophe that guards nothing is part of the text."""
    pieces = cell.split(";")
    return ";".join(p[1:] if p.startswith("'") and _at_risk(p[1:]) else p for p in pieces)


def _at_risk(text: str) -> bool:
    text = text.lstrip()
    if not text or _DICE.match(text):
        return False
    return not text[0].isalpha() or bool(_CONVERTED.match(text))


def _date(month: str) -> str:
    return (
        rf"(?:[0-9]{{1,4}}([-/.])[0-9]{{1,2}}\1[0-9]{{2,4}}|[0-9]{{1,2}}[-/.] ?{month}"
        rf"(?:[-/ ][0-9]{{2,4}})?|{month}[-/][0-9]{{1,4}})(?:[ T][0-9:]{{4,8}})?"
    )


# A date may also show as its number of days since 1900.
_FOR_DICE = re.compile(_date(rf"(?:{MONTH_STEM})[^\W\d_]{{0,6}}\.?") + "|[34][0-9]{4}", re.I)
# No word belongs in a score, so there any word passes for a month.
_FOR_SCORE = re.compile(
    _date(r"[^\W\d_]{3,9}\.?")
    + rf"|18 (?:{MONTH_STEM}).*|(?:{MONTH_STEM})\S* [0-9, ]+|[1-5][0-9]{{4}}|0?[1-9]/18",
    re.I,
)


def check_score_is_no_date(cell: str) -> None:
    if _FOR_SCORE.fullmatch(cell):
        raise Refusal(
            f"{quoted(cell)} is a date, which is what a spreadsheet makes of a score like 18/01. "
            "Put 18 under strength, and the rest (1 to 100) in a column named percentile."
        )


def check_dice_are_no_date(cell: str) -> None:
    """As dice, 01/08/26 would be three attacks."""
    if _FOR_DICE.fullmatch(cell):
        raise Refusal(
            f"A spreadsheet has made the date {quoted(cell)} of it. Format that column as text "
            "and type it again, or write dice like 1d8."
        )


_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")
# Three zeros after the point could be a thousand.
_FORMATTED = re.compile(r"[+-]?[0-9]{1,9}(?:[.,](?:0{1,2}|0{4,})|(?:[.,][0-9]{1,15})?E[+-]0[0-8])")
_THOUSANDS = re.compile(r"[0-9][ ,.'’][0-9]{3}")
_MENTION = re.compile(r"<@!?([0-9]{1,19})>")
_BARE_ID = re.compile(r"'?([0-9]{17,19})")
# A spreadsheet keeps 15 digits, and shows the rest as zeros or as an exponent.
_ROUNDED_ID = re.compile(r"[0-9]{15}0{2,}|[0-9]{17,}[.,]0+|[0-9][.,]?[0-9]*e\+?[0-9]+", re.I)
_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "npc", "wahr", "vrai", "verdadero"}
_NO = {"no", "n", "false", "f", "0", "0.0", "pc", "falsch", "faux", "falso"}


def unformatted(cell: str) -> str:
    """12 for the 12.0 or 1.2E+01 of a column that is formatted as numbers."""
    if _FORMATTED.fullmatch(cell) and not (number := Decimal(cell.replace(",", "."))) % 1:
        return str(int(number))
    return cell


def _plain(cell: str) -> str:
    return unformatted(unicodedata.normalize("NFKC", unguard(cell)).replace("−", "-"))


def figures(cell: str) -> str:
    """Dice or other figures, which a spreadsheet may have taken for a number or a date."""
    check_dice_are_no_date(cell)
    return unguard(unformatted(cell))


def text(cell: str) -> str | None:
    return one_line(unguard(cell)) or None


def dice(cell: str) -> str | None:
    return one_line(figures(cell)) or None


def whole(cell: str) -> int:
    plain = _plain(cell)
    if _THOUSANDS.fullmatch(plain):
        raise Refusal(f"Write {quoted(cell)} with no thousands separator and no decimals.")
    if not _WHOLE.fullmatch(plain):
        raise Refusal(f"{quoted(cell)} is not a whole number.")
    return int(plain)


def score(cell: str) -> Score:
    plain = _plain(cell)
    check_score_is_no_date(plain)
    if match := re.fullmatch(r"18[.,]([1-9])", plain):
        raise Refusal(
            f"{quoted(cell)} could be 18/{match[1]}0 or 18/0{match[1]}, since a spreadsheet drops "
            "a last 0. Put 18 under strength, and the rest in a column named percentile."
        )
    return parse_score(plain.replace(",", "."))


def percentile(cell: str) -> int:
    number = 100 if _plain(cell) == "00" else whole(cell.removesuffix("%").rstrip())
    if not 1 <= number <= 100:
        raise Refusal(
            f"It runs from 1 to 100, not {number}. Write 100 for 18/00 (a spreadsheet turns 00 "
            "into 0), and leave the cell empty for no percentile."
        )
    return number


def user_id(cell: str) -> int:
    fix = "Write it like <@123456789012345678>, or leave the cell empty."
    if _ROUNDED_ID.fullmatch(cell):
        raise Refusal(f"A spreadsheet has rounded the id {quoted(cell)}. Copy it again. {fix}")
    match = _MENTION.fullmatch(cell) or _BARE_ID.fullmatch(cell)
    if not match or not 0 < int(match[1]) <= LARGEST_ID:
        raise Refusal(f"{quoted(cell)} is not a Discord user id. {fix}")
    return int(match[1])


def truth(cell: str) -> bool:
    word = name_key(cell)
    if word not in _YES and word not in _NO:
        raise Refusal(f"{quoted(cell)} is neither yes nor no.")
    return word in _YES


def one_of(words: Sequence[str], cell: str) -> str:
    typed = name_key(unguard(cell))
    for word in (typed, "yes" if typed in _YES else "no" if typed in _NO else typed):
        if word in words:
            return word
    raise Refusal(f"{quoted(cell)} is not one of {listed(words)}.")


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
    bool: CellShape(truth, lambda value: "yes" if value else "no"),
    int: CellShape(whole, int),
    str: CellShape(text),
    Score: CellShape(score),
    Saves: CellShape(lambda cell: parse_saves(figures(cell))),
    Purse: CellShape(lambda cell: parse_purse(unguard(unformatted(cell)))),
}
_BY_KEY = {
    "name": CellShape(unguard),
    "ruleset": CellShape(lambda cell: game_named(cell).name),
    # A spreadsheet would make a date of 18/01, so the percentile has a column of its own.
    "strength": CellShape(score, attrgetter("points")),
    **dict.fromkeys(("weapon", "hit_dice", "morale"), CellShape(dice)),
    # Too long for a spreadsheet's numbers.
    **dict.fromkeys(USER_IDS, CellShape(user_id, "<@{}>".format)),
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
        shape = CellShape(partial(one_of, get_args(type_)))
    if one.field.files != "csv" or not shape:
        return None
    empty = defaults_of(Character).get(one.name)
    return Column(attrgetter(one.name), shape, empty, one.field.headers)


def _columns() -> dict[str, Column]:
    percentile_column = Column(
        lambda character: (character.permanent and character.permanent.percentile) or None,
        CellShape(percentile, int),
    )
    found = {key: column for key, one in SHEET_FIELDS.items() if (column := _column_for(key, one))}
    found["percentile"] = percentile_column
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
