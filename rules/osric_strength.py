"""OSRIC's table of Strength. The rows from 20 up are AD&D's later figures."""

from bisect import bisect_right
from typing import NamedTuple

from rules.scores import Score


class StrengthRow(NamedTuple):
    """The figures from `start` up to the next row. `allowance` is in pounds."""

    start: Score
    to_hit: int
    damage: int
    allowance: int
    doors_in_6: int
    bars_percent: int


STRENGTH_ROWS = (
    StrengthRow(Score(3), -3, -1, -35, 1, 0),
    StrengthRow(Score(4), -2, -1, -25, 1, 0),
    StrengthRow(Score(6), -1, 0, -15, 1, 0),
    StrengthRow(Score(8), 0, 0, 0, 2, 1),
    StrengthRow(Score(10), 0, 0, 0, 2, 2),
    StrengthRow(Score(12), 0, 0, 10, 2, 4),
    StrengthRow(Score(14), 0, 0, 20, 2, 7),
    StrengthRow(Score(16), 0, 1, 35, 3, 10),
    StrengthRow(Score(17), 1, 1, 50, 3, 13),
    StrengthRow(Score(18), 1, 2, 75, 3, 16),
    StrengthRow(Score(18, 1), 1, 3, 100, 3, 20),
    StrengthRow(Score(18, 51), 2, 3, 125, 4, 25),
    StrengthRow(Score(18, 76), 2, 4, 150, 4, 30),
    StrengthRow(Score(18, 91), 2, 5, 200, 4, 35),
    StrengthRow(Score(18, 100), 3, 6, 300, 5, 40),
    StrengthRow(Score(20), 3, 8, 500, 5, 60),
    StrengthRow(Score(21), 4, 9, 600, 5, 70),
    StrengthRow(Score(22), 4, 10, 750, 5, 80),
    StrengthRow(Score(23), 5, 11, 900, 5, 90),
    StrengthRow(Score(24), 6, 12, 1200, 5, 95),
    StrengthRow(Score(25), 7, 14, 1500, 5, 99),
)
EXTRAORDINARY_FROM = Score(18, 91)


def strength_row(score: Score) -> StrengthRow:
    """A score under 3 uses the row for 3."""
    return STRENGTH_ROWS[max(bisect_right(STRENGTH_ROWS, score, key=lambda row: row.start) - 1, 0)]
