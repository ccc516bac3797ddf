"""The osric game against OSRIC's tables, which are in `figures`."""

import csv
from dataclasses import replace
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from rules.characters.character import Character
from rules.characters.creation import new_strength
from rules.characters.figures import figure
from rules.combat.attacks import roll_attack
from rules.games.catalogue import GAMES, implied_game
from rules.games.class_levels import levels_in
from rules.inventory.items import POUND
from rules.saves import SAVE_KINDS, Saves
from rules.scores import Score, parse_score
from tests.heroes import EQUIPMENT, checked, hero, hit_and_damage
from tests.scripted import ScriptedDice

OSRIC = GAMES["osric"]
LADDER = sorted([*map(Score, range(26)), *(Score(18, n) for n in range(1, 101))])


def rows(name):
    return list(csv.DictReader((Path(__file__).parent / "figures" / name).read_text().splitlines()))


def test_every_score_has_its_rows_figures():
    table = rows("osric-strength.csv")
    for score in LADDER:
        row = [table[0], *(row for row in table if parse_score(row["from"]) <= score)][-1]
        assert hit_and_damage(hero(score)) == (int(row["to_hit"]), int(row["damage"])), score
        free = Character(1, "Brannoc", "osric", score).encumbrance.spare
        assert free == (35 + int(row["allowance_lb"])) * POUND, score
        for game in ("osric", "percentile"):
            doors, bars = (checked(score, feat, (1,), game) for feat in ("doors", "bars"))
            assert (doors.dice, doors.chance) == ("1d6", Fraction(int(row["doors_in_6"]), 6))
            assert (bars.dice, bars.chance) == ("1d100", Fraction(int(row["bars_percent"]), 100))
            assert (doors.extraordinary, bars.extraordinary) == (score >= Score(18, 91), False)


@pytest.mark.parametrize("name", ["thac0.csv", "saves.csv"])
def test_every_level_of_every_class_has_its_rows_figures(name):
    classes = {}
    for row in rows(name):
        classes.setdefault((row["game"], row["class"]), []).append(row)
    assert len(classes) == 9 + 11
    for ((game, class_name), table), level in product(classes.items(), range(51)):
        row = [table[0], *(row for row in table if int(row["from_level"]) <= level)][-1]
        sheet = hero(ruleset=game, class_name=class_name, level=level)
        if "thac0" in row:
            assert sheet.thac0_in_use == int(row["thac0"]), sheet
        else:
            assert sheet.saves_in_use == Saves(**{k: int(row[k]) for k in SAVE_KINDS}), sheet


def test_the_manual_gives_the_same_table():
    line = "| {} | {:+} | {:+} | {:+} | {} in 6 | {}% |".format
    table = [list(row.values()) for row in rows("osric-strength.csv")]
    page = Path(__file__).parents[2] / "docs" / "reference" / "osric.md"
    manual = page.read_text("utf-8").replace(" (1 extraordinary)", "")
    assert "\n".join(line(start, *map(int, rest)) for start, *rest in table) in manual


def test_weapons_and_armour_are_of_the_books_kinds():
    found = {(i.name, i.kind, str(i.max_move or "")) for i in EQUIPMENT.items if i.kind}
    assert found == {(row["item"], row["kind"], row["max_move"]) for row in rows("kinds.csv")}


@pytest.mark.parametrize("game", ["osric", "percentile"])
def test_a_mage_has_many_names(game):
    names = ["Mage", "magic user", "Magic-User", "MU", "M-U", "wizard", "elf magic-user"]
    assert {GAMES[game].thac0(levels_in(GAMES[game], name, 6)) for name in names} == {19}


def test_several_classes_take_the_better_of_each_figure():
    both = hero(class_name="Fighter/Thief", level=3)
    assert (both.thac0_in_use, both.saves_in_use) == (18, Saves(13, 13, 12, 14, 16, 15))


def test_a_typed_number_wins_and_an_unknown_class_gives_nothing():
    typed = hero(class_name="fighter", level=5, thac0=0, saves=Saves(wands=2))
    assert (typed.thac0_in_use, typed.saves_in_use.wands, typed.saves_in_use.poison) == (0, 2, 11)
    for unknown in (
        hero(class_name="mummer", level=5),
        hero(class_name="fighter"),
        hero(ruleset="2d10", class_name="fighter", level=5),
    ):
        assert (figure(unknown, "thac0").value, unknown.thac0_in_use) == (None, 20)
        assert not unknown.saves_in_use


