"""The AD&D-style game, in which an 18 has a percentile."""

from bisect import bisect_right
from fractions import Fraction
from typing import NamedTuple

from rules.adnd import USUAL_TOP as USUAL_TOP
from rules.adnd import AdndGame
from rules.dice import Dice, RollResult, roll_amount
from rules.game_time import ROUND
from rules.games.game import Origin
from rules.inventory.coins import Coin, Coinage
from rules.inventory.encumbrance import ACTION_POINTS, Bearer, Burden, Encumbrance, exact_pounds
from rules.inventory.items import OUNCE, POUND
from rules.limits import CASTER_LEVEL
from rules.percentile_classes import PROGRESSIONS
from rules.scores import PLAIN_18 as PLAIN_18
from rules.scores import Score


class Row(NamedTuple):
    """The figures from `start` up to the next row."""

    start: Score
    to_hit: int
    damage: int
    carrying_factor: int


ROWS = (
    Row(Score(3), -3, -2, 115),
    Row(Score(4), -2, -1, 125),
    Row(Score(5), -1, 0, 130),
    Row(Score(6), 0, 0, 135),
    Row(Score(7), 0, 0, 140),
    Row(Score(8), 0, 0, 150),
    Row(Score(12), 0, 0, 155),
    Row(Score(13), 0, 0, 160),
    Row(Score(14), 0, 0, 165),
    Row(Score(15), 0, 0, 170),
    Row(Score(16), 0, 1, 175),
    Row(Score(17), 1, 1, 185),
    Row(Score(18), 1, 2, 190),
    Row(Score(18, 1), 1, 3, 200),
    Row(Score(18, 51), 2, 3, 210),
    Row(Score(18, 76), 2, 4, 220),
    Row(Score(18, 91), 2, 5, 230),
    Row(Score(18, 100), 3, 6, 240),
    Row(Score(19), 3, 7, 255),
    Row(Score(20), 3, 8, 270),
    Row(Score(21), 4, 9, 285),
    Row(Score(22), 4, 10, 300),
    Row(Score(23), 5, 11, 315),
    Row(Score(24), 6, 12, 330),
    Row(Score(25), 7, 14, 350),
)
RACES = {
    "human": 0,
    "dwarf": 0,
    "elf": 0,
    "gnome": -1,
    "halfling": -1,
    "half-elf": 0,
    "half-orc": 1,
}
PREREQUISITES = {"fighter": 9, "paladin": 12, "assassin": 12, "ranger": 13, "monk": 15}
COINAGE = Coinage(
    {
        "gp": Coin(value=192, weight=OUNCE * 4 // 10),
        "sp": Coin(value=12, weight=OUNCE * 6 // 10),
        "cp": Coin(value=1, weight=OUNCE * 8 // 10),
    }
)
STANDARD_WEIGHT = 175
SPELL_ROUNDS_A_LEVEL = 6


def row_for(score: Score) -> Row:
    """A score under 3 uses the row for 3."""
    return ROWS[max(bisect_right(ROWS, score, key=lambda row: row.start) - 1, 0)]


def roll_percentile(dice: Dice) -> Score:
    """The d100 that a natural 18 earns."""
    return Percentile().roll_d100(dice)


class Percentile(AdndGame):
    name = "percentile"
    races = RACES
    class_minimums = PREREQUISITES
    progressions = PROGRESSIONS
    coinage = COINAGE
    needs_body_weight = True

    def to_hit_bonus(self, score: Score) -> int:
        return row_for(score).to_hit

    def damage_bonus(self, score: Score) -> int:
        return row_for(score).damage

    def origin(
        self,
        rolled: Score,
        race: str | None,
        mature: bool,
        dice: Dice,
        class_name: str | None = None,
    ) -> Origin:
        score, steps = rolled, []
        if score == PLAIN_18:
            score = self.roll_d100(dice)
            steps.append(f"Natural 18: 1d100 ({score.percentile}) = {score}")
        for cause, points in self.shifts_at_creation(race, mature):
            climb = self.climb(score, points, permanent=True)
            limit = ", the limit" if climb.lost else ""
            steps.append(f"{cause} {points:+}: {score} → {climb.end}{limit}")
            score = climb.end
        return Origin(score, tuple(steps))

    def cast_spell(
        self, level: int, dice: Dice, class_name: str | None = None
    ) -> tuple[RollResult, int]:
        CASTER_LEVEL.check(level)
        return roll_amount("1d8", dice), level * SPELL_ROUNDS_A_LEVEL * ROUND

    def burden(self, score: Score, weight: int | None, load: int | Fraction) -> Burden | None:
        if weight is None:
            return None
        return Burden(load, round(row_for(score).carrying_factor * weight / STANDARD_WEIGHT))

    def load(self, bearer: Bearer) -> Encumbrance:
        burden = self.burden(bearer.strength, bearer.body_weight, exact_pounds(bearer.carried))
        if burden is None:
            return Encumbrance(bearer.carried)
        most = burden.maximum * POUND
        return Encumbrance(
            bearer.carried,
            slowed=burden.cost > 0,
            allows=f"{burden.action_points} of {ACTION_POINTS} action points",
            holds_to=None if burden.overloaded else most * (burden.cost + 1) // ACTION_POINTS,
            most=most,
        )
