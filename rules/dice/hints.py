"""Hints: why a roll was refused, what was probably meant, and how other bots would read it.

A correction is only offered. It is never rolled.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.dice import comments, notation
from rules.dice.grammar import DICE_LATER, DICE_NEXT, DIE
from rules.errors import Refusal, quoted
from rules.text.printed import plain

_POOL = r"(?<![0-9])[0-9]*+d(?:[0-9]+|%|f)"
_SEVERAL_DICE = r"(?<![0-9])(?:[2-9]|[0-9]{2,})d(?:[0-9]+|%|f)"
_AMOUNT = rf"(?:\([^()]*\)|{_POOL}|[0-9]+\b)"
_COMMAND = r"^\s*(?:[!/.$?]\s?(?:roll|r)|roll)"
_D20_SUM = rf"d20(?![0-9])(?:\s*[-+]\s*{_AMOUNT})*"
_CRITICAL_RANGE = r"c[sf]\s*[<>=≤≥]*\s*[0-9]+"


class _Hint(NamedTuple):
    """`correction` replaces what `pattern` finds. With a `message`, it is also the example."""

    pattern: str
    correction: str | None
    message: str = ""
    example: str = ""


_HINTS = (
    # Another bot's command, or this one's typed twice.
    _Hint(r"^\s*!rr\s+([0-9]+)\s+", r"\1x"),
    _Hint(rf"{_COMMAND}\s*(?:dice:\s*)?(?={_POOL}|[-+(0-9].*d)", ""),
    # A doubled d, and letters that look like digits.
    _Hint(r"(?<![a-z])dd++(?=[0-9%])", "d"),
    _Hint(r"\b[li](?=[0-9]*d[0-9])", "1"),
    _Hint(r"\b([0-9]+d)l(?=[0-9o])", r"\g<1>1"),
    _Hint(r"(?<=[0-9])oo(?![a-jl-z])", "00"),
    _Hint(r"(?<=[0-9])o(?![a-jl-z])", "0"),
    # Dice Maiden's +d20 and -d20.
    _Hint(rf"(^|;)\s*\+\s*({_D20_SUM})", r"\1\2 adv"),
    _Hint(rf"(^|;)\s*-\s*({_D20_SUM})", r"\1\2 dis"),
    _Hint(r"(^|;)\s*[-+]\s*d%", r"\g<1>1d%"),
    # A missing +.
    _Hint(r"(d[0-9]+)\s+(?=[0-9]+(?:d[0-9]|$))", r"\1+"),
    # Other bots' notation.
    _Hint(
        rf"({_SEVERAL_DICE})\s*-\s*([lh])\b",
        r"\1d\g<2>1",
        r"To drop a die, write d\2 and how many.",
    ),
    _Hint(
        rf"({_POOL}(?:\s*[-+]\s*[0-9]+)+)\s*t\s*([0-9]+)",
        r"\1>=\2",
        r"t counts dice, and goes straight after them. To test the total, write >=\2.",
    ),
    _Hint(r"([-+]\s*[0-9]+)\s*t\s*([0-9]+)", r"\1>=\2"),
    _Hint(
        rf"({_POOL})[^a-z;]*?(?:[a-z]{{1,2}}[0-9]+\s*)*{_CRITICAL_RANGE}",
        None,
        "Critical ranges (cs and cf) are not supported. Leave that out: every die is shown.",
        example=r"\1",
    ),
    _Hint(rf"\s*{_CRITICAL_RANGE}", ""),
    _Hint(
        rf"({_POOL})\s*!p\b", r"\1!", "Penetrating dice (!p) are not supported. A plain ! explodes."
    ),
    _Hint(rf"({_POOL})s[ad]?\b", r"\1", "Sorting is not supported. Dice are shown as they fell."),
    _Hint(
        rf"({_POOL})\s*ra[0-9]+",
        r"\1!",
        "Rerolling and adding once (ra) is not supported. A ! adds a die each time.",
    ),
    _Hint(
        r"\b(?:floor|ceil|round|abs)\s*\(",
        None,
        "Functions are not supported. A division always rounds down; add first to round up.",
        example="(3d6+1)/2",
    ),
    _Hint(
        rf"\{{\s*{_POOL}|\(\s*{_POOL}\s*,",
        None,
        "Sets of rolls are not supported. Keep among dice of one kind, or roll each after a ;",
        example="1d6; 1d8",
    ),
    # A comma between rolls, and a sign with nothing after it.
    _Hint(rf",\s*(?={_POOL})", "; "),
    _Hint(r"(?<=[0-9)])\s*[-+*/×x]\s*$", ""),
)
# A pattern, a message and an example. The first that fits is used. ‸ is the error's place.
_SYNTAX_HINTS = (
    (
        r"‸(?:\.[0-9]|,[0-9]+(?![0-9d]))",
        "Use whole numbers with no point or comma. A fraction can only multiply what is before it.",
        "2d6*1.5",
    ),
    (r"[-+*/×<>=≤≥(;]‸", "A number or dice must come there.", "1d20+5"),
    (r"‸,", "Separate rolls with a semicolon, and put # before a comment.", "1d20+5; 1d8+3"),
    (r"‸[\[\]]", "A tag follows dice or a number, and needs one [ and one ].", "1d6[fire]"),
    (r"‸!=", "A test takes <, <=, =, >= or >.", "1d20>=15"),
    (r"‸!", "To explode, ! must touch the dice; before a comment it needs a space.", "3d6!+2"),
    (r"‸[<>=≤≥]", "A roll has one test, at its end and outside any brackets.", "1d20+5>=15"),
    (r"(?:adv|dis|age)‸[*/×]", "Put adv or dis at the end of the roll.", "1d20*2 adv"),
    (
        rf"‸(?:[0-9(]|{DIE})",
        "Put + or * between them, ; between two rolls, or # before a comment.",
        "1d8+2d6",
    ),
    (r"^[0-9]+‸d|[-+*/×(;]\s*[0-9]+‸d", "Give the number of sides after the d.", "2d6"),
    (r"‸", "Check the spelling, or put a space and # before a comment.", "1d20"),
)

# Spellings that the grammar reads one way and that players also use for another.
_AMBIGUOUS = re.compile(
    rf"""
      (?:^|;)\s*(?:
          (?P<signed>[-+]\s*d(?:20|%)(?![0-9]))
        | (?P<times>[0-9]+)
          (?: \s*(?:×(?={DICE_NEXT})|x(?!{DICE_NEXT})){DICE_LATER} | \s+(?=d20(?![0-9])) )
      )
    | [-+]\s*(?P<size>[0-9]+)\s+d(?P<sides>[0-9]+|%)
    """,
    re.VERBOSE,
)
_REPEATED_ADVANTAGE = re.compile(r"(?:^|;)\s*(([0-9]{1,2})\s+([-+])d(20|%))(?![0-9])")


def unsupported_notation(text: str) -> Refusal | None:
    """A better refusal for plain text that is already refused, if it is another bot's notation."""
    for pattern, correction, message, example in _HINTS:
        if message and (found := re.search(pattern, text)):
            cause = f"I cannot read {quoted(found[0])}. {found.expand(message)}"
            return Refusal(cause, found.expand(correction or example))
    return None


