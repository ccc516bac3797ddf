"""Each of JSON's values, held to its type."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from data.formats.layout import LARGEST_ID, LONGEST_TEXT
from rules.errors import Refusal, quoted
from rules.text.names import listed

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
