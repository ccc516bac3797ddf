"""Options that take a number, dice, or a change such as `+1d8`, `-5` or `=12`."""

import re
import unicodedata
from typing import Literal, NamedTuple

from bot.core.context import Caller
from data.user_data import saved_rolls
from rules import limits
from rules.combat.routines import check_damage, read_routines
from rules.dice import Dice, RollResult, parse_amount, roll_amount
from rules.dice.saved import NearMiss, expand_saved, may_name_saved
from rules.errors import Refusal, StrayWords, Typo, if_valid, quoted
from rules.scores import Score, parse_score
from rules.text.names import name_key

Sign = Literal["+", "-", "="]
_SIGNS: dict[str, Sign] = {"+": "+", "-": "-", "−": "-", "–": "-", "—": "-", "=": "="}
_SUM_WITH_A_NAME = re.compile(r"[^\W\d][-*×][0-9(]|\*|(?:\s-|\band|\bminus)\s*[^\W\d]+\s*$")


async def with_saved_rolls(caller: Caller, text: str) -> str:
    """The text with the caller's saved rolls written out. Plain dice need no query."""
    if not may_name_saved(text) or _names_its_attacks(text):
        return text
    try:
        return expand_saved(text, await saved_rolls(caller.database, caller.user))
    except NearMiss:
        # In `1d8 + poison` the word is not a typo for a saved `potion`.
        if if_valid(check_damage, text):
            return text
        raise


def _names_its_attacks(text: str) -> bool:
    """In `bite (1d6)` the word is not a saved roll, even if the caller has one of that name."""
    if _SUM_WITH_A_NAME.search(text) or not if_valid(check_damage, text):
        return False
    strikes = [strike for routine in read_routines(text) for strike in routine.strikes]
    return all(strike.dice and not strike.rider for strike in strikes)


def has_dice(text: str) -> bool:
    return "d" in name_key(text)


def check_amount(text: str) -> None:
    """Words after an amount are most likely a name or a time, and ignoring them would mislead."""
    try:
        comment = parse_amount(text).comment
    except Typo as typo:
        # The suggested correction may include words, which an amount cannot have.
        if not if_valid(check_amount, typo.meant):
            raise Refusal(typo.cause) from None
        raise
    if comment:
        # A ! that touches the dice explodes them, and stays.
        meant = re.sub(r"(?:#|\s!)\s*$", "", text.rpartition(comment)[0]).rstrip()
        raise stray_words(text, meant=meant, words=comment)


def stray_words(typed: str, *, meant: str, words: str) -> StrayWords:
    cause = f"Give only an amount here. {quoted(words)} needs its own option."
    stray = StrayWords(cause, typed=typed, meant=meant)
    stray.words = words
    return stray


def rolled_amount(text: str, dice: Dice) -> RollResult:
    check_amount(text)
    return roll_amount(text, dice)


def check_points(text: str) -> None:
    check_amount(text)
    if "/" in text and not has_dice(text):
        raise Refusal(f"{quoted(text)} looks like a score, and this takes a number of points.")


def rolled_points(text: str, dice: Dice) -> RollResult:
    check_points(text)
    roll = roll_amount(text, dice)
    try:
        limits.POINTS.check(roll.total)
    except Refusal as refusal:
        rolled = f"{quoted(text)} rolled {roll.total}, so nothing changes. " if roll.rolled else ""
        raise Refusal(rolled + refusal.cause) from None
    return roll


def score_or_dice(text: str, dice: Dice) -> tuple[Score, RollResult | None]:
    """Without a `d` it is a score, so that 18/64 is never a division."""
    if not has_dice(text):
        return parse_score(text), None
    if re.match(r"18 ?[/(]", name_key(text)):
        raise Refusal(
            f"{quoted(text)} is not a score. A new character's plain 18 gets a button for its "
            "d100; otherwise /roll d100 and type the score, such as 18/64."
        )
    roll = rolled_amount(text, dice)
    return Score(roll.total), roll


class Shift(NamedTuple):
    sign: Sign
    amount: str


def parse_shift(text: str) -> Shift:
    """The sign applies to all that follows it, so `-1d8+2` takes away 1d8+2."""
    typed = unicodedata.normalize("NFKC", text).strip()
    if typed[:1] not in _SIGNS:
        raise Refusal(
            f"{quoted(text)} could mean more than one thing. Start with + to add, - to take away "
            "or = to set."
        )
    if not typed[1:].strip():
        raise Refusal(f"{quoted(text)} needs a number after it.")
    return Shift(_SIGNS[typed[0]], typed[1:].strip())
