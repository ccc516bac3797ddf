"""Each spell and slot, against the book's figures."""

from dataclasses import replace
from itertools import count

import pytest

from rules.game_time import MINUTE
from rules.games.catalogue import GAMES
from rules.monsters.monster_type import sheet_of
from rules.monsters.natures import is_undead
from rules.monsters.stat_line import read_stat_line
from rules.spells.casters import caster_level, list_warnings, slots_of, version_for
from rules.spells.casting import Casting
from tests.heroes import hero
from tests.scripted import ScriptedDice

TOR = hero(class_name="fighter", level=1, hp=10, max_hp=99, ac=7)


def cast(name, whose, level, targets=(TOR,), faces=(), foes=()):
    spell, dice = version_for(hero(class_name=whose, level=20), name), ScriptedDice(*faces)
    assert whose in spell.levels
    done = Casting(name, spell, level, 0, MINUTE, count(100), dice).on(targets, foes)
    assert not dice.left
    return done.outcomes


def monsters(*lines):
    types = (read_stat_line(f"{line}; AC 5").monster_type for line in lines)
    return [replace(sheet_of(one), id=id_, hp=9, max_hp=9) for id_, one in enumerate(types, 2)]


@pytest.mark.parametrize(
    ("name", "whose", "faces", "does", "rounds"),
    [
        ("bless", "cleric", [], "+1 to hit", 6),
        ("light", "cleric", [], "", 130),
        ("light", "mage", [], "", 70),
        ("light", "illusionist", [], "", 70),
        ("protection from evil", "cleric", [], "+2 AC, +2 saves", 21),
        ("protection from evil", "mage", [], "+2 AC, +2 saves", 14),
        ("hold person", "cleric", [18], "held", 11),
        ("hold person", "mage", [19], "held", 14),
        ("prayer", "cleric", [], "+1 to hit, +1 damage, +1 saves", 7),
        ("entangle", "druid", [16], "entangled", 10),
        ("entangle", "druid", [17], "hampered", 10),
        ("faerie fire", "druid", [], "-2 AC", 28),
        ("charm person", "mage", [16], "charmed", None),
        ("shield", "mage", [], "AC 4 or better, +1 saves", 35),
        ("sleep", "mage", [1, 1, 1, 1], "asleep", 35),
        ("strength", "mage", [6], "+7", 420),
        ("web", "mage", [18], "entangled", 140),
        ("haste", "mage", [], "hasted", 10),
        ("slow", "mage", [], "", 10),
        ("blindness", "illusionist", [16], "blind", None),
    ],
)
def test_what_a_spell_of_level_7_leaves(name, whose, faces, does, rounds):
    (outcome,) = cast(name, whose, 7, faces=faces)
    assert outcome.target.effects == (outcome.effect,)
    assert (outcome.effect.summary, outcome.effect.ends_at) == (does, rounds and rounds * MINUTE)


@pytest.mark.parametrize(
    ("name", "whose", "faces", "hp"),
    [
        ("cure light wounds", "druid", [8], 8),
        ("cure serious wounds", "cleric", [8, 8], 17),
        ("cure critical wounds", "cleric", [8, 8, 8], 27),
        ("burning hands", "mage", [], -7),
        ("magic missile", "mage", [4] * 4, -20),
        ("fireball", "mage", [6] * 7 + [16], -42),
        ("lightning bolt", "mage", [5] * 7 + [17], -17),
        ("cone of cold", "mage", [4] * 7 + [1], -35),
        ("flame strike", "cleric", [8] * 6 + [20], -24),
    ],
)
def test_what_a_spell_of_level_7_does_to_hp(name, whose, faces, hp):
    assert cast(name, whose, 7, faces=faces)[0].target.hp == 10 + hp


@pytest.mark.parametrize(("class_name", "points"), [("ranger", 7), ("thief", 6), (None, 6)])
def test_the_strength_spell_goes_by_its_targets_class(class_name, points):
    (outcome,) = cast("strength", "mage", 3, [hero(class_name=class_name)], [6])
    assert outcome.target.strength.points == 10 + points


@pytest.mark.parametrize(("whose", "parts"), [("cleric", [-2, -1, 0]), ("mage", [-3, -1, 0, 0])])
def test_a_hold_is_harder_to_escape_for_fewer(whose, parts):
    for number, part in enumerate(parts, 1):
        held = cast("hold person", whose, 5, [TOR] * number, [10] * number)
        assert {one.save.total for one in held} == {10 + part}


def test_wisdom_counts_only_against_the_mind():
    sage = replace(TOR, wisdom=18)
    totals = [cast(name, "mage", 5, [sage], [10])[0].save.total for name in ("charm person", "web")]
    assert totals == [14, 8]


def test_missiles_are_shared_out_in_order():
    outcomes = cast("magic missile", "mage", 5, monsters("A: HD 1", "B: HD 1"), [1, 2, 4])
    assert [one.damage for one in outcomes] == [5, 5]