def syntax_error(text: str, at: int) -> Refusal:
    """A refusal that points at `text[at:]`, the first thing that makes no sense."""
    # A word that merely begins like a modifier is pointed at whole.
    while at > 0 and text[at - 1].isalpha() and text[at : at + 1].isalpha():
        at -= 1
    before, rest = text[:at].strip(), text[at:].strip()
    if not before:
        return Refusal(
            f"{quoted(text)} is not dice. Start with how many dice, then d and their sides.", "2d6"
        )
    after = quoted(before if len(before) <= 24 else "…" + before[-23:])
    read, unread = plain(notation.without_tags(before)), plain(rest)
    still_open = read.count("(") > read.count(")")
    if not rest and (read[-1] in "+-*/×<>=≤≥(" or not still_open):
        return Refusal(f"The roll stops short: add a number or dice after {after}.", "1d20+5")
    if still_open and unread[:1] in ";#":
        return Refusal(f"A bracket is still open after {after}. Close it with ).", "(2d6+3)*2")
    if not still_open and unread[0] == ")":
        return Refusal(f"The ) after {after} has no ( before it.", "(2d6+3)*2")
    marked = f"{read}‸{unread.replace('‸', '?')}"
    _, fix, example = next(row for row in _SYNTAX_HINTS if re.search(row[0], marked))
    return Refusal(f"I cannot read {quoted(rest, 20)} after {after}. {fix}", example)


