"""First edition AD&D, as OSRIC restates it."""

from rules.adnd import AdndGame
from rules.dice import Dice, RollResult, roll_amount
from rules.game_time import MINUTE, TURN
from rules.games.game import Origin
from rules.inventory.encumbrance import Bearer, Encumbrance
from rules.inventory.items import POUND
from rules.levels import class_words
from rules.limits import CASTER_LEVEL
from rules.osric_classes import PROGRESSIONS
from rules.osric_strength import strength_row
from rules.scores import PLAIN_18, Score

RACES = {"human": 0, "dwarf": 0, "elf": 0, "gnome": 0, "halfling": -1, "half-elf": 0, "half-orc": 1}
CLASS_MINIMUMS = {"fighter": 9, "paladin": 12, "assassin": 12, "ranger": 13} | dict.fromkeys(
    ("cleric", "druid", "illusionist", "thief"), 6
)
WARRIORS = {"fighter", "paladin", "ranger"}
SPELL_TURNS_A_LEVEL = 6
# The pounds, past the allowance, at which each step of movement ends.
LOAD_STEPS = (35, 70, 105, 150)
USUAL_MOVE = 120
FEET_A_STEP = 30


def _is_warrior(class_name: str | None) -> bool:
    return not WARRIORS.isdisjoint(class_words(class_name))


class Osric(AdndGame):
    name = "osric"
    round = MINUTE
    races = RACES
    class_minimums = CLASS_MINIMUMS
    progressions = PROGRESSIONS
    repeated_twenties = 5
    strength_helps_throws = True
    dead_at = -10
    uses_move = True

    def to_hit_bonus(self, score: Score) -> int:
        return strength_row(score).to_hit

    def damage_bonus(self, score: Score) -> int:
        return strength_row(score).damage

    def missile_bonus(self, dexterity: int) -> int:
        return max(dexterity - 6, -3) if dexterity < 6 else min(max(dexterity - 15, 0), 3)

    def earns_d100(self, class_name: str | None) -> bool:
        return class_name is None or _is_warrior(class_name)

    def origin(
        self,
        rolled: Score,
        race: str | None,
        mature: bool,
        dice: Dice,
        class_name: str | None = None,
    ) -> Origin:
        score, steps = rolled, []
        for cause, points in self.shifts_at_creation(race, mature):
            shifted = min(Score(max(score.points + points, self.lowest)), max(score, PLAIN_18))
            limit = ", the limit" if shifted == score else ""
            steps.append(f"{cause} {points:+}: {score} → {shifted}{limit}")
            score = shifted
        if score == PLAIN_18 and _is_warrior(class_name):
            score = self.roll_d100(dice)
            steps.append(f"Exceptional 18: 1d100 ({score.percentile}) = {score}")
        elif score == PLAIN_18:
            steps.append("Only a fighter, paladin or ranger rolls d100 for an 18.")
        return Origin(score, tuple(steps), d100_owed=score == PLAIN_18)

    def cast_spell(
        self, level: int, dice: Dice, class_name: str | None = None
    ) -> tuple[RollResult, int]:
        CASTER_LEVEL.check(level)
        points = roll_amount("1d6+1" if _is_warrior(class_name) else "1d6", dice)
        return points, level * SPELL_TURNS_A_LEVEL * TURN

    def load(self, bearer: Bearer) -> Encumbrance:
        allowance, move = strength_row(bearer.strength).allowance, bearer.move or USUAL_MOVE
        unladen = min(move, bearer.max_move or move)
        # Steps that come to the same speed, as under armour, count as one.
        heaviest_at = {
            min(max(move - step * FEET_A_STEP, FEET_A_STEP), unladen): (pounds + allowance) * POUND
            for step, pounds in enumerate(LOAD_STEPS)
        }
        feet = next((feet for feet, top in heaviest_at.items() if bearer.carried <= top), 0)
        return Encumbrance(
            bearer.carried,
            slowed=feet < unladen,
            allows=f"moves {feet} ft{' in armour' if feet == unladen < move else ''}",
            holds_to=heaviest_at.get(feet),
            most=max(heaviest_at.values()),
            movement=feet,
        )
