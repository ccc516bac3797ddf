"""Step two: from a notation to results that keep every die."""

from collections.abc import Mapping, Sequence, Set
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

from rules.dice.chance import chance_of
from rules.dice.limits import MOST_DICE
from rules.dice.notation import (
    ARITHMETIC,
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
from rules.dice.source import Dice
from rules.errors import Refusal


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
