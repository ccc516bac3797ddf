"""The exact distribution of a term's total, as an icepool die."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from math import lcm
from typing import TypeAlias

import icepool  # type: ignore[import-untyped]

from bot.odds.sums import sum_of
from rules.dice.limits import MOST_DICE
from rules.dice.notation import (
    ARITHMETIC,
    Bound,
    Drop,
    Explode,
    Keep,
    Modifier,
    Negative,
    Operation,
    Pool,
    Reroll,
    Term,
    kept_ranks,
)
from rules.errors import Refusal

Die: TypeAlias = icepool.Die[int]

# Explosions are followed until a further one is less likely than this.
CUT_OFF = Fraction(1, 10**9)


def distribution(term: Term) -> Die:
    if isinstance(term, int):
        return icepool.Die([term])
    if isinstance(term, Pool):
        return _PoolOdds(term).total()
    if isinstance(term, Operation):
        left, right = distribution(term.left), distribution(term.right)
        return left.binary_operator(right, ARITHMETIC[term.sign])
    inner = distribution(term.term)
    return -inner if isinstance(term, Negative) else inner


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

    def __init__(self, pool: Pool) -> None:
        self._pool = pool

    @cached_property
    def _fresh(self) -> Die:
        return icepool.Die(self._pool.faces)

    def total(self) -> Die:
        return self._total(_hand([(self._fresh, self._pool.size)]), self._pool.modifiers)

    def _total(self, hand: _Hand, modifiers: tuple[Modifier, ...]) -> Die:
        if not modifiers:
            scores = [icepool.Die(sum_of(n, die.map(self._pool.score))) for die, n in hand]
            return sum(scores[1:], scores[0]) if scores else icepool.Die([0])
        first, rest = modifiers[0], modifiers[1:]
        if isinstance(first, Explode):
            return self._mixed(self._exploded(hand, first.on), rest)
        if isinstance(first, Reroll | Bound):
            return self._total(_hand((self._changed(die, first), n) for die, n in hand), rest)
        return self._selected(hand, modifiers)

    def _mixed(self, hands: dict[_Hand, Fraction], modifiers: tuple[Modifier, ...]) -> Die:
        scale = lcm(*(chance.denominator for chance in hands.values()))
        totals = [self._total(hand, modifiers) for hand in hands]
        return icepool.Die(totals, times=[int(chance * scale) for chance in hands.values()])

    def _changed(self, die: Die, modifier: Reroll | Bound) -> Die:
        if isinstance(modifier, Bound):
            return die.map(modifier.value)
        again = self._fresh if modifier.once else _showing(self._fresh, modifier.on, False)
        rerolled = sum(ways for face, ways in die.items() if face in modifier.on)
        staying = {face: ways for face, ways in die.items() if face not in modifier.on}
        return icepool.Die([again, *staying], times=[rerolled, *staying.values()])

    def _selected(self, hand: _Hand, modifiers: tuple[Modifier, ...]) -> Die:
        """Take a run of keeps and drops at once, with the bounds among them: those keep order."""
        run = list(takewhile(lambda step: not isinstance(step, Explode | Reroll), modifiers))
        every_rank = ranks = range(sum(count for _, count in hand))
        for step in run:
            if isinstance(step, Keep | Drop):
                ranks = ranks[kept_ranks(step, len(ranks))]
            elif isinstance(step, Bound):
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
            lit, unlit = _showing(die, on, True), _showing(die, on, False)
            numbers = die.count(count, on)
            splits = [
                (
                    [*groups, (lit, number), (unlit, count - number)],
                    chains + number,
                    chance * numbers.probability(number),
                )
                for groups, chains, chance in splits
                for number in numbers
            ]
        lit, unlit = _showing(self._fresh, on, True), _showing(self._fresh, on, False)
        goes_on = Fraction(len(on), len(self._pool.faces))
        hands: dict[_Hand, Fraction] = {}
        for groups, chains, chance in splits:
            for more, share in enumerate(_further(chains, goes_on, chance, CUT_OFF / len(splits))):
                after = _hand([*groups, (lit, more), (unlit, chains)])
                hands[after] = hands.get(after, 0) + share
        return hands


def _showing(die: Die, faces: range, among: bool) -> Die:
    return icepool.Die({face: ways for face, ways in die.items() if (face in faces) == among})


def _further(chains: int, goes_on: Fraction, chance: Fraction, least: Fraction) -> list[Fraction]:
    """Shares of `chance` for 0, 1, 2… further explosions. The last takes all that is left."""
    shares = [chance * (1 - goes_on) ** chains]
    left = chance - shares[0]
    while left >= least:
        if len(shares) > MOST_DICE:
            raise Refusal(
                f"Those dice could well explode past {MOST_DICE:,} dice. Explode on fewer faces.",
                "3d6!",
            )
        shares.append(shares[-1] * goes_on * (chains + len(shares) - 1) / len(shares))
        left -= shares[-1]
    shares[-1] += left
    return shares
