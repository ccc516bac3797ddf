"""Stat blocks in the styles that books print. The monsters are invented."""

import csv
from dataclasses import replace
from pathlib import Path

import pytest

from rules.combat.routines import read_routines
from rules.errors import Refusal
from rules.games.catalogue import default_game
from rules.monsters.monster_type import sheet_of
from rules.monsters.natures import is_undead
from rules.monsters.stat_line import read_row, read_stat_line

FROM_19 = replace(default_game(), ascending_ac_from=19)


def rows_of(path):
    with (Path(__file__).parents[1] / path).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def routines_of(line):
    return read_routines(line.monster_type.attacks) if line.monster_type.attacks else ()


def dice_of(routine):
    return " ".join(strike.dice or "none" for strike in routine.strikes)


def figures(line):
    one = line.monster_type
    hp = " ".join(map(str, line.hp)) or str(one.hp or one.effective_hit_dice.dice)
    return [line.count_dice or str(line.count), one.name, str(one.ac), hp]


def second_is(dice):
    return lambda line, _: dice_of(routines_of(line)[1]) == dice


# What each case's `also` says, of its line as read and of its text.
ALSO = {
    "": lambda *_: True,
    "large; XP 200 and 6 a hit point": lambda line, _: (
        line.monster_type.large and line.monster_type.xp_with(10) == 260
    ),
    "the second routine is 1d6": second_is("1d6"),
    "the last 1d6 is not an attack": lambda line, _: (
        len(routines_of(line)) == 1 and "1d6" in line.monster_type.note
    ),
    "AC 6 in bx; the second routine is 1d4": lambda line, text: (
        read_stat_line(text, game=FROM_19).monster_type.ac == 6 and second_is("1d4")(line, text)
    ),
    "the second routine is a missile": lambda line, _: (
        [one.strikes[0].is_a_missile for one in routines_of(line)] == [False, True]
    ),
    "undead": lambda line, _: is_undead(sheet_of(line.monster_type)),
    "the card says that the least was taken": lambda line, _: "the least" in line.assumed[0],
    "disease is shown with a hit": lambda line, _: (
        routines_of(line)[0].strikes[0].rider == "disease"
    ),
    "rolls only to hit": lambda line, _: routines_of(line)[0].strikes[0].is_harmless,
    "+2 to hit": lambda line, _: sheet_of(line.monster_type).thac0 == 17 - 2,
}


@pytest.mark.parametrize("case", rows_of("cases/stat-lines.csv"), ids=lambda case: case["name"])
def test_the_cases(case):
    line = read_stat_line(case["line"])
    read = [*figures(line), dice_of(routines_of(line)[0])]
    assert read == [case[key] for key in ("count", "name", "ac", "hp", "first_routine")]
    assert ALSO[case["also"]](line, case["line"])


STYLES = rows_of("monsters/book-styles.csv")


@pytest.mark.parametrize("case", STYLES, ids=lambda case: case["name"])
def test_a_block_reads_alike_with_its_line_breaks_and_without(case):
    expected = [case[key] for key in ("count", "name", "ac", "hp", "routines")]
    for gap in ("\n", " ") if case["needs_breaks"] == "" else ("\n",):
        line = read_stat_line(case["block"].replace("\\n", gap))
        assert [*figures(line), " or ".join(map(dice_of, routines_of(line)))] == expected, gap


@pytest.mark.parametrize(
    ("printed", "from_20", "from_19"),
    [
        ("AC 15", 5, 4),
        ("AC 14 (11)", 6, 5),
        ("AAC 10", 10, 9),
        ("AC [13]", 7, 6),
        ("AC 10", 10, 10),
        ("AC 14 [5]", 5, 5),
        ("AC 5 (15 ascending)", 5, 5),
        ("AAC 14; AC 5", 5, 5),
    ],
)
def test_only_an_ascending_ac_that_stands_alone_goes_by_the_game(printed, from_20, from_19):
    lines = [
        read_stat_line(f"Newt: {printed}; HD 1; D 1", game=g) for g in (default_game(), FROM_19)
    ]
    assert [line.monster_type.ac for line in lines] == [from_20, from_19]
    is_told = from_20 != from_19 or printed == "AC 14 [5]"
    assert ("is ascending: 19 -" in " ".join(lines[1].assumed)) == is_told


