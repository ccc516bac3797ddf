"""What a game must say about Strength. A game that lacks a rule keeps the refusal given here."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType

from rules.characters.effects import Effect
from rules.dice import Dice, RollResult
from rules.errors import Refusal
from rules.feats import Feat, FeatDie
from rules.game_time import ROUND
from rules.inventory.coins import TEN_TO_THE_POUND
from rules.inventory.encumbrance import Bearer, Burden, Encumbrance
from rules.levels import Progression, best_saves, best_thac0, class_parts, class_words
from rules.saves import Saves
from rules.scores import Score


@dataclass(frozen=True, slots=True)
class Climb:
    """A move up or down: every rung reached, and the points lost at the ladder's end."""

    start: Score
    rungs: tuple[Score, ...]
    lost: int

    @property
    def end(self) -> Score:
        return self.rungs[-1] if self.rungs else self.start


@dataclass(frozen=True, slots=True)
class Origin:
    """A new character's score once the game has had its say, and the steps that led there.

    `d100_owed` leaves an 18 the d100 that it has not rolled, should its class earn one.
    """

    score: Score
    steps: tuple[str, ...] = ()
    d100_owed: bool = False


class Game(ABC):
    name: str
    lowest: int
    highest: int
    highest_for_players: int
    has_percentile = False
    has_spell = False
    has_carrying = False
    has_attack_roll = False
    needs_body_weight = False
    uses_move = False
    strength_helps_throws = False
    round = ROUND
    coinage = TEN_TO_THE_POUND
    races: Mapping[str, int] = MappingProxyType({})
    progressions: Mapping[str, Progression] = MappingProxyType({})
    # How many more ACs a total of 20 hits, past the first.
    repeated_twenties = 0
    # Where it is set, a player's character is dying from 0 HP down to this.
    dead_at: int | None = None

    @property
    def has_levels(self) -> bool:
        return bool(self.progressions)

    @abstractmethod
    def up(self, score: Score) -> Score:
        """The score one point higher."""

    @abstractmethod
    def down(self, score: Score) -> Score:
        """The score one point lower."""

    @abstractmethod
    def damage_bonus(self, score: Score) -> int: ...

    @abstractmethod
    def statistics(self, score: Score, dexterity: int | None) -> dict[str, str]:
        """The bonuses and the like that derive from a score, by label, in a sheet's order."""

    def feat(self, feat: Feat, score: Score) -> FeatDie | int:
        """The die that decides a feat, or the difficulty of the ordinary check that does."""
        raise Refusal(f"The {self.name} game has no rule for {feat}.", "/strcheck 12")

    def check_score(self, score: Score) -> None:
        """Refuse what cannot be a permanent score in this game."""
        if score.percentile and not self.has_percentile:
            raise Refusal(f"Strength in the {self.name} game is a whole number, not {score}.")
        if not self.lowest <= score.points <= self.highest:
            raise Refusal(
                f"Strength in the {self.name} game is {self.lowest} to {self.highest}, not {score}."
            )

    def check_effects(self, effects: Sequence[Effect]) -> None:
        for effect in effects:
            if effect.at_least:
                self.check_score(effect.at_least)
            if effect.kind == "spell" and not self.has_spell:
                raise Refusal(f"The {self.name} game has no strength spell.")

    def climb(self, start: Score, points: int, *, permanent: bool = False) -> Climb:
        """Move a point at a time. Only an effect goes under the lowest permanent score."""
        if points > 0:
            step, end = self.up, Score(self.highest)
        else:
            step, end = self.down, Score(self.lowest if permanent else 0)
        rungs: list[Score] = []
        score = start
        while len(rungs) < abs(points) and score != end:
            score = step(score)
            rungs.append(score)
        return Climb(start, tuple(rungs), abs(points) - len(rungs))

    def replay(self, permanent: Score, effects: Sequence[Effect]) -> Score:
        """Current Strength: gains and losses in their order, never summed, and then items."""
        score = permanent
        for effect in effects:
            score = self.climb(score, effect.points).end
        return max([score, *(effect.at_least for effect in effects if effect.at_least)])

    def origin(
        self,
        rolled: Score,
        race: str | None,
        mature: bool,
        dice: Dice,
        class_name: str | None = None,
    ) -> Origin:
        """What becomes of a freshly rolled score."""
        unused = (f"Race and age change nothing in the {self.name} game.",)
        return Origin(rolled, unused if race or mature else ())

    def earns_d100(self, class_name: str | None) -> bool:
        """Whether a new character of that class, or of none yet, may roll for a plain 18."""
        return self.has_percentile

    def roll_d100(self, dice: Dice) -> Score:
        return Score(18, dice.faces(1, 100)[0])

    def thac0(self, class_name: str | None, level: int | None) -> int | None:
        """Someone of several classes takes the best, here and of each saving throw."""
        return None if level is None else best_thac0(self._progressions_of(class_name), level)

    def saves(self, class_name: str | None, level: int | None) -> Saves:
        return Saves() if level is None else best_saves(self._progressions_of(class_name), level)

    def unknown_classes(self, class_name: str | None) -> list[str]:
        """Those of someone's classes that give no figures in this game."""
        return [part for part in class_parts(class_name) if not self._progressions_of(part)]

    def _progressions_of(self, class_name: str | None) -> list[Progression]:
        known = self.progressions
        return [known[word] for word in class_words(class_name) if word in known]

    def warnings(self, score: Score, class_name: str | None, npc: bool) -> list[str]:
        """What a table should know about a permanent score. None of it blocks anything."""
        return []

    def conditions(self, score: Score) -> list[str]:
        """What a current score does to a character, beyond its statistics."""
        return [] if score.points else ["Helpless at Strength 0: the GM decides the rest."]

    def roll_hit_points(self, score: Score, body: int, dice: Dice) -> RollResult | None:
        return None

    def max_hp_shift(self, old: Score, new: Score) -> int:
        """How maximum HP follows a permanent change."""
        return 0

    def to_hit_bonus(self, score: Score) -> int:
        raise Refusal(
            f"The {self.name} game has no attack roll. Roll the damage when the GM calls a hit.",
            "/damage dice:1d8",
        )

    def missile_bonus(self, dexterity: int) -> int:
        return 0

    def cast_spell(
        self, level: int, dice: Dice, class_name: str | None = None
    ) -> tuple[RollResult, int]:
        """The strength spell's points and its seconds, on someone of that class."""
        raise Refusal(f"The {self.name} game has no strength spell.", "/buff strength points:1d8")

    def burden(self, score: Score, weight: int | None, load: int | Fraction) -> Burden | None:
        """What a load costs, where the game has action points and the weight is known."""
        return None

    def load(self, bearer: Bearer) -> Encumbrance:
        return Encumbrance(bearer.carried)
