"""Hints for a refused roll, and for one that other bots would read differently."""

import re
from collections.abc import Iterator

from rules.dice.comments import (
    ANYWHERE,
    BONUS,
    CHOSEN,
    HIGH,
    LOW,
    NUMBERS,
    SPELLED,
    TAKE,
    before_hash,
    edge_meant,
    wish_for_secrecy,
)
from rules.dice.notation import (
    Operation,
    Part,
    Pool,
    StrictComparison,
    plain,
    pools_in,
    spell_pool,
    spell_term,
    without_tags,
)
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


_AMOUNT = rf"(?:\([^()]*\)|{POOL}|[0-9]+\b)"
_NUMBERS = NUMBERS | {"a": 1, "an": 1}
_NUMBER = rf"([0-9]+|{'|'.join(_NUMBERS)})"
_SIDED = re.compile(
    rf"\b(?:{_NUMBER}(?: ?[x×*] ?| ))?{_NUMBER}[- ]?sided(?: dic?e)?\b", re.IGNORECASE | re.ASCII
)
_COMMAND = r"^\s*(?:[!/.$?]\s?(?:roll|r)|roll)"
_D20_SUM = rf"d20(?![0-9])(?:\s*[-+]\s*{_AMOUNT})*"
_NOTATION = (
    # Another bot's command, or this one's typed twice.
    (r"^\s*!rr\s+([0-9]+)\s+", r"\1x"),
    (rf"{_COMMAND}\s*(?:dice:\s*)?(?={POOL}|[-+(0-9].*d)", ""),
    (r"(?<![a-z])dd++(?=[0-9%])", "d"),
    # Letters that look like digits.
    (r"\b[li](?=[0-9]*d[0-9])", "1"),
    (r"\b([0-9]+d)l(?=[0-9o])", r"\g<1>1"),
    (r"(?<=[0-9])oo(?![a-jl-z])", "00"),
    (r"(?<=[0-9])o(?![a-jl-z])", "0"),
    (rf"(^|;)\s*\+\s*({_D20_SUM})", r"\1\2 adv"),
    (rf"(^|;)\s*-\s*({_D20_SUM})", r"\1\2 dis"),
    (r"(^|;)\s*[-+]\s*d%", r"\g<1>1d%"),
    (r"(d[0-9]+)\s+(?=[0-9]+(?:d[0-9]|$))", r"\1+"),
    (rf"({POOL})\s*-\s*([lh])\b", r"\1d\g<2>1"),
    (r"([-+]\s*[0-9]+)\s*t\s*([0-9]+)", r"\1>=\2"),
    (r"\s*c[sf]\s*[<>=≤≥]*\s*[0-9]+", ""),
    (rf"({POOL})\s*(?:!p\b|ra[0-9]+)", r"\1!"),
    (rf"({POOL})s[ad]?\b", r"\1"),
    (rf",\s*(?={POOL})", "; "),
    (r"(?<=[0-9)])\s*[-+*/×x]\s*$", ""),
)
_TAKE = rf"(?:{TAKE})?(?:the\s+)?"
_HOW_MANY = rf"\s*([0-9]+|{SPELLED})"
# Words in a comment, and what they put straight after the first dice.
_MODIFIERS = (
    (rf"drop(?:ping)?\s+(?:the\s+)?{LOW}\b(?:{_HOW_MANY})?", "dl"),
    (rf"drop(?:ping)?\s+(?:the\s+)?{HIGH}\b(?:{_HOW_MANY})?", "dh"),
    (rf"{_TAKE}{HIGH}\b{CHOSEN}(?:{_HOW_MANY})?", "k"),
    (rf"{_TAKE}{LOW}\b{CHOSEN}(?:{_HOW_MANY})?", "kl"),
    (rf"(?:keep|(?-i:kh?)(?=[0-9])){_HOW_MANY}", "k"),
    (rf"(?:drop|dl){_HOW_MANY}", "dl"),
    (r"kl([0-9]+)", "kl"),
    (r"(?:re-?roll\s*|ro)([0-9]+)s?", "ro"),
)
_OF_TWO_D20 = ((rf"{_TAKE}max(?:imum)?()$", "k"), (rf"{_TAKE}min(?:imum)?()$", "kl"))
_LIKE_DICE = re.compile(r"^1?(d[0-9]++)(?:\s*\+\s*1?\1\b)++(?=\s*(?:[-+<>=≤≥]|$))", re.IGNORECASE)
# With any letter for the d, where it can be nothing else: 2q8.
_TYPED_DICE = re.compile(r"(?<![0-9%])([0-9]*)(?:(?<![a-z])d++|(?<=[0-9])[fqsw])([0-9]+|%|f\b)")
_SIGNS = {"plus": "+", "add": "+", "and": "+", "minus": "-", "subtract": "-", "times": "*"}
_SPELLED_TERM = re.compile(
    rf"\b(plus|minus|add|subtract|times) ({SPELLED})(?![- ]{SPELLED})", re.IGNORECASE | re.ASCII
)
_TERM = re.compile(
    rf"\s*([^\W\d][^\W\d ]*(?: [^\W\d]+)*?)??\s*([-+*;]|\b(?:{'|'.join(_SIGNS)})\b)?\s*"
    rf"(?<![^\W\d])({_AMOUNT})",
    re.IGNORECASE,
)


