"""How low and high a term can go, worked out before any die is rolled."""

from rules.dice.limits import MOST_DICE, MOST_TOTAL_DIGITS
from rules.dice.notation import (
    ARITHMETIC,
    Bound,
    Explode,
    Negative,
    Operation,
    Pool,
    Reroll,
    Term,
    kept_ranks,
)
from rules.dice.spelling import spell_term
from rules.errors import Refusal, quoted

_TOO_LARGE = 10**MOST_TOTAL_DIGITS


def reach(term: Term, explosions: bool = True) -> tuple[int, int]:
    """Bounds that no total passes, though it may not meet them.

    Refuses a term that could divide by zero or grow too long, so that rolling it never can.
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
    if high >= _TOO_LARGE or low <= -_TOO_LARGE:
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
            fewest = len(range(fewest)[kept_ranks(modifier, fewest)])
            most = len(range(most)[kept_ranks(modifier, most)])
    ordinary = min(ordinary, most)
    if pool.hits is not None:
        explosions_count = exploded[0] <= pool.hits[-1] and pool.hits[0] <= exploded[1]
        return 0, most if explosions_count else ordinary
    low, high = shown
    return (
        low * (fewest if low >= 0 else most if exploded[0] < 0 else ordinary),
        high * (fewest if high <= 0 else most if exploded[1] > 0 else ordinary),
    )
