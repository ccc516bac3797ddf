"""Reads characters, numbers and signs, each of which can be typed in several ways."""

import re

from rules.dice.grammar import TAG
from rules.dice.limits import MOST_DIGITS
from rules.errors import Refusal, quoted

_TAG = re.compile(f"({TAG})")

_PLAIN = (
    {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}
    | {code + 0xFEE0: ord(chr(code).lower()) for code in range(ord("!"), ord("~") + 1)}
    | str.maketrans("−–—‐‑➖➕✕✖∗·⋅÷➗⩽⩾\u200b\u2060\ufeff\ufe0f", "------+×××××//≤≥    ")
)
_SIGNS = {"<=": "≤", "=<": "≤", ">=": "≥", "=>": "≥", "==": "="}
_SIGNS |= {"*": "×", "x": "×", "/": "÷", "//": "÷"}


def plain(text: str) -> str:
    """Lower-case and without lookalikes, one character for one so that places stay the same."""
    return text.lower() if text.isascii() else text.translate(_PLAIN)


def plain_outside_tags(text: str) -> str:
    pieces = _TAG.split(text)
    if len(pieces) == 1:
        return plain(text)
    pieces[::2] = map(plain, pieces[::2])
    return "".join(pieces)


def without_tags(text: str) -> str:
    return "[]".join(_TAG.split(text)[::2])


def read_number(digits: str) -> int:
    if len(digits) > MOST_DIGITS:
        raise Refusal(
            f"{quoted(digits, 20)} is too long: a number has at most {MOST_DIGITS} digits.", "2d6+3"
        )
    return int(digits)


def read_sign(typed: str) -> str:
    """One of `+ - × ÷ < > ≤ ≥ =`, or empty."""
    sign = "".join(typed.split())
    return _SIGNS.get(sign, sign)
