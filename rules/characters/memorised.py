"""A list of memorised spells. A sheet holds it as text: `sleep x2 (1 used), web`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.errors import Fix, Refusal, quoted
from rules.limits import Bounds
from rules.text.names import clean_name, listed, name_key

SPELLS_LENGTH = 500
DIFFERENT_SPELLS = 40
COPIES = Bounds("The copies of a spell", 1, 20)

_N = r"[0-9]{1,4}"
_ENTRY = re.compile(
    rf"(?:(?P<before>{_N}) ?(?:[x×*] ?| ))?(?P<name>[^\W\d].*?)"
    rf"(?:(?: x| ?[×*]|x(?=[0-9])) ?(?P<after>{_N})| ?\([x×]?(?P<within>{_N})\))?"
    rf"(?: \((?P<used>{_N}) used\))?"
)
# `invisibility 10' radius` is a name, but `sleep 2` could be two spells or a spell's level.
_STRAY = re.compile(r"[0-9] ?[x×]?$|[:()]|[x×] ?[0-9]")
_EXAMPLE = Fix(spells="sleep x2, web")


class Memorised(NamedTuple):
    name: str
    copies: int = 1
    used: int = 0

    @property
    def left(self) -> int:
        return self.copies - self.used

    def __str__(self) -> str:
        copies = f" x{self.copies}" if self.copies > 1 else ""
        return f"{self.name}{copies}{f' ({self.used} used)' if self.used else ''}"


@lru_cache(maxsize=1024)
def read_spells(text: str) -> tuple[Memorised, ...]:
    """A spell that is listed twice is memorised twice."""
    by_name: dict[str, Memorised] = {}
    for piece in filter(None, map(str.strip, re.split("[,;]", name_key(text)))):
        new = _entry(re.sub(r"^(?:and )+", "", piece).rstrip(". "))
        old = by_name.get(new.name, Memorised(new.name, 0))
        by_name[new.name] = Memorised(new.name, old.copies + new.copies, old.used + new.used)
        COPIES.check(by_name[new.name].copies)
    if not by_name:
        raise Refusal(f"{quoted(text)} names no spell.", _EXAMPLE)
    if len(by_name) > DIFFERENT_SPELLS or len(_fresh(by_name.values())) > SPELLS_LENGTH:
        raise Refusal(
            f"A list can have {DIFFERENT_SPELLS} different spells, in {SPELLS_LENGTH} characters."
        )
    return tuple(by_name.values())


def tidy_spells(text: str) -> str:
    return _written(read_spells(text))


def with_one_used(text: str, name: str) -> str:
    spells = read_spells(text)
    return _written(one._replace(used=one.used + (one.name == name)) for one in spells)


def with_none_used(text: str) -> str:
    return _fresh(read_spells(text))


def use_in_words(before: str | None, after: str | None) -> str:
    """`sleep used`, or nothing if the list itself has changed."""
    if not (before and after) or with_none_used(before) != with_none_used(after):
        return ""
    pairs = list(zip(read_spells(before), read_spells(after), strict=True))
    changes = {
        "used": [new.name for old, new in pairs if new.used > old.used],
        "ready again": [new.name for old, new in pairs if new.used < old.used],
    }
    return "; ".join(f"{listed(names, most=4)} {how}" for how, names in changes.items() if names)


def _entry(piece: str) -> Memorised:
    found = _ENTRY.fullmatch(piece)
    counts = [int(n) for n in found.group("before", "after", "within") if n] if found else []
    if not found or len(counts) > 1 or _STRAY.search(found["name"]):
        raise Refusal(
            f"{quoted(piece)} cannot be read as a spell. Put commas between spells, and x2 after "
            "one that is memorised twice.",
            _EXAMPLE,
        )
    name = clean_name(found["name"], "A spell's name")
    entry = Memorised(name, counts[0] if counts else 1, int(found["used"] or 0))
    COPIES.check(entry.copies)
    if entry.left < 0:
        raise Refusal(f"{quoted(piece)} has more used than memorised.", _EXAMPLE)
    return entry


def _fresh(spells: Iterable[Memorised]) -> str:
    return _written(one._replace(used=0) for one in spells)


def _written(spells: Iterable[Memorised]) -> str:
    return ", ".join(map(str, spells))
