"""Attack rolls and damage, by one or several attackers at one or several targets."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal

from rules import limits
from rules.characters.character import Character
from rules.characters.figures import figure
from rules.checks import SavingThrow, roll_save, save_needed
from rules.combat.routines import Strike
from rules.combat.special_attacks import Danger, special_attack
from rules.combat.weapons import UNARMED, Weapon, choose_weapon, has_attacks
from rules.dice import Dice, RollResult, roll_amount
from rules.errors import Fix, Refusal, Remedy
from rules.games.catalogue import monster_game
from rules.inventory.items import Item
from rules.modifiers import FigurePart, total_of
from rules.saves import SaveKind

MOST_ATTACKS = 2000
# Why damage was not taken off its target's HP.
Withheld = Literal["no AC", "no HP", "player's character"]


@dataclass(frozen=True, slots=True)
class AttackRoll:
    """Where naturals are `decisive`, a 20 always hits and a 1 always misses.

    A `forced_miss` never hits, whatever the die.
    """

    face: int
    parts: tuple[FigurePart, ...]
    thac0: int
    ac: int | None
    repeated_twenties: int = 0
    decisive: bool = False
    forced_miss: bool = False

    @property
    def total(self) -> int:
        return self.face + total_of(self.parts)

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
            return self.face == 20 and not self.forced_miss
        return None if self.ac is None else self.best_ac <= self.ac and not self.forced_miss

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
    parts = [*figure(attacker, "to_hit", weapon=weapon, ranged=ranged).parts]
    for name, condition in target.conditions.items() if target else ():
        if condition.attackers_get:
            parts.append(FigurePart(f"{name} target", condition.attackers_get, temporary=True))
    return AttackRoll(
        face=dice.faces(1, 20)[0],
        parts=(*parts, FigurePart("bonus", bonus)),
        thac0=attacker.thac0_in_use,
        ac=target.armour_class if target and ac is None else ac,
        repeated_twenties=rules.repeated_twenties if rules else 0,
        decisive=decisive,
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class AttackOptions:
    """How to attack. Without `to_hit`, only damage is rolled."""

    to_hit: bool = True
    weapon: str | None = None
    damage: str | None = None
    ac: int | None = None
    bonus: int = 0
    ranged: bool = False
    magic: bool = False
    save: SaveKind | None = None


USUAL_ATTACK = AttackOptions()


@dataclass(frozen=True, slots=True)
class Attack:
    """One attack on one target. A trap's has no attacker. `target` has already lost the HP.

    `unopposed` is the target's condition, if that lets it hit with no roll. A hit calls for a
    save against each of its `dangers`.
    """

    attacker: Character | None
    target: Character | None = None
    target_before: Character | None = None
    weapon: str = ""
    rider: str = ""
    ranged: bool = False
    magic: bool = False
    roll: AttackRoll | None = None
    damage: DamageRoll | None = None
    save: SavingThrow | None = None
    withheld: Withheld | None = None
    unopposed: str = ""
    dangers: tuple[Danger, ...] = ()

    @property
    def hit(self) -> bool | None:
        """None with no attack roll, or no AC to compare it with."""
        return self.roll.hit if self.roll else bool(self.unopposed) or None

    @property
    def saves_due(self) -> tuple[Danger, ...]:
        return self.dangers if self.hit and self.target and self.target.apparent.lives else ()

    @property
    def dealt(self) -> int | None:
        if self.damage is None:
            return None
        return self.damage.total // 2 if self.save and self.save.success else self.damage.total


@dataclass(frozen=True, slots=True)
class AttackResults:
    """`idle` attackers found nobody left standing. `shared_damage` was rolled once for all."""

    attacks: tuple[Attack, ...]
    wounded: tuple[Character, ...] = ()
    idle: tuple[Character, ...] = ()
    unarmed: tuple[Character, ...] = ()
    secretly_down: tuple[Character, ...] = ()
    shared_damage: int | None = None

    @property
    def attackers(self) -> list[Character]:
        return list({a.attacker.id: a.attacker for a in self.attacks if a.attacker}.values())

    @property
    def targets(self) -> list[Character]:
        """Each as the last attack left it."""
        by_id = {a.target.id: a.target for a in self.attacks if a.target}
        return [by_id[id_] for id_ in sorted(by_id)]


def make_attacks(
    attackers: Sequence[Character],
    targets: Sequence[Character],
    dice: Dice,
    options: AttackOptions = USUAL_ATTACK,
    *,
    decisive: bool = False,
    by_gm: bool = True,
    secretly_down: Set[int] = frozenset(),
) -> AttackResults:
    """Each attacker makes its routine on a random target, and picks another if that one falls.

    In a game with no attack roll, it only rolls damage. Those `secretly_down` do no harm.
    """
    able = {
        one.id: one for one in attackers if options.damage or options.weapon or has_attacks(one)
    }
    if attackers and not able:
        raise _no_damage(attackers[0], UNARMED)
    melee, idle = _Melee(targets, dice, by_gm=by_gm), []
    for attacker, weapon in _with_weapons([*able.values()], options):
        rolls_to_hit = options.to_hit and (attacker.monster or attacker.game.attack)
        if not (rolls_to_hit or weapon.deals_damage):
            raise _no_damage(attacker, weapon)
        target, ranged = None, weapon.is_ranged(options.ranged)
        strikes = [strike for strike in weapon.routine.strikes if rolls_to_hit or strike.dice]
        for number, strike in enumerate(strikes * _times_over(attacker, options)):
            if targets and (target := melee.next_target(attacker, target)) is None:
                if number == 0:
                    idle.append(attacker)
                break
            roll, unopposed = None, ""
            if rolls_to_hit and target and not ranged and attacker.id not in secretly_down:
                unopposed = next((n for n, c in target.conditions.items() if c.is_hit_in_melee), "")
            if rolls_to_hit and not unopposed:
                roll = roll_attack(
                    attacker,
                    dice,
                    ac=options.ac,
                    bonus=options.bonus,
                    ranged=ranged,
                    weapon=weapon.item,
                    decisive=decisive,
                    target=target,
                )
            if attacker.id in secretly_down and roll:
                roll = replace(roll, forced_miss=True)
            elif attacker.id in secretly_down:
                strike = replace(strike, dice=None)
            attack = _with_damage(attacker, weapon, strike, dice, options, roll)
            melee.apply(replace(attack, unopposed=unopposed) if unopposed else attack, target)
    return AttackResults(
        tuple(melee.attacks),
        melee.wounded,
        tuple(idle),
        unarmed=tuple(one for one in attackers if one.id not in able),
        secretly_down=tuple(one for one in able.values() if one.id in secretly_down),
    )


def area_damage(
    attackers: Sequence[Character],
    targets: Sequence[Character],
    dice: Dice,
    options: AttackOptions = USUAL_ATTACK,
    *,
    by_gm: bool = True,
) -> AttackResults:
    """Roll damage once and deal it to every target. With a save or no attacker, it is magic."""
    if options.save or not attackers:
        options = replace(options, magic=True)
    armed: Sequence[tuple[Character | None, Weapon]] = _with_weapons(
        attackers, options, targets_each=len(targets)
    ) or [(None, choose_weapon(None, options.weapon, options.damage))]
    if options.save:
        # Refuse a target who has no such save before anything is rolled.
        for target in targets:
            save_needed(target, options.save)
    melee, total = _Melee(targets, dice, by_gm=by_gm), 0
    for attacker, weapon in armed:
        if not weapon.deals_damage:
            raise _no_damage(attacker, weapon)
        for strike in (strike for strike in weapon.routine.strikes if strike.dice):
            attack = _with_damage(attacker, weapon, strike, dice, options)
            total += attack.dealt or 0
            if not targets:
                melee.apply(attack, None)
            for target in targets:
                save = roll_save(target, options.save, dice) if options.save else None
                melee.apply(replace(attack, save=save), target)
    shared = total if len(targets) > 1 else None
    return AttackResults(tuple(melee.attacks), melee.wounded, shared_damage=shared)


def _with_damage(
    attacker: Character | None,
    weapon: Weapon,
    strike: Strike,
    dice: Dice,
    options: AttackOptions,
    roll: AttackRoll | None = None,
) -> Attack:
    """The attack with its damage rolled, unless it has missed."""
    item, ranged, magic = weapon.item, weapon.is_ranged(options.ranged), options.magic
    if strike.dice is None or (roll and roll.hit is False):
        damage = None
    elif attacker is None or magic:
        damage = DamageRoll(roll_amount(strike.dice, dice))
    else:
        parts = figure(attacker, "damage", weapon=item, ranged=ranged).parts
        damage = DamageRoll(roll_amount(strike.dice, dice), parts)
    rider, dangers = strike.rider, tuple[Danger, ...]()
    if attacker and attacker.npc:
        note = None if options.damage or magic else attacker.note
        rider, dangers = special_attack(strike, weapon.routine, note, attacker.game)
    return Attack(
        attacker,
        weapon=item.name if item else strike.name,
        rider=rider,
        ranged=ranged,
        magic=magic,
        roll=roll,
        damage=damage,
        dangers=dangers,
    )


def _times_over(attacker: Character, options: AttackOptions) -> int:
    """Haste repeats the whole routine, but not damage that is rolled by itself."""
    return ceil(attacker.attack_rate) if options.to_hit and attacker.effects else 1


def _with_weapons(
    attackers: Sequence[Character], options: AttackOptions, targets_each: int = 1
) -> list[tuple[Character, Weapon]]:
    """Damage is read before any roll, so that a miss cannot hide a typo in it."""
    armed = [(one, choose_weapon(one, options.weapon, options.damage)) for one in attackers]
    each = (len(weapon.routine.strikes) * _times_over(one, options) for one, weapon in armed)
    count = targets_each * sum(each)
    if count > MOST_ATTACKS:
        raise Refusal(f"That is {count:,} attacks, and the most is {MOST_ATTACKS:,}. Name fewer.")
    return armed


def _no_damage(attacker: Character | None, weapon: Weapon) -> Refusal:
    if attacker is None:
        return Refusal("Give the dice to roll.", Fix(dice="2d6"))
    if weapon is not UNARMED:
        return Refusal(f"{attacker.name}'s attack deals no damage. Give the dice to roll.", "1d8")
    lacking = "attacks" if attacker.monster else "weapon"
    return Refusal(
        f"{attacker.name} has no {lacking}. Give the dice, or set a weapon.",
        Fix(Remedy.EDIT_SHEET, character=attacker.name, weapon="1d8"),
    )


class _Melee:
    """The attacks so far, and the targets with the HP that they have left."""

    def __init__(self, targets: Sequence[Character], dice: Dice, *, by_gm: bool) -> None:
        self._dice = dice
        self._by_gm = by_gm
        self._before = {target.id: target for target in targets}
        self._now = dict(self._before)
        # If all the targets were down to begin with, they were named on purpose.
        self._standing = [t.id for t in targets if self._stands(t)] or list(self._now)
        self._unable = {t.id for t in targets if t.effects and not t.can_fight}
        self.attacks: list[Attack] = []

    @property
    def wounded(self) -> tuple[Character, ...]:
        return tuple(now for id_, now in self._now.items() if now is not self._before[id_])

    def next_target(self, attacker: Character, last: Character | None) -> Character | None:
        """An NPC prefers those who can still fight."""
        if last and last.id in self._standing:
            return self._as_struck(last.id)
        choices = self._standing
        if attacker.id in self._now and len(self._now) > 1:
            choices = [id_ for id_ in choices if id_ != attacker.id]
        if attacker.npc and self._unable:
            choices = [id_ for id_ in choices if id_ not in self._unable] or choices
        if len(choices) > 1:
            return self._as_struck(choices[self._dice.faces(1, len(choices))[0] - 1])
        return self._as_struck(choices[0]) if choices else None

    def _as_struck(self, id_: int) -> Character:
        """A sleeper is awake for the next blow. The sheet follows once the wound is known."""
        now = self._now[id_]
        is_hurt = now.effects and now is not self._before[id_]
        return now.following("damage") if is_hurt else now

    def apply(self, attack: Attack, target: Character | None) -> None:
        before = after = target and self._now[target.id]
        withheld = self._withheld(attack, before) if before and attack.damage else None
        if before and before.hp is not None and attack.dealt and not withheld:
            after = self._now[before.id] = before.with_hp(before.hp - attack.dealt)
            if self._stands(before) and not self._stands(after):
                self._standing.remove(before.id)
        self.attacks.append(replace(attack, target_before=before, target=after, withheld=withheld))

    def _stands(self, target: Character) -> bool:
        """Which target a player's attack picks must not give away secret damage."""
        return not (target if self._by_gm else target.apparent).down

    def _withheld(self, attack: Attack, target: Character) -> Withheld | None:
        if attack.roll and attack.hit is None:
            return "no AC"
        if not (target.npc or self._by_gm):
            return "player's character"
        return "no HP" if target.hp is None else None