def test_sleep_takes_the_weakest_first_and_they_count_against_the_rest():
    lines = "Gnoll: HD 2", "Hob: HD 1+1", "Orc: HD 1", "Bear: HD 4+5", "Skeleton: HD 1"
    outcomes = cast("sleep", "mage", 1, monsters(*lines), [1, 1, 1, 1, 1, 1])
    assert [one.spared for one in outcomes] == ["too many", "", "", "too strong", "undead"]


@pytest.mark.parametrize(("face", "spared"), [(1, "too many"), (2, "")])
def test_sleep_takes_an_ogre_half_the_time(face, spared):
    assert cast("sleep", "mage", 1, monsters("Ogre: HD 4+1"), [face])[0].spared == spared


def test_a_second_sleep_is_not_spent_on_the_sleepers():
    first = cast("sleep", "mage", 1, monsters(*["Orc: HD 1"] * 8), [1] * 4)
    second = cast("sleep", "mage", 1, [one.target for one in first], [1] * 4)
    assert [sum(bool(one.target.incapacitated) for one in c) for c in (first, second)] == [4, 8]


@pytest.mark.parametrize(("race", "most"), [("elf", 90), ("half-elf", 30), ("Wood Elf", 90)])
def test_elves_resist(race, most):
    elf = replace(TOR, race=race)
    assert cast("sleep", "mage", 1, [elf], [1, 1, 1, 1, most])[0].spared == "resisted"
    assert cast("charm person", "mage", 1, [elf], [most + 1, 1])[0].target.pacified == "charmed"


@pytest.mark.parametrize(
    ("line", "undead"),
    [
        ("3 Mummies: HD 6", True),
        ("Undead knight: HD 6", True),
        ("Draugr: HD 6; SD undead", True),
        ("Priest: HD 6; SA turns undead", False),
        ("Shadowcat: HD 6", False),
    ],
)
def test_who_is_undead(line, undead):
    assert is_undead(*monsters(line)) is undead


def test_a_shield_stands_in_for_armour():
    def ac(sheet, *spells):
        for name, whose in spells:
            sheet = cast(name, whose, 1, [sheet])[0].target
        return sheet.armour_class

    shield, fire = ("shield", "mage"), ("faerie fire", "druid")
    assert [ac(TOR, shield), ac(TOR, fire, shield), ac(replace(TOR, ac=2), shield)] == [4, 6, 2]


@pytest.mark.parametrize(
    ("sheet", "slots"),
    [
        ({"class_name": "mage", "level": 5}, {"mage": (4, 2, 1)}),
        ({"class_name": "mage", "level": 5, "wisdom": 18}, {"mage": (4, 2, 1)}),
        ({"class_name": "cleric", "level": 3, "wisdom": 18}, {"cleric": (4, 3)}),
        ({"class_name": "druid", "level": 30, "wisdom": 13}, {"druid": (7, 6, 6, 6, 5, 4, 3)}),
        ({"class_name": "paladin", "level": 8}, {}),
        ({"class_name": "paladin", "level": 11, "wisdom": 18}, {"cleric": (2, 1)}),
        ({"class_name": "ranger", "level": 12}, {"druid": (2, 1), "mage": (2,)}),
        ({"class_name": "C/MU", "level": 1}, {"cleric": (1,), "mage": (1,)}),
        ({"class_name": "mage", "level": 0}, {}),
        ({"class_name": "mage", "level": 5, "ruleset": "percentile"}, {}),
    ],
)
def test_slots(sheet, slots):
    assert slots_of(hero(**sheet)) == slots


@pytest.mark.parametrize(
    ("class_name", "name", "levels"),
    [("paladin", "bless", {9: 1, 12: 4, 20: 8}), ("ranger", "entangle", {8: 1, 11: 2, 25: 6})],
)
def test_paladins_and_rangers_cast_under_their_level(class_name, name, levels):
    spell = GAMES["osric"].spells[name][0]
    assert {n: caster_level(hero(class_name=class_name, level=n), spell) for n in levels} == levels


@pytest.mark.parametrize(
    ("spells", "warnings"),
    [
        ("sleep x2, web", []),
        ("sleep x3", ["That is 3 spells of level 1, and there is room for 2."]),
        ("knock x4", ["That is 4 spells, and there is room for 3."]),
        ("fireball, bless", ["There is no slot for fireball or bless."]),
    ],
)
def test_a_long_list_gets_a_warning(spells, warnings):
    assert list_warnings(hero(class_name="mage", level=3, spells=spells)) == warnings


def test_every_spell_and_special_attack_names_real_conditions():
    for game in GAMES.values():
        spells = [one for versions in game.spells.values() for one in versions]
        named = {
            name
            for one in spells
            for name in (*one.conditions, *(one.save.leaves if one.save else ()))
        }
        named |= {name for one in game.special_attacks.values() for name in one.brings}
        assert {"paralysed"} <= named <= game.conditions.keys()
