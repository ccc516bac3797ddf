"""Guesses at what refused dice meant, made from what was typed. They are offered, never rolled."""

import re
from collections.abc import Iterator

from rules.dice.habits import POOL
from rules.dice.symbols import plain
from rules.dice.wishes import CHOSEN, HIGH, LOW, edge_meant

_AMOUNT = rf"(?:\([^()]*\)|{POOL}|[0-9]+\b)"
_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_COUNTING.split(), 1)}
_NUMBERS |= {"a": 1, "an": 1, "twenty": 20, "hundred": 100}
_NUMBER = rf"\b([0-9]+|{'|'.join(_NUMBERS)})"
_SIDED = re.compile(rf"(?:{_NUMBER} )?{_NUMBER}[- ]?sided(?: dic?e)?\b", re.IGNORECASE | re.ASCII)
_COMMAND = r"^\s*(?:[!/.$?]\s?(?:roll|r)|roll)"
_D20_SUM = rf"d20(?![0-9])(?:\s*[-+]\s*{_AMOUNT})*"
_NOTATION = (
    # Another bot's command, or this one's typed twice.
    (r"^\s*!rr\s+([0-9]+)\s+", r"\1x"),
    (rf"{_COMMAND}\s*(?:dice:\s*)?(?={POOL}|[-+(0-9].*d)", ""),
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
_TAKE = r"(?:(?:keep|take|pick|use)\s+)?(?:the\s+)?"
# Words in a comment, and what they put straight after the first dice.
_MODIFIERS = (
    (r"drop(?:ping)?\s+(?:the\s+)?(?:lowest|worst|low)\b\s*([0-9]*)", "dl"),
    (r"drop(?:ping)?\s+(?:the\s+)?(?:highest|best|high)\b\s*([0-9]*)", "dh"),
    (rf"{_TAKE}{HIGH}\b{CHOSEN}\s*([0-9]*)", "k"),
    (rf"{_TAKE}{LOW}\b{CHOSEN}\s*([0-9]*)", "kl"),
    (r"(?:keep\s*|(?-i:kh?))([0-9]+)", "k"),
    (r"(?:drop\s*|dl)([0-9]+)", "dl"),
    (r"kl([0-9]+)", "kl"),
    (r"(?:re-?roll\s*|ro)([0-9]+)s?", "ro"),
)
# With any letter for the d, where it can be nothing else: 2q8.
_TYPED_DICE = re.compile(r"(?<![0-9%])([0-9]*)(?:(?<![a-z])d|(?<=[0-9])[fqsw])([0-9]+|%|f\b)")
_SIGNS = {"plus": "+", "add": "+", "and": "+", "minus": "-", "subtract": "-", "times": "*"}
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
    pool = re.search(POOL, dice, re.IGNORECASE)
    for pattern, modifier in _MODIFIERS:
        if pool and (found := re.search(rf"\b{pattern}", words, re.IGNORECASE)):
            before, after = dice[: pool.end()], dice[pool.end() :]
            yield f"{before}{modifier}{found[1] or 1}{after} {_without(words, found)}"
    if half := re.search(r"\b(?:half|halved?)(?:\s+(?:damage|dmg))?$", words, re.IGNORECASE):
        yield f"({dice})/2 {_without(words, half)}"
    if (joined := _joined(dice, words)) != f"{dice} {words}":
        yield joined
    # As a comment, dice that are plainly meant would go unrolled.
    if not re.search(r"(?<![A-Za-z])d[0-9]|[0-9]D[0-9]", words):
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
