"""Permanent changes to Strength."""

from bot.core.amounts import Shift, check_amount, parse_shift, rolled_points, score_or_dice
from bot.core.context import Context, changing
from bot.core.naming import find
from bot.core.results import SheetChanged
from rules.characters.character import Character, SheetChange
from rules.dice import RollResult
from rules.errors import about, if_valid
from rules.scores import Climb, parse_score
from rules.text.names import clean_reason, name_key


class Adjusted(SheetChanged):
    """A score that was set outright has no `climb`."""

    points: int
    climb: Climb | None
    roll: RollResult | None
    reason: str


@changing
def adjust(context: Context, strength: str, character: str | None, reason: str | None) -> Adjusted:
    context.require_gm("change a Strength")
    with about("reason"):
        context.reason = clean_reason(reason)
    if character is None and strength.startswith(("+", "-")):
        # A name among the amount's words may be who is meant.
        with about("strength"):
            check_amount(strength[1:].strip() or "1")
    before, points, climb = find(context, character), 0, None
    with about("strength", _suggested_sign(before, strength)):
        sign, amount = _shift(strength)
    with about("strength"):
        if sign == "=":
            score, roll = score_or_dice(amount, context.dice)
            before.game.check_score(score)
        else:
            start, roll = before.base, rolled_points(amount, context.dice)
            points = roll.total if sign == "+" else -roll.total
            climb = before.game.climb(start, points, permanent=True)
            score = climb.end
    context.put(after := before.with_permanent(score))
    return Adjusted(
        SheetChange(before, after), points, climb, roll, context.reason, by=context.by(after)
    )


def _suggested_sign(character: Character, text: str) -> str:
    """What a bare number most likely means: a step if it is too small for a score."""
    number = text.strip()
    if not number[:1].isdigit():
        return ""
    if number in ("1", "2"):
        return f"+{number}"
    score = if_valid(lambda typed: character.game.check_score(parse_score(typed)), number)
    return score and f"={score}"


def _shift(text: str) -> Shift:
    """A score with a percentile can only be meant as the new score, so it needs no `=`."""
    typed = name_key(text)
    if typed[:1].isdigit() and any(mark in typed for mark in "/(."):
        return Shift("=", typed)
    return parse_shift(text)
