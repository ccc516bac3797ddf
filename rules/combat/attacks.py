"""Attack rolls and damage, by one or several attackers at one or several targets."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from typing import Literal

from rules import limits
from rules.characters.character import DEFAULT_THAC0 as DEFAULT_THAC0
from rules.characters.character import Character
from rules.characters.figures import figure
from rules.checks import SavingThrow, roll_save, save_needed
from rules.combat.routines import Strike
from rules.combat.weapons import UNARMED, Weapon, choose_weapon, makes_attacks
from rules.dice import Dice, RollResult, roll_amount
from rules.errors import Fix, Refusal, Remedy
from rules.games.catalogue import monster_game
from rules.inventory.items import Item
from rules.modifiers import FigurePart, total_of
from rules.saves import SaveKind


@dataclass(frozen=True, slots=True)
class AttackRoll:
    """Where naturals are `decisive`, a 20 always hits and a 1 always misses.

    One that is `feigned` never hits.
    """

    face: int
    parts: tuple[FigurePart, ...]
    thac0: int
    ac: int | None
    repeated_twenties: int = 0
    decisive: bool = False
    feigned: bool = False

    @property
    def total(self) -> int:
        return self.face + total_of(self.parts)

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
class DamageRoll:
    roll: RollResult
    parts: tuple[FigurePart, ...] = ()

    @property
    def sum(self) -> int:
        return self.roll.total + total_of(self.parts)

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
    weapon: Item | None = None,
    decisive: bool = False,
    target: Character | None = None,
) -> AttackRoll:
    """A monster attacks by the rules of its target's game, if that has an attack roll."""
    limits.AC.check(ac)
    limits.BONUS.check(bonus)
    rules = attacker.game.attack
    if attacker.monster:
        rules = (target and target.game.attack) or monster_game(attacker.game).attack
    parts = figure(attacker, "to_hit", weapon=weapon, ranged=ranged).parts
    return AttackRoll(
        face=dice.faces(1, 20)[0],
        parts=(*parts, FigurePart("bonus", bonus)),
        thac0=attacker.thac0_in_use,
        ac=target.armour_class if target and ac is None else ac,
        repeated_twenties=rules.repeated_twenties if rules else 0,
        decisive=decisive,
    )


ATTACKS_A_COMMAND = 2000
Withheld = Literal["no AC", "no HP", "player's character"]


@dataclass(frozen=True, slots=True)
class Attack:
    """One strike at one target. A trap's has no attacker.

    `target` is as the blow left it, and `found` as it was before. `withheld` is why what was
    `dealt` did not come off its HP.
    """

    attacker: Character | None
    strike: Strike
    target: Character | None = None
    found: Character | None = None
    weapon: str = ""
    ranged: bool = False
    magic: bool = False
    attack: AttackRoll | None = None
    damage: DamageRoll | None = None
    save: SavingThrow | None = None
    withheld: Withheld | None = None

    @property
    def hit(self) -> bool | None:
        """None with no attack roll, or nothing to judge one by."""
        return self.attack.hit if self.attack else None

    @property
    def dealt(self) -> int | None:
        if self.damage is None:
            return None
        return self.damage.total // 2 if self.save and self.save.success else self.damage.total

    @property
    def felled(self) -> bool:
        return bool(self.target and self.found and self.target.down and not self.found.down)


@dataclass(frozen=True, slots=True)
class Attacks:
    """`idle` are the attackers who found nobody left standing. The `passive` have no attacks."""

    blows: tuple[Attack, ...]
    wounded: tuple[Character, ...]
    idle: tuple[Character, ...] = ()
    passive: tuple[Character, ...] = ()
    feigning: tuple[Character, ...] = ()


def attack(
    attackers: Sequence[Character],
    targets: Sequence[Character],
    dice: Dice,
    *,
    weapon: str | None = None,
    damage: str | None = None,
    ac: int | None = None,
    bonus: int = 0,
    ranged: bool = False,
    decisive: bool = False,
    by_gm: bool = True,
    to_hit: bool = True,
    feigning: Set[int] = frozenset(),
) -> Attacks:
    """Each attacker makes its routine at a random target, and turns to another if that one falls.

    One whose game has no attack roll only rolls damage, as all do without `to_hit`. Those who are
    `feigning` go through the motions, and do no harm.
    """
    able = [one for one in attackers if damage or weapon or makes_attacks(one)]
    if attackers and not able:
        raise _unarmed(attackers[0], UNARMED)
    armed = _armed(able, weapon=weapon, damage=damage, blows_a_strike=1)
    melee, idle = _Melee(targets, dice, by_gm=by_gm), []
    for attacker, arms in armed:
        aims = to_hit and (attacker.monster or attacker.game.attack)
        if not (aims or arms.deals_damage):
            raise _unarmed(attacker, arms)
        target = None
        for strike in (strike for strike in arms.routine.strikes if aims or strike.dice):
            if targets and (target := melee.next_target(attacker, target)) is None:
                idle += [] if melee.blows and melee.blows[-1].attacker is attacker else [attacker]
                break
            aim = None
            if aims:
                aim = roll_attack(
                    attacker,
                    dice,
                    ac=ac,
                    bonus=bonus,
                    ranged=arms.is_ranged(ranged),
                    weapon=arms.item,
                    decisive=decisive,
                    target=target,
                )
            made = strike
            if attacker.id in feigning:
                if aim:
                    aim = replace(aim, feigned=True)
                else:
                    made = replace(strike, dice=None)
            melee.land(_blow(attacker, arms, made, dice, ranged=ranged, aim=aim), target)
    able_ids = {one.id for one in able}
    passive = tuple(one for one in attackers if one.id not in able_ids)
    feigners = tuple(one for one in able if one.id in feigning)
    return Attacks(tuple(melee.blows), melee.wounded, tuple(idle), passive, feigners)


