"""What a roll means, how it is written back, and how large it may be.

Most values are named tuples, which are quick to build. `Negative`, `Brackets` and `Tagged` are
dataclasses, because tuples with the same fields would compare equal.
"""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.errors import Refusal, quoted
from rules.text.printed import plain

MOST_CHARACTERS = 500
MOST_BRACKETS = 20
MOST_SIDES = 10_000
MOST_DIGITS = 9
MOST_TOTAL_DIGITS = 15
MOST_REPEATS = 20
MOST_PARTS = 5
MOST_DICE = 1_000


D20_FACES = range(1, 21)
FATE_FACES = range(-1, 2)

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}


class KeepOrDrop(NamedTuple):
    """Keeps, or else drops, the `number` highest or lowest dice."""

    number: int
    highest: bool
    keep: bool

    @property
    def keeps_highest(self) -> bool:
        return self.keep == self.highest

    def kept(self, ranks: range) -> range:
        """Which dice stay, of some that are sorted from low to high."""
        dice = len(ranks)
        staying = min(self.number, dice) if self.keep else max(dice - self.number, 0)
        return ranks[dice - staying :] if self.keeps_highest else ranks[:staying]


class Explode(NamedTuple):
    on: range


class Reroll(NamedTuple):
    on: range
    once: bool


class Bound(NamedTuple):
    """A minimum or maximum for each die."""

    face: int
    at_least: bool

    def value(self, face: int) -> int:
        return max(face, self.face) if self.at_least else min(face, self.face)


Modifier = KeepOrDrop | Explode | Reroll | Bound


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
    """Typed with `<` or `>`, which Roll20 reads as `≤` or `≥`."""


class Part(NamedTuple):
    """One roll. Semicolons separate the parts of a notation."""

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
    return sum(part.repeats * pool.size for part in parts for pool in pools_in(part.term))


def spell_pool(pool: Pool) -> str:
    text = f"{pool.size}d{'F' if pool.faces == FATE_FACES else len(pool.faces)}"
    for modifier in pool.modifiers:
        text += _spell_modifier(modifier, pool.faces)
    if pool.hits is not None:
        upwards = pool.hits[-1] == pool.faces[-1]
        text += f"t{pool.hits[0]}" if upwards and pool.hits[0] >= 0 else f"tl{pool.hits[-1]}"
    return text


def spell_term(
    term: Term, show_pool: Callable[[Pool], str] = spell_pool, show_tag: Callable[[str], str] = str
) -> str:
    """The term as arithmetic. `show_pool` is called for each pool, from left to right."""
    if isinstance(term, Pool):
        return show_pool(term)
    if isinstance(term, int):
        return str(term)
    if isinstance(term, Operation):
        left = spell_term(term.left, show_pool, show_tag)
        return f"{left} {term.sign} {spell_term(term.right, show_pool, show_tag)}"
    inner = spell_term(term.term, show_pool, show_tag)
    if isinstance(term, Negative):
        return f"-{inner}"
    if isinstance(term, Brackets):
        return f"({inner})"
    return f"{inner} [{show_tag(term.tag)}]"


def spell_part(part: Part, show_tag: Callable[[str], str] = str) -> str:
    """One roll of a part with its test, as plain text."""
    text = spell_term(part.term, show_tag=show_tag)
    if part.test is None:
        return text
    if text.endswith("!"):
        # Without brackets the test would read as the faces that explode.
        text = f"({text})"
    return f"{text} {part.test.sign} {part.test.target}"


def _spell_modifier(modifier: Modifier, faces: range) -> str:
    if isinstance(modifier, KeepOrDrop):
        highest, lowest = ("k", "kl") if modifier.keep else ("dh", "dl")
        return f"{highest if modifier.highest else lowest}{modifier.number}"
    if isinstance(modifier, Reroll):
        name = "ro" if modifier.once else "rr"
        if len(modifier.on) == 1 and modifier.on[0] >= 0:
            return f"{name}{modifier.on[0]}"
        return name + _spell_faces(modifier.on, faces)
    if isinstance(modifier, Explode):
        if modifier.on == faces[-1:]:
            return "!"
        return f"{'e' if len(modifier.on) == 1 else '!'}{_spell_faces(modifier.on, faces)}"
    return f"{'mi' if modifier.at_least else 'ma'}{modifier.face}"


