"""A character: what follows from their sheet, and the changes that the rules can make to it."""

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from operator import gt, lt
from typing import Literal, Self

from rules import limits
from rules.characters.effects import EVERY_EFFECT, Effect, check_effects
from rules.characters.figures import current_score, figure
from rules.characters.memorised import Memorised, read_spells, with_none_used
from rules.characters.sheet import Sheet, Wound
from rules.errors import Fix, Refusal, Remedy
from rules.fields import check_fields
from rules.games.catalogue import Games
from rules.games.game import Ending
from rules.inventory.coins import Coinage
from rules.inventory.encumbrance import Carrier, Encumbrance
from rules.inventory.items import POUND, Item, check_gear, item_named, worn
from rules.modifiers import ABILITIES, label_of
from rules.saves import SAVE_KINDS, SaveKind, Saves
from rules.scores import PLAIN_18, Climb, Score
from rules.text.names import name_key

PARTY = "party"
FALLEN = "fallen"
DEFAULT_THAC0 = 20
# However many of a game's conditions hasten someone.
FASTEST = 5
AT_STRENGTH_0 = "at Strength 0"


def check_new_name(name: str) -> None:
    """A stored sheet may be named `fallen`, so this is not part of `Character.check`."""
    meanings = {PARTY: "every player's character", FALLEN: "every NPC who is down"}
    if (key := name_key(name)) in meanings:
        raise Refusal(f"“{key}” stands for {meanings[key]}. Pick another name.")


