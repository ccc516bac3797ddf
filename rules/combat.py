"""Attack and damage rolls."""

from dataclasses import dataclass

from rules import limits
from rules.character import DEFAULT_THAC0 as DEFAULT_THAC0
from rules.character import Character
from rules.dice import Dice, Result, roll_amount
from rules.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class Attack:
    """Where naturals are `decisive`, a 20 always hits and a 1 always misses.

    One that is `feigned` never hits.
    """

    face: int
    strength_bonus: int
    bonus: int
    thac0: int
    ac: int | None
    dexterity_bonus: int = 0
    weapon_bonus: int = 0
    repeated_twenties: int = 0
    decisive: bool = False
    feigned: bool = False

    @property
    def bonuses(self) -> tuple[int, ...]:
        return self.strength_bonus, self.dexterity_bonus, self.weapon_bonus, self.bonus

    @property
    def total(self) -> int:
        return self.face + sum(self.bonuses)

    @property
    def needed(self) -> int | None:
        """The total that hits the AC, where there is one."""
        if self.ac is None:
            return None
        plain = self.thac0 - self.ac
        return plain if plain <= 20 else max(plain - self.repeated_twenties, 20)

    @property
    def best_ac(self) -> int:
        """The lowest AC that this total hits."""
        return self.thac0 - self.total - (self.repeated_twenties if self.total >= 20 else 0)

    @property
    def decided(self) -> bool:
        """Whether the die alone settles it."""
        return self.decisive and self.natural

    @property
    def hit(self) -> bool | None:
        """None when there is nothing to judge by."""
        if self.decided:
            return self.face == 20 and not self.feigned
        return None if self.ac is None else self.best_ac <= self.ac and not self.feigned

    @property
    def natural(self) -> bool:
        return self.face in (1, 20)


@dataclass(frozen=True, slots=True)
class Damage:
    roll: Result
    strength_bonus: int

    @property
    def sum(self) -> int:
        return self.roll.total + self.strength_bonus

    @property
    def total(self) -> int:
        return max(self.sum, 0)


def roll_attack(
    attacker: Character,
    dice: Dice,
    *,
    ac: int | None = None,
    bonus: int = 0,
    ranged: bool = False,
    weapon_bonus: int = 0,
    decisive: bool = False,
    game: Ruleset | None = None,
) -> Attack:
    """It goes by the attacker's own game, unless another `game` is given."""
    limits.AC.check(ac)
    limits.BONUS.check(bonus)
    game = game or attacker.game
    strength_bonus = game.to_hit_bonus(attacker.strength) if _adds_strength(attacker) else 0
    aim = 0 if attacker.dexterity is None else game.missile_bonus(attacker.dexterity)
    return Attack(
        face=dice.faces(1, 20)[0],
        strength_bonus=0 if ranged else strength_bonus,
        dexterity_bonus=aim if ranged else 0,
        weapon_bonus=weapon_bonus,
        bonus=bonus,
        thac0=attacker.thac0_in_use,
        ac=ac,
        repeated_twenties=game.repeated_twenties,
        decisive=decisive,
    )


def damage_bonus(attacker: Character, *, ranged: bool = False, thrown: bool = False) -> int:
    """`thrown` is the kind of weapon, and matters only when the blow is ranged."""
    if ranged and not (thrown and attacker.game.strength_helps_throws):
        return 0
    return attacker.game.damage_bonus(attacker.strength) if _adds_strength(attacker) else 0


def roll_damage(
    attacker: Character, weapon: str, dice: Dice, *, ranged: bool = False, thrown: bool = False
) -> Damage:
    return Damage(roll_amount(weapon, dice), damage_bonus(attacker, ranged=ranged, thrown=thrown))


def _adds_strength(attacker: Character) -> bool:
    """A monster's figures are final, even once it is given a Strength."""
    return attacker.has_strength and not attacker.monster