@pytest.mark.parametrize(
    ("rolled", "race", "mature", "class_name", "faces", "final", "button"),
    [
        (17, "half-orc", True, "fighter", [64], "18/64", False),
        (18, "half-orc", True, "ranger/cleric", [100], "18/00", False),
        (18, "halfling", False, "fighter", [], "17", False),
        (18, "halfling", True, "paladin", [1], "18/01", False),
        (18, None, False, "cleric", [], "18", False),
        (17, None, True, None, [], "18", True),
        (3, "halfling", False, None, [], "3", False),
        (12, "gnome", False, None, [], "12", False),
    ],
)
def test_race_and_age_stop_at_18_and_then_a_warrior_rolls(
    rolled, race, mature, class_name, faces, final, button
):
    origin = new_strength(OSRIC, Score(rolled), race, mature, ScriptedDice(*faces), class_name)
    made = hero(str(origin.score), class_name=class_name, d100_owed=origin.d100_owed)
    assert (str(origin.score), made.may_roll_d100) == (final, button)


def test_an_owed_d100_follows_the_class():
    owed = hero("18", d100_owed=True)
    assert replace(owed, class_name="Fighter").may_roll_d100
    assert not replace(owed, class_name="thief").may_roll_d100
    assert replace(owed, class_name="thief", ruleset="percentile").may_roll_d100


def test_class_minimums():
    needs = {"fighter": 9, "paladin": 12, "assassin": 12, "ranger": 13}
    for name, needed in (
        needs | dict.fromkeys(["cleric", "druid", "illusionist", "thief"], 6)
    ).items():
        assert hero(str(needed - 1), class_name=name).warnings
        assert not hero(str(needed), class_name=name).warnings
    assert not hero("3", class_name="monk/mage").warnings


@pytest.mark.parametrize(
    ("game", "ac", "needed"),
    [
        *(("osric", ac, needed) for ac, needed in {1: 19, 0: 20, -1: 20, -5: 20, -6: 21}.items()),
        ("osric", -10, 25),
        ("percentile", -1, 21),
    ],
)
def test_the_20_repeats_in_osric_alone(game, ac, needed):
    for total in range(11, 31):
        attack = roll_attack(hero(ruleset=game), ScriptedDice(10), ac=ac, bonus=total - 10)
        assert attack.hit is (total >= needed)


@pytest.mark.parametrize(("face", "ac", "plain"), [(20, -10, False), (1, 30, True)])
def test_a_natural_decides_only_where_the_table_says_so(face, ac, plain):
    assert roll_attack(hero(), ScriptedDice(face), ac=ac).hit is plain
    assert roll_attack(hero(), ScriptedDice(face), ac=ac, decisive=True).hit is not plain
    assert roll_attack(hero(), ScriptedDice(face), decisive=True).hit is not plain
    assert roll_attack(hero(), ScriptedDice(10), decisive=True).hit is None


def test_dexterity_aims_a_missile():
    def bonus(dexterity, ruleset="osric", ranged=True):
        archer = hero("18/00", ruleset, dexterity=dexterity)
        return roll_attack(archer, ScriptedDice(10), ranged=ranged).total - 10

    scores = [None, 1, 3, 4, 5, 6, 15, 16, 17, 18, 30]
    assert list(map(bonus, scores)) == [0, -3, -3, -2, -1, 0, 0, 1, 2, 3, 3]
    assert (bonus(16, "percentile"), bonus(16, ranged=False)) == (1, 3)


def test_strength_adds_to_a_throw_in_osric_alone():
    for game, thrown in {"osric": 6, "percentile": 0}.items():
        strong = hero("18/00", game)
        spear = EQUIPMENT.find("spear")
        assert hit_and_damage(strong, ranged=True, weapon=spear) == (0, thrown)
        assert hit_and_damage(strong, ranged=True) == (0, 0)
        assert hit_and_damage(strong, weapon=spear) == (3, 6)


def test_a_monster_adds_no_strength_and_attacks_by_its_targets_game():
    ogre = hero("18/00", npc=True, monster=True)
    for monster in (ogre, replace(ogre, permanent=None)):
        assert (roll_attack(monster, ScriptedDice(9)).total, hit_and_damage(monster)) == (9, (0, 0))
    targets = {name: hero(ruleset=name, ac=-1) for name in GAMES}
    hits = {n: roll_attack(ogre, ScriptedDice(20), target=t).hit for n, t in targets.items()}
    assert hits == {"osric": True, "2d10": True, "percentile": False, "bx": True}


def test_only_a_players_osric_character_is_dying_or_dead():
    def plights(**sheet):
        return [hero(hp=hp, max_hp=9, **sheet).status for hp in (1, 0, -9, -10)]

    assert plights() == ["", "dying", "dying", "dead"]
    assert plights(npc=True) == plights(ruleset="percentile") == ["", "down", "down", "down"]


def test_a_hint_means_osric_only_at_an_osric_table():
    games = [None, "2d10", "percentile", "osric"]
    hinted = [
        implied_game(None, percentile_hint=True, body=None, played=GAMES.get(g)) for g in games
    ]
    assert hinted == ["percentile"] * 3 + ["osric"]


def test_a_dot_and_two_digits_spell_a_percentile():
    assert [str(parse_score(typed)) for typed in ("18.64", "18.00")] == ["18/64", "18/00"]
