"""The dates that a spreadsheet makes of scores and dice, such as 18/01 and 1-6."""

import re

from data.formats.guarding import MONTH_STEM
from rules.errors import Refusal, quoted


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