@dataclass(frozen=True)
class Character(Sheet):
    @property
    def coinage(self) -> Coinage:
        return self.games[self.coin_game or self.ruleset].coinage

    def with_games(self, games: Games) -> Self:
        return self if self.games is games else replace(self, games=games)

    @property
    def carries_anything(self) -> bool:
        wears = any(effect.kind == "item" for effect in self.effects)
        return bool(self.gear or self.coins or self.load or wears)

    @cached_property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def known_to_players(self) -> bool:
        return self.seen or not self.npc

    @property
    def is_run_by_gm(self) -> bool:
        return self.npc and not self.borrower

    @property
    def has_strength(self) -> bool:
        return self.permanent is not None

    @property
    def base(self) -> Score:
        """The permanent score, for what cannot do without one."""
        if self.permanent is None:
            raise Refusal(
                f"{self.name} has no Strength. A GM can give it one.",
                Fix(Remedy.SET_STRENGTH, strength="=12", character=self.name),
            )
        return self.permanent

    @cached_property
    def strength(self) -> Score:
        """Current Strength. Refuses, as `base` does, where there is none."""
        return current_score(self, "strength") or self.base

    @cached_property
    def armour_class(self) -> int | None:
        """With its modifiers. `ac` is only what was typed."""
        return figure(self, "ac").value

    @cached_property
    def modifier_count(self) -> int:
        """Those that count towards the table's limit."""
        given = (effect for effect in self.effects if effect.kind != "dying")
        return sum(len(e.other_modifiers) + len(e.conditions) + e.secret_end for e in given)

    @cached_property
    def length_of_lists(self) -> int:
        """Casting does not change it, so the table's limit never refuses a spell."""
        spells = self.spells and with_none_used(self.spells)
        return sum(len(text) for text in (self.race, self.skills, spells) if text)

    @property
    def strength_notes(self) -> list[str]:
        """What a very low current score means."""
        if not self.has_strength:
            return []
        first, points = self.game.first_strength_row, self.strength.points
        notes = [f"Under {first}, the row for {first} is used."] if points < first else []
        return notes if points else [*notes, "Helpless at Strength 0: the GM decides the rest."]

    @property
    def warnings(self) -> list[str]:
        """What a table should know about the permanent scores. None of it blocks anything."""
        if not self.has_strength:
            return []
        points, top = self.base.points, self.game.strength.usual_top
        warnings = [
            f"The {name} class needs {label_of(ability)} {needed}."
            for name, one in self.game.classes_in(self.class_name).items()
            for ability, needed in self.lacking(one.minimums).items()
            if self.score_in(ability)
        ]
        warnings += self.racial_misfits
        if top and points > top and not self.npc:
            warnings.append(f"{top} is the usual top for a player's character.")
        return warnings

    @property
    def racial_misfits(self) -> list[str]:
        """A sentence for each score that is set, and is outside what their race has."""
        if not (self.race and (name := self.known_race)):
            return []
        race = self.game.races[name]
        scores = {one: score for one in ABILITIES if (score := self.score_in(one))}
        return [
            f"The {name} race has {label_of(ability)} of {words} {bounds[ability]}."
            for words, bounds, is_past in (
                ("at least", race.minimums, lt),
                ("at most", race.maximums, gt),
            )
            for ability, score in scores.items()
            if is_past(score, bounds.get(ability, score))
        ]

    @cached_property
    def encumbrance(self) -> Encumbrance:
        carried = sum(item.total_weight for item in self.gear) + (self.load or 0) * POUND
        carried += self.coinage.weight(self.coins) + self.pounds_of_small_items * POUND
        minimum = not self.game.unweighed_together and any(item.unweighed for item in self.gear)
        if not (self.has_strength and self.game.load):
            return Encumbrance(carried, minimum=minimum)
        most = suit.max_move if (suit := worn(self.gear)) else None
        carrier = Carrier(self.strength, carried, self.weight, figure(self, "move").value, most)
        return replace(self.game.load.encumbrance(carrier), minimum=minimum)

    @property
    def pounds_of_small_items(self) -> int:
        """What items with no listed weight weigh together, in a game that counts them so."""
        pounds, is_small = self.game.unweighed_together, self.game.equipment_list.has_no_weight
        return pounds if pounds and any(map(is_small, self.gear)) else 0

    @property
    def thac0_in_use(self) -> int:
        return DEFAULT_THAC0 if (thac0 := figure(self, "thac0").value) is None else thac0

    @property
    def saves_in_use(self) -> Saves:
        return Saves(*(figure(self, kind).value for kind in SAVE_KINDS))

    @property
    def weapons(self) -> list[Item]:
        return [item for item in self.gear if item.damage]

    def weapon_named(self, name: str) -> Item | None:
        return item_named(self.weapons, name)

    @property
    def default_weapon(self) -> Item | str | None:
        return (self.in_hand and self.weapon_named(self.in_hand)) or self.usual_weapon

    @property
    def usual_weapon(self) -> Item | str | None:
        """The sheet's weapon, as an item if it names one; with none, the first in the gear."""
        if self.weapon is None:
            return next(iter(self.weapons), None)
        return self.weapon_named(self.weapon) or self.weapon

    @property
    def apparent(self) -> Self:
        """The sheet as players know it: without the damage that is still secret."""
        if not self.unrevealed or self.hp is None:
            return self
        unhurt = replace(self, unrevealed=())
        return unhurt.with_hp(self.hp + sum(wound.hp for wound in self.unrevealed))

    @property
    def down(self) -> bool:
        return self.hp is not None and self.hp <= 0

    @property
    def helpless(self) -> str:
        """What keeps them from acting, other than wounds: a condition, `at Strength 0`, or ""."""
        is_spent = self.has_strength and not self.strength.points
        return self.incapacitated or (AT_STRENGTH_0 if is_spent else "")

    @property
    def incapacitated(self) -> str:
        """The condition that keeps them from acting, or "". Unlike Strength, it is no secret."""
        return next((name for name, one in self.conditions.items() if not one.can_act), "")

    @property
    def plainly_helpless(self) -> str:
        """As `helpless`, but for an NPC's Strength, which is a secret."""
        return self.incapacitated if self.npc else self.helpless

    @property
    def pacified(self) -> str:
        """The condition that lets them act but not attack, or ""."""
        return next((name for name, one in self.conditions.items() if not one.can_attack), "")

    @property
    def can_fight(self) -> bool:
        """As far as players can tell."""
        return not (self.apparent.down or self.plainly_helpless or self.pacified)

    @property
    def attack_rate(self) -> float:
        """How many times a round they make their attacks."""
        return min(prod(one.attacks for one in self.conditions.values()), FASTEST)

    @property
    def melee_attacks(self) -> float:
        """How many a round their best class gives."""
        classes = self.game.classes_at(self.levels)
        return max((one.melee_attacks.at(n) for one, n in classes if one.melee_attacks), default=1)

    def at_pace(self, feet: int) -> int:
        return int(feet * prod(one.movement for one in self.conditions.values()))

    @property
    def pace(self) -> int | None:
        """In feet, with their load and conditions, if their game measures it so."""
        feet = self.encumbrance.movement if self.game.uses_move else figure(self, "move").value
        return None if feet is None else self.at_pace(feet)

    @property
    def memorised(self) -> tuple[Memorised, ...]:
        return read_spells(self.spells) if self.spells else ()

    @property
    def threats(self) -> tuple[Effect, ...]:
        return tuple(effect for effect in self.effects if effect.kind == "threat")

    def threats_of(self, against: SaveKind) -> tuple[Effect, ...]:
        return tuple(threat for threat in self.threats if threat.name == against)

    @property
    def status(self) -> Literal["", "down", "dying", "dead"]:
        if self.hp is None or not self.down:
            return ""
        if self.npc or self.game.dead_at is None:
            return "down"
        return "dead" if self.hp <= self.game.dead_at else "dying"

    @property
    def lives(self) -> bool:
        """Whether they are standing, or dying and not yet dead."""
        return self.status in ("", "dying")

    @property
    def may_roll_d100(self) -> bool:
        owed = self.d100_owed and self.permanent == PLAIN_18
        return owed and self.game.earns_d100(self.class_name)

    @property
    def forfeits_d100(self) -> bool:
        """Whether it has a known class that earns none."""
        is_known = bool(self.game.classes_in(self.class_name))
        return is_known and not self.game.earns_d100(self.class_name)

    def with_d100_settled(self) -> Self:
        """So that a later change of class cannot win it."""
        return replace(self, d100_owed=False) if self.d100_owed and self.forfeits_d100 else self

    def with_permanent(self, score: Score) -> Self:
        had_d100 = bool(self.permanent and self.permanent.percentile)
        changed = replace(self, permanent=score, d100_owed=self.d100_owed and not had_d100)
        rules, gained = self.game.hit_points, score.points - (self.permanent or score).points
        shift = rules.per_strength * gained if rules else 0
        if self.hp is None or self.max_hp is None or not shift:
            return changed
        max_hp = min(max(self.max_hp + shift, limits.MAX_HP.least), limits.MAX_HP.most)
        return changed.with_max_hp(max_hp)

    def with_max_hp(self, max_hp: int) -> Self:
        """An unhurt character stays unhurt, but for wounds that players do not know of."""
        seems = self.apparent.hp
        hp = max_hp if seems is None or seems == self.max_hp else min(seems, max_hp)
        hidden = (seems or 0) - (self.hp or 0)
        return replace(self, hp=max(hp - hidden, limits.HP.least), max_hp=max_hp)

    def with_hp(self, hp: int) -> Self:
        """Healing stops at the maximum; harm goes on below 0."""
        if self.max_hp is None:
            raise Refusal(
                f"{self.name} has no hit points yet.",
                Fix(Remedy.EDIT_SHEET, character=self.name, max_hp=10),
            )
        hp = max(min(hp, self.max_hp), limits.HP.least)
        # An unrevealed wound that has been healed has nothing left to hide.
        missing, unrevealed = self.max_hp - hp, list[Wound]()
        for wound in self.unrevealed:
            if missing > 0:
                unrevealed.append(replace(wound, hp=min(wound.hp, missing)))
                missing -= wound.hp
        return replace(self, hp=hp, unrevealed=tuple(unrevealed))

    def revealing(self, secrets: Container[int]) -> Self:
        """With the wounds of those secret rolls in the open. The same sheet if it has none."""
        hidden = tuple(wound for wound in self.unrevealed if wound.secret not in secrets)
        return self if hidden == self.unrevealed else replace(self, unrevealed=hidden)

    def with_effect(self, effect: Effect) -> Self:
        kept = (old for old in self.effects if not (old.renews and old.renews == effect.renews))
        return replace(self, effects=(*kept, effect))

    def with_effect_if_room(self, effect: Effect) -> Self:
        """For one that comes by itself: a full sheet must not get its cause refused."""
        return self.with_effect(effect) if len(self.effects) < limits.EFFECTS_A_CHARACTER else self

    def effects_ended_by(self, ending: Ending) -> tuple[Effect, ...]:
        names = {name for name, one in self.conditions.items() if ending in one.ends_on}
        return tuple(effect for effect in self.effects if names.intersection(effect.conditions))

    def following(self, ending: Ending) -> Self:
        """Without the effects that it ends. The same sheet if there are none."""
        over = self.effects_ended_by(ending)
        return self.without(over) if over else self

    def climb_of(self, effect: Effect) -> Climb:
        """The rungs that one of the character's gains or losses moves through."""
        earlier = (e for e in self.effects if e.id < effect.id and not e.strength.at_least)
        start = replace(self, effects=tuple(earlier)).strength
        return self.game.climb(start, effect.strength.amount)

    def effects_named(self, name: str) -> tuple[Effect, ...]:
        """`all` means every effect but items, and a condition those that bring it."""
        wanted = name_key(name)
        if wanted == EVERY_EFFECT:
            return tuple(effect for effect in self.effects if effect.kind != "item")
        return tuple(one for one in self.effects if wanted in (name_key(one.name), *one.conditions))

    def without(self, ended: tuple[Effect, ...]) -> Self:
        gone = set(ended)
        return replace(self, effects=tuple(e for e in self.effects if e not in gone))

    def at_time(self, clock: int) -> Self:
        """The character without the effects that have run out by then."""
        over = tuple(effect for effect in self.effects if effect.is_over(clock))
        return self.without(over) if over else self

    def check(self, earlier: "Character | None" = None) -> None:
        """Refuse a sheet that breaks a rule or a limit, given that the `earlier` one broke none."""
        if earlier and earlier.game is not self.game:
            earlier = None
        check_fields(self, earlier)
        if self.key == PARTY:
            check_new_name(self.name)
        if self.npc and self.player is not None:
            raise Refusal("An NPC cannot belong to a player.")
        if self.monster and not self.npc:
            raise Refusal("A monster must be an NPC.")
        if self.borrower is not None and not self.npc and self.player in (None, self.borrower):
            raise Refusal("A player's character can be lent only by its player, to someone else.")
        if self.has_strength or not self.npc or any(e.changes_strength for e in self.effects):
            self.game.check_score(self.base)
        if (self.hp is None) != (self.max_hp is None):
            raise Refusal("HP and maximum HP go together: give both or neither.")
        if self.hp is not None and self.max_hp is not None and self.hp > self.max_hp:
            raise Refusal(f"HP {self.hp} is over the maximum of {self.max_hp}.")
        if not (earlier and earlier.effects is self.effects):
            check_effects(self.effects, self.game, self.condition, self.name)
        if not (earlier and earlier.gear is self.gear):
            check_gear(self.gear, self.name)
        self.coinage.check(self.coins, self.name)


@dataclass(frozen=True, slots=True)
class SheetChange:
    before: Character
    after: Character

    @property
    def npc(self) -> bool:
        return self.before.npc or self.after.npc

    @property
    def ended(self) -> list[Effect]:
        kept = set(self.after.effects)
        return [effect for effect in self.before.effects if effect not in kept]
