"""The exact distribution of a term's total, as an icepool die, and which totals are possible."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import takewhile
from math import gcd, lcm
from typing import TypeAlias

import icepool  # type: ignore[import-untyped]

from rules.dice import notation
from rules.dice.rolling import TooMuchWork, modified_die
from rules.errors import Refusal


def _sum_of(count: int, die: Mapping[int, int]) -> dict[int, int]:
    """The ways to roll each total, given the ways to roll each face.

    These are the coefficients of a polynomial's power, by J. C. P. Miller's recurrence. icepool's
    own sum adds one die at a time by recursion, which takes seconds for 300d6 and fails on 1000d2.
    """
    if count == 1:
        return dict(die)
    low, high = min(die), max(die)
    rises = sorted((face - low, ways) for face, ways in die.items() if face > low)
    sums = [die[low] ** count]
    for above in range(1, count * (high - low) + 1):
        weighted = sum(
            ((count + 1) * rise - above) * ways * sums[above - rise]
            for rise, ways in rises
            if rise <= above
        )
        sums.append(weighted // (above * die[low]))
    return {total: ways for total, ways in enumerate(sums, count * low) if ways}


Die: TypeAlias = icepool.Die[int]

# Explosions are followed until a further one is less likely than this.
CUT_OFF = Fraction(1, 10**9)


def distribution(term: notation.Term) -> Die:
    if isinstance(term, int):
        return icepool.Die([term])
    if isinstance(term, notation.Pool):
        return _PoolOdds(term).total()
    if isinstance(term, notation.Operation):
        left, right = distribution(term.left), distribution(term.right)
        return left.binary_operator(right, notation.ARITHMETIC[term.sign])
    inner = distribution(term.term)
    return -inner if isinstance(term, notation.Negative) else inner


# Independent dice: each kind, and how many there are of it.
_Hand = frozenset[tuple[Die, int]]


def _hand(groups: Iterable[tuple[Die, int]]) -> _Hand:
    counts: Counter[Die] = Counter()
    for die, count in groups:
        if count:
            counts[die.simplify()] += count
    return frozenset(counts.items())


class _PoolOdds:
    """Applies modifiers to a hand. One that ties dice together splits it into possible hands."""

    def __init__(self, pool: notation.Pool) -> None:
        self._pool = pool
        self._fresh: Die = icepool.Die(pool.faces)

    def total(self) -> Die:
        return self._total(_hand([(self._fresh, self._pool.size)]), self._pool.modifiers)

    def _total(self, hand: _Hand, modifiers: tuple[notation.Modifier, ...]) -> Die:
        if not modifiers:
            scores = [icepool.Die(_sum_of(n, die.map(self._pool.score))) for die, n in hand]
            return sum(scores[1:], scores[0]) if scores else icepool.Die([0])
        first, rest = modifiers[0], modifiers[1:]
        if isinstance(first, notation.Explode):
            return self._mixed(self._exploded(hand, first.on), rest)
        if isinstance(first, notation.Reroll | notation.Bound):
            return self._total(_hand((self._changed(die, first), n) for die, n in hand), rest)
        return self._selected(hand, modifiers)

    def _mixed(self, hands: dict[_Hand, Fraction], modifiers: tuple[notation.Modifier, ...]) -> Die:
        scale = lcm(*(chance.denominator for chance in hands.values()))
        totals = [self._total(hand, modifiers) for hand in hands]
        return icepool.Die(totals, times=[int(chance * scale) for chance in hands.values()])

    def _changed(self, die: Die, modifier: notation.Reroll | notation.Bound) -> Die:
        return icepool.Die(modified_die(dict(die), modifier, self._pool.faces))

    def _selected(self, hand: _Hand, modifiers: tuple[notation.Modifier, ...]) -> Die:
        """Apply consecutive keeps, drops and bounds at once: a bound never reorders dice."""
        run = list(
            takewhile(
                lambda step: not isinstance(step, notation.Explode | notation.Reroll), modifiers
            )
        )
        every_rank = ranks = range(sum(count for _, count in hand))
        for step in run:
            if isinstance(step, notation.KeepOrDrop):
                ranks = step.kept(ranks)
            elif isinstance(step, notation.Bound):
                hand = _hand((self._changed(die, step), count) for die, count in hand)
        rest = modifiers[len(run) :]
        if ranks == every_rank or not ranks:
            return self._total(hand if ranks else _hand([]), rest)
        kept = icepool.Pool(dict(hand))[ranks.start : ranks.stop]
        if not rest:
            hits = self._pool.hits
            return kept.sum() if hits is None else kept.keep_outcomes(hits).size()
        outcomes = kept.expand()
        hands = {
            _hand((icepool.Die([face]), 1) for face in faces): outcomes.probability(faces)
            for faces in outcomes
        }
        return self._mixed(hands, rest)

    def _exploded(self, hand: _Hand, on: range) -> dict[_Hand, Fraction]:
        """Each die that explodes leads to some more that do, and to one that does not."""
        splits: list[tuple[list[tuple[Die, int]], int, Fraction]] = [([], 0, Fraction(1))]
        for die, count in hand:
            exploding, stopping = _showing(die, on, True), _showing(die, on, False)
            numbers = die.count(count, on)
            splits = [
                (
                    [*groups, (exploding, number), (stopping, count - number)],
                    chains + number,
                    chance * numbers.probability(number),
                )
                for groups, chains, chance in splits
                for number in numbers
            ]
        exploding, stopping = _showing(self._fresh, on, True), _showing(self._fresh, on, False)
        goes_on = Fraction(len(on), len(self._pool.faces))
        hands: dict[_Hand, Fraction] = {}
        for groups, chains, chance in splits:
            for more, share in enumerate(
                _further_explosions(chains, goes_on, chance, CUT_OFF / len(splits))
            ):
                after = _hand([*groups, (exploding, more), (stopping, chains)])
                hands[after] = hands.get(after, 0) + share
        return hands


def _showing(die: Die, faces: range, among: bool) -> Die:
    return icepool.Die({face: ways for face, ways in die.items() if (face in faces) == among})


def _further_explosions(
    chains: int, goes_on: Fraction, chance: Fraction, least: Fraction
) -> list[Fraction]:
    """Shares of `chance` for 0, 1, 2… further explosions. The last takes all that is left."""
    shares = [chance * (1 - goes_on) ** chains]
    left = chance - shares[0]
    while left >= least:
        if len(shares) > notation.MOST_DICE:
            raise Refusal(
                f"Those dice could well explode past {notation.MOST_DICE:,} dice. "
                "Explode on fewer faces.",
                "3d6!",
            )
        shares.append(shares[-1] * goes_on * (chains + len(shares) - 1) / len(shares))
        left -= shares[-1]
    shares[-1] += left
    return shares


_MOST_STEPS = 100_000

# The first and last of some consecutive totals.
Run = tuple[int, int]


@lru_cache(maxsize=32)
def could_total(term: notation.Term, least: int, most: int) -> bool:
    """Whether endless explosions could give a total from `least` to `most`. True if unsure."""
    try:
        return _totals(term, iter(range(_MOST_STEPS))).any_between(least, most)
    except TooMuchWork:
        return True


class _ListedTotals:
    """A term's possible totals, as a list of runs."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self._runs: list[Run] = []
        for low, high in sorted(runs):
            if self._runs and low <= self._runs[-1][1]:
                self._runs[-1] = self._runs[-1][0], max(high, self._runs[-1][1])
            else:
                self._runs.append((low, high))
        self.low, self.high = self._runs[0][0], self._runs[-1][1]
        self.base = self.low
        self.step = gcd(*(gcd(low - self.low, int(high > low)) for low, high in self._runs))

    def any_between(self, least: int, most: int) -> bool:
        after = bisect_right(self._runs, most, key=lambda run: run[0])
        return least <= most and after > 0 and self._runs[after - 1][1] >= least


