"""Every way to write a roll, with dice whose faces are known."""

import re

import pytest

from rules.dice import parse, roll_amount
from tests.dice.playing import results, shown
from tests.scripted import ScriptedDice

# Spellings that mean the same (between bars), the dice, and the line that results.
ROLLS = [
    ("d20|1d20|D20| 1 d 20 |ｄ２０", [17], "1d20 (17) = **17**"),
    ("2D10|2 d10", [10, 1], "2d10 (10, 1) = **11**"),
    ("d%|1D%|d100", [100], "1d100 (100) = **100**"),
    ("d%", [1], "1d100 (1) = **1**"),
    ("4dF|4df", [1, 2, 3, 3], "4dF (-1, 0, 1, 1) = **1**"),
    ("1d8+-2|1d8 + −2", [5], "1d8 (5) + -2 = **3**"),
    ("1d12 -3|1d12−3|1d12 – 3|1d12－３", [9], "1d12 (9) - 3 = **6**"),
    ("1d8--2", [5], "1d8 (5) - -2 = **7**"),
    ("10-1d4-2", [3], "10 - 1d4 (3) - 2 = **5**"),
    ("1d4-3", [1], "1d4 (1) - 3 = **-2**"),
    ("2+1d4*3", [2], "2 + 1d4 (2) × 3 = **8**"),
    ("(2+1d4)*3", [2], "(2 + 1d4 (2)) × 3 = **12**"),
    ("6*1d6|6 * d6", [2], "6 × 1d6 (2) = **12**"),
    ("3d6x10|3d6*10|3d6 × 10|3D6 X 10", [1, 2, 4], "3d6 (1, 2, 4) × 10 = **70**"),
    ("1d8/2|1d8//2|1d8÷2", [7], "1d8 (7) ÷ 2 = **3**"),
    ("(1d4-8)/2", [1], "(1d4 (1) - 8) ÷ 2 = **-4**"),
    ("1d8/2*2", [7], "1d8 (7) ÷ 2 × 2 = **6**"),
    ("7", [], "7 = **7**"),
    ("4d6k3|4d6kh3|4d6 k3|4D6 KH 3", [3, 3, 5, 6], "4d6k3 (3, ~~3~~, 5, 6) = **14**"),
    ("2d20kh|2d20k|2d20 kh|2d20k1", [4, 18], "2d20k1 (~~4~~, 18) = **18**"),
    ("2d20kl1|2d20kl", [4, 18], "2d20kl1 (4, ~~18~~) = **4**"),
    ("4d6dl1|4d6d1|4d6pl1|4d6 d1|4d6dl", [3, 3, 5, 6], "4d6dl1 (3, ~~3~~, 5, 6) = **14**"),
    ("4d6dh1|4d6ph1", [6, 3, 6, 5], "4d6dh1 (6, 3, ~~6~~, 5) = **14**"),
    ("4d6k3kl1", [1, 2, 5, 6], "4d6k3kl1 (~~1~~, 2, ~~5~~, ~~6~~) = **2**"),
    ("4d6kl3k1", [1, 2, 5, 6], "4d6kl3k1 (~~1~~, ~~2~~, 5, ~~6~~) = **5**"),
    ("2d6!|2d6e|2d6ie|2d6!6|2d6e6|2d6 ie6|2d6 e", [6, 2, 6, 1], "2d6! (6!, 2, 6!, 1) = **15**"),
    ("1d6!>=5|1d6!>4|1d6!≥5|1d6e>4", [5, 6, 4], "1d6!≥5 (5!, 6!, 4) = **15**"),
    ("1d6e=5", [5, 6], "1d6e=5 (5!, 6) = **11**"),
    ("2d6!k2", [6, 1, 4], "2d6!k2 (6!, ~~1~~, 4) = **10**"),
    ("2d6kl1!", [6, 1], "2d6kl1! (~~6~~, 1) = **1**"),
    ("1d6ro1", [1, 1], "1d6ro1 (~~1~~, 1) = **1**"),
    ("2d8ro<3|2d8ro<=2|2d8ro≤2", [2, 6, 1], "2d8ro≤2 (~~2~~, 6, 1) = **7**"),
    ("1d6rr1|1d6ir1|1d6r1|1d6r<2", [1, 1, 2], "1d6rr1 (~~1~~, ~~1~~, 2) = **2**"),
    ("1d6rr<3|1d6ir2|1d6rr1rr2", [2, 1, 3], "1d6rr≤2 (~~2~~, ~~1~~, 3) = **3**"),
    ("1d6rr2", [2, 1], "1d6rr2 (~~2~~, 1) = **1**"),
    ("1d6rr>4", [5, 4], "1d6rr≥5 (~~5~~, 4) = **4**"),
    ("3d6mi2", [1, 2, 6], "3d6mi2 (1→2, 2, 6) = **10**"),
    ("3d6ma5", [1, 5, 6], "3d6ma5 (1, 5, 6→5) = **11**"),
    ("d20+3 adv|d20adv+3|adv d20+3|d20+3 Advantage", [4, 18], "2d20k1 (~~4~~, 18) + 3 = **21**"),
    ("d20 dis|d20 disadvantage", [4, 18], "2d20kl1 (4, ~~18~~) = **4**"),
    ("d4+d20 adv", [2, 4, 18], "1d4 (2) + 2d20k1 (~~4~~, 18) = **20**"),
    ("d20ro1 adv", [1, 5, 9], "2d20ro1k1 (~~1~~, ~~5~~, 9) = **9**"),
    (
        "2d10<=12|2d10≤12|2d10 < 13|2d10<=6*2",
        [5, 7],
        "2d10 (5, 7) = **12**, needs ≤ 12 (64% chance): **Success**",
    ),
    ("2d10<=12", [6, 7], "2d10 (6, 7) = **13**, needs ≤ 12 (64% chance): **Failure**"),
    (
        "d20+3>=15|d20+3≥15|d20+3>14",
        [12],
        "1d20 (12) + 3 = **15**, needs ≥ 15 (45% chance): **Success**",
    ),
    ("d20+3>=15", [11], "1d20 (11) + 3 = **14**, needs ≥ 15 (45% chance): **Failure**"),
    ("d20=20|d20==20", [19], "1d20 (19) = **19**, needs exactly 20 (5% chance): **Failure**"),
    (
        "d20>=11 adv|d20 adv >= 11",
        [3, 11],
        "2d20k1 (~~3~~, 11) = **11**, needs ≥ 11 (75% chance): **Success**",
    ),
    ("(1d6!)>=8", [6, 2], "(1d6! (6!, 2)) = **8**, needs ≥ 8: **Success**"),
    ("6d10t7|6d10>>7|6d10 t7", [7, 6, 10, 1, 3, 4], "6d10t7 (**7**, 6, **10**, 1, 3, 4) = **2**"),
    ("6d10tl3|6d10<<3", [7, 6, 10, 1, 3, 4], "6d10tl3 (7, 6, 10, **1**, **3**, 4) = **2**"),
    ("2d10 t8 ie10|2d10!t8", [10, 2, 8], "2d10!t8 (**10!**, 2, **8**) = **2**"),
    ("d20+2; 1d8+3|d20+2;1d8+3;", [9, 4], "1d20 (9) + 2 = **11**\n1d8 (4) + 3 = **7**"),
    ("1d6[fire]|1d6 [ fire ]", [4], "1d6 (4) [fire] = **4**"),
    ("1d6[Cold; 2 turns]+2", [4], "1d6 (4) [Cold; 2 turns] + 2 = **6**"),
    ("1d8+1[+1 sword]", [4], "1d8 (4) + 1 [+1 sword] = **5**"),
    ("2d6*1.5|2d6x1.5|2d6 × 1.50", [3, 4], "2d6 (3, 4) × 3 ÷ 2 = **10**"),
    ("2d6*.5+1|2d6 x 0.5 + 1|2d6*0.5+1", [3, 4], "2d6 (3, 4) × 1 ÷ 2 + 1 = **4**"),
    ("3+d20|3 + d20|3 +1d20", [4], "3 + 1d20 (4) = **7**"),
]