def mended_notation(text: str) -> str:
    text = _SIDED.sub(lambda found: f"{_digits(found[1] or '1')}d{_digits(found[2])}", text)
    for pattern, replacement in _NOTATION:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text


def with_typed_dice(example: str, text: str) -> Iterator[str]:
    """An example of the fix with the dice that were typed, or else those alone."""
    typed = [f"{size or 1}d{sides}" for size, sides in _TYPED_DICE.findall(plain(text))]
    samples = re.findall(POOL, example)
    if typed and not set(samples) <= set(typed):
        if len(samples) <= len(typed):
            each = iter(typed)
            yield re.sub(POOL, lambda _: next(each), example)
        yield typed[0]


def _digits(number: str) -> str:
    return str(_NUMBERS.get(number.lower(), number))


def mended_words(dice: str, words: str) -> Iterator[str]:
    """Readings of sound dice and the doubtful words after them, the likeliest first."""
    for word in re.finditer(r"(?:\b(?:with|at)\s+)?([^\W\d_]+(?:-[^\W\d_]+)*)", words):
        if edge := edge_meant(word[1].lower()):
            yield f"{dice} {edge} {_without(words, word)}"
            break
    pooled = _LIKE_DICE.sub(lambda like: f"{like[0].count('+') + 1}{like[1]}", dice)
    for pattern, modifier in _MODIFIERS + (_OF_TWO_D20 if "2d20" in plain(pooled) else ()):
        # To keep or drop among one die would leave the sum as it was.
        pool = re.search(POOL if modifier == "ro" else SEVERAL, pooled, re.IGNORECASE)
        if pool and (found := re.search(rf"\b{pattern}", words, re.IGNORECASE)):
            before, after = pooled[: pool.end()], pooled[pool.end() :]
            yield f"{before}{modifier}{_digits(found[1] or '1')}{after} {_without(words, found)}"
    if half := re.search(r"\b(?:half|halved?)(?:\s+(?:damage|dmg))?$", words, re.IGNORECASE):
        yield f"({dice})/2 {_without(words, half)}"
    in_digits = _SPELLED_TERM.sub(lambda term: f"{term[1]} {_digits(term[2])}", words)
    if (joined := _joined(dice, in_digits)) != f"{dice} {in_digits}":
        yield joined
    # As a comment, dice or a bonus that are plainly meant would be left out.
    if not (re.search(r"(?<![A-Za-z])d[0-9]|[0-9]D[0-9]", words) or BONUS.search(plain(words))):
        yield f"{dice} # {words}"


def _joined(dice: str, words: str) -> str:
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