def check_ambiguous(text: str) -> None:
    """Refuse plain notation, without its comment, that could mean two things."""
    for found in _AMBIGUOUS.finditer(notation.without_tags(text)):
        typed = quoted(found[0].lstrip(";"))
        if found["signed"]:
            fix = "2d%k1 or 2d%kl1" if "%" in typed else "adv or dis after the roll"
            raise Refusal(
                f"{typed} means advantage or disadvantage in some bots. Write {fix} for that, "
                "or put 1 before the d for a single die.",
                "1d20 adv",
            )
        if found["size"]:
            size, sides = found.group("size", "sides")
            raise Refusal(
                f"{typed} could be {size}d{sides} or {size}+d{sides}. "
                "Close the gap or add the sign.",
                f"1d20+{size}+d{sides}",
            )
        times = int(found["times"])
        if 1 < times <= notation.MOST_REPEATS:
            other = f"{times}d20 to add up" if found[0][-1].isspace() else f"{times}* to multiply"
            raise Refusal(
                f"{typed} at the start may or may not repeat the roll. "
                f"Write {other}, or {times}x and then the dice to repeat.",
                f"{times}x1d20",
            )


def check_repeated_advantage(text: str) -> None:
    """Not part of `check_ambiguous`, because stored dice with this spelling must still load."""
    if found := _REPEATED_ADVANTAGE.search(notation.without_tags(text)):
        typed, times, sign, sides = found.groups()
        repeated = f"{times}x2d{sides}{'k1' if sign == '+' else 'kl1'}"
        raise Refusal(
            f"{quoted(typed)} is a sum here, and {times} rolls of the better or worse of two dice "
            f"in some bots. Write {times}{sign}1d{sides} for the first, or {repeated} for the "
            "second.",
            f"{times}{sign}1d{sides}",
        )


