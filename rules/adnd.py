"""What the AD&D games share: the ladder through 18/xx, feats, races and classes."""

from collections.abc import Mapping

from rules.feats import Feat, FeatDie
from rules.games.game import Game
from rules.levels import class_words
from rules.osric_strength import EXTRAORDINARY_FROM, strength_row
from rules.scores import PLAIN_18, Score

USUAL_TOP = 19


class AdndGame(Game):
    lowest = 3
    highest = 25
    highest_for_players = 20
    has_percentile = True
    has_spell = True
    has_carrying = True
    has_attack_roll = True
    class_minimums: Mapping[str, int]

    def up(self, score: Score) -> Score:
        if score == PLAIN_18:
            return Score(18, 1)
        if 0 < score.percentile < 100:
            return Score(18, min(score.percentile + 10, 100))
        return Score(score.points + 1)

    def down(self, score: Score) -> Score:
        if score.points == 19:
            return Score(18, 100)
        if score.percentile:
            return Score(18, max(score.percentile - 10, 0))
        return Score(score.points - 1)

    def statistics(self, score: Score, dexterity: int | None) -> dict[str, str]:
        return {
            "To hit": f"{self.to_hit_bonus(score):+}",
            "Damage": f"{self.damage_bonus(score):+}",
        }

    def feat(self, feat: Feat, score: Score) -> FeatDie:
        row = strength_row(score)
        if feat == "bars":
            return FeatDie(100, row.bars_percent)
        return FeatDie(6, row.doors_in_6, extraordinary=int(score >= EXTRAORDINARY_FROM))

    def warnings(self, score: Score, class_name: str | None, npc: bool) -> list[str]:
        words = class_words(class_name)
        warnings = [
            f"The {needy} class needs Strength {needed}."
            for needy, needed in self.class_minimums.items()
            if needy in words and score.points < needed
        ]
        if score.points > USUAL_TOP and not npc:
            warnings.append(f"{USUAL_TOP} is the usual top for a player's character.")
        return warnings

    def conditions(self, score: Score) -> list[str]:
        under = ["Under 3, the row for 3 is used."] if score.points < self.lowest else []
        return under + super().conditions(score)

    def shifts_at_creation(self, race: str | None, mature: bool) -> list[tuple[str, int]]:
        """The points that race and age give a rolled score, each with its cause."""
        shifts = [(race.capitalize(), self.races[race])] if race else []
        return [(cause, points) for cause, points in [*shifts, ("Mature", int(mature))] if points]
