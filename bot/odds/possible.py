"""Whether exploding dice could make a total at all, however long they go on."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from math import gcd

from bot.odds.distribution import distribution
from rules.dice.limits import MOST_DICE
from rules.dice.notation import (
    ARITHMETIC,
    Drop,
    Explode,
    Keep,
    Negative,
    Operation,
    Pool,
    Term,
    kept_ranks,
    pools_in,
)
from rules.dice.reach import reach

_MOST_STEPS = 100_000

# The least and the most of some totals in a row.
Run = tuple[int, int]


class _TooMuchWork(Exception):
    pass


@lru_cache(maxsize=32)
def could_total(term: Term, least: int, most: int) -> bool:
    """False only if no total from `least` to `most` can be rolled. Where unsure, it is True."""
    try:
        return _totals(term, iter(range(_MOST_STEPS))).meet(least, most)
    except _TooMuchWork:
        return True


class _Listed:
    """Totals that are known in full."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self._runs: list[Run] = []
        for low, high in sorted(runs):
            if self._runs and low <= self._runs[-1][1]:
                self._runs[-1] = self._runs[-1][0], max(high, self._runs[-1][1])
            else:
                self._runs.append((low, high))
        self.low, self.high = self._runs[0][0], self._runs[-1][1]
        self.one = self.low
        self.step = gcd(*(gcd(low - self.low, int(high > low)) for low, high in self._runs))

    def meet(self, least: int, most: int) -> bool:
        after = bisect_right(self._runs, most, key=lambda run: run[0])
        return least <= most and after > 0 and self._runs[after - 1][1] >= least


class _Combined:
    """The totals of an operation, found by undoing it for each total of one side."""

    def __init__(self, term: Operation, steps: Iterator[int]) -> None:
        left, sign, right = term
        if sign == "-":
            sign, right = "+", Operation(right, "×", -1)
        a, b = _totals(left, steps), _totals(right, steps)
        if sign != "÷" and _size(a) < _size(b):
            a, b = b, a
        self._left, self._sign, self._right, self._steps = a, sign, b, steps
        self.low, self.high = reach(term)
        self.one: int = 0 if sign == "÷" else ARITHMETIC[sign](a.one, b.one)
        self.step: int = {
            "+": gcd(a.step, b.step),
            "×": gcd(a.step * b.one, a.one * b.step, a.step * b.step),
            "÷": 1,
        }[sign]
        self.meet = cache(self._meet)

    def _meet(self, least: int, most: int) -> bool:
        left, right = self._left, self._right
        if not _stepped(self, least, most):
            return False
        first, last = right.low, right.high
        if self._sign == "+":
            first, last = least - left.high, most - left.low
        for other in _stepped(right, first, last):
            if next(self._steps, None) is None:
                raise _TooMuchWork
            if right.meet(other, other) and left.meet(*self._undone(other, least, most)):
                return True
        return False

    def _undone(self, other: int, least: int, most: int) -> Run:
        """What the left side must total, if the right one is `other`."""
        if self._sign == "+":
            return least - other, most - other
        if other == 0:
            return (self._left.low, self._left.high) if least <= 0 <= most else (1, 0)
        low, high = (least, most) if other > 0 else (most, least)
        if self._sign == "×":
            return -(-low // other), high // other
        if other > 0:
            return low * other, (high + 1) * other - 1
        return (low + 1) * other + 1, high * other


# Every total lies from `low` to `high`, and is `one` plus a multiple of `step`.
_Totals = _Listed | _Combined


def _totals(term: Term, steps: Iterator[int]) -> _Totals:
    if isinstance(term, int) or not any(pool.explodes for pool in pools_in(term)):
        return _Listed((total, total) for total in distribution(term))
    if isinstance(term, Pool):
        return _Listed(_pool_runs(term))
    if isinstance(term, Operation):
        return _Combined(term, steps)
    if isinstance(term, Negative):
        return _Combined(Operation(term.term, "×", -1), steps)
    return _totals(term.term, steps)


def _stepped(totals: _Totals, least: int, most: int) -> range:
    """The numbers from `least` to `most` that are worth trying."""
    least, step = max(least, totals.low), totals.step or 1
    return range(least + (totals.one - least) % step, min(most, totals.high) + 1, step)


def _size(totals: _Totals) -> int:
    return len(_stepped(totals, totals.low, totals.high))


def _pool_runs(pool: Pool) -> list[Run]:
    """Each chain is any number of faces that explode, and then one below or above those."""
    *earlier, last = pool.modifiers
    if pool.hits is not None or not isinstance(last, Explode):
        return [reach(pool)]
    ranks = range(pool.size)
    for modifier in earlier:
        if isinstance(modifier, Keep | Drop):
            ranks = ranks[kept_ranks(modifier, len(ranks))]
    chains, faces, on = len(ranks), pool.faces, last.on
    fewest_above = 0 if faces[0] < on[0] else chains
    most_above = chains if on[-1] < faces[-1] else 0
    return [
        (
            (chains - above) * faces[0] + above * (on[-1] + 1) + more * on[0],
            (chains - above) * (on[0] - 1) + above * faces[-1] + more * on[-1],
        )
        for above in range(fewest_above, most_above + 1)
        for more in range(MOST_DICE - pool.size + 1)
    ]
