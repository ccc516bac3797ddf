"""Weights, as whole ten-thousandths of a pound, in which every coin is exact."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from rules.limits import LOAD
from rules.refusal import Refusal, quoted

POUND = 10_000
OUNCE = POUND // 16
HEAVIEST = LOAD.most * POUND

_HUNDREDTH = POUND // 100
_POUNDS = re.compile(r"([0-9]{1,9}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})\s*(?:lbs?|pounds?)?")


def parse_pounds(typed: str | float) -> int:
    text = unicodedata.normalize("NFKC", str(typed)).casefold().strip()
    match = _POUNDS.fullmatch(text)
    weight = Fraction(match[1]) * POUND if match else None
    if weight is None or weight > HEAVIEST or weight.denominator > 1:
        raise Refusal(
            f"A weight is 0 to {in_pounds(HEAVIEST)}, with at most four decimal places, "
            f"not {quoted(text)}.",
            "pounds:0.5",
        )
    return int(weight)


def in_pounds(weight: int) -> str:
    return f"{Decimal(weight) / POUND:,f} lb"


def rounded_up(weight: int) -> str:
    """A load to the hundredth, so that one just over a limit never reads as on it."""
    return in_pounds(weight + -weight % _HUNDREDTH)


def rounded_down(weight: int) -> str:
    """Room to spare to the hundredth, so that all of it can be used."""
    return in_pounds(weight - weight % _HUNDREDTH)
