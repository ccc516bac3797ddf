"""Casting the spells of a game's file."""

from rules.characters.character import Character
from rules.dice import Dice, RollResult, roll_amount
from rules.errors import Fix, Refusal, Remedy
from rules.game_time import parse_time
from rules.limits import CASTER_LEVEL


def cast_strength(level: int, target: Character, dice: Dice) -> tuple[RollResult, int]:
    """The strength spell's points and its seconds."""
    game = target.game
    if (spell := game.spells.get("strength")) is None:
        raise Refusal(
            f"The {game.name} game has no strength spell.", Fix(Remedy.GIVE_BUFF, points="1d8")
        )
    CASTER_LEVEL.check(level)
    by_class = (spell.points_by_class.get(name) for name in game.classes_in(target.class_name))
    points = next(filter(None, by_class), spell.points)
    return roll_amount(points, dice), level * parse_time(spell.lasts_a_level, game.round_seconds)
