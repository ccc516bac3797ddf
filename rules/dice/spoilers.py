"""Which parts of a message Discord shows as a ||spoiler||."""

import re
from collections.abc import Iterator
from itertools import groupby

OPEN, HIDDEN, BAR = "o", "h", "|"

# Bars that are escaped or in code open nothing, and would put every later pair out of step.
_MARKUP = re.compile(r"\\.|```.+?```|``.+?``|`[^`]+`|\|\|(?P<hidden>.+?)\|\|", re.DOTALL)


def veil_of(text: str) -> str:
    """For each character, whether it is `OPEN`, `HIDDEN`, or a spoiler's `BAR`."""
    veil = ""
    for found in _MARKUP.finditer(text):
        if hidden := found["hidden"]:
            veil = veil.ljust(found.start(), OPEN) + 2 * BAR + len(hidden) * HIDDEN + 2 * BAR
    return veil.ljust(len(text), OPEN)


def stretches(text: str, veil: str) -> Iterator[tuple[str, bool]]:
    """The text in pieces without its spoilers' bars, and whether each is hidden."""
    for mark, run in groupby(zip(text, veil, strict=True), key=lambda pair: pair[1]):
        if mark != BAR:
            yield "".join(letter for letter, _ in run), mark == HIDDEN
