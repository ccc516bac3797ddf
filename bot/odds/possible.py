"""Whether exploding dice could make a total at all, however long they go on."""

from bot.odds.distribution import distribution
from rules.dice.limits import MOST_DICE
from rules.dice.notation import (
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


def could_total(term: Term, least: int, most: int) -> bool:
    """False only if no total from `least` to `most` can be rolled. Where unsure, it is True."""
    low, high = reach(term)
    least, most = max(least, low), min(most, high)
    if least > most:
        return False
    if isinstance(term, int) or not _explodes(term):
        return any(least <= total <= most for total in distribution(term))
    if isinstance(term, Pool):
        return _pool_could_total(term, least, most)
    if isinstance(term, Operation):
        return _operation_could_total(term, least, most)
    if isinstance(term, Negative):
        return could_total(term.term, -most, -least)
    return could_total(term.term, least, most)


def _explodes(term: Term) -> bool:
    return any(pool.explodes for pool in pools_in(term))


def _operation_could_total(term: Operation, least: int, most: int) -> bool:
    """Undo the arithmetic for each total of the side that does not explode."""
    left, sign, right = term
    if sign == "-":
        sign, right = "+", Negative(right)
    if sign != "÷" and not _explodes(left):
        left, right = right, left
    if _explodes(right):
        return True
    for other in distribution(right):
        low, high = (least, most) if other > 0 else (most, least)
        if sign == "+":
            wanted = least - other, most - other
        elif other == 0:
            wanted = reach(left) if least <= 0 <= most else (1, 0)
        elif sign == "×":
            wanted = -(-low // other), high // other
        elif other > 0:
            wanted = low * other, (high + 1) * other - 1
        else:
            wanted = (low + 1) * other + 1, high * other
        if could_total(left, *wanted):
            return True
    return False


def _pool_could_total(pool: Pool, least: int, most: int) -> bool:
    """Each chain is any number of faces that explode, and then one that does not."""
    *earlier, last = pool.modifiers
    if pool.hits is not None or not isinstance(last, Explode):
        return True
    chains = range(pool.size)
    for modifier in earlier:
        if isinstance(modifier, Keep | Drop):
            chains = chains[kept_ranks(modifier, len(chains))]
    endings = [face for face in (pool.faces[0], pool.faces[-1]) if face not in last.on]
    endings += [face for face in (last.on[0] - 1, last.on[-1] + 1) if face in pool.faces]
    low, high = min(endings) * len(chains), max(endings) * len(chains)
    return any(
        low + more * last.on[0] <= most and least <= high + more * last.on[-1]
        for more in range(MOST_DICE - pool.size + 1)
    )
