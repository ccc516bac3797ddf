"""The odds are what the roller really does."""

from collections import Counter
from fractions import Fraction
from heapq import heappop, heappush

import pytest
from hypothesis import assume
from hypothesis import strategies as st

from bot.odds.distribution import distribution
from rules.dice import parse, roll
from rules.dice.notation import reach
from rules.dice.rolling import chance_of
from rules.errors import Refusal
from tests.dice.sampling import sampled


class NeedsADie(Exception):
    pass


class Replay:
    def __init__(self, faces):
        self.left = list(faces)

    def faces(self, count, sides):
        if count > len(self.left):
            raise NeedsADie(sides)
        return [self.left.pop(0) for _ in range(count)]


def every_roll(notation, most_tries):
    """The chance of each total over every sequence of dice, likeliest first, and what is left."""
    chances, waiting = Counter(), [(1, ())]
    for _ in range(most_tries):
        if not waiting:
            break
        one_in, faces = heappop(waiting)
        try:
            chances[roll(notation, Replay(faces))[0].total] += Fraction(1, one_in)
        except NeedsADie as needed:
            (sides,) = needed.args
            for face in range(1, sides + 1):
                heappush(waiting, (one_in * sides, (*faces, face)))
    return dict(chances), 1 - chances.total()


def odds(notation):
    totals = distribution(notation.parts[0].term)
    return {total: Fraction(ways, totals.denominator()) for total, ways in totals.items()}


def assert_exact(notation):
    rolled, unfinished = every_roll(notation, 50_000)
    assert unfinished == 0
    assert odds(notation) == rolled
    (part,) = notation.parts
    # A roll's own reply works its chance out separately, and may decline to.
    if (chance := chance_of(part)) is not None:
        assert chance == sum(rolled[total] for total in rolled if part.test.passes(total))


@pytest.mark.parametrize(
    "text",
    [
        "2d10<=12",
        "4d6k3>=15",
        "d20+3>=15 adv",
        "d20ro1 dis>5",
        "4dF=0",
        "d%<=50",
        "5d3dl1dh1>6",
        "2d6ro<3>=9",
        "3d4k2ro<3k1=4",
        "3d4mi2ro2ma3<8",
        "4d4k3t3>=2",
        "-(1d6-4)/2*1d3[fire]<0",
        "1d8/1d4-1d4>0",
    ],
)
def test_odds_equal_every_sequence_of_dice(text):
    assert_exact(parse(text))


def small(modifiers):
    pools = st.tuples(
        st.sampled_from(["2d3", "3d2", "2d4", "2dF"]),
        st.lists(st.sampled_from(modifiers.split()), max_size=3).map("".join),
        st.sampled_from(["", "", "t1", "t2", "tl1"]),
    ).map("".join)
    return st.tuples(pools, st.sampled_from(["+0", "*-2", "-1d2", "/2", "/1d2"])).map("".join)


def parsed(text):
    try:
        return parse(text)
    except Refusal:
        return assume(False)


@sampled(small("k1 k2 kl1 dl1 dh1 ro1 ro>1 mi1 mi2 ma1 ma2"), st.sampled_from(["<=2", ">1", "=2"]))
def test_odds_equal_every_sequence_for_any_small_roll(text, test):
    assert_exact(parsed(text + test))


@sampled(
    small("k1 kl1 dl1 dh1 ro1 mi2 ma1"),
    st.sampled_from(["!", "e=1", "rr1"]),
    st.booleans(),
    quick=4,
    long=40,
)
def test_odds_of_an_endless_roll_match_the_sequences_that_can_be_tried(text, endless, first):
    place = 3 if first else min(text.find(sign) % 99 for sign in "t+-*/")
    notation = parsed(text[:place] + endless + text[place:])
    rolled, untried = every_roll(notation, 1_000)
    worked_out = odds(notation)
    # Each total has at least the chance of its sequences, so the two differ by `untried` at most.
    assume(untried < 0.2)
    for total, chance in rolled.items():
        assert worked_out.get(total, 0) > chance - 1e-8
    low, high = reach(notation.parts[0].term)
    assert low <= min(worked_out) <= max(worked_out) <= high


def test_explosions_are_cut_off_only_where_it_cannot_show():
    worked_out = odds(parse("1d6!"))
    for sixes in range(11):
        assert worked_out[6 * sixes + 1] == Fraction(1, 6 ** (sixes + 1))


def test_rerolling_until_clear_is_exact():
    assert odds(parse("2d6rr<3")) == odds(parse("2d4+4"))
    assert chance_of(parse("2d6rr<3>=11").parts[0]) == Fraction(3, 16)


def test_the_most_dice_allowed_can_be_summed():
    worked_out = odds(parse("1000d2"))
    assert worked_out[1001] == Fraction(1000, 2**1000)
    assert sum(total * chance for total, chance in worked_out.items()) == 1500
