"""The damage of one attack: its dice or range, and the words after them."""

import re

from rules.dice import parse_amount
from rules.printed import outline, unwrapped
from rules.refusal import Refusal, quoted
from rules.routines.strikes import Strike

DICE = r"(?<![^\W\dx])(?:[0-9]{1,20}+ ?)?d ?(?:[0-9]+|%|f\b)"
RANGE = r"(?<![0-9d])([0-9]{1,4})(?: ?- ?| to )([0-9]{1,4})(?![0-9]| ?d[0-9%])"
ROLLED = rf"(?:{DICE}|{RANGE})"
# What follows a slash that means "for each".
PER = r"(?:round|rnd|rd|turn|day|level|lvl|hd|hit|die)s?\b"

_WHOLE_DICE = (4, 6, 8, 10, 12, 20)
_USUAL_DICE = (100, 20, 12, 10, 8, 6, 4, 3, 2)
_ABILITY = r"(?:str(?:ength)?|con(?:stitution)?|dex(?:terity)?|wis(?:dom)?|int|cha)\b"
_LOSS = (
    r"(?:levels?|lvls?|energy|drain|rounds?|turns?|per"
    rf"|(?:points?|pts?) (?:of )?{_ABILITY}|{_ABILITY} (?:drain|loss|points?))\b"
)

_WORDS = re.compile(
    rf"(?<![\w%])(?!(?:adv|dis|advantage|disadvantage|df)\b)[^\W\d_]{{2,}}(?!\w)|/ ?{PER}|(?<= )!",
    re.I,
)
_ASIDE = re.compile(r"(?<=[\w%\])!]) ?\(")
_RIDER = re.compile(r"\+(?! ?[0-9(]| ?d[0-9])|\bplus\b|\(|!", re.I)
_LAST_TERM = re.compile(r"\+[^+]*$")


def range_as_dice(least: int, most: int) -> str:
    """So many dice if the top is a multiple of the bottom, else the fewest with a bonus."""
    if least and most % least == 0 and most // least in _WHOLE_DICE:
        return f"{least}d{most // least}"
    spread = most - least
    fits = ((spread // (sides - 1), sides) for sides in _USUAL_DICE if spread % (sides - 1) == 0)
    count, sides = next(fits)
    if count > max(least, 2):
        # A heap of small dice less a large number would hardly ever reach either end.
        count = least if least and most % least == 0 else 1
        sides = spread // count + 1
    return f"{count}d{sides}" + (f"{least - count:+}" if least != count else "")


def read_amount(text: str) -> Strike:
    """Text that starts with dice, a range or a number."""
    text = re.sub(r"(?<=[0-9]) plus (?=[0-9d +-]+$)", "+", text, flags=re.I)
    figures, words = _parted(re.sub(r"^([0-9]+) to (?=[0-9])", r"\1-", text))
    dice = _as_dice(figures)
    rider_at = found.start() if (found := _RIDER.search(words)) else len(words)
    if words.startswith("+") or re.match(rf"/|{_LOSS}", words, re.I):
        rider_at = 0
    name, rider = words[:rider_at].strip(), words[rider_at:]
    # The dice reader refuses words that hide more dice, or that look meant to change the roll.
    whole = f"{dice} {name}".strip()
    name = parse_amount(whole).comment
    dice = whole.removesuffix(name).strip()
    return Strike(dice, re.sub(r"(?i)\b(?:each|ea)\b\.?", "", name).strip(" ."), as_rider(rider))


def as_rider(words: str) -> str:
    return re.sub(r"(?i)^(?:\+(?![0-9])|plus\b|!)", "", unwrapped(words.strip(" ."))).strip()


def _parted(text: str) -> tuple[str, str]:
    """The figures to roll, and the words after them."""
    shape = outline(text)
    ends = [found.start() for pattern in (_WORDS, _ASIDE) if (found := pattern.search(shape))]
    end = min(ends, default=len(text))
    figures, words = text[:end].rstrip(), text[end:].strip()
    lost = re.match(rf"/|{_LOSS}", words, re.I) or (
        re.match(_ABILITY, words, re.I) and not re.search(DICE, figures, re.I)
    )
    last = _LAST_TERM.search(outline(figures))
    if words and last and last.start() and (lost or last[0] == "+"):
        return text[: last.start()].strip(), text[last.start() :]
    return figures.removesuffix("."), words


def _as_dice(figures: str) -> str:
    if re.search(DICE, figures, re.I):
        return figures

    def converted(found: re.Match[str]) -> str:
        least, most = int(found[1]), int(found[2])
        if least >= most:
            raise Refusal(f"{quoted(found[0])} is no range: put the lower number first.", "2-5")
        dice = range_as_dice(least, most)
        return f"({dice})" if re.search(r"[*×x/]", figures) else dice

    dice = re.sub(RANGE, converted, figures)
    if "-" in dice and (dice == figures or figures.startswith("-")):
        raise Refusal(f"{quoted(figures)} is neither dice nor a range.", "1d6-1")
    return dice
