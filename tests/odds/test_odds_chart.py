"""What the chart shows, and its description."""

from io import BytesIO

import pytest
from matplotlib.colors import to_rgba
from matplotlib.image import imread

from bot.odds.chart import (
    BACKGROUND,
    LOSING,
    MOST_BARS,
    WINNING,
    bars_of,
    report,
    title,
    totals_to_label,
)
from bot.odds.distribution import distribution
from rules.dice import parse


def bars(text):
    (part,) = parse(text).parts
    return bars_of(distribution(part.term), part.test)


def pixels_of(picture, colour):
    return (abs(picture - to_rgba(colour)) < 0.002).all(axis=2)


def test_the_winning_colour_covers_the_chance_of_success():
    odds = report(parse("2d10<=12"))
    picture = imread(BytesIO(odds.chart))
    winning, losing = pixels_of(picture, WINNING).sum(), pixels_of(picture, LOSING).sum()
    assert winning / (winning + losing) == pytest.approx(0.64, abs=0.02)
    assert pixels_of(picture, BACKGROUND)[0].all(), "it has its own ground, whatever the theme"
    assert "2d10 ≤ 12: highest at 11, mean 11; winning totals are marked, 64%" in odds.alt_text


@pytest.mark.slow
def test_five_parts_make_a_picture_that_a_phone_need_not_shrink():
    odds = report(parse("d20[火]; 2d6>=7; 7; 2d6*999999999; 1d6!"))
    height, width, _ = imread(BytesIO(odds.chart)).shape
    assert height <= 1.2 * width
    assert len(odds.parts) == 5


def test_few_totals_get_a_bar_each():
    shown = bars("1d4*10>=30")
    assert list(shown.starts) == [10, 20, 30, 40]
    assert (shown.other, shown.winning) == ([0.25, 0.25, 0, 0], [0, 0, 0.25, 0.25])


@pytest.mark.parametrize("text", ["100d6", "3d6!", "1d6*1000000+1d6", "1d20*1d20"])
def test_many_totals_share_bars_and_lose_only_thin_tails(text):
    shown = bars(text)
    assert len(shown.starts) <= MOST_BARS
    assert sum(shown.other) == pytest.approx(1, abs=0.001)


def test_a_flat_roll_is_drawn_flat():
    assert bars("1d5000").other == pytest.approx([0.01] * 100)


@pytest.mark.parametrize("text", ["1d20+5>=15", "d%<=35", "100d6>=371", "4dF>=1"])
def test_the_target_is_labelled(text):
    test = parse(text).parts[0].test
    assert test.target in totals_to_label(bars(text), test)


def test_a_long_title_is_cut_between_terms_and_keeps_its_test():
    assert title(parse("800d6+100d20+20d4+1d8>=3900").parts[0]) == "800d6 + 100d20 +… ≥ 3900"
