"""Step two: from a notation to results that keep every die."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial
from types import MappingProxyType
from typing import NamedTuple, Protocol

from rules.dice.notation import (
    ARITHMETIC,
    MOST_DICE,
    Bound,
    Drop,
    Explode,
    Keep,
    Negative,
    Notation,
    Operation,
    Part,
    Pool,
    Reroll,
    Term,
    kept_ranks,
)
from rules.dice.parsing import parse_amount
from rules.errors import Refusal


class Dice(Protocol):
    def faces(self, count: int, sides: int) -> list[int]:
        """Roll `count` dice, each showing 1 to `sides`."""


class FairDice:
    """Turns random bytes into faces that are all equally likely."""

    def __init__(self, random_bytes: Callable[[int], bytes]) -> None:
        self._random_bytes = random_bytes

    def faces(self, count: int, sides: int) -> list[int]:
        width = (sides.bit_length() + 7) // 8
        # The last, incomplete run of numbers would favour low faces, so it is drawn again.
        fair = 256**width // sides * sides
        faces: list[int] = []
        while len(faces) < count:
            for number in self._numbers(count - len(faces), width):
                if number < fair:
                    faces.append(number % sides + 1)
        return faces

    def _numbers(self, count: int, width: int) -> Sequence[int]:
        drawn = self._random_bytes(count * width)
        if width == 1:
            return drawn
        return [int.from_bytes(drawn[at : at + width]) for at in range(0, len(drawn), width)]


MOST_STEPS = 15_000

# For each total, the number of equally likely ways to roll it.
Ways = dict[int, int]


class _TooMuchWork(Exception):
    pass


@lru_cache(maxsize=256)
def chance_of(part: Part) -> Fraction | None:
    if part.test is None:
        return None
    try:
        ways = _Reckoner().ways(part.term)
    except _TooMuchWork:
        return None
    wins = sum(number for total, number in ways.items() if part.test.passes(total))
    return Fraction(wins, sum(ways.values()))


class _Reckoner:
    """Counts ways, paying for each loop before it runs."""

    def __init__(self) -> None:
        self._steps = 0

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise _TooMuchWork

    def ways(self, term: Term) -> Ways:
        if isinstance(term, int):
            return {term: 1}
        if isinstance(term, Pool):
            return self._pool(term)
        if isinstance(term, Operation):
            return self._combine(self.ways(term.left), term.sign, self.ways(term.right))
        inner = self.ways(term.term)
        return self._combine({0: 1}, "-", inner) if isinstance(term, Negative) else inner

    def _combine(self, left: Ways, sign: str, right: Ways) -> Ways:
        self._spend(len(left) * len(right))
        apply = ARITHMETIC[sign]
        ways: Ways = defaultdict(int)
        for a, ways_to_a in left.items():
            for b, ways_to_b in right.items():
                ways[apply(a, b)] += ways_to_a * ways_to_b
        return ways

    def _pool(self, pool: Pool) -> Ways:
        self._spend(len(pool.faces) * (1 + len(pool.modifiers)))
        die = dict.fromkeys(pool.faces, 1)
        every_rank = ranks = range(pool.size)
        for modifier in pool.modifiers:
            if isinstance(modifier, Keep | Drop):
                ranks = ranks[kept_ranks(modifier, len(ranks))]
            elif isinstance(modifier, Bound):
                die = _bounded(die, modifier)
            elif isinstance(modifier, Reroll) and ranks == every_rank:
                die = _rerolled(die, modifier, pool.faces)
            else:
                raise _TooMuchWork
        # Long numbers make every step slower.
        self._spend(pool.size * sum(die.values()).bit_length())
        if ranks != every_rank:
            return self._kept(pool, die, ranks)
        scores: Ways = defaultdict(int)
        for face, number in die.items():
            scores[pool.score(face)] += number
        ways = scores
        for _ in range(pool.size - 1):
            ways = self._combine(ways, "+", scores)
        return ways

    def _kept(self, pool: Pool, die: Ways, ranks: range) -> Ways:
        self._spend(comb(len(die) + pool.size - 1, pool.size) * pool.size * 3)
        ways: Ways = defaultdict(int)
        for hand in combinations_with_replacement(sorted(die), pool.size):
            number = factorial(pool.size)
            for face, times in Counter(hand).items():
                number = number // factorial(times) * die[face] ** times
            ways[sum(pool.score(hand[rank]) for rank in ranks)] += number
        return ways


def _bounded(die: Ways, bound: Bound) -> Ways:
    ways: Ways = defaultdict(int)
    for face, number in die.items():
        ways[bound.value(face)] += number
    return ways


def _rerolled(die: Ways, reroll: Reroll, faces: range) -> Ways:
    landings = [face for face in faces if reroll.once or face not in reroll.on]
    rerolled = sum(number for face, number in die.items() if face in reroll.on)
    ways = {face: number * len(landings) for face, number in die.items() if face not in reroll.on}
    for face in landings:
        ways[face] = ways.get(face, 0) + rerolled
    return ways


class RolledPool(NamedTuple):
    """Every face in the order rolled. The other fields refer to places in `faces`."""

    faces: Sequence[int]
    dropped: Set[int] = frozenset()
    exploded: Set[int] = frozenset()
    counts_as: Mapping[int, int] = MappingProxyType({})


class RollResult(NamedTuple):
    """One roll of one part. `pools` runs from left to right."""

    part: Part
    pools: tuple[RolledPool, ...]
    total: int

    @property
    def rolled(self) -> bool:
        return bool(self.pools)

    @property
    def success(self) -> bool | None:
        return None if self.part.test is None else self.part.test.passes(self.total)

    @property
    def chance(self) -> Fraction | None:
        """The chance that the test had, or None if there is no test or it is slow to work out."""
        return chance_of(self.part)


def roll(notation: Notation, dice: Dice) -> tuple[RollResult, ...]:
    """One result for each repeat of each part. Refuses if the dice explode past the limit."""
    roller = _Roller(dice)
    results = []
    for part in notation.parts:
        for _ in range(part.repeats):
            results.append(roller.result(part))
    return tuple(results)


def roll_amount(text: str, dice: Dice) -> RollResult:
    return _Roller(dice).result(parse_amount(text).parts[0])


class _Roller:
    """Rolls the parts of one notation, from one budget of dice."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._budget = MOST_DICE

    def result(self, part: Part) -> RollResult:
        pools: list[RolledPool] = []
        total = self._total(part.term, pools)
        return RollResult(part, tuple(pools), total)

    def draw(self, count: int, faces: range) -> list[int]:
        self._budget -= count
        if self._budget < 0:
            raise Refusal(
                f"Rerolls and explosions took that past {MOST_DICE:,} dice. "
                "Roll fewer dice, or reroll or explode on fewer faces.",
                "10d6!",
            )
        drawn = self._dice.faces(count, len(faces))
        return drawn if faces.start == 1 else [faces[face - 1] for face in drawn]

    def _total(self, term: Term, pools: list[RolledPool]) -> int:
        if isinstance(term, Pool):
            return self._pool_total(term, pools)
        if isinstance(term, int):
            return term
        if isinstance(term, Operation):
            left = self._total(term.left, pools)
            return ARITHMETIC[term.sign](left, self._total(term.right, pools))
        inner = self._total(term.term, pools)
        return -inner if isinstance(term, Negative) else inner

    def _pool_total(self, pool: Pool, pools: list[RolledPool]) -> int:
        values = self.draw(pool.size, pool.faces)
        if pool.modifiers:
            tray = _Tray(self, pool, values)
            pools.append(tray.modify())
            values = [tray.values[die] for die in tray.kept]
        else:
            pools.append(RolledPool(tuple(values)))
        if pool.hits is None:
            return sum(values)
        return sum(value in pool.hits for value in values)