_NUMBERS = comments.NUMBERS | {"a": 1, "an": 1}
_NUMBER = rf"([0-9]+|{'|'.join(_NUMBERS)})"
_SIDED = re.compile(
    rf"\b(?:{_NUMBER}(?: ?[x×*] ?| ))?{_NUMBER}[- ]?sided(?: dic?e)?\b", re.IGNORECASE | re.ASCII
)
_TAKE = rf"(?:{comments.TAKE})?(?:the\s+)?"
_HOW_MANY = rf"\s*([0-9]+|{comments.NUMBER_WORD})"
# Words in a comment, and the modifier that they stand for.
_MODIFIERS = (
    (rf"drop(?:ping)?\s+(?:the\s+)?{comments.LOW}\b(?:{_HOW_MANY})?", "dl"),
    (rf"drop(?:ping)?\s+(?:the\s+)?{comments.HIGH}\b(?:{_HOW_MANY})?", "dh"),
    (rf"{_TAKE}{comments.HIGH}\b{comments.CHOSEN}(?:{_HOW_MANY})?", "k"),
    (rf"{_TAKE}{comments.LOW}\b{comments.CHOSEN}(?:{_HOW_MANY})?", "kl"),
    (rf"(?:keep|(?-i:kh?)(?=[0-9])){_HOW_MANY}", "k"),
    (rf"(?:drop|dl){_HOW_MANY}", "dl"),
    (r"kl([0-9]+)", "kl"),
    (r"(?:re-?roll\s*|ro)([0-9]+)s?", "ro"),
)
_OF_TWO_D20 = ((rf"{_TAKE}max(?:imum)?()$", "k"), (rf"{_TAKE}min(?:imum)?()$", "kl"))
_SAME_DICE_ADDED = re.compile(
    r"^1?(d[0-9]++)(?:\s*\+\s*1?\1\b)++(?=\s*(?:[-+<>=≤≥]|$))", re.IGNORECASE
)
# Also with a neighbouring key for the d, as in 2q8.
_TYPED_DICE = re.compile(r"(?<![0-9%])([0-9]*)(?:(?<![a-z])d++|(?<=[0-9])[fqsw])([0-9]+|%|f\b)")
_SIGNS = {"plus": "+", "add": "+", "and": "+", "minus": "-", "subtract": "-", "times": "*"}
_TERM_IN_WORDS = re.compile(
    rf"\b(plus|minus|add|subtract|times) ({comments.NUMBER_WORD})(?![- ]{comments.NUMBER_WORD})",
    re.IGNORECASE | re.ASCII,
)
_TERM = re.compile(
    rf"\s*([^\W\d][^\W\d ]*(?: [^\W\d]+)*?)??\s*([-+*;]|\b(?:{'|'.join(_SIGNS)})\b)?\s*"
    rf"(?<![^\W\d])({_AMOUNT})",
    re.IGNORECASE,
)


def corrected_notation(text: str) -> str:
    text = _SIDED.sub(lambda found: f"{_digits(found[1] or '1')}d{_digits(found[2])}", text)
    for hint in _HINTS:
        if hint.correction is not None:
            text = re.sub(hint.pattern, hint.correction, text, flags=re.IGNORECASE)
    return text


def with_typed_dice(example: str, text: str) -> Iterator[str]:
    """The example rewritten with the user's dice, then the user's first dice alone."""
    typed = [f"{size or 1}d{sides}" for size, sides in _TYPED_DICE.findall(plain(text))]
    samples = re.findall(_POOL, example)
    if typed and not set(samples) <= set(typed):
        if len(samples) <= len(typed):
            each = iter(typed)
            yield re.sub(_POOL, lambda _: next(each), example)
        yield typed[0]


def _digits(number: str) -> str:
    return str(_NUMBERS.get(number.lower(), number))


def corrected_words(dice: str, words: str) -> Iterator[str]:
    """Corrections of valid dice followed by refused words, the likeliest first."""
    for word in re.finditer(r"(?:\b(?:with|at)\s+)?([^\W\d_]+(?:-[^\W\d_]+)*)", words):
        if advantage := comments.advantage_meant(word[1].lower()):
            yield f"{dice} {advantage} {_without(words, word)}"
            break
    pooled = _SAME_DICE_ADDED.sub(lambda like: f"{like[0].count('+') + 1}{like[1]}", dice)
    for pattern, modifier in _MODIFIERS + (_OF_TWO_D20 if "2d20" in plain(pooled) else ()):
        # To keep or drop among one die would leave the sum as it was.
        pool = re.search(_POOL if modifier == "ro" else _SEVERAL_DICE, pooled, re.IGNORECASE)
        if pool and (found := re.search(rf"\b{pattern}", words, re.IGNORECASE)):
            before, after = pooled[: pool.end()], pooled[pool.end() :]
            yield f"{before}{modifier}{_digits(found[1] or '1')}{after} {_without(words, found)}"
    if half := re.search(r"\b(?:half|halved?)(?:\s+(?:damage|dmg))?$", words, re.IGNORECASE):
        yield f"({dice})/2 {_without(words, half)}"
    in_digits = _TERM_IN_WORDS.sub(lambda term: f"{term[1]} {_digits(term[2])}", words)
    if (joined := _as_tagged_sum(dice, in_digits)) != f"{dice} {in_digits}":
        yield joined
    # Never offer to turn dice or a bonus into a comment.
    if not (
        re.search(r"(?<![A-Za-z])d[0-9]|[0-9]D[0-9]", words) or comments.BONUS.search(plain(words))
    ):
        yield f"{dice} # {words}"


