"""Habits from other rollers: what to type here instead, and when to say that it reads otherwise."""

import re

from rules.dice.comments import before_hash
from rules.dice.notation import Operation, Part, Pool, StrictComparison, pools_in
from rules.dice.spelling import spell_pool, spell_term
from rules.dice.stray_options import ANYWHERE, wish_for_secrecy
from rules.dice.symbols import plain, without_tags
from rules.errors import Refusal, quoted

POOL = r"(?<![0-9])[0-9]*+d(?:[0-9]+|%|f)"
SEVERAL = r"(?<![0-9])(?:[2-9]|[0-9]{2,})d(?:[0-9]+|%|f)"
_BONUS = r"(?:\s*[-+]\s*[0-9]+)+"

# What was typed, why it is not read, and what to type. The last two may use the pattern's groups.
_FOREIGN = (
    (rf"({SEVERAL})\s*-\s*([lh])\b", r"To drop a die, write d\2 and how many.", r"\1d\g<2>1"),
    (
        rf"({POOL}{_BONUS})\s*t\s*([0-9]+)",
        r"t counts dice, and goes straight after them. To test the total, write >=\2.",
        r"\1>=\2",
    ),
    (
        rf"({POOL})[^a-z;]*?(?:[a-z]{{1,2}}[0-9]+\s*)*c[sf]\s*[<>=≤≥]*\s*[0-9]+",
        "Critical ranges (cs and cf) are not supported. Leave that out: every die is shown.",
        r"\1",
    ),
    (rf"({POOL})\s*!p\b", "Penetrating dice (!p) are not supported. A plain ! explodes.", r"\1!"),
    (rf"({POOL})s[ad]?\b", "Sorting is not supported. Dice are shown as they fell.", r"\1"),
    (
        rf"({POOL})\s*ra[0-9]+",
        "Rerolling and adding once (ra) is not supported. A ! adds a die each time.",
        r"\1!",
    ),
    (
        r"\b(?:floor|ceil|round|abs)\s*\(",
        "Functions are not supported. A division always rounds down; add first to round up.",
        "(3d6+1)/2",
    ),
    (
        rf"\{{\s*{POOL}|\(\s*{POOL}\s*,",
        "Sets of rolls are not supported. Keep among dice of one kind, or roll each after a ;",
        "1d6; 1d8",
    ),
)
_AS_DIGITS = {
    66: "That die has 66 sides; d6×10+d6 reads two d6 as digits",
    666: "That die has 666 sides; d6×100+d6×10+d6 reads three d6 as digits",
}
_REPEATED_EDGE = re.compile(r"(?:^|;)\s*(([0-9]{1,2})\s+([-+])d(20|%))(?![0-9])")
# As books print them: 1-6, 10-40+1, 10-60 x 10. Hardly any sum starts as 2-8 does.
_RANGE = re.compile(r"(?:[0-9]+x)?([1-9](?=-)|[0-9]+(?=-[0-9]+(?:[-+][0-9]|[x×]10+)?$))-([0-9]+)")
# Further into a sum, only what a few dice give is taken for a range.
_LATER_RANGE = re.compile(r"[+*×x/]([1-3])-([0-9]+)")
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)


def before_comment(text: str, comment: str) -> str:
    """The plain notation of sound text."""
    return plain(text.rstrip().removesuffix(comment)).rstrip().rstrip(" #!;")


def has_range(notation: str) -> bool:
    parts = re.sub(r"[\s()\[\]]", "", without_tags(notation)).split(";")
    return any(_holds_range(re.split("[<>=≤≥]", part)[0]) for part in parts if "d" not in part)


def _holds_range(figures: str) -> bool:
    if (first := _RANGE.match(figures)) and int(first[1]) < int(first[2]):
        return True
    later = _LATER_RANGE.findall(figures)
    return any(int(least) * sides == int(most) for least, most in later for sides in USUAL_SIDES)


def foreign_habit(text: str) -> Refusal | None:
    """A better refusal for text that is already refused, if it is another roller's notation."""
    notation = plain(without_tags(before_hash(text)))
    for pattern, cause, example in _FOREIGN:
        if found := re.search(pattern, notation):
            cause = f"I cannot read {quoted(found[0])}. {found.expand(cause)}"
            return Refusal(cause, found.expand(example))
    return wish_for_secrecy(notation, ANYWHERE)


def check_repeated_edge(notation: str) -> None:
    if found := _REPEATED_EDGE.search(without_tags(notation)):
        typed, times, sign, sides = found.groups()
        edge = f"{times}x2d{sides}{'k1' if sign == '+' else 'kl1'}"
        raise Refusal(
            f"{quoted(typed)} is a sum here, and {times} rolls of the better or worse of two dice "
            f"in some bots. Write {times}{sign}1d{sides} for the first, or {edge} for the second.",
            f"{times}{sign}1d{sides}",
        )


def other_reading(part: Part) -> str:
    """A hint for a roll that is sound here and that its roller may have meant otherwise."""
    term = part.term
    if isinstance(term, Pool):
        return _AS_DIGITS.get(term.faces.stop - 1) or _as_count(term, part)
    if isinstance(term, Operation) and isinstance(term.right, Operation):
        return _left_to_right(term, term.right)
    return ""


def _as_count(pool: Pool, part: Part) -> str:
    test = part.test
    if test is None or test.sign == "=" or pool.hits is not None:
        return ""
    name, way, step = ("t", "more", -1) if test.sign == "≥" else ("tl", "less", 1)
    # In Roll20, > and < take in the number itself.
    meant = [test.target, test.target + step][: 1 + isinstance(test, StrictComparison)]
    counts = [
        f"{spell_pool(pool)}{name}{face} counts dice of {face} or {way}"
        + ("" if face == test.target else ", as Roll20 does")
        for face in meant
        if face in pool.faces
    ]
    if not counts or pool.size < 3 or pool.faces[0] != 1:
        return ""
    return "; ".join(["That tests the total", *counts])


def _left_to_right(term: Operation, last: Operation) -> str:
    """In `8d6+4/2`, only the 4 is halved."""
    if pools_in(last) or not pools_in(term.left):
        return ""
    while isinstance(last.left, Operation):
        last = last.left
    return (
        f"{last.sign} comes before {term.sign}, so it takes only the "
        f"{spell_term(last.left, show_tag=lambda _: '…')}; brackets take in more"
    )