@pytest.mark.parametrize(
    ("printed", "thac0", "said"),
    [
        ("D 1d8+1; Atk +3", 17, "20 − 3 is THAC0 17"),
        ("#AT 1 at +4; D 1-6", 16, "whole bonus"),
        ("Atk +3 sword (1d8+1)", 17, "whole bonus"),
        ("Atk axe (1d8, +1 to hit)", 19, "whole bonus"),
        ("Att 2 claws (+5, 1d4)", 15, "whole bonus"),
        ("AB +6, D 1-6", 14, "whole bonus"),
        ("Atk bite +3 (1d6) or spit +1 (1d4)", 17, "+1 to hit of a later attack"),
        ("THAC0 16; Atk axe (1d8, +1 to hit)", 15, "THAC0 16 to 15"),
        # A magic weapon's plus is never the whole, and these say one thing twice.
        ("Atk +1 mace (1d6+1)", 17, "THAC0 18 to 17"),
        ("THAC0 16 [+3]; D 1-6", 16, ""),
        ("THAC0 16; BHB +3; D 1-6", 16, "BHB"),
    ],
)
def test_a_bonus_to_hit(printed, thac0, said):
    line = read_stat_line(f"Thug: AC 7; HD 2; {printed}")
    assert sheet_of(line.monster_type).thac0 == thac0
    assert said in " ".join([*line.assumed, *line.ignored])


def test_a_whole_bonus_is_taken_from_the_games_number():
    assert read_stat_line("Thug: AC 7; HD 9* (+8)", game=FROM_19).monster_type.thac0 == 11


@pytest.mark.parametrize(
    ("printed", "undead"),
    [
        ("Type: Undead", True),
        (f"SD {'very ' * 50}tough; undead", True),
        ("Type: Beast", False),
        ("SA turns undead", False),
    ],
)
def test_being_undead_is_kept(printed, undead):
    line = read_stat_line(f"Husk: AC 7; HD 2; D 1-6; {printed}")
    assert is_undead(sheet_of(line.monster_type)) == undead


def test_a_description_is_no_note_and_gives_no_figures():
    prose = "Its poison is prized. The chief has 19 hit points, and attacks 3 times for 2d8."
    line = read_stat_line(f"Mudling\nAC 7, HD 2, MV 9, D 1-4\n\n{prose}")
    one = line.monster_type
    assert (one.hp, one.attacks, one.note, one.move) == (None, "1d4", None, "9")
    assert (line.ignored, line.not_rolled) == (("description",), ("2d8",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Eels\nArmor Class: 7 5\nHit Dice: 2 4\nDamage: 1d4 1d8", "several monsters"),
        ("Mudling (AC 7; HD 1) and its keeper (AC 5; HD 3)", "two monsters"),
        ("Mudling: AC 7; HD 2; SA crushes for 2d8", "could be an attack"),
        ("Mudling: AC 12+2; HD 2", "not an AC"),
        ("Small, damp things that live under old bridges and mills. AC 7, HD 1", "no name"),
    ],
)
def test_what_might_be_misread_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_stat_line(text)


def test_a_bestiarys_row_keeps_its_damage_without_a_number_of_attacks():
    row = {"Name": "Newt", "AC": "13", "HD": "1", "Attacks": "n/a", "Damage": "1-4", "Move": "6"}
    one = read_row(row, FROM_19).monster_type
    assert (one.attacks, one.ac, one.move) == ("1d4", 6, "6")
