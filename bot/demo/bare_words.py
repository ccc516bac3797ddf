"""Shares the words before a line's first `name:` among several options, only where that is sure."""

import re

from rules.dice.grammar import EDGE
from rules.dice.symbols import plain

_AMOUNTS = ("dice", "strength", "score")
_DICE = r"\(*\d*d(?:[\d%]|f?(?![\w'’]))"
_AMOUNT = re.compile(rf"{_DICE}|\(*\d+(?!\d|st|nd|rd|th)")
# What may belong to the dice that follow a name, as in "sneak sword + 2d6" or "bow adv 1d20".
_NOTATION = re.compile(rf"(?<!\S){_DICE}|[+*/×;#<>=]|\s-|-\s|\s(?:{EDGE}|plus|minus|and|x|vs)\s+$")


def cut_at_amount(text: str, options: list[str]) -> list[str]:
    """A name and its dice or score, in the options' order. Empty if it is unclear where to cut."""
    starts = [gap.end() for gap in re.finditer(r"(?<=\S)\s+(?=\S)", text)]
    match [option in _AMOUNTS for option in options]:
        case [False, True]:
            cuts = [
                at
                for at in starts
                if _AMOUNT.match(plain(text[at:])) and not _NOTATION.search(plain(text[:at]))
            ]
        case [True, False]:
            cuts = [at for at in starts[:1] if text[at].isalpha()]
        case _:
            cuts = []
    return [text[: cuts[0]], text[cuts[0] :]] if len(cuts) == 1 else []


def one_word_each(text: str, options: list[str]) -> list[str]:
    """Empty if words are over, or if they are one amount, such as "1d20 +5" or "18 /00"."""
    words = text.split()
    is_one_amount = _AMOUNT.match(plain(text)) and re.search(r"\s[-+*/(]", plain(text))
    return [] if len(words) > len(options) or is_one_amount else words
