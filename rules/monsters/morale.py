"""Whether monsters stand or run."""

import re
from dataclasses import dataclass, replace

from rules.characters.character import Character
from rules.dice import Dice, RollResult, roll_amount
from rules.errors import Refusal
from rules.monsters.hit_dice import HitDice, read_hit_dice

# "Average (10)" is second edition's form, on 2d10. "7 (9 with king)" is not.
_PRINTED = re.compile(r"(?P<word>[^\W\d]{3})?\D*(?P<need>[0-9]{1,3})(?P<percent> ?%)?")


@dataclass(frozen=True, slots=True)
class Morale:
    """`printed` is false where the need comes from Hit Dice."""

    roll: RollResult
    need: int
    printed: bool

    @property
    def holds(self) -> bool:
        return self.roll.total <= self.need


def morale_test(morale: str | None, hit_dice: HitDice) -> tuple[str, int, bool]:
    """The dice, the most that they may show, and whether that was printed."""
    found = _PRINTED.match(morale or "")
    if found is None:
        return "1d100", 50 + 5 * hit_dice.count, False
    need = int(found["need"])
    if found["percent"] or need > 20:
        return "1d100", need, True
    return "2d10" if found["word"] or need > 12 else "2d6", need, True


def roll_morale(character: Character, dice: Dice) -> Morale:
    notation, need, printed = morale_test(character.morale, _hit_dice(character))
    return Morale(roll_amount(notation, dice), need, printed)


def _hit_dice(character: Character) -> HitDice:
    """Without any that can be read, one a level, or what its hit points are worth, or else one."""
    try:
        return read_hit_dice(character.hit_dice or "")
    except Refusal:
        worth = HitDice.worth(character.max_hp or 4)
        return worth if character.level is None else replace(worth, count=character.level)
