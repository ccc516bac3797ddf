"""Reads a plain sum, such as `2d20k1+1d4[bless]+5`, without the parser, whose every step is slow.

The grammar still says what such text means, and a test holds the two together.
"""

import re

from rules.dice.notation import Operation, Tagged, Term
from rules.dice.pools import read_dice, with_modifier
from rules.dice.symbols import read_number

_ATOM = r"(?:([0-9]*d[0-9]+)(k[hl]?[0-9]+)?|([0-9]+))(?:\[([A-Za-z]+)\])?"
_SUM = re.compile(rf"{_ATOM}(?: ?[-+] ?{_ATOM})*")
_STEP = re.compile(rf"([-+]?) ?{_ATOM}")


def read_plain_sum(notation: str) -> Term | None:
    """None if the text is anything else."""
    if not _SUM.fullmatch(notation):
        return None
    total: Term = 0
    for sign, dice, keep, number, tag in _STEP.findall(notation):
        atom: Term
        if number:
            atom = read_number(number)
        else:
            atom = with_modifier(read_dice(dice), keep) if keep else read_dice(dice)
        if tag:
            atom = Tagged(atom, tag)
        total = Operation(total, sign, atom) if sign else atom
    return total
