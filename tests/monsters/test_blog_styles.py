"""Blocks as web pages lay them out, with every monster invented."""

import pytest

from rules.games.catalogue import default_game
from rules.monsters.blocks import blocks_of
from rules.monsters.stat_line import read_stat_line


def pasted(text):
    (block,) = blocks_of(text, lambda _: False)
    return read_stat_line(block)


@pytest.mark.parametrize(
    "text",
    [
        "| Statistic | Newt |\n|---|---|\n| AC | 7 |\n| HD | 2 |\n| Dam | 1d4 |\n| ML | 8 |",
        "## Newt\n| Stat | Details |\n|--|--|\n| AC | 7 |\n| HD | 2 |\n| Dam | 1d4 |\n| ML | 8 |",
        "Newt: Lives in wet places. 2 HD, AC 13, Dmg 1d4, ML 8, swims",
        "Newt - 2 Hit Dice, 13 AC, Dmg 1d4, 8 ML",
        "Newt 2HD AC7 D 1d4 ML8",
        "Newt\nAC [AAC]: 7 [12]\nHit Dice (d8): 2\nDamage (for each hit): 1d4\nMorale (2d6): 8",
        "Newt\nAC (ascending): 7 [12]\nHD: 2\nDamage: 1d4 or per weapon type\nML: 8",
        "Newt for Caves & Crowns\nAC 7\nHD 2\nD 1d4\nML 8",
        "Newt--Caves & Crowns\nAC 7\nHD 2\nD 1d4\nML 8",
    ],
)
def test_one_newt_in_many_layouts(text):
    newt = pasted(text).monster_type
    assert (newt.name, newt.ac, newt.hit_dice) == ("Newt", 7, "2")
    assert (newt.attacks, newt.morale) == ("1d4", "8")


@pytest.mark.parametrize("attacks", ["+2 bite (1d4) and +2 tail (1d6)", "2 claws +2 (1d4)"])
def test_a_bonus_beside_an_attack_with_no_label_is_the_whole_bonus(attacks):
    assert pasted(f"Newt: 2 HD, AC 13, {attacks}, ML 9").monster_type.thac0 == 18


def test_a_thac0_before_its_label_is_no_more_hit_points():
    line = pasted("Newt: AC 5, 3 HD, 14 hp, 17 THAC0, bite 1d8")
    assert (line.count, line.monster_type.hp, line.monster_type.thac0) == (1, 14, 17)


@pytest.mark.parametrize(
    ("title", "name", "is_cut"),
    [
        ("Oskamandros the Duskbringer, true marsh newt", "Oskamandros the Duskbringer", True),
        (
            "Osk the Everlasting Devourer Underneath Mud",
            "Osk the Everlasting Devourer Underneath",
            True,
        ),
        ("Warden of the Seven Hills", "Warden of the Seven Hills", False),
        ("TYPE IV NEWT", "Type IV newt", False),
        ("CLASS B NEWT", "Class B newt", False),
    ],
)
def test_a_title_gives_a_name(title, name, is_cut):
    line = pasted(f"{title}\nAC 5\nHD 3\nD 1d8")
    assert (line.count, line.monster_type.name) == (1, name)
    assert ("is taken as its name" in " ".join(line.assumed)) == is_cut


@pytest.mark.parametrize(
    ("printed", "attacks"),
    [
        ("Att 1 × tusks or tail (1d2)", "tusks (1d2) or tail (1d2)"),
        ("Att weapon or lick (1d8 + rot)", "weapon (1d8) (rot) or lick (1d8) (rot)"),
        ("Att bite, claw or tail (1d4)", "bite (1d4) or claw (1d4) or tail (1d4)"),
        ("Att +3 rip or squeeze (2d6)", "rip (2d6) or squeeze (2d6)"),
        ("Att horn (1d3) and bite or sting (1d6)", "horn (1d3) / bite (1d6) (or sting)"),
        ("Att bite or sting (1d6), horn (1d3)", "bite (1d6) (or sting) / horn (1d3)"),
        ("Att spear or bite (1d4)", "spear (1d6) or bite (1d4)"),
        ("Att by weapon or bite (1d4)", "1d6 or bite (1d4)"),
        ("Att gaze or bite (1d4)", "bite (1d4)"),
        ("#AT 1; D 1-8 (axe), 1-6 (club), or 1-4 (dart)", "1d8 (axe) or 1d6 (club) or 1d4 (dart)"),
        ("D 1-8 (axe), 1-6 (bow)", "1d8 (axe) or 1d6 (bow)"),
    ],
)
def test_a_choice_of_attacks(printed, attacks):
    assert pasted(f"Newt: AC 7; HD 2; {printed}").monster_type.attacks == attacks


@pytest.mark.parametrize(
    "printed", ["as 3rd level cleric", "Cleric level 3", "as a level 3 cleric"]
)
def test_saves_as_a_level_of_a_class(printed):
    assert pasted(f"Newt: AC 7; HD 2; Save {printed}; D 1d4").monster_type.saves == "cleric 3"


@pytest.mark.parametrize(
    ("printed", "hit_dice"),
    [
        ("**HD** 3** (9hp)", "3**"),
        ("**HD 3**", "3"),
        ("*HD 3*", "3"),
        ("HD **3**", "3"),
        ("**HD 3\\***", "3*"),
        ("HD 3*+1", "3+1*"),
        ("HD ½*", "1/2*"),
        ("HD 1d4 hp*", "1d4 hp*"),
        ("3* HD", "3*"),
    ],
)
def test_an_asterisk_is_kept_unless_it_is_markdown(printed, hit_dice):
    newt = pasted(f"Newt*: AC 7*; {printed}; D 1d4*").monster_type
    assert (newt.name, newt.hit_dice, newt.attacks, newt.note) == ("Newt", hit_dice, "1d4", None)


def test_an_ascending_ac_is_told_as_on_any_other_card():
    (said,) = pasted("Newt: AC 15; HD 2; D 1d4").assumed
    assert f"{said}." == default_game().ascending_note(15)


@pytest.mark.parametrize(
    "text",
    [
        "Newt\nHD: [2]AC: [7]#Att: [1]\nhp: [9]Dmg: [1-4]",
        "Newt (AC 7; HD 2, HP; 9; D 1-4)",
        *(
            "Newt\n\n<table><tbody>"
            + "".join(
                gap.join(["<tr>", f"<td><b>{label}:</b></td>", f"<td>{value}</td>", "</tr>", ""])
                for label, value in (("AC", 7), ("HD", 2), ("hp", 9), ("Damage", "1d4"))
            )
            + "</tbody></table>"
            for gap in ("", "\n  ")
        ),
    ],
)
def test_boxes_and_a_web_pages_table(text):
    one = read_stat_line(text).monster_type
    assert (one.name, one.ac, one.hit_dice, one.hp, one.attacks) == ("Newt", 7, "2", 9, "1d4")


@pytest.mark.parametrize(
    ("printed", "ac", "said"),
    [("12 [8]", 8, "20 - 12 is AC 8"), ("12 [7]", 7, "its other one, 7, is used")],
)
def test_an_ascending_ac_before_the_descending_one_is_told(printed, ac, said):
    line = read_stat_line(f"Newt: AC {printed}; HD 2; D 1-4")
    assert line.monster_type.ac == ac
    assert line.assumed[0].endswith(said)
