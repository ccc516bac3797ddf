"""The odds in words."""

import pytest

from bot.odds.distribution import could_total
from bot.odds.figures import Figures
from rules.dice import parse
from rules.errors import Refusal


def words(text):
    return "\n".join(Figures(parse(text).parts[0]).lines())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2d10<=12", "Success 64%\nMean 11 · Median 11 · Range 2 to 20"),
        ("4d6k3", "Mean 12.24 · Median 12 · Range 3 to 18"),
        ("d20 adv", "Mean 13.825 · Median 15 · Range 1 to 20"),
        ("1d4-5", "Mean -2.5 · Median -2.5 · Range -4 to -1"),
        ("1d10000", "Mean 5,000.5 · Median 5,000.5 · Range 1 to 10,000"),
        ("7", "Mean 7 · Median 7 · Range 7 only"),
        ("3d6/18", "Mean 0.0046 · Median 0 · Range 0 to 1"),
    ],
)
def test_figures(text, expected):
    assert words(text) == expected


def test_a_repeated_test_gives_the_chance_of_any_and_of_all():
    lines = words("3x1d20>=11").splitlines()
    assert lines[:2] == ["For each of the 3 rolls:", "Success 50%"]
    assert lines[-1] == "At least one success 87.5% · All 3 succeed 12.5%"


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("100d6>=600", "under 0.01%"),
        ("100d6<600", "over 99.99%"),
        ("100d6>600", "0%"),
        ("100d6<=600", "100%"),
        ("(1d6!)>=500", "under 0.01%"),
        ("(1d6!)=499", "under 0.01%"),
        ("(1d6!)<500", "over 99.99%"),
        ("(1d6!)>=1", "100%"),
        ("(1d6!)=6", "0%"),
        ("(1d6!)=600", "0%"),
        ("(1d6![fire]+2)=8", "0%"),
        ("(10-1d6!)=4", "0%"),
        ("(1d6!*2)=501", "0%"),
        ("(1d6!*2)=502", "under 0.01%"),
        ("(1d6!+1d2)=600", "under 0.01%"),
        ("(1d6ro1!)=12", "0%"),
        ("(1d6!*2+1d6!*2)=5", "0%"),
        ("(1d6!*2+1d6!*2)=500", "under 0.01%"),
        ("(1d6!*2-1d6!*2+1d6!*2)=5", "0%"),
        ("(1d6!*10-1d6!*10+1d4)=7", "0%"),
        ("(1d6!*1000+1d6!)=1006", "0%"),
        ("(1d4!*1d4!)=8", "0%"),
        ("2d6!k2>12", "0%"),
        ("3d6!tl2>3", "0%"),
        ("(4dF!)<-4", "0%"),
    ],
)
def test_0_and_100_percent_are_for_the_impossible_and_the_certain(text, chance):
    assert words(text).startswith(f"Success {chance}\n")


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("1d6!", "1 or more"),
        ("10-1d6!", "9 or less"),
        ("1d6!-1d6!", "open at both ends"),
        ("4d6!k3", "3 to 18"),
        ("2d6!k3", "2 to 18"),
        ("4dF!", "-4 or more"),
        ("4dFe=-1", "4 or less"),
        ("4dFe=0", "-4 to 4"),
        ("3d6!t5", "0 or more"),
        ("3d6!tl2", "0 to 3"),
    ],
)
def test_explosions_open_only_the_ends_that_they_can_move(text, totals):
    assert f"Range {totals}\nExplosions are cut off" in words(text)


@pytest.mark.parametrize(("text", "mean"), [("1d6!", "4.2"), ("1d6!*1000000", "4,200,000")])
def test_the_cut_off_does_not_show_in_the_mean(text, mean):
    assert words(text).startswith(f"Mean {mean} ")


def test_dice_that_could_well_explode_past_the_limit_are_refused():
    with pytest.raises(Refusal, match="Explode on fewer faces"):
        words("1d100!>1")


@pytest.mark.parametrize(
    "text",
    [
        "1d4!",
        "2d2!",
        "1d6!>=5",
        "-(1d3!*-2)",
        "1d4!/-2",
        "1d6!/2-1",
        "1d3!*(1d2-1)",
        "2d4k1!",
        "1d6e=3",
        "2d3e=2",
        "1d3!*2+1d3!*3",
        "1d2!-1d2!",
        "1d3!*1d3!",
        "1d2!*4-1d2!*2+1d2!*6",
        "-1d3!*1d2!+1",
        "1d2!*3/1d2!",
    ],
)
def test_the_totals_called_possible_are_those_that_have_a_chance(text):
    figures = Figures(parse(text).parts[0])
    near = range(-12, 13)
    possible = [total for total in near if could_total(figures.part.term, total, total)]
    assert possible == [total for total in near if total in figures.totals]
