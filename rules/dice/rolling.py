"""Step two: from a notation to results that keep every die, and the chance of a test."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial
from types import MappingProxyType
from typing import NamedTuple, Protocol

from rules.dice import notation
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


class RolledPool(NamedTuple):
    """Every face in the order rolled. The other fields hold indexes into `faces`."""

    faces: Sequence[int]
    dropped: Set[int] = frozenset()
    exploded: Set[int] = frozenset()
    counts_as: Mapping[int, int] = MappingProxyType({})


class RollResult(NamedTuple):
    """One roll of one part. `pools` runs from left to right."""

    part: notation.Part
    pools: tuple[RolledPool, ...]
    total: int

    @property
    def rolled(self) -> bool:
        return bool(self.pools)

    @property
    def success(self) -> bool | None:
        return None if self.part.test is None else self.part.test.passes(self.total)


def roll(parsed: notation.Notation, dice: Dice) -> tuple[RollResult, ...]:
    """One result for each repeat of each part. Refuses if the dice explode past the limit."""
    roller = _Roller(dice)
    return tuple([roller.result(part) for part in parsed.parts for _ in range(part.repeats)])


def roll_amount(text: str, dice: Dice) -> RollResult:
    return _Roller(dice).result(parse_amount(text).parts[0])


class _Roller:
    """Rolls the parts of one notation, from one budget of dice."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._budget = notation.MOST_DICE

    def result(self, part: notation.Part) -> RollResult:
        pools: list[RolledPool] = []
        total = self._total(part.term, pools)
        return RollResult(part, tuple(pools), total)

    def _draw(self, count: int, faces: range) -> list[int]:
        self._budget -= count
        if self._budget < 0:
            raise Refusal(
                f"Rerolls and explosions took that past {notation.MOST_DICE:,} dice. "
                "Roll fewer dice, or reroll or explode on fewer faces.",
                "10d6!",
            )
        drawn = self._dice.faces(count, len(faces))
        return drawn if faces.start == 1 else [faces[face - 1] for face in drawn]

    def _total(self, term: notation.Term, pools: list[RolledPool]) -> int:
        if isinstance(term, notation.Pool):
            return self._pool_total(term, pools)
        if isinstance(term, int):
            return term
        if isinstance(term, notation.Operation):
            left = self._total(term.left, pools)
            return notation.ARITHMETIC[term.sign](left, self._total(term.right, pools))
        inner = self._total(term.term, pools)
        return -inner if isinstance(term, notation.Negative) else inner

    def _pool_total(self, pool: notation.Pool, pools: list[RolledPool]) -> int:
        values = self._draw(pool.size, pool.faces)
        if pool.modifiers:
            rolled, values = self._apply_modifiers(pool, values)
        else:
            rolled = RolledPool(tuple(values))
        pools.append(rolled)
        return sum(values if pool.hits is None else map(pool.score, values))

    def _apply_modifiers(
        self, pool: notation.Pool, faces: list[int]
    ) -> tuple[RolledPool, list[int]]:
        """Every die, and the values of those that count. A `die` here is an index into `faces`."""
        values, kept = list(faces), list(range(len(faces)))
        dropped, exploded, counts_as = set[int](), set[int](), dict[int, int]()
        for modifier in pool.modifiers:
            if isinstance(modifier, notation.KeepOrDrop):
                # Of equal dice, the one rolled first stays.
                in_order = kept[::-1] if modifier.keeps_highest else kept
                ranked = sorted(in_order, key=values.__getitem__)
                staying = modifier.kept(range(len(ranked)))
                dropped.update(ranked[: staying.start], ranked[staying.stop :])
            elif isinstance(modifier, notation.Bound):
                for die in kept:
                    if (value := modifier.value(values[die])) != values[die]:
                        values[die] = counts_as[die] = value
            else:
                newest: Sequence[int] = kept
                while matching := [die for die in newest if values[die] in modifier.on]:
                    (exploded if isinstance(modifier, notation.Explode) else dropped).update(
                        matching
                    )
                    added = self._draw(len(matching), pool.faces)
                    newest = range(len(faces), len(faces) + len(added))
                    faces += added
                    values += added
                    kept += newest
                    if isinstance(modifier, notation.Reroll) and modifier.once:
                        break
            kept = [die for die in kept if die not in dropped]
        return RolledPool(tuple(faces), dropped, exploded, counts_as), [values[die] for die in kept]