def _as_tagged_sum(dice: str, words: str) -> str:
    """`1d8 slashing 2d6 fire` as a sum with tags."""
    while (term := _TERM.match(words)) and (term[2] or "d" in term[3]):
        sign = (term[2] or "+").lower()
        dice += (f"[{term[1]}]" if term[1] else "") + _SIGNS.get(sign, sign) + term[3]
        words = words[term.end() :]
    if "[" in dice and words.strip().isalpha():
        return f"{dice}[{words.strip()}]"
    return f"{dice} {words.strip()}"


def _without(words: str, found: re.Match[str]) -> str:
    return " ".join(f"{words[: found.start()]} {words[found.end() :]}".split()).strip(" ,()")


_AS_DIGITS = {
    66: "That die has 66 sides; d6×10+d6 reads two d6 as digits",
    666: "That die has 666 sides; d6×100+d6×10+d6 reads three d6 as digits",
}


def other_reading(part: notation.Part) -> str:
    """A note for a valid roll that another bot or game would read differently."""
    term = part.term
    if isinstance(term, notation.Pool):
        return _AS_DIGITS.get(term.faces.stop - 1) or _as_count(term, part)
    if isinstance(term, notation.Operation) and isinstance(term.right, notation.Operation):
        return _left_to_right(term, term.right)
    return ""


def _as_count(pool: notation.Pool, part: notation.Part) -> str:
    test = part.test
    if test is None or test.sign == "=" or pool.hits is not None:
        return ""
    name, way, step = ("t", "more", -1) if test.sign == "≥" else ("tl", "less", 1)
    # In Roll20, > and < take in the number itself.
    meant = [test.target, test.target + step][: 1 + isinstance(test, notation.StrictComparison)]
    counts = [
        f"{notation.spell_pool(pool)}{name}{face} counts dice of {face} or {way}"
        + ("" if face == test.target else ", as Roll20 does")
        for face in meant
        if face in pool.faces
    ]
    if not counts or pool.size < 3 or pool.faces[0] != 1:
        return ""
    return "; ".join(["That tests the total", *counts])


def _left_to_right(term: notation.Operation, last: notation.Operation) -> str:
    """In `8d6+4/2`, only the 4 is halved."""
    if notation.pools_in(last) or not notation.pools_in(term.left):
        return ""
    while isinstance(last.left, notation.Operation):
        last = last.left
    return (
        f"{last.sign} comes before {term.sign}, so it takes only the "
        f"{notation.spell_term(last.left, show_tag=lambda _: '…')}; brackets take in more"
    )


# As books print them: 1-6, 10-40+1, 10-60 x 10. Hardly any sum starts as 2-8 does.
_RANGE = re.compile(r"(?:[0-9]+x)?([1-9](?=-)|[0-9]+(?=-[0-9]+(?:[-+][0-9]|[x×]10+)?$))-([0-9]+)")
# Further into a sum, only what a few dice give is taken for a range.
_LATER_RANGE = re.compile(r"[+*×x/]([1-3])-([0-9]+)")
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)


def has_range(text: str) -> bool:
    """Whether a roll with no dice holds what looks like a range, such as 2-8."""
    parts = re.sub(r"[\s()\[\]]", "", notation.without_tags(text)).split(";")
    return any(_holds_range(re.split("[<>=≤≥]", part)[0]) for part in parts if "d" not in part)


def _holds_range(arithmetic: str) -> bool:
    if (first := _RANGE.match(arithmetic)) and int(first[1]) < int(first[2]):
        return True
    later = _LATER_RANGE.findall(arithmetic)
    return any(int(least) * sides == int(most) for least, most in later for sides in USUAL_SIDES)