class _Tray:
    """A pool's dice while its modifiers work on them. A die is known by its place."""

    def __init__(self, roller: _Roller, pool: Pool, faces: list[int]) -> None:
        self._roller = roller
        self._pool = pool
        self._faces = list(faces)
        self._dropped: set[int] = set()
        self._exploded: set[int] = set()
        self._counts_as: dict[int, int] = {}
        self.values = list(faces)
        self.kept = list(range(len(faces)))

    def modify(self) -> RolledPool:
        for modifier in self._pool.modifiers:
            if isinstance(modifier, Explode):
                self._explode(modifier)
            elif isinstance(modifier, Reroll):
                self._reroll(modifier)
            elif isinstance(modifier, Bound):
                self._bound(modifier)
            else:
                self._keep(modifier)
        return RolledPool(tuple(self._faces), self._dropped, self._exploded, self._counts_as)

    def _add(self, count: int) -> Sequence[int]:
        faces = self._roller.draw(count, self._pool.faces)
        added = range(len(self._faces), len(self._faces) + count)
        self._faces += faces
        self.values += faces
        self.kept += added
        return added

    def _showing(self, dice: Sequence[int], faces: range) -> list[int]:
        return [die for die in dice if self.values[die] in faces]

    def _explode(self, explode: Explode) -> None:
        newest: Sequence[int] = self.kept
        while exploding := self._showing(newest, explode.on):
            self._exploded.update(exploding)
            newest = self._add(len(exploding))

    def _reroll(self, reroll: Reroll) -> None:
        newest: Sequence[int] = self.kept
        while unwanted := self._showing(newest, reroll.on):
            self._dropped.update(unwanted)
            newest = self._add(len(unwanted))
            if reroll.once:
                break
        self.kept = [die for die in self.kept if die not in self._dropped]

    def _bound(self, bound: Bound) -> None:
        for die in self.kept:
            value = bound.value(self.values[die])
            if value != self.values[die]:
                self.values[die] = self._counts_as[die] = value

    def _keep(self, modifier: Keep | Drop) -> None:
        # Of equal dice, the one rolled first stays.
        from_the_top = isinstance(modifier, Keep) == modifier.highest
        ranked = sorted(self.kept[::-1] if from_the_top else self.kept, key=self.values.__getitem__)
        staying = ranked[kept_ranks(modifier, len(ranked))]
        self._dropped.update(set(ranked).difference(staying))
        self.kept = sorted(staying)