class _OperationTotals:
    """An operation's possible totals, found by solving for the left side, given the right."""

    def __init__(self, term: notation.Operation, steps: Iterator[int]) -> None:
        left, sign, right = term
        if sign == "-":
            sign, right = "+", notation.Operation(right, "×", -1)
        a, b = _totals(left, steps), _totals(right, steps)
        if sign != "÷" and _size(a) < _size(b):
            a, b = b, a
        self._left, self._sign, self._right, self._steps = a, sign, b, steps
        self.low, self.high = notation.reach(term)
        self.base: int = 0 if sign == "÷" else notation.ARITHMETIC[sign](a.base, b.base)
        self.step: int = {
            "+": gcd(a.step, b.step),
            "×": gcd(a.step * b.base, a.base * b.step, a.step * b.step),
            "÷": 1,
        }[sign]
        self.any_between = cache(self._any_between)

    def _any_between(self, least: int, most: int) -> bool:
        left, right = self._left, self._right
        if not _candidates(self, least, most):
            return False
        first, last = right.low, right.high
        if self._sign == "+":
            first, last = least - left.high, most - left.low
        for other in _candidates(right, first, last):
            if next(self._steps, None) is None:
                raise TooMuchWork
            if right.any_between(other, other) and left.any_between(
                *self._left_needed(other, least, most)
            ):
                return True
        return False

    def _left_needed(self, other: int, least: int, most: int) -> Run:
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


# Every total lies from `low` to `high`, and is `base` plus a multiple of `step`.
_Totals = _ListedTotals | _OperationTotals


def _totals(term: notation.Term, steps: Iterator[int]) -> _Totals:
    if isinstance(term, int) or not any(pool.explodes for pool in notation.pools_in(term)):
        return _ListedTotals((total, total) for total in distribution(term))
    if isinstance(term, notation.Pool):
        return _ListedTotals(_pool_runs(term))
    if isinstance(term, notation.Operation):
        return _OperationTotals(term, steps)
    if isinstance(term, notation.Negative):
        return _OperationTotals(notation.Operation(term.term, "×", -1), steps)
    return _totals(term.term, steps)


def _candidates(totals: _Totals, least: int, most: int) -> range:
    """The numbers from `least` to `most` that are worth trying."""
    least, step = max(least, totals.low), totals.step or 1
    return range(least + (totals.base - least) % step, min(most, totals.high) + 1, step)


def _size(totals: _Totals) -> int:
    return len(_candidates(totals, totals.low, totals.high))


def _pool_runs(pool: notation.Pool) -> list[Run]:
    """Each chain is any number of faces that explode, and then one below or above those."""
    *earlier, last = pool.modifiers
    if pool.hits is not None or not isinstance(last, notation.Explode):
        return [notation.reach(pool)]
    ranks = range(pool.size)
    for modifier in earlier:
        if isinstance(modifier, notation.KeepOrDrop):
            ranks = modifier.kept(ranks)
    chains, faces, on = len(ranks), pool.faces, last.on
    fewest_above = 0 if faces[0] < on[0] else chains
    most_above = chains if on[-1] < faces[-1] else 0
    return [
        (
            (chains - above) * faces[0] + above * (on[-1] + 1) + more * on[0],
            (chains - above) * (on[0] - 1) + above * faces[-1] + more * on[-1],
        )
        for above in range(fewest_above, most_above + 1)
        for more in range(notation.MOST_DICE - pool.size + 1)
    ]
