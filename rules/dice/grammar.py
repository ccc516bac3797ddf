"""The grammar of dice, and what each of its rules builds from lower-case, `plain` text."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from lark import Token, Transformer

from rules.dice import notation
from rules.errors import Refusal, quoted

DIE = r"d\s*[0-9%f]"
DICE_NEXT = r"\s*(?:\(|[0-9]*\s*d)"
DICE_LATER = rf"(?=[^;a-z\#]*{DIE})"
MENTION = r"<(?:[@\#]|a?:)"
_WORD_END = r"(?![\w'’&]|[-.][a-z])"
ADVANTAGE = rf"(?:adv(?:antage)?|dis(?:adv(?:antage)?)?){_WORD_END}"

_SIGN = r"(?:[<>]\s*=|=[<>=]|[<>=≤≥])"
_FACES = rf"\s*(?:{_SIGN}\s*-?)?[0-9]+"
_KEEP_OR_DROP = r"[kdp][hl]"
_NAME = r"(?:k|i?e|r[ro]?|ir|m[ia]|tl?|>>|<<)"

# Lark tries only the terminals that may come next, so `d6` is dice after a sign and a modifier
# after dice. Of those that fit, the one with the highest number after its name wins.
GRAMMAR = rf"""
start: part (";" part)* [COMMENT | ";"]
part: [REPEAT] [ADVANTAGE] sum [test [ADVANTAGE]]
test: COMPARE target

// An atom joins a sum without first becoming a product, which saves the parser a step each time.
?sum: atom | product | with_advantage
    | sum ADD (atom | product) -> operation
    | with_advantage TAG -> tagged
