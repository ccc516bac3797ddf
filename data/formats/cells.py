"""What the text of a spreadsheet's cell means. None of these is given an empty one."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from data.formats.dates import check_dice_are_no_date, check_score_is_no_date
from data.formats.guarding import unguard
from data.formats.layout import LARGEST_ID
from rules.errors import Refusal, quoted
from rules.scores import Score, parse_score
from rules.text.names import listed, name_key, one_line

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
