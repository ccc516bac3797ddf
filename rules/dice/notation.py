"""What a roll means, once its spelling is gone.

The commonest values are named tuples, which are quick to build. The rest are dataclasses, so that
kinds with the same fields, such as `Keep` and `Drop`, are never equal.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

D20_FACES = range(1, 21)
FATE_FACES = range(-1, 2)

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}


@dataclass(frozen=True, slots=True)
class Keep:
    number: int
    highest: bool


@dataclass(frozen=True, slots=True)
class Drop:
    number: int
    highest: bool


@dataclass(frozen=True, slots=True)
class Explode:
    on: range


@dataclass(frozen=True, slots=True)
class Reroll:
    on: range
    once: bool


@dataclass(frozen=True, slots=True)
class Bound:
    face: int
    at_least: bool

    def value(self, face: int) -> int:
        return max(face, self.face) if self.at_least else min(face, self.face)


Modifier = Keep | Drop | Explode | Reroll | Bound


class Pool(NamedTuple):
    """Dice of one kind. They are added up, unless `hits` names the faces to count."""

    size: int
    faces: range
    modifiers: tuple[Modifier, ...] = ()
    hits: range | None = None

    @property
    def explodes(self) -> bool:
        return any(isinstance(modifier, Explode) for modifier in self.modifiers)

    def score(self, face: int) -> int:
        """What a kept die adds to the total."""
        return face if self.hits is None else int(face in self.hits)


class Operation(NamedTuple):
    left: "Term"
    sign: str
    right: "Term"


@dataclass(frozen=True, slots=True)
class Negative:
    term: "Term"


@dataclass(frozen=True, slots=True)
class Brackets:
    term: "Term"


@dataclass(frozen=True, slots=True)
class Tagged:
    term: "Term"
    tag: str


Term = int | Pool | Operation | Negative | Brackets | Tagged


class Comparison(NamedTuple):
    """The test of a total. A strict `<` or `>` is held as `≤` or `≥` of the next number."""

    sign: str
    target: int

    def passes(self, total: int) -> bool:
        if self.sign == "≥":
            return total >= self.target
        if self.sign == "≤":
            return total <= self.target
        return total == self.target


class StrictComparison(Comparison):
    """One that was typed with `<` or `>`, which some rollers read as `≤` or `≥`."""

    __slots__ = ()


class Part(NamedTuple):
    """What stands between semicolons."""

    term: Term
    test: Comparison | None = None
    repeats: int = 1


class Notation(NamedTuple):
    parts: tuple[Part, ...]
    comment: str = ""


def pools_in(term: Term) -> list[Pool]:
    """The pools of a term, from left to right."""
    if isinstance(term, int):
        return []
    if isinstance(term, Pool):
        return [term]
    if isinstance(term, Operation):
        return pools_in(term.left) + pools_in(term.right)
    return pools_in(term.term)


def tags_in(term: Term) -> list[str]:
    if isinstance(term, (int, Pool)):
        return []
    if isinstance(term, Operation):
        return tags_in(term.left) + tags_in(term.right)
    return tags_in(term.term) + ([term.tag] if isinstance(term, Tagged) else [])


def dice_in(parts: tuple[Part, ...]) -> int:
    """How many dice are rolled before any reroll or explosion."""
    dice = 0
    for part in parts:
        for pool in pools_in(part.term):
            dice += part.repeats * pool.size
    return dice


def kept_ranks(modifier: Keep | Drop, dice: int) -> slice:
    """Which of so many dice stay, when they are sorted from low to high."""
    number = min(modifier.number, dice)
    if isinstance(modifier, Keep):
        return slice(dice - number, dice) if modifier.highest else slice(0, number)
    return slice(0, dice - number) if modifier.highest else slice(number, dice)