with_advantage: sum ADVANTAGE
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
ADVANTAGE: /{ADVANTAGE}/
TAG: /{notation.TAG}/
REPEAT.2: /[0-9]+ (?: \s*x(?={DICE_NEXT}) | \s*\# | \s+(?=[0-9]+\s*d) ) {DICE_LATER}/x

// After a space, ! begins a comment, and so may letters that have no number.
MODIFIER.1: /
      \s* (?: (?:{_KEEP_OR_DROP}|d)\s*[0-9]+ | {_NAME}{_FACES} )
    | (?<!\s) (?: {_KEEP_OR_DROP} | {_NAME} | !(?:{_FACES})? )
    | \s+ (?: {_KEEP_OR_DROP} | ie | [ek](?!\s+(?!{ADVANTAGE})[^\W\d]{{3}}) ) {_WORD_END}
/x

COMMENT.-1: /(?:#|(?<=\s)\S).*/s
%ignore /\s+/
"""


_SIGNS = {"<=": "≤", "=<": "≤", ">=": "≥", "=>": "≥", "==": "="}
_SIGNS |= {"*": "×", "x": "×", "/": "÷", "//": "÷"}
_KEEPS_HIGHEST = {"k": True, "kh": True, "kl": False}
_DROPS_HIGHEST = {"d": False, "dl": False, "pl": False, "dh": True, "ph": True}
_COUNT_SIGNS = {"t": "≥", ">>": "≥", "tl": "≤", "<<": "≤"}
_EXPLOSIONS = ("!", "e", "ie")
_REROLLS = ("r", "ro", "rr", "ir")
_PIECES = re.compile(r"(\s*)([a-z]+|!|>>|<<)(\s*)([^-0-9]*)(-?)([0-9]*)")


class _TypedModifier(NamedTuple):
    """A modifier as it was spelled. `sign` is one of `< > ≤ ≥ =`, or empty."""

    name: str
    sign: str
    number: int | None
    text: str


def _read_number(digits: str) -> int:
    if len(digits) > notation.MOST_DIGITS:
        raise Refusal(
            f"{quoted(digits, 20)} is too long: "
            f"a number has at most {notation.MOST_DIGITS} digits.",
            "2d6+3",
        )
    return int(digits)


def _read_sign(typed: str) -> str:
    """One of `+ - × ÷ < > ≤ ≥ =`, or empty."""
    sign = "".join(typed.split())
    return _SIGNS.get(sign, sign)


# Even a new roll is nearly always made of dice that were seen before.
@lru_cache(maxsize=256)
def _read_dice(typed: str) -> notation.Pool:
    count, _, sides = "".join(typed.split()).partition("d")
    size = _read_number(count) if count else 1
    if size == 0:
        raise Refusal(f"{quoted(typed)} rolls no dice. Roll at least one.", "1d8")
    if size > notation.MOST_DICE:
        raise Refusal(f"{size:,} dice are too many: the most is {notation.MOST_DICE:,}.", "100d6")
    if sides == "f":
        return notation.Pool(size, notation.FATE_FACES)
    highest = 100 if sides == "%" else _read_number(sides)
    if not 1 <= highest <= notation.MOST_SIDES:
        raise Refusal(
            f"There is no d{sides}: a die has 1 to {notation.MOST_SIDES:,} sides.",
            "3d6" if sides == "0" else "1d100",
        )
    return notation.Pool(size, range(1, highest + 1))


@lru_cache(maxsize=256)
def _with_modifier(pool: notation.Pool, text: str) -> notation.Pool:
    typed = _read_modifier(text)
    name = typed.name
    modifier: notation.Modifier
    if name in _KEEPS_HIGHEST or name in _DROPS_HIGHEST:
        modifier = _keep_or_drop(pool, typed)
    elif name in _EXPLOSIONS:
        modifier = _explode(pool, typed)
    elif name in _REROLLS:
        return _with_reroll(pool, typed)
    elif name in _COUNT_SIGNS:
        if pool.hits is not None:
            raise Refusal(f"Dice are counted once, so leave out {quoted(typed.text)}.", "6d10t7")
        hits = _matching_faces(pool, typed, _COUNT_SIGNS[name], _plain_number(typed, "6d10t7"))
        return pool._replace(hits=hits)
    else:
        face = _matching_faces(pool, typed, "=", _plain_number(typed, "8d6mi2"))[0]
        modifier = notation.Bound(face, at_least=name == "mi")
    return pool._replace(modifiers=(*pool.modifiers, modifier))


def _read_modifier(text: str) -> _TypedModifier:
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
    number = _read_number(digits) * (-1 if minus else 1) if digits else None
    return _TypedModifier(name, _read_sign(sign), number, text.strip())


def _plain_number(typed: _TypedModifier, example: str) -> int:
    if typed.sign or typed.number is None:
        raise Refusal(
            f"In {quoted(typed.text)}, put a number straight after {typed.name}.", example
        )
    return typed.number


def _matching_faces(pool: notation.Pool, typed: _TypedModifier, sign: str, number: int) -> range:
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
            advice = f" To test the total, write ({_bare_dice(pool)}!){typed.sign}{number}."
        raise Refusal(
            f"{quoted(typed.text)} fits no face of {_bare_dice(pool)}, whose faces run from "
            f"{pool.faces[0]} to {pool.faces[-1]}.{advice}",
            _bare_dice(pool),
        )
    return range(start, stop)


def _bare_dice(pool: notation.Pool) -> str:
    return notation.spell_pool(notation.Pool(pool.size, pool.faces))


def _keep_or_drop(pool: notation.Pool, typed: _TypedModifier) -> notation.KeepOrDrop:
    if typed.sign:
        raise Refusal(
            f"In {quoted(typed.text)}, say how many dice straight after {typed.name}.", "2d20k1>=15"
        )
    number = 1 if typed.number is None else typed.number
    dice = pool.size
    for modifier in pool.modifiers:
        if isinstance(modifier, notation.KeepOrDrop):
            dice = len(modifier.kept(range(dice)))
        elif isinstance(modifier, notation.Explode):
            dice = notation.MOST_DICE
    keep = typed.name in _KEEPS_HIGHEST
    if not 1 <= number <= (dice if keep else dice - 1):
        raise Refusal(
            f"{quoted(typed.text)} would {'keep' if keep else 'drop'} {number:,} of "
            f"{notation.spell_pool(pool)}. Choose at least one die and fewer than there are, "
            "or put + before more dice.",
            "4d6k3" if keep else "4d6dl1",
        )
    return notation.KeepOrDrop(
        number, (_KEEPS_HIGHEST if keep else _DROPS_HIGHEST)[typed.name], keep
    )


def _explode(pool: notation.Pool, typed: _TypedModifier) -> notation.Explode:
    number, dice = typed.number, _bare_dice(pool)
    if pool.explodes:
        raise Refusal(
            f"{dice} can explode in one way only. A single ! already chains, and !! "
            "(compounding) is not supported.",
            f"{dice}!",
        )
    if number is None:
        on = pool.faces[-1:]
    else:
        on = _matching_faces(pool, typed, typed.sign or "=", number)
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
    return notation.Explode(on)


def _with_reroll(pool: notation.Pool, typed: _TypedModifier) -> notation.Pool:
    name, number, dice = typed.name, typed.number, _bare_dice(pool)
    if number is None:
        raise Refusal(f"Say which face to reroll after {quoted(typed.text)}.", f"{dice}{name}1")
    # Only Dice Maiden has `ir`, and there its number is the highest face to reroll.
    on = _matching_faces(pool, typed, typed.sign or ("≤" if name == "ir" else "="), number)
    if name == "r" and not typed.sign and number != pool.faces[0]:
        raise Refusal(
            f"{quoted(typed.text)} rerolls {number} alone in some bots, and {number} or less in "
            f"others. Write ro<={number} to reroll those once, rr<={number} to reroll until "
            f"clear, or rr{number} for that face alone.",
            f"{dice}ro<={number}",
        )
    once, earlier = name == "ro", pool.modifiers
    if earlier and isinstance(last := earlier[-1], notation.Reroll) and last.once == once:
        # `rr1rr2` is one rule: applied one after the other, a rerolled 2 could end as a 1.
        on, earlier = _joined_faces(last.on, on, pool.faces), earlier[:-1]
    if on == pool.faces and not once:
        raise Refusal(
            f"With {quoted(typed.text)}, every face of {dice} is rerolled and the roll never "
            "ends. Leave a face that stays.",
            "1d4rr1",
        )
    return pool._replace(modifiers=(*earlier, notation.Reroll(on, once)))


def _joined_faces(first: range, second: range, faces: range) -> range:
    joined = range(min(first.start, second.start), max(first.stop, second.stop))
    unbroken = max(first.start, second.start) <= min(first.stop, second.stop)
    if not (unbroken and (faces[0] in joined or faces[-1] in joined)):
        raise Refusal(
            "Rerolls side by side must cover one run of the lowest or highest faces.", "2d6rr<=2"
        )
    return joined


# The parts, and the comment after them.
Built = tuple[tuple[notation.Part, ...], Token | None]


class Builder(Transformer[Token, Built]):
    """Lark calls the method named after each rule, with what that rule matched."""

    def start(self, children: list[Any]) -> Built:
        if isinstance(children[-1], notation.Part):
            return tuple(children), None
        return tuple(children[:-1]), children[-1]

    def part(self, children: list[Any]) -> notation.Part:
        repeat, advantage_before, term, test, advantage_after = children
        repeats = 1 if repeat is None else _read_number(repeat.rstrip("x#").strip())
        if not 1 <= repeats <= notation.MOST_REPEATS:
            raise Refusal(
                f"A roll repeats 1 to {notation.MOST_REPEATS} times, not {repeats:,}. "
                f"To multiply it, write {repeats}* instead.",
                "6x4d6k3",
            )
        for word in (advantage_before, advantage_after):
            if word is not None:
                term = self.with_advantage([term, word])
        return notation.Part(term, test, repeats)

    def test(self, children: list[Any]) -> notation.Comparison:
        sign, term = _read_sign(children[0]), children[1]
        if notation.pools_in(term):
            raise Refusal(
                "A test compares dice on the left with a number on the right. "
                "For a contest, subtract one roll from the other.",
                "(1d20+3)-(1d20+1)>=0",
            )
        target, _ = notation.reach(term)
        if sign == ">":
            return notation.StrictComparison("≥", target + 1)
        if sign == "<":
            return notation.StrictComparison("≤", target - 1)
        return notation.Comparison(sign, target)

    def with_advantage(self, children: list[Any]) -> notation.Term:
        """Advantage or disadvantage: the roll's d20 becomes the better or worse of two."""
        term, word = children[0], children[1][:3]
        d20s = [pool for pool in notation.pools_in(term) if pool.faces == notation.D20_FACES]
        if len(d20s) != 1 or not _is_single_die(d20s[0]):
            raise Refusal(
                f"“{word}” goes once in a roll, after a single d20. For other dice, roll two and "
                f"keep one with {'k1' if word == 'adv' else 'kl1'}. If it is a comment, put # "
                "before it.",
                f"1d20+3 {word}",
            )
        modifiers = (*d20s[0].modifiers, notation.KeepOrDrop(1, highest=word == "adv", keep=True))
        return _swap_d20(term, notation.Pool(2, notation.D20_FACES, modifiers, d20s[0].hits))

    def operation(self, children: list[Any]) -> notation.Term:
        left, sign, right = children
        return notation.Operation(left, _read_sign(sign.value), right)

    def scaled(self, children: list[Any]) -> notation.Term:
        """`*1.5` is `*3/2`, which keeps every step a whole number."""
        term, sign, factor, tag = children
        if _read_sign(sign.value) != "×":
            raise Refusal("Divide by a whole number, or multiply by a fraction.", "6d6*2/3")
        times, over = Fraction(factor.value).as_integer_ratio()
        term = notation.Operation(notation.Operation(term, "×", times), "÷", over)
        return term if tag is None else self.tagged([notation.Brackets(term), tag])

    def signed(self, children: list[Any]) -> notation.Term:
        term: notation.Term = children[1]
        return notation.Negative(term) if children[0].value == "-" else term

    def number(self, children: list[Token]) -> notation.Term:
        return _read_number(children[0].value)

    def pool(self, children: list[Token]) -> notation.Term:
        pool = _read_dice(children[0].value)
        for modifier in children[1:]:
            pool = _with_modifier(pool, modifier.value)
        return pool

    def brackets(self, children: list[notation.Term]) -> notation.Term:
        if _depth(children[0]) >= notation.MOST_BRACKETS:
            raise Refusal(f"Brackets go at most {notation.MOST_BRACKETS} deep.", "(2d6+3)*2")
        return notation.Brackets(children[0])

    def tagged(self, children: list[Any]) -> notation.Term:
        term: notation.Term = children[0]
        tag = " ".join(children[1][1:-1].split())
        return notation.Tagged(term, tag) if tag else term


def _is_single_die(pool: notation.Pool) -> bool:
    return pool.size == 1 and all(
        isinstance(step, notation.Reroll | notation.Bound) for step in pool.modifiers
    )


def _swap_d20(term: notation.Term, pair: notation.Pool) -> notation.Term:
    if isinstance(term, int):
        return term
    if isinstance(term, notation.Pool):
        return pair if term.faces == notation.D20_FACES else term
    if isinstance(term, notation.Operation):
        return notation.Operation(
            _swap_d20(term.left, pair), term.sign, _swap_d20(term.right, pair)
        )
    return replace(term, term=_swap_d20(term.term, pair))


def _depth(term: notation.Term) -> int:
    if isinstance(term, notation.Operation):
        return max(_depth(term.left), _depth(term.right))
    if isinstance(term, (int, notation.Pool)):
        return 0
    return _depth(term.term) + isinstance(term, notation.Brackets)


# Lark takes 50 µs more for a plain sum, which would break the bar of half the `d20` library's time.
_ATOM = r"(?:([0-9]*d[0-9]+)(k[hl]?[0-9]+)?|([0-9]+))(?:\[([A-Za-z]+)\])?"
_SUM = re.compile(rf"{_ATOM}(?: ?[-+] ?{_ATOM})*")
_STEP = re.compile(rf"([-+]?) ?{_ATOM}")


def read_plain_sum(text: str) -> notation.Term | None:
    """Read a sum such as `2d20k1+1d4[bless]+5` as the grammar would. None for any other text."""
    if not _SUM.fullmatch(text):
        return None
    total: notation.Term = 0
    for sign, dice, keep, number, tag in _STEP.findall(text):
        atom: notation.Term
        if number:
            atom = _read_number(number)
        else:
            atom = _with_modifier(_read_dice(dice), keep) if keep else _read_dice(dice)
        if tag:
            atom = notation.Tagged(atom, tag)
        total = notation.Operation(total, sign, atom) if sign else atom
    return total
