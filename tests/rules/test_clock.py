import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.game_time import LONGEST, parse_duration, parse_time, rough_time, time_in_words
from tests.scripted import ScriptedDice


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("3 rounds", 36),
        ("1 Turn", 600),
        ("1h30m", 5400),
        ("1.5 hours", 5400),
        ("an hour and 2 rounds", 3624),
        ("2 days", 172_800),
    ],
)
def test_times(typed, seconds):
    assert parse_time(typed) == seconds


@pytest.mark.parametrize("typed", ["3", "", "0 rounds", "-1 turn", "1d6 rounds", "1h30", "soon"])
def test_what_is_not_one_clear_time_is_refused(typed):
    with pytest.raises(Refusal):
        parse_time(typed)


@pytest.mark.parametrize(
    ("seconds", "words"), [(60, "5 rounds"), (612, "51 rounds"), (2700, "45 minutes")]
)
def test_a_fight_is_counted_in_rounds_and_a_longer_time_in_minutes(seconds, words):
    assert time_in_words(seconds) == words


@given(st.integers(1, 4000) | st.integers(1, LONGEST), st.sampled_from([12, 60]))
def test_a_time_reads_back_as_it_is_shown(seconds, round):
    assert parse_time(time_in_words(seconds, round), round) == seconds


@pytest.mark.parametrize(
    ("typed", "round", "words"),
    [
        ("18 rounds", 12, "18 rounds"),
        ("18 minutes", 60, "18 rounds"),
        ("248 rounds", 12, "about 50 minutes"),
        ("5 turns", 12, "50 minutes"),
        ("8 hours 1 turn 4 rounds", 12, "about 8 hours 11 minutes"),
        ("18 turns", 60, "3 hours"),
        ("1 day 3 rounds", 12, "about 1 day"),
    ],
)
def test_time_is_told_as_a_gm_would_say_it(typed, round, words):
    assert rough_time(parse_time(typed, round), round) == words


@pytest.mark.parametrize(
    ("typed", "faces", "seconds"),
    [
        ("2d4 turns", [1, 3], 2400),
        ("1d4 + 1 Rounds", [2], 180),
        ("1 day and d6 hours", [2], 93_600),
        ("1d6x10 minutes", [3], 1800),
        ("(2d4k1) turns", [1, 3], 1800),
        ("1+(1d4)+1 turns", [2], 2400),
        ("(3) turns", [], 1800),
        ("3 rounds", [], 180),
        ("1d 6h", [], 108_000),
    ],
)
def test_a_duration_rolls_its_dice_later(typed, faces, seconds):
    rolled = parse_duration(typed, 60).roll(ScriptedDice(*faces))
    assert rolled.seconds == seconds
    assert [face for roll, _ in rolled.rolls for face in roll.pools[0].faces] == faces


@pytest.mark.parametrize(
    "typed",
    [
        "2d4",
        "1d6h",
        "1d4-2 rounds",
        "1d4 fortnights",
        "100d100 weeks",
        "1d0 turns",
        "(1d4 turns",
        "2-8 turns",
    ],
)
def test_a_duration_that_could_go_wrong_is_refused_before_it_is_rolled(typed):
    with pytest.raises(Refusal):
        parse_duration(typed)
