"""Refuses valid arithmetic that was surely meant as dice, such as `1-6` or `20`."""

import re
from functools import lru_cache

from rules.dice.hints import USUAL_SIDES, corrected_notation, has_range
from rules.dice.notation import Notation, dice_in, range_as_dice, without_tags
from rules.dice.parsing import parse, try_parse
from rules.errors import Refusal, Typo, quoted
from rules.text.printed import plain

_RANGE = re.compile(r"(?<![0-9d])([0-9]{1,9})\s*(?:-|to)\s*([0-9]{1,9})\b")
_LONE_NUMBER = re.compile(r"[\s(]*(?:([-+])[\s(]*)?([0-9]+)[\s)]*(?:\[\]\s*)*(?:[<>=≤≥][^;]*)?")
_DICE_IN_WORDS = re.compile(r"(?:\w+[- ])?(?:sided|dice)\b|die$")


@lru_cache(maxsize=512)
def parse_roll(text: str, *, may_be_constant: bool = False) -> Notation:
    """As `parse`, for a command that is meant to roll dice. A plain sum is still allowed."""
    notation = parse(text)
    arithmetic = plain(text.rstrip().removesuffix(notation.comment)).rstrip().rstrip(" #!;")
    last = notation.parts[-1:]
    lone = not dice_in(notation.parts) and _LONE_NUMBER.fullmatch(without_tags(arithmetic))
    has_words = notation.comment and "#" not in text.rstrip().removesuffix(notation.comment)
    example = "1d20"
    if has_range(arithmetic):
        problem = "holds a range, which would be read as a subtraction"
        meant = _as_dice(text[: len(arithmetic)]) + text[len(arithmetic) :]
    elif lone and (has_words or not may_be_constant):
        problem, meant = "has no dice in it", _likely_dice(text, *lone.groups())
    elif has_words and _DICE_IN_WORDS.match(plain(notation.comment)) and not dice_in(last):
        problem, meant, example = "would be only a sum", corrected_notation(text), ""
    else:
        return notation
    cause = f"{quoted(text)} {problem}."
    if meant != text and try_parse(meant):
        raise Typo(f"{cause} Did you mean {quoted(meant)}?", meant, typed=text, meant=meant)
    raise Refusal(f"{cause} Write how many dice, then d and their sides.", example)


def _as_dice(text: str) -> str:
    for found in reversed(list(_RANGE.finditer(plain(text).partition("#")[0]))):
        if (least := int(found[1])) < (most := int(found[2])):
            text = text[: found.start()] + range_as_dice(least, most) + text[found.end() :]
    return text


def _likely_dice(text: str, sign: str | None, number: str) -> str:
    for spelled_out in (_as_dice(text), corrected_notation(text)):
        if spelled_out != text:
            return spelled_out
    rest = text[plain(text).index(number) + len(number) :].lstrip(")")
    if sign:
        return f"1d20{sign}{number}{rest}"
    if times := re.match(r"\s*(?:x|times)\b", rest, re.IGNORECASE):
        return f"{number}x1d6{rest[times.end() :]}"
    words = re.match(r"\s+(?:(dic?e\b)|[^\W\d])", rest, re.IGNORECASE)
    if words and words[1]:
        return f"{number}d6{rest[words.end() :]}"
    is_count = number == "1" or (words and int(number) not in USUAL_SIDES)
    return f"{number}d6{rest}" if is_count else f"1d{number}{rest}"
