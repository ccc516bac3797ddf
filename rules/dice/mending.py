"""Guesses at what refused dice meant, made from what was typed. They are offered, never rolled."""

import re
from collections.abc import Iterator

from rules.dice.habits import POOL, SEVERAL
from rules.dice.symbols import plain
from rules.dice.wishes import BONUS, CHOSEN, HIGH, LOW, NUMBERS, SPELLED, TAKE, edge_meant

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