@pytest.mark.parametrize(
    ("text", "faces", "line"),
    [(text, faces, line) for texts, faces, line in ROLLS for text in texts.split("|")],
)
def test_a_spelling_is_rolled_and_shown_as_it_was_read(text, faces, line):
    assert shown(text, *faces) == line
    assert parse(text).comment == ""


@pytest.mark.parametrize("text", ["6x4d6k3", "6#4d6k3", "6 4d6k3", "6 X 4d6 k3"])
def test_a_repeat_rolls_afresh_each_time(text):
    faces = [face for face in range(1, 7) for _ in range(4)]
    assert [result.total for result in results(text, *faces)] == [3, 6, 9, 12, 15, 18]


def test_x_repeats_only_at_the_start_of_a_roll():
    assert shown("1+2x1d6", 5) == "1 + 2 × 1d6 (5) = **11**"
    assert [result.total for result in results("1d4; 2x1d6", 1, 2, 3)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("1d6 # text", "text"),
        ("1d6#Text", "Text"),
        ("1d6 ! text", "text"),
        ("1d6 !text", "text"),
        ("1d6 some words", "some words"),
        ("1d6 # advance 2d6 paces!", "advance 2d6 paces!"),
        ("1d6 advance 2 paces!", "advance 2 paces!"),
        ("1d6 paces # then 2d6 +1", "paces # then 2d6 +1"),
        ("1d6 # +2d6; k1 adv", "+2d6; k1 adv"),
        ("1d6 damage", "damage"),
        ("1d6 disarm the trap", "disarm the trap"),
        ("1d6 keep watch", "keep watch"),
        ("1d6 2nd attack", "2nd attack"),
        ("1d6 DC15", "DC15"),
        ("1d6 (stealth)", "(stealth)"),
        ("1d6 <@1234> dodges", "<@1234> dodges"),
        ("1d6 火球 🔥", "火球 🔥"),
    ],
)
def test_words_never_change_the_roll(text, comment):
    assert shown(text, 6) == "1d6 (6) = **6**"
    assert parse(text).comment == comment


