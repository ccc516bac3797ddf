"""What is refused, and how the refusal points at the place and the fix."""

import pytest

from rules.dice import parse, parse_amount
from rules.errors import Refusal
from tests.dice.playing import refusal, results


def assert_refused(text, *phrases):
    refused = refusal(text)
    for phrase in phrases:
        assert phrase in refused.cause
    parse(refused.example)


@pytest.mark.parametrize(
    ("text", "place", "fix"),
    [
        ("", "nothing to roll", "Give some dice"),
        ("fireball", "“fireball” is not dice", "Start with how many dice"),
        ("2q8", "“q8” after “2”", "Check the spelling"),
        ("4d6k3x", "“x” after “4d6k3”", "Check the spelling"),
        ("4d6 kk3", "“kk3”", "put # before it"),
        ("4d6+2 k3", "“k3”", "straight after its dice"),
        ("6d10 t7 f1", "“f1”", "looks like a modifier"),
        ("2d", "“d” after “2”", "number of sides"),
        ("1d6 +", "after “1d6 +”", "add a number or dice"),
        ("1d20+STR", "“STR” after “1d20+”", "A number or dice must come"),
        ("(1d6+2", "after “(1d6+2”", "Close it"),
        ("1d6)", "after “1d6”", "no ( before it"),
        ("1d6[fire", "“[fire” after “1d6”", "one [ and one ]"),
        ("1.5*2d6", "“.5*2d6” after “1”", "whole numbers"),
        ("1d20, 1d8", "after “1d20”", "semicolon"),
        ("1d20 5", "“5” after “1d20”", "Put + or *"),
        ("1d8 2d6", "“2d6” after “1d8”", "Put + or *"),
        ("3d6 !", "“!” after “3d6”", "must touch the dice"),
        ("3d6 !>=5", "after “3d6”", "must touch the dice"),
        ("1d20>=5>=3", "“>=3” after “1d20>=5”", "one test"),
        ("1d20>=1d20", "dice on the left", "subtract one roll"),
        ("2d6 slashing + 3", "“slashing + 3”", "square brackets"),
        ("1d20 hit; 1d8", "“hit; 1d8”", "Join dice with + or ;"),
        ("4d6 drop lowest", "“drop lowest”", "dl1 to drop"),
        ("d20 with advantage", "“advantage”", "straight after its roll"),
        ("2d6 adv", "“adv”", "keep one with k1"),
        ("d20 adv dis", "“dis”", "once"),
        ("4d6k5", "“k5”", "fewer than there are"),
        ("4d6k0", "“k0”", "at least one die"),
        ("4d6k2dl2", "“dl2”", "fewer than there are"),
        ("1d6ro7", "“ro7”", "from 1 to 6"),
        ("1d6ro<1", "“ro<1”", "<= and >= take it in"),
        ("1d6!>=8", "“!>=8”", "To test the total, write (1d6!)≥8"),
        ("1d6!!", "!!", "A single ! already chains"),
        ("6d10t7t8", "“t8”", "counted once"),
        ("1d6/0", "“0”", "stays above zero"),
        ("1d6/(1d4-1)", "“(1d4 - 1)”", "stays above zero"),
        ("1d6//00", "“0”", "stays above zero"),
        ("1d6/2/10 dF", "“10dF”", "stays above zero"),
        ("1d6/2d6t6", "“2d6t6”", "stays above zero"),
        ("3d0", "no d0", "1 to 10,000 sides"),
        ("0d8", "“0d8”", "at least one"),
    ],
)
def test_a_typo_is_told_its_place_and_its_fix(text, place, fix):
    assert_refused(text, place, fix)


@pytest.mark.parametrize(
    ("text", "one_way", "another"),
    [
        ("3d6!5", "e=5", "!>=5"),
        ("3d6e5", "e=5", "!>=5"),
        ("4d6r2", "ro<=2", "rr2"),
        ("4d6 d2", "+d2", "dl2"),
        ("+d20", "adv", "1 before the d"),
        ("2 d20", "2d20", "2x"),
        ("6×4d6", "6*", "6x"),
        ("1d20+2 d4", "2d4", "2+d4"),
        ("1d20!=20", "e=20", "a test takes"),
        ("1d6! >=4", "Close the gap", "in brackets"),
    ],
)
def test_a_spelling_with_two_meanings_is_offered_both(text, one_way, another):
    assert_refused(text, one_way, another)


@pytest.mark.parametrize("text", ["3d1!", "1d4!>0", "1d4rr<5", "1d1r1", "1d2rr1rr2", "4dF!<=1"])
def test_a_roll_that_would_never_end_is_refused(text):
    assert_refused(text, "never ends", "Leave a face")


@pytest.mark.parametrize(
    ("most", "too_many", "limit"),
    [
        ("1d6 #" + "a" * 495, "1d6 #" + "a" * 496, "at most 500"),
        ("(" * 20 + "1" + ")" * 20, "(" * 21 + "1" + ")" * 21, "20 deep"),
        ("1d10000", "1d10001", "10,000 sides"),
        ("999999999", "1000000000", "9 digits"),
        ("999999999*1000000+999999", "999999999*1000000+1000000", "15 digits"),
        ("-999999999*1000d1000", "-999999999*1000d1001", "15 digits"),
        ("20x1d6", "21x1d6", "1 to 20 times"),
        ("1x1d6", "0x1d6", "1 to 20 times"),
        ("1;2;3;4;5", "1;2;3;4;5;6", "at most 5"),
        ("1000d6", "1001d6", "most is 1,000"),
        ("500d6+499d8;d4", "500d6+500d8;d4", "most is 1,000"),
        ("20x50d6", "20x51d6", "most is 1,000"),
        ("998d6+d20 adv", "999d6+d20 adv", "most is 1,000"),
    ],
    ids=lambda text: text[:25],
)
def test_each_limit_takes_its_last_value_and_refuses_the_next(most, too_many, limit):
    parse(most)
    assert_refused(too_many, limit)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("50000000d6", "most is 1,000"),
        ("9" * 400 + "d6", "9 digits"),
        ("9" * 400 + " d20", "9 digits"),
        ("4d6k" + "9" * 400, "9 digits"),
        ("9" * 5000, "at most 500"),
        ("(" * 249 + "1" + ")" * 249, "20 deep"),
    ],
    ids=lambda text: text[:12],
)
def test_something_huge_is_refused_in_few_words(text, limit):
    assert_refused(text, limit)
    assert len(refusal(text).cause) < 100


@pytest.mark.parametrize(("text", "again"), [("2x1d6!", 6), ("2x1d6rr6", 6), ("1d6!; 1d6rr6", 6)])
def test_rerolls_and_explosions_share_one_budget_of_dice(text, again):
    chain = [again] * 499 + [1]
    assert len(results(text, *chain, *chain)) == 2
    with pytest.raises(Refusal, match="past 1,000 dice"):
        results(text, *chain, again, *chain)


@pytest.mark.parametrize(
    ("text", "fix"),
    [("1d6;1d8", "Join them with +"), ("3x1d6", "write 3*"), ("1d20>=5", "Leave out")],
)
def test_an_amount_must_be_one_number(text, fix):
    with pytest.raises(Refusal, match="One number is needed") as caught:
        parse_amount(text)
    assert fix in caught.value.cause
