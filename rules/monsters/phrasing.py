"""What a stat line says among its attacks that typed damage never would."""

import re
from collections.abc import Iterable

from rules.combat.routines import DICE, RANGE, ROLLED, range_as_dice
from rules.text.printed import INSIDE, outline

_IDLE_WORDS = re.compile(
    rf"^(?:by )?weapon(?: type)? ?: ?(?:(?:each|all) ha(?:s|ve) )?(?=\w)"
    rf"|\b(?:d(?: |: ?)(?=[0-9]+[-d])|(?:dmg|dam(?:age)?):? (?={ROLLED}))",
    re.I,
)
_TO_HIT = re.compile(
    r"\(?(?<![\w-])([-+][0-9]{1,2}) (?:to[- ]hit|melee|ranged)\b(?! and| ?[&/])\)?", re.I
)
# `+3`, `1 at +2`, `+3 sword (1d8)` and `sword +3 (1d8)`.
_BARE_BONUS = re.compile(
    r"(?:^|(?<=^[0-9]) ?)\(?([-+][0-9]{1,2})(?:/\+[0-9]+)*\)?$(?<![0-9]-[0-9])"
    r"|(?<!save )(?<!saves )(?:\bat|@) ?([-+][0-9]{1,2})\b"
    r"|(?<![\w)])(?<![0-9] )(\+[0-9]{1,2})\b(?:/\+[0-9]+)*"
    rf"(?=(?:(?! or )[ a-z-])*[(, ]{ROLLED})",
    re.I,
)
_ADDED_RANGE = re.compile(rf"({DICE} ?\+ ?){RANGE}", re.I)


def plainer(text: str, assumed: list[str]) -> str:
    """Without inner labels or a bonus to hit, and with the range of `1d6+1-4` as dice."""

    def converted(found: re.Match[str]) -> str:
        least, most = int(found[2]), int(found[3])
        if least >= most:
            return found[0]
        dice = found[1] + range_as_dice(least, most)
        assumed.append(f"Damage {found[0]} is taken as {dice}")
        return dice

    text = _ADDED_RANGE.sub(converted, _IDLE_WORDS.sub("", text))
    return _without(_TO_HIT.finditer(text), text, assumed)


def without_bare_bonus(attacks: str, assumed: list[str]) -> str:
    """Beside an attack's number or name, a signed number is a bonus to hit."""
    shape = outline(attacks)
    outside = (found for found in _BARE_BONUS.finditer(attacks) if shape[found.start()] != INSIDE)
    return _without(outside, attacks, assumed)


def _without(bonuses: Iterable[re.Match[str]], text: str, assumed: list[str]) -> str:
    """A bonus may be the one that Hit Dice give already, so it is named and not added."""
    for bonus in reversed([*bonuses]):
        number = "".join(bonus.groups(""))
        assumed.append(f"The {number} to hit is passed over. To count it, give a THAC0 in the line")
        opened = bonus[0].count("(") - bonus[0].count(")")
        before, after = text[: bonus.start()].rstrip(" ,"), text[bonus.end() :]
        text = before + (f" ({after.lstrip(' ,')}" if opened > 0 else ")" * -opened + after)
    return text.strip(" ,")
