"""The 2d10 roll-under game."""

from rules.dice import Dice, RollResult, roll_amount
from rules.feats import Feat
from rules.games.game import Game
from rules.scores import Score

# The book's examples of Challenging and Very Difficult.
FEAT_DIFFICULTIES: dict[Feat, int] = {"doors": 12, "bars": 6}


def movement(score: Score, dexterity: int) -> int:
    """Feet a round: ten times the average of Strength and Dexterity."""
    return (score.points + dexterity) * 5


class TwoD10(Game):
    name = "2d10"
    lowest = 1
    highest = highest_for_players = 30

    def up(self, score: Score) -> Score:
        return Score(score.points + 1)

    def down(self, score: Score) -> Score:
        return Score(score.points - 1)

    def damage_bonus(self, score: Score) -> int:
        """The Strength Damage Adjustment."""
        return score.points // 3

    def statistics(self, score: Score, dexterity: int | None) -> dict[str, str]:
        statistics = {"Damage": f"{self.damage_bonus(score):+}"}
        if dexterity is not None:
            statistics["Movement"] = f"{movement(score, dexterity)} ft"
        return statistics

    def feat(self, feat: Feat, score: Score) -> int:
        return FEAT_DIFFICULTIES[feat]

    def roll_hit_points(self, score: Score, body: int, dice: Dice) -> RollResult:
        return roll_amount(f"{body}d10+{score.points}", dice)

    def max_hp_shift(self, old: Score, new: Score) -> int:
        return new.points - old.points