def blast(
    attackers: Sequence[Character],
    targets: Sequence[Character],
    dice: Dice,
    *,
    weapon: str | None = None,
    damage: str | None = None,
    ranged: bool = False,
    magic: bool = False,
    save: SaveKind | None = None,
    by_gm: bool = True,
) -> Attacks:
    """Damage that is rolled once and dealt to every target. With a `save` it is magic."""
    magic = magic or save is not None or not attackers
    armed: Sequence[tuple[Character | None, Weapon]] = _armed(
        attackers, weapon=weapon, damage=damage, blows_a_strike=len(targets)
    ) or [(None, choose_weapon(None, weapon=weapon, damage=damage))]
    if save:
        for target in targets:
            save_needed(target, save)
    melee = _Melee(targets, dice, by_gm=by_gm)
    for attacker, arms in armed:
        if not arms.deals_damage:
            raise _unarmed(attacker, arms)
        for strike in (strike for strike in arms.routine.strikes if strike.dice):
            blow = _blow(attacker, arms, strike, dice, ranged=ranged, magic=magic)
            if not targets:
                melee.land(blow, None)
            for target in targets:
                throw = roll_save(target, save, dice) if save else None
                melee.land(replace(blow, save=throw), target)
    return Attacks(tuple(melee.blows), melee.wounded)


def _blow(
    attacker: Character | None,
    arms: Weapon,
    strike: Strike,
    dice: Dice,
    *,
    ranged: bool,
    aim: AttackRoll | None = None,
    magic: bool = False,
) -> Attack:
    """The strike with its damage rolled, unless it has missed."""
    item, ranged = arms.item, arms.is_ranged(ranged)
    if strike.dice is None or (aim and aim.hit is False):
        harm = None
    elif attacker is None or magic:
        harm = DamageRoll(roll_amount(strike.dice, dice))
    else:
        parts = figure(attacker, "damage", weapon=item, ranged=ranged).parts
        harm = DamageRoll(roll_amount(strike.dice, dice), parts)
    name = item.name if item else strike.name
    return Attack(
        attacker, strike, weapon=name, ranged=ranged, magic=magic, attack=aim, damage=harm
    )


def _armed(
    attackers: Sequence[Character], *, weapon: str | None, damage: str | None, blows_a_strike: int
) -> list[tuple[Character, Weapon]]:
    """Damage is read before any roll, so that a miss cannot hide a slip in it."""
    armed = [(one, choose_weapon(one, weapon=weapon, damage=damage)) for one in attackers]
    blows = blows_a_strike * sum(len(arms.routine.strikes) for _, arms in armed)
    if blows > ATTACKS_A_COMMAND:
        raise Refusal(
            f"That is {blows:,} blows, and the most is {ATTACKS_A_COMMAND:,}. Name fewer."
        )
    return armed


def _unarmed(attacker: Character | None, arms: Weapon) -> Refusal:
    if attacker is None:
        return Refusal("Give the dice to roll.", Fix(dice="2d6"))
    if arms is not UNARMED:
        return Refusal(f"{attacker.name}'s attack deals no damage. Give the dice to roll.", "1d8")
    lacking = "attacks" if attacker.monster else "weapon"
    return Refusal(
        f"{attacker.name} has no {lacking}. Give the dice, or set a weapon.",
        Fix(Remedy.EDIT_SHEET, character=attacker.name, weapon="1d8"),
    )


class _Melee:
    """The targets as the blows so far have left them."""

    def __init__(self, targets: Sequence[Character], dice: Dice, *, by_gm: bool) -> None:
        self._dice = dice
        self._by_gm = by_gm
        self._before = {target.id: target for target in targets}
        self._now = dict(self._before)
        # Those who were all down to begin with were named on purpose.
        self._standing = [t.id for t in targets if self._stands(t)] or list(self._now)
        self.blows: list[Attack] = []

    @property
    def wounded(self) -> tuple[Character, ...]:
        return tuple(now for id_, now in self._now.items() if now is not self._before[id_])

    def next_target(self, attacker: Character, last: Character | None) -> Character | None:
        if last and last.id in self._standing:
            return self._now[last.id]
        choices = self._standing
        if attacker.id in self._now and len(self._now) > 1:
            choices = [id_ for id_ in choices if id_ != attacker.id]
        if len(choices) > 1:
            return self._now[choices[self._dice.faces(1, len(choices))[0] - 1]]
        return self._now[choices[0]] if choices else None

    def land(self, blow: Attack, target: Character | None) -> None:
        found = left = target and self._now[target.id]
        withheld = self._withheld(blow, found) if found and blow.damage else None
        if found and found.hp is not None and blow.dealt and not withheld:
            left = self._now[found.id] = found.with_hp(found.hp - blow.dealt)
            if self._stands(found) and not self._stands(left):
                self._standing.remove(found.id)
        self.blows.append(replace(blow, found=found, target=left, withheld=withheld))

    def _stands(self, target: Character) -> bool:
        """A player's choice of target must not give away a blind blow."""
        return not (target if self._by_gm else target.apparent).down

    def _withheld(self, blow: Attack, target: Character) -> Withheld | None:
        if blow.attack and blow.hit is None:
            return "no AC"
        if not (target.npc or self._by_gm):
            return "player's character"
        return "no HP" if target.hp is None else None
