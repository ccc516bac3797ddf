"""Classes, and what a level in one gives."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from rules.limits import Bounds
from rules.saves import Saves
from rules.text.names import name_key

LEVEL = Bounds("A level", 0, 50)

_MAGE = re.compile(r"\b(?:magic[-–_ ]?user|m[-.]?u|wizard)\b")
_PARTING = re.compile(r"[/\\,&+|]| and ")
SHORT_CLASSES = {
    short: name
    for name, shorts in {
        "assassin": "a asn",
        "cleric": "c cl clr",
        "druid": "d dr drd",
        "fighter": "f ftr",
        "illusionist": "i ill",
        "mage": "m",
        "paladin": "p pal",
        "ranger": "r rgr",
        "thief": "t th thf",
    }.items()
    for short in shorts.split()
}
_Figure = TypeVar("_Figure")


@dataclass(frozen=True, slots=True)
class Progression:
    """A class's figures by the level at which each begins. Saves are in the order of `Saves`."""

    thac0: Mapping[int, int]
    saves: Mapping[int, tuple[int, int, int, int, int, int]]


def class_parts(class_name: str | None) -> list[str]:
    """Each class of someone who has several, as it was typed."""
    return [part.strip() for part in _PARTING.split(class_name or "") if part.strip()]


def class_words(class_name: str | None) -> list[str]:
    """The words of `Fighter/Magic-User` or `F/MU`, with each class under its one name."""
    words = []
    for part in class_parts(class_name):
        for piece in _MAGE.sub("mage", name_key(part)).split("-"):
            found = re.findall(r"\w+(?:'\w+)?", piece)
            # Among other words, "a" and "I" are only English.
            words += [
                w if w in ("a", "i") and found != [w] else SHORT_CLASSES.get(w, w) for w in found
            ]
    return words


def best_thac0(progressions: Iterable[Progression], level: int) -> int | None:
    return min((_at_level(each.thac0, level) for each in progressions), default=None)


def best_saves(progressions: Iterable[Progression], level: int) -> Saves:
    rows = (_at_level(each.saves, level) for each in progressions)
    return Saves(*map(min, zip(*rows, strict=True)))


def _at_level(rows: Mapping[int, _Figure], level: int) -> _Figure:
    """A level under the first row uses that row."""
    return rows[max((start for start in rows if start <= level), default=min(rows))]