# Not icepool: a /roll cannot wait for the odds process, and icepool's work cannot be capped.
_MOST_STEPS = 15_000

# For each total, the number of equally likely ways to roll it.
Ways = dict[int, int]


class TooMuchWork(Exception):
    """A calculation has used up its steps."""


@lru_cache(maxsize=256)
def chance_of(part: notation.Part) -> Fraction | None:
    """The chance of passing the test, or None if there is no test or it is slow to work out."""
    if part.test is None:
        return None
    try:
        ways = _WayCounter().ways(part.term)
    except TooMuchWork:
        return None
    wins = sum(number for total, number in ways.items() if part.test.passes(total))
    return Fraction(wins, sum(ways.values()))


class _WayCounter:
    """Counts the ways to roll each total. It gives up before a loop that would be too long."""

    def __init__(self) -> None:
        self._steps = 0

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise TooMuchWork

    def ways(self, term: notation.Term) -> Ways:
        if isinstance(term, int):
            return {term: 1}
        if isinstance(term, notation.Pool):
            return self._pool(term)
        if isinstance(term, notation.Operation):
            return self._combine(self.ways(term.left), term.sign, self.ways(term.right))
        inner = self.ways(term.term)
        return self._combine({0: 1}, "-", inner) if isinstance(term, notation.Negative) else inner

    def _combine(self, left: Ways, sign: str, right: Ways) -> Ways:
        self._spend(len(left) * len(right))
        apply = notation.ARITHMETIC[sign]
        ways: Ways = defaultdict(int)
        for a, ways_to_a in left.items():
            for b, ways_to_b in right.items():
                ways[apply(a, b)] += ways_to_a * ways_to_b
        return ways

    def _pool(self, pool: notation.Pool) -> Ways:
        self._spend(len(pool.faces) * (1 + len(pool.modifiers)))
        die = dict.fromkeys(pool.faces, 1)
        every_rank = ranks = range(pool.size)
        for modifier in pool.modifiers:
            if isinstance(modifier, notation.KeepOrDrop):
                ranks = modifier.kept(ranks)
            elif isinstance(modifier, notation.Bound) or (
                isinstance(modifier, notation.Reroll) and ranks == every_rank
            ):
                die = modified_die(die, modifier, pool.faces)
            else:
                raise TooMuchWork
        # Long numbers make every step slower.
        self._spend(pool.size * sum(die.values()).bit_length())
        if ranks != every_rank:
            return self._kept(pool, die, ranks)
        ways = scores = _mapped(die, pool.score)
        for _ in range(pool.size - 1):
            ways = self._combine(ways, "+", scores)
        return ways

    def _kept(self, pool: notation.Pool, die: Ways, ranks: range) -> Ways:
        self._spend(comb(len(die) + pool.size - 1, pool.size) * pool.size * 3)
        ways: Ways = defaultdict(int)
        for hand in combinations_with_replacement(sorted(die), pool.size):
            number = factorial(pool.size)
            for face, times in Counter(hand).items():
                number = number // factorial(times) * die[face] ** times
            ways[sum(pool.score(hand[rank]) for rank in ranks)] += number
        return ways


def modified_die(die: Ways, modifier: notation.Reroll | notation.Bound, faces: range) -> Ways:
    """The ways to end on each face, after a modifier that treats each die alone."""
    if isinstance(modifier, notation.Bound):
        return _mapped(die, modifier.value)
    new_faces = [face for face in faces if modifier.once or face not in modifier.on]
    rerolled = sum(number for face, number in die.items() if face in modifier.on)
    ways = {face: n * len(new_faces) for face, n in die.items() if face not in modifier.on}
    for face in new_faces:
        ways[face] = ways.get(face, 0) + rerolled
    return ways


def _mapped(die: Ways, change: Callable[[int], int]) -> Ways:
    ways: Ways = defaultdict(int)
    for face, number in die.items():
        ways[change(face)] += number
    return ways