def _spell_faces(chosen: range, faces: range) -> str:
    if len(chosen) == 1:
        return f"={chosen[0]}"
    return f"≤{chosen[-1]}" if chosen[0] == faces[0] else f"≥{chosen[0]}"


def reach(term: Term, explosions: bool = True) -> tuple[int, int]:
    """A lower and an upper bound on the total. The real extremes may lie inside them.

    Refuses a term that could divide by zero or have too many digits, so that rolling cannot fail.
    """
    if isinstance(term, int):
        return term, term
    if isinstance(term, Pool):
        return _pool_reach(term, explosions)
    if not isinstance(term, Operation):
        low, high = reach(term.term, explosions)
        return (-high, -low) if isinstance(term, Negative) else (low, high)
    left, sign, right = term
    (a, b), (c, d) = reach(left, explosions), reach(right, explosions)
    if sign == "÷" and c <= 0 <= d:
        raise Refusal(
            f"Dividing by {quoted(spell_term(right))} could divide by zero. "
            "Divide by something that stays above zero.",
            "4d6/2",
        )
    apply = ARITHMETIC[sign]
    low, _, _, high = sorted((apply(a, c), apply(a, d), apply(b, c), apply(b, d)))
    if max(high, -low) >= 10**MOST_TOTAL_DIGITS:
        raise Refusal(
            f"{quoted(spell_term(term))} could pass {MOST_TOTAL_DIGITS} digits. "
            "Multiply by smaller numbers.",
            "3d6*1000",
        )
    return low, high


def _pool_reach(pool: Pool, explosions: bool) -> tuple[int, int]:
    fewest = most = ordinary = pool.size
    shown = exploded = pool.faces[0], pool.faces[-1]
    for modifier in pool.modifiers:
        if isinstance(modifier, Bound):
            shown = modifier.value(shown[0]), modifier.value(shown[1])
            exploded = modifier.value(exploded[0]), modifier.value(exploded[1])
        elif isinstance(modifier, Explode | Reroll):
            shown = exploded = pool.faces[0], pool.faces[-1]
            if explosions and isinstance(modifier, Explode):
                # Each chain ends on one ordinary die. All the others show a face that explodes.
                ordinary, most = most, MOST_DICE
                exploded = modifier.on[0], modifier.on[-1]
        else:
            fewest, most = len(modifier.kept(range(fewest))), len(modifier.kept(range(most)))
    ordinary = min(ordinary, most)
    if pool.hits is not None:
        explosions_count = exploded[0] <= pool.hits[-1] and pool.hits[0] <= exploded[1]
        return 0, most if explosions_count else ordinary
    low, high = shown
    return (
        low * (fewest if low >= 0 else most if exploded[0] < 0 else ordinary),
        high * (fewest if high <= 0 else most if exploded[1] > 0 else ordinary),
    )


TAG = r"[\[［][^\[\]［］]*[\]］]"
_TAG = re.compile(f"({TAG})")


def plain_outside_tags(text: str) -> str:
    pieces = _TAG.split(text)
    pieces[::2] = map(plain, pieces[::2])
    return "".join(pieces)


def without_tags(text: str) -> str:
    return "[]".join(_TAG.split(text)[::2])


_WHOLE_DICE = (4, 6, 8, 10, 12, 20)
_USUAL_DICE = (100, 20, 12, 10, 8, 6, 4, 3, 2)


def range_as_dice(least: int, most: int) -> str:
    """So many dice if the top is a multiple of the bottom, else the fewest with a bonus."""
    if least and most % least == 0 and most // least in _WHOLE_DICE:
        return f"{least}d{most // least}"
    spread = most - least
    fits = ((spread // (sides - 1), sides) for sides in _USUAL_DICE if spread % (sides - 1) == 0)
    count, sides = next(fits)
    if count > max(least, 2):
        # A heap of small dice less a large number would hardly ever reach either end.
        count = least if least and most % least == 0 else 1
        sides = spread // count + 1
    return f"{count}d{sides}" + (f"{least - count:+}" if least != count else "")
