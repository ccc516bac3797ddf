import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.characters.character import Character
from rules.errors import Refusal
from rules.games.catalogue import GAMES
from rules.scores import Score, parse_score
from tests.heroes import on_strength

PERCENTILE = GAMES["percentile"]
CASES = list(csv.DictReader(Path(__file__).with_name("strength.csv").read_text().splitlines()))
LADDER = sorted([*map(Score, range(3, 26)), *(Score(18, n) for n in range(1, 101))])

scores = st.sampled_from(LADDER)
points = st.integers(-12, 12).filter(bool)
sizes = st.lists(points.map("{:+}".format) | scores.map(">={}".format), max_size=8)


def character(permanent, sizes, ruleset="percentile"):
    effects = tuple(
        on_strength(id_, "item", "item", at_least=parse_score(size[2:]))
        if size.startswith(">=")
        else on_strength(id_, "effect", "buff" if int(size) > 0 else "drain", int(size))
        for id_, size in enumerate(sizes)
    )
    return Character(1, "Brannoc", ruleset, permanent, effects)


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(list(case.values())[:3]))
def test_effects_replay_in_order(case):
    permanent, sizes = parse_score(case["permanent"]), case["effects in order"].split()
    assert str(character(permanent, sizes, case["ruleset"]).strength) == case["current"]


@pytest.mark.parametrize(
    ("start", "up", "down"),
    [
        ("17", "18", "16"),
        ("18", "18/01", "17"),
        ("18/01", "18/11", "18"),
        ("18/10", "18/20", "18"),
        ("18/11", "18/21", "18/01"),
        ("18/89", "18/99", "18/79"),
        ("18/90", "18/00", "18/80"),
        ("18/99", "18/00", "18/89"),
        ("18/00", "19", "18/90"),
        ("19", "20", "18/00"),
        ("25", "25", "24"),
    ],
)
def test_each_rung(start, up, down):
    ends = [str(PERCENTILE.climb(parse_score(start), step).end) for step in (1, -1)]
    assert ends == [up, down]


def test_ending_an_effect_replays_the_rest():
    both = character(Score(18, 64), ["+6", "-3"])
    gain, loss = both.effects
    assert both.without((gain,)).strength == Score(18, 34)
    assert both.without((gain, loss)).strength == Score(18, 64)


@given(scores, points)
def test_a_climb_moves_one_way_and_accounts_for_every_point(start, step):
    climb = PERCENTILE.climb(start, step)
    path = [start, *climb.rungs]
    assert path == sorted(set(path), reverse=step < 0)
    assert len(climb.rungs) + climb.lost == abs(step)
    assert not climb.lost or climb.end in (Score(0), Score(25))


@given(scores, points)
def test_a_permanent_change_stays_on_the_ladder(start, step):
    assert PERCENTILE.climb(start, step, permanent=True).end in LADDER


@given(scores, st.integers(1, 9), st.integers(1, 9), st.sampled_from("+-"))
def test_points_in_one_direction_can_be_split(start, first, second, sign):
    apart = character(start, [f"{sign}{first}", f"{sign}{second}"])
    assert apart.strength == character(start, [f"{sign}{first + second}"]).strength


@given(scores, scores, sizes)
def test_the_same_effects_never_put_the_weaker_ahead(one, other, sizes):
    weaker, stronger = sorted([one, other])
    assert character(weaker, sizes).strength <= character(stronger, sizes).strength


@given(scores, sizes, scores, st.data())
def test_an_item_is_a_floor_wherever_it_stands(permanent, sizes, floor, data):
    place = data.draw(st.integers(0, len(sizes)))
    with_item = character(permanent, [*sizes[:place], f">={floor}", *sizes[place:]])
    assert with_item.strength == max(floor, character(permanent, sizes).strength)


@given(scores, sizes, st.data())
def test_an_ended_effect_leaves_no_trace(permanent, sizes, data):
    affected = character(permanent, sizes)
    for effect in data.draw(st.permutations(affected.effects)):
        affected = affected.without((effect,))
        left = [sizes[other.id] for other in affected.effects]
        assert affected.strength == character(permanent, left).strength
    assert affected.strength == permanent


@given(scores)
def test_a_score_reads_back_as_it_is_shown(score):
    assert parse_score(str(score)) == score


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("18/100", "18/00"),
        ("18/5", "18/05"),
        ("18(64)", "18/64"),
        ("18/(64)", "18/64"),
        (" 18 / 64 ", "18/64"),
        ("１８／６４", "18/64"),
    ],
)
def test_spellings_of_a_score(typed, shown):
    assert str(parse_score(typed)) == shown


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("18/0", "runs from 18/01 to 18/00"),
        ("18/101", "runs from 18/01 to 18/00"),
        ("17/50", "Only an 18"),
        ("19/01", "Only an 18"),
        ("strong", "not a Strength score"),
        ("9" * 5000, "not a Strength score"),
    ],
    ids=lambda value: value[:10],
)
def test_a_wrong_score_is_refused_with_the_reason(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_score(typed)
