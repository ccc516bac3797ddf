"""How many there are, in figures or in words: `6`, `a dozen`, `twenty-four`."""

import re

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: at for at, word in enumerate(_UNITS.split(), 1)} | {
    word: 10 * at for at, word in enumerate(_TENS.split(), 2)
}
_LOTS = {
    "pair": 2,
    "couple": 2,
    "brace": 2,
    "trio": 3,
    "dozen": 12,
    "score": 20,
    "hundred": 100,
    "thousand": 1000,
}
_WORD = "|".join(_WORDS)
_COUNT = re.compile(
    rf"""(?:an?\ (?:band|group|pack|patrol|party|squad)\ of\ )?(?:
      (?P<figures> [0-9]{{1,40}} )(?:\ ?[x×])?
    | (?P<half> (?:a\ )?half[- ] )? (?:an?[- ])?
      (?:(?P<times> {_WORD}|[0-9] )\ )? (?P<lot> {"|".join(_LOTS)} )(?:\ of)?
    | (?P<words> (?:{_WORD})(?:(?<=ty)[- ](?:{_WORD}))? )
    )\ (?!dozen|score)(?=\D|[0-9]+(?:st|nd|rd|th))""",
    re.I | re.VERBOSE | re.ASCII,
)


def leading_count(name: str) -> tuple[int | None, str] | None:
    """The number that a name starts with, and the rest. `A` is no number, so hp may still tell."""
    found = _COUNT.match(name)
    if found is None:
        article = re.match(r"(?i)an? (?=\w)", name)
        return article and (None, name[article.end() :])
    if found["lot"]:
        count = _LOTS[found["lot"].lower()] * _value(found["times"] or "1")
        return count // 2 if found["half"] else count, name[found.end() :]
    return _value(found["figures"] or found["words"]), name[found.end() :]


def _value(words: str) -> int:
    return sum(_WORDS.get(word) or int(word) for word in re.split(r"[- ]", words.lower()))
