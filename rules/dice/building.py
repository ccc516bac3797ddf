"""Builds the notation as the grammar's rules are met, and refuses what has no meaning."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from lark import Token, Transformer

from rules.dice.limits import MOST_BRACKETS, MOST_REPEATS
from rules.dice.notation import (
    D20_FACES,
    Bound,
    Brackets,
    Comparison,
    Keep,
    Negative,
    Operation,
    Part,
    Pool,
    Reroll,
    StrictComparison,
    Tagged,
    Term,
    pools_in,
)
from rules.dice.pools import read_dice, with_modifier
from rules.dice.reach import reach
from rules.dice.symbols import read_number, read_sign
from rules.errors import Refusal

# The parts, and the comment that follows them.
Built = tuple[tuple[Part, ...], Token | None]


class Builder(Transformer[Token, Built]):
    def start(self, children: list[Any]) -> Built:
        if isinstance(children[-1], Part):
            return tuple(children), None
        return tuple(children[:-1]), children[-1]

    def part(self, children: list[Any]) -> Part:
        repeat, edge_before, term, test, edge_after = children
        repeats = 1 if repeat is None else read_number(repeat.rstrip("x#").strip())
        if not 1 <= repeats <= MOST_REPEATS:
            raise Refusal(
                f"A roll repeats 1 to {MOST_REPEATS} times, not {repeats:,}. "
                f"To multiply it, write {repeats}* instead.",
                "6x4d6k3",
            )
        for edge in (edge_before, edge_after):
            if edge is not None:
                term = self.edged([term, edge])
        return Part(term, test, repeats)

    def test(self, children: list[Any]) -> Comparison:
        sign, term = read_sign(children[0]), children[1]
        if pools_in(term):
            raise Refusal(
                "A test compares dice on the left with a number on the right. "
                "For a contest, subtract one roll from the other.",
                "(1d20+3)-(1d20+1)>=0",
            )
        target, _ = reach(term)
        if sign == ">":
            return StrictComparison("≥", target + 1)
        if sign == "<":
            return StrictComparison("≤", target - 1)
        return Comparison(sign, target)

    def edged(self, children: list[Any]) -> Term:
        """Advantage or disadvantage: the roll's d20 becomes the better or worse of two."""
        term, edge = children[0], children[1][:3]
        d20s = [pool for pool in pools_in(term) if pool.faces == D20_FACES]
        if len(d20s) != 1 or not takes_edge(d20s[0]):
            raise Refusal(
                f"“{edge}” goes once in a roll, after a single d20. For other dice, roll two and "
                f"keep one with {'k1' if edge == 'adv' else 'kl1'}. If it is a comment, put # "
                "before it.",
                f"1d20+3 {edge}",
            )
        modifiers = (*d20s[0].modifiers, Keep(1, highest=edge == "adv"))
        return _swap_d20(term, Pool(2, D20_FACES, modifiers, d20s[0].hits))

    def operation(self, children: list[Any]) -> Term:
        left, sign, right = children
        return Operation(left, read_sign(sign.value), right)

    def scaled(self, children: list[Any]) -> Term:
        """`*1.5` is `*3/2`, which keeps every step a whole number."""
        term, sign, factor, tag = children
        if read_sign(sign.value) != "×":
            raise Refusal("Divide by a whole number, or multiply by a fraction.", "6d6*2/3")
        times, over = Fraction(factor.value).as_integer_ratio()
        term = Operation(Operation(term, "×", times), "÷", over)
        return term if tag is None else self.tagged([Brackets(term), tag])

    def signed(self, children: list[Any]) -> Term:
        term: Term = children[1]
        return Negative(term) if children[0].value == "-" else term

    def number(self, children: list[Token]) -> Term:
        return read_number(children[0].value)

    def pool(self, children: list[Token]) -> Term:
        pool = read_dice(children[0].value)
        for modifier in children[1:]:
            pool = with_modifier(pool, modifier.value)
        return pool

    def brackets(self, children: list[Term]) -> Term:
        if _depth(children[0]) >= MOST_BRACKETS:
            raise Refusal(f"Brackets go at most {MOST_BRACKETS} deep.", "(2d6+3)*2")
        return Brackets(children[0])

    def tagged(self, children: list[Any]) -> Term:
        term: Term = children[0]
        tag = " ".join(children[1][1:-1].split())
        return Tagged(term, tag) if tag else term


def takes_edge(pool: Pool) -> bool:
    return (
        pool.size == 1
        and pool.faces == D20_FACES
        and all(isinstance(modifier, Reroll | Bound) for modifier in pool.modifiers)
    )


def _swap_d20(term: Term, pair: Pool) -> Term:
    if isinstance(term, int):
        return term
    if isinstance(term, Pool):
        return pair if term.faces == D20_FACES else term
    if isinstance(term, Operation):
        return Operation(_swap_d20(term.left, pair), term.sign, _swap_d20(term.right, pair))
    return replace(term, term=_swap_d20(term.term, pair))


def _depth(term: Term) -> int:
    if isinstance(term, Operation):
        return max(_depth(term.left), _depth(term.right))
    if isinstance(term, (int, Pool)):
        return 0
    return _depth(term.term) + isinstance(term, Brackets)
