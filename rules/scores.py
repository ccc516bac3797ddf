"""Ability scores, the ladder that Strength moves on, and tables of figures by score."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, Literal, TypeVar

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

V = TypeVar("V")
Ladder = Literal["whole numbers", "18/xx"]


@dataclass(frozen=True, slots=True)
class Steps(Generic[V]):
    """A table in which each value holds from its score, or level, up to the next."""

    starts: tuple[Score, ...]
    values: tuple[V, ...]

    def at(self, key: Score | int) -> V:
        """Anything under the first row uses that row."""
        score = key if isinstance(key, Score) else Score(key)
        return self.values[max(bisect_right(self.starts, score) - 1, 0)]


@dataclass(frozen=True, slots=True)
class Climb:
    """A move up or down: every rung reached, and the points lost at the ladder's end."""

    start: Score
    rungs: tuple[Score, ...]
    lost: int

    @property
    def end(self) -> Score:
        return self.rungs[-1] if self.rungs else self.start


@lru_cache(maxsize=1024)
def climb(ladder: Ladder, start: Score, points: int, *, stop_at: int) -> Climb:
    """Move a point at a time. The 18/xx ladder is not reversible, so points are never summed."""
    rungs, score = list[Score](), start
    while len(rungs) < abs(points) and score != Score(stop_at):
        rungs.append(score := _STEPS[ladder](score, points > 0))
    return Climb(start, tuple(rungs), abs(points) - len(rungs))


def _whole_step(score: Score, up: bool) -> Score:
    return Score(score.points + (1 if up else -1))


def _percentile_step(score: Score, up: bool) -> Score:
    if up and score == PLAIN_18:
        return Score(18, 1)
    if up and 0 < score.percentile < 100:
        return Score(18, min(score.percentile + 10, 100))
    if not up and score.points == 19:
        return Score(18, 100)
    if not up and score.percentile:
        return Score(18, max(score.percentile - 10, 0))
    return _whole_step(score, up)


_STEPS = {"whole numbers": _whole_step, "18/xx": _percentile_step}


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
