"""The grammar of dice, and what each of its rules builds.

The grammar still says what such text means, and a test holds the two together.
"""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from lark import Token, Transformer

from rules.dice.notation import (
    D20_FACES,
    FATE_FACES,
    MOST_BRACKETS,
    MOST_DICE,
    MOST_REPEATS,
    MOST_SIDES,
    TAG,
    Bound,
    Brackets,
    Comparison,
    Drop,
    Explode,
    Keep,
    Modifier,
    Negative,
    Operation,
    Part,
    Pool,
    Reroll,
    StrictComparison,
    Tagged,
    Term,
    pools_in,
    reach,
    read_number,
    read_sign,
    spell_pool,
)
from rules.errors import Refusal, quoted

DIE = r"d\s*[0-9%f]"
DICE_NEXT = r"\s*(?:\(|[0-9]*\s*d)"
DICE_LATER = rf"(?=[^;a-z\#]*{DIE})"
MENTION = r"<(?:[@\#]|a?:)"
_WORD_END = r"(?![\w'’&]|[-.][a-z])"
EDGE = rf"(?:adv(?:antage)?|dis(?:adv(?:antage)?)?){_WORD_END}"

_SIGN = r"(?:[<>]\s*=|=[<>=]|[<>=≤≥])"
_FACES = rf"\s*(?:{_SIGN}\s*-?)?[0-9]+"
_RANKED = r"[kdp][hl]"
_NAME = r"(?:k|i?e|r[ro]?|ir|m[ia]|tl?|>>|<<)"

# Lark tries only the terminals that may come next, so `d6` is dice after a sign and a modifier
# after dice. Of those that fit, the one with the highest number after its name wins.
GRAMMAR = rf"""
start: part (";" part)* [COMMENT | ";"]
part: [REPEAT] [EDGE] sum [test [EDGE]]
test: COMPARE target

// An atom joins a sum without first becoming a product, which saves the parser a step each time.
?sum: atom | product | edged
    | sum ADD (atom | product) -> operation
    | edged TAG -> tagged
edged: sum EDGE
?target: atom | product
    | target ADD (atom | product) -> operation
?product: signed
    | (atom | product) MULTIPLY (atom | signed) -> operation
    | (atom | product) MULTIPLY FACTOR [TAG] -> scaled
signed: ADD atom
?atom: NUMBER -> number
    | DICE MODIFIER* -> pool
    | "(" sum ")" -> brackets
    | atom TAG -> tagged

NUMBER: /[0-9]+/
FACTOR.1: /[0-9]{{0,6}}\.[0-9]{{1,2}}(?![0-9.])/
DICE.1: /(?:[0-9]+\s*)?d\s*(?:[0-9]+|%|f)/
ADD: /[-+]/
MULTIPLY: /[*×] | \/\/? | x(?=\s*(?:[-+]?[0-9(]|{DIE}))/x
COMPARE: /(?!{MENTION}){_SIGN}/
EDGE: /{EDGE}/
TAG: /{TAG}/
REPEAT.2: /[0-9]+ (?: \s*x(?={DICE_NEXT}) | \s*\# | \s+(?=[0-9]+\s*d) ) {DICE_LATER}/x

// After a space, ! begins a comment, and so may letters that have no number.
MODIFIER.1: /
      \s* (?: (?:{_RANKED}|d)\s*[0-9]+ | {_NAME}{_FACES} )
    | (?<!\s) (?: {_RANKED} | {_NAME} | !(?:{_FACES})? )
    | \s+ (?: {_RANKED} | ie | [ek](?!\s+(?!{EDGE})[^\W\d]{{3}}) ) {_WORD_END}
/x

COMMENT.-1: /(?:#|(?<=\s)\S).*/s
%ignore /\s+/
"""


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


_ATOM = r"(?:([0-9]*d[0-9]+)(k[hl]?[0-9]+)?|([0-9]+))(?:\[([A-Za-z]+)\])?"
_SUM = re.compile(rf"{_ATOM}(?: ?[-+] ?{_ATOM})*")
_STEP = re.compile(rf"([-+]?) ?{_ATOM}")


def read_plain_sum(notation: str) -> Term | None:
    """None if the text is anything else."""
    if not _SUM.fullmatch(notation):
        return None
    total: Term = 0
    for sign, dice, keep, number, tag in _STEP.findall(notation):
        atom: Term
        if number:
            atom = read_number(number)
        else:
            atom = with_modifier(read_dice(dice), keep) if keep else read_dice(dice)
        if tag:
            atom = Tagged(atom, tag)
        total = Operation(total, sign, atom) if sign else atom
    return total
