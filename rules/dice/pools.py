"""Gives dice and their modifiers a meaning, and refuses those with none or with two."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.dice.limits import MOST_DICE, MOST_SIDES
from rules.dice.notation import FATE_FACES, Bound, Drop, Explode, Keep, Modifier, Pool, Reroll
from rules.dice.spelling import spell_pool
from rules.dice.symbols import read_number, read_sign
from rules.errors import Refusal, quoted

_KEEPS_HIGHEST = {"k": True, "kh": True, "kl": False}
_DROPS_HIGHEST = {"d": False, "dl": False, "pl": False, "dh": True, "ph": True}
_COUNT_SIGNS = {"t": "≥", ">>": "≥", "tl": "≤", "<<": "≤"}
_EXPLOSIONS = ("!", "e", "ie")
_REROLLS = ("r", "ro", "rr", "ir")
_PIECES = re.compile(r"(\s*)([a-z]+|!|>>|<<)(\s*)([^-0-9]*)(-?)([0-9]*)")


class TypedModifier(NamedTuple):
    """A modifier as it was spelled. `sign` is one of `< > ≤ ≥ =`, or empty."""

    name: str
    sign: str
    number: int | None
    text: str


# New rolls are nearly always made of familiar dice.
@lru_cache(maxsize=256)
def read_dice(typed: str) -> Pool:
    count, _, sides = "".join(typed.split()).partition("d")
    size = read_number(count) if count else 1
    if size == 0:
        raise Refusal(f"{quoted(typed)} rolls no dice. Roll at least one.", "1d8")
    if size > MOST_DICE:
        raise Refusal(f"{size:,} dice are too many: the most is {MOST_DICE:,}.", "100d6")
    if sides == "f":
        return Pool(size, FATE_FACES)
    highest = 100 if sides == "%" else read_number(sides)
    if not 1 <= highest <= MOST_SIDES:
        raise Refusal(
            f"There is no d{sides}: a die has 1 to {MOST_SIDES:,} sides.",
            "3d6" if sides == "0" else "1d100",
        )
    return Pool(size, range(1, highest + 1))


@lru_cache(maxsize=256)
def with_modifier(pool: Pool, text: str) -> Pool:
    typed = _read_modifier(text)
    name = typed.name
    modifier: Modifier
    if name in _KEEPS_HIGHEST or name in _DROPS_HIGHEST:
        modifier = _keep_or_drop(pool, typed)
    elif name in _EXPLOSIONS:
        modifier = _explode(pool, typed)
    elif name in _REROLLS:
        return _with_reroll(pool, typed)
    elif name in _COUNT_SIGNS:
        if pool.hits is not None:
            raise Refusal(f"Dice are counted once, so leave out {quoted(typed.text)}.", "6d10t7")
        hits = _chosen(pool, typed, _COUNT_SIGNS[name], _plain_number(typed, "6d10t7"))
        return pool._replace(hits=hits)
    else:
        face = _chosen(pool, typed, "=", _plain_number(typed, "8d6mi2"))[0]
        modifier = Bound(face, at_least=name == "mi")
    return Pool(pool.size, pool.faces, (*pool.modifiers, modifier), pool.hits)


def _read_modifier(text: str) -> TypedModifier:
    space, name, gap, sign, minus, digits = _PIECES.findall(text)[0]
    if name == "d" and space and digits != "1":
        raise Refusal(
            f"{quoted(text)} after a space could be more dice or dice to drop. "
            f"Write +d{digits} to add a die, or dl{digits} to drop the lowest.",
            f"2d6+d{digits}",
        )
    if name in _EXPLOSIONS and gap:
        raise Refusal(
            f"{quoted(text)} could name the faces that explode, or be about the total. Close "
            "the gap for the first; for a test of the total, put the dice in brackets.",
            "(1d6!)>=4",
        )
    number = read_number(digits) * (-1 if minus else 1) if digits else None
    return TypedModifier(name, read_sign(sign), number, text.strip())


def _plain_number(typed: TypedModifier, example: str) -> int:
    if typed.sign or typed.number is None:
        raise Refusal(
            f"In {quoted(typed.text)}, put a number straight after {typed.name}.", example
        )
    return typed.number


def _chosen(pool: Pool, typed: TypedModifier, sign: str, number: int) -> range:
    """The faces that a sign and a number pick out."""
    start, stop = pool.faces.start, pool.faces.stop
    if sign in "≥>=":
        start = max(start, number + (sign == ">"))
    if sign in "≤<=":
        stop = min(stop, number + (sign != "<"))
    if start >= stop:
        strict = " A < or > leaves out the number itself; <= and >= take it in."
        advice = strict if sign in "<>" else ""
        if typed.name in _EXPLOSIONS and typed.sign:
            advice = f" To test the total, write ({_bare(pool)}!){typed.sign}{number}."
        raise Refusal(
            f"{quoted(typed.text)} fits no face of {_bare(pool)}, whose faces run from "
            f"{pool.faces[0]} to {pool.faces[-1]}.{advice}",
            _bare(pool),
        )
    return range(start, stop)


def _bare(pool: Pool) -> str:
    return spell_pool(Pool(pool.size, pool.faces))


def _keep_or_drop(pool: Pool, typed: TypedModifier) -> Keep | Drop:
    if typed.sign:
        raise Refusal(
            f"In {quoted(typed.text)}, say how many dice straight after {typed.name}.", "2d20k1>=15"
        )
    number = 1 if typed.number is None else typed.number
    dice = pool.size
    for modifier in pool.modifiers:
        if isinstance(modifier, Keep):
            dice = modifier.number
        elif isinstance(modifier, Drop):
            dice -= modifier.number
        elif isinstance(modifier, Explode):
            dice = MOST_DICE
    if typed.name in _KEEPS_HIGHEST:
        if 1 <= number <= dice:
            return Keep(number, _KEEPS_HIGHEST[typed.name])
        problem, example = f"keep {number:,}", "4d6k3"
    else:
        if 1 <= number < dice:
            return Drop(number, _DROPS_HIGHEST[typed.name])
        problem, example = f"drop {number:,}", "4d6dl1"
    raise Refusal(
        f"{quoted(typed.text)} would {problem} of {spell_pool(pool)}. Choose at least one die "
        "and fewer than there are, or put + before more dice.",
        example,
    )


def _explode(pool: Pool, typed: TypedModifier) -> Explode:
    number, dice = typed.number, _bare(pool)
    if pool.explodes:
        raise Refusal(
            f"{dice} can explode in one way only. A single ! already chains, and !! "
            "(compounding) is not supported.",
            f"{dice}!",
        )
    if number is None:
        on = pool.faces[-1:]
    else:
        on = _chosen(pool, typed, typed.sign or "=", number)
        if typed.name == "!" and typed.sign == "=":
            raise Refusal(
                f"{quoted(typed.text)} could mean “is not {number}” or “explodes on {number}”. "
                f"Write e={number} to explode; a test takes <, <=, =, >= or >.",
                f"{dice}e={number}",
            )
        if not typed.sign and number != pool.faces[-1]:
            raise Refusal(
                f"{quoted(typed.text)} explodes on {number} alone in some bots, and on {number} "
                f"or more in others. Write e={number} or !>={number}.",
                f"{dice}!>={number}",
            )
    if on == pool.faces:
        raise Refusal(
            f"With {quoted(typed.text)}, every face of {dice} explodes and the roll never ends. "
            "Leave a face that does not.",
            "3d6!",
        )
    return Explode(on)


def _with_reroll(pool: Pool, typed: TypedModifier) -> Pool:
    name, number, dice = typed.name, typed.number, _bare(pool)
    if number is None:
        raise Refusal(f"Say which face to reroll after {quoted(typed.text)}.", f"{dice}{name}1")
    # Only Dice Maiden has `ir`, and there its number is the highest face to reroll.
    on = _chosen(pool, typed, typed.sign or ("≤" if name == "ir" else "="), number)
    if name == "r" and not typed.sign and number != pool.faces[0]:
        raise Refusal(
            f"{quoted(typed.text)} rerolls {number} alone in some bots, and {number} or less in "
            f"others. Write ro<={number} to reroll those once, rr<={number} to reroll until "
            f"clear, or rr{number} for that face alone.",
            f"{dice}ro<={number}",
        )
    once, earlier = name == "ro", pool.modifiers
    if earlier and isinstance(last := earlier[-1], Reroll) and last.once == once:
        # `rr1rr2` is one rule: taken in turn, a rerolled 2 could end as a 1.
        on, earlier = _joined(last.on, on, pool.faces), earlier[:-1]
    if on == pool.faces and not once:
        raise Refusal(
            f"With {quoted(typed.text)}, every face of {dice} is rerolled and the roll never "
            "ends. Leave a face that stays.",
            "1d4rr1",
        )
    return Pool(pool.size, pool.faces, (*earlier, Reroll(on, once)), pool.hits)


def _joined(first: range, second: range, faces: range) -> range:
    joined = range(min(first.start, second.start), max(first.stop, second.stop))
    unbroken = max(first.start, second.start) <= min(first.stop, second.stop)
    if not (unbroken and (faces[0] in joined or faces[-1] in joined)):
        raise Refusal(
            "Rerolls side by side must cover one run of the lowest or highest faces.", "2d6rr<=2"
        )
    return joined
