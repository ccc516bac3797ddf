"""A typed change to a number: `+1d8`, `-5` or `=12`."""

import unicodedata
from typing import Literal, NamedTuple

from rules.errors import Refusal, quoted

Sign = Literal["+", "-", "="]
_SIGNS: dict[str, Sign] = {"+": "+", "-": "-", "−": "-", "–": "-", "—": "-", "=": "="}


class Shift(NamedTuple):
    sign: Sign
    amount: str


def parse_shift(text: str) -> Shift:
    """The sign applies to all that follows it, so `-1d8+2` takes away 1d8+2."""
    typed = unicodedata.normalize("NFKC", text).strip()
    if typed[:1] not in _SIGNS:
        raise Refusal(
            f"{quoted(text)} could mean more than one thing. Start with + to add, - to take away "
            "or = to set."
        )
    if not typed[1:].strip():
        raise Refusal(f"{quoted(text)} needs a number after it.")
    return Shift(_SIGNS[typed[0]], typed[1:].strip())
