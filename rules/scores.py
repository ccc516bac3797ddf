"""A Strength score, with the percentile that an 18 can have."""

import re
import unicodedata
from dataclasses import dataclass

from rules.errors import Refusal, quoted

# A dot needs two digits: 18.5 could be 18/05, 18/50 or eighteen and a half.
_SCORE = re.compile(
    r"([0-9]{1,9})(?:\s*/\s*([0-9]{1,9})|\s*/?\s*\(\s*([0-9]{1,9})\s*\)|\.([0-9]{2}))?"
)


@dataclass(frozen=True, order=True, slots=True)
class Score:
    """`percentile` is 1 to 100 on an exceptional 18, where 100 is written 18/00, and else 0."""

    points: int
    percentile: int = 0

    def __str__(self) -> str:
        return f"{self.points}/{self.percentile % 100:02}" if self.percentile else str(self.points)


PLAIN_18 = Score(18)


def parse_score(text: str) -> Score:
    """Read `16`, `18/64`, `18(64)` or `18.64`. Whether a game allows it is up to its ruleset."""
    match = _SCORE.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not match:
        raise Refusal(f"{quoted(text)} is not a Strength score. Write it like 16 or 18/64.")
    points, digits = int(match[1]), match[2] or match[3] or match[4]
    if digits is None:
        return Score(points)
    if points != 18:
        raise Refusal(f"Only an 18 has a percentile, so {quoted(text)} is not a score.")
    percentile = 100 if digits == "00" else int(digits)
    if not 1 <= percentile <= 100:
        raise Refusal(
            f"{quoted(text)} is not a score: a percentile runs from 18/01 to 18/00, which means "
            "100. For no percentile, write 18."
        )
    return Score(points, percentile)
