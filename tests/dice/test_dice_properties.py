"""Made-up text, from noise to sound notation, keeps the engine's promises."""

import pytest
from hypothesis import assume
from hypothesis import strategies as st

from rules.dice import parse
from rules.dice.grammar import read_plain_sum
from rules.errors import Refusal
from tests.dice.promises import add_up, check_text
from tests.dice.sampling import sampled


def one_of(choices):
    return st.sampled_from(choices.split("|"))


def joined(*pieces):
    return st.tuples(*pieces).map("".join)


scraps = one_of(
    "d|D|d6|2d20|4dF|d%|0|1|2|6|20|999999999|k|kh|kl|dl|ph|!|e|ie|r|ro|rr|ir|mi|ma|t|tl|>>|<<|"
    "+|-|*|/|//|x|×|−|<|>|=|≤|>=|(|)|[|]|［|;|#|,|.| |\n|\u200b|adv|dis|fire|６|²|٣|İ|🔥|<@1>"
)
pools = joined(
    one_of("4d6|3d4|5d10|12d8|3d%"),
    one_of("||!|!>=3|ro1|ro<=2|rr<3|mi2|ma3"),
    one_of("||k2|kl2|dl1|dh1"),
    one_of("|||ro=4|mi3|t3|tl2"),
) | one_of("d20|4dF|4dF!|4dFro<0k2|3dFt1|2d6k1!")
terms = st.recursive(
    pools | one_of("0|1|7|30"),
    lambda inner: (
        joined(inner, one_of("+|-|*| + "), inner)
        | joined(one_of("(|-("), inner, one_of(")|)/2|)/-3|)/d4|)[fire]"))
    ),
    max_leaves=5,
)
parts = joined(one_of("||3#"), pools, one_of("+|-"), terms, one_of("||+0>=12|+0<9"))
rolls = st.lists(parts, min_size=1, max_size=2).map("; ".join)
plain_atoms = joined(
    one_of("|0|1|4|20|999"), one_of("d6|d20|d0|d10001"), one_of("||k1|kh3|kl2|k0")
) | one_of("0|5|007|1234567890")
plain_atoms = joined(plain_atoms, one_of("|||[Fire]|[adv]"))
plain_steps = st.lists(joined(one_of("+|-| + | -|- "), plain_atoms), max_size=3).map("".join)
# Whole alphabets would have Hypothesis index Unicode first, which takes seconds.
any_text = st.lists(st.integers(0, 127) | st.integers(0, 0x10FFFF), max_size=30).map(
    lambda codes: "".join(map(chr, codes))
)
seeds = st.integers(0, 2**32)


@sampled(any_text | st.lists(scraps, max_size=10).map("".join))
def test_any_text_gives_a_result_or_a_refusal(text):
    check_text(text)


@sampled(rolls, st.integers(0, 40), st.integers(0, 2), scraps)
def test_a_roll_with_a_typo_in_it_gives_a_result_or_a_refusal(text, at, lost, scrap):
    check_text(text[:at] + scrap + text[at + lost :])


@sampled(rolls, seeds)
def test_the_faces_shown_add_up_to_the_total(text, seed):
    assume(check_text(text, seed))


@sampled(rolls, any_text)
def test_case_and_a_comment_leave_the_roll_as_it_was(text, comment):
    text = text.replace("[fire]", "")
    try:
        meant = parse(text).parts
    except Refusal:
        assume(False)
    assert parse(f"{text.upper()} # {comment}").parts == meant


@sampled(joined(plain_atoms, plain_steps))
def test_the_shortcut_reads_a_plain_sum_as_the_grammar_does(text):
    def read(text):
        try:
            return parse(text)
        except Refusal as refusal:
            return refusal.args

    # A closing semicolon means nothing, but only the grammar reads it.
    assert read_plain_sum(f"{text};") is None
    assert read(text) == read(f"{text};")


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("4d6k3 (3, ~~3~~, 5, 6) = **0**", 14),
        ("-(2d6!mi2 (6!, 1→2, 3) [] + 2) ÷ 2 = **0**", -7),
        ("3d10t7 (**7**, 6, **10**) × 3 = **0**", 6),
    ],
)
def test_adding_up_goes_by_the_faces_and_not_by_the_stated_total(line, total):
    assert add_up(line) == total