@pytest.mark.parametrize(("text", "counting"), [("6d10>=7", "6d10t7"), ("6d10<=7", "6d10tl7")])
def test_a_test_that_looks_like_a_count_shows_how_to_count(text, counting):
    line = shown(text, 1, 1, 1, 1, 1, 2)
    assert "= **7**" in line
    assert f"That tests the total; {counting} counts" in line


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("3d10>7", ["3d10t8", "3d10t7"]),
        ("3d10>=8", ["3d10t8"]),
        ("3d10<3", ["3d10tl2", "3d10tl3"]),
        ("3d10>10", ["3d10t10"]),
    ],
)
def test_a_strict_sign_is_also_offered_the_count_that_roll20_makes(text, offered):
    assert re.findall(r"3d10t\w+", shown(text, 1, 2, 3)) == offered


def test_d66_has_66_sides_and_offers_two_digits():
    line = shown("d66", 60)
    assert "= **60**" in line
    (offered,) = re.findall(r"d6×\S+", line)
    assert results(offered, 3, 5)[0].total == 35


def test_a_bonus_that_alone_is_halved_is_pointed_out():
    assert "= **8** · ÷ comes before +" in shown("1d6+4/2", 6)
    assert "·" not in shown("(1d6+4)/2", 6)


def test_an_ordinary_test_gets_no_hint():
    assert "counts" not in shown("3d6<=12", 1, 2, 3) + shown("2d10<=9", 1, 2)


def test_an_amount_is_any_roll_that_gives_one_number():
    assert roll_amount("2D8+1", ScriptedDice(7, 8)).total == 16
    assert roll_amount("2d6k1[fire] # torch", ScriptedDice(2, 5)).total == 5
    assert not roll_amount("3+4", ScriptedDice()).rolled
