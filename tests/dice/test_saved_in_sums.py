"""A saved name stands wherever dice can."""

import pytest

from rules.dice import parse
from rules.dice.saved import expand_saved, may_name_saved
from rules.errors import Refusal

SAVED = {
    "fireball": "8d6",
    "Sword": "adv 1d20+5 # to hit",
    "axe": "1d20+2",
    "magic": "1d4",
    "magic missile": "3d4+3",
    "+1 bow": "1d6+1",
    "xbow": "1d10",
    "smite": "fireball+magic",
    "round": "axe; 2x xbow",
    "save": "d20>=15",
    "hen": "egg+1",
    "egg": "hen",
    "old": "1d8 slashing 2d6",
}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("fireball+2", "(8d6)+2"),
        ("SWORD", "adv 1d20+5 # to hit"),
        ("sword*2", "(2d20k1+5)*2"),
        ("2x axe", "2x(1d20+2)"),
        ("2xaxe", "2x(1d20+2)"),
        ("2 x axe", "2x(1d20+2)"),
        ("2#axe", "2x(1d20+2)"),
        ("2xxbow", "2x(1d10)"),
        ("axe adv", "(1d20+2) adv"),
        ("dis axe", "(1d20+2) dis"),
        ("axe>=15", "(1d20+2)>=15"),
        ("10-axe", "10-(1d20+2)"),
        ("1d6 x magic", "1d6*(1d4)"),
        ("magic missile+magic", "(3d4+3)+(1d4)"),
        ("+1 bow+2", "(1d6+1)+2"),
        ("smite/2", "((8d6)+(1d4))/2"),
        ("round; fireball", "(1d20+2); 2x(1d10); (8d6)"),
        ("3x save adv", "3x d20>=15 adv"),
        ("axe[fireball] at the egg # hen+hen", "(1d20+2)[fireball] at the egg # hen+hen"),
    ],
)
def test_a_name_stands_as_if_in_brackets(text, meant):
    assert may_name_saved(text)
    assert parse(expand_saved(text, SAVED)) == parse(meant)


@pytest.mark.parametrize("text", ["2d6+3", "-5", "1d20 axe", "1d20 hand-axe", "d20 # axe+axe"])
def test_plain_dice_need_no_saved_rolls(text):
    assert not may_name_saved(text)


@pytest.mark.parametrize("text", ["full", "18/64", "2 turns", "1d20+STR", "2 # axe", "axes_+1"])
def test_text_that_names_none_is_left_to_its_option(text):
    assert expand_saved(text, SAVED) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("firebal+2", "Did you mean fireball"),
        ("swrd adv", "Did you mean Sword"),
        ("magic misile", "Did you mean magic missile"),
        ("1+hen", "“hen” names itself, through “egg”"),
        ("round+1", "several rolls"),
        ("round adv", "several rolls"),
        ("2x round", "several rolls"),
        ("1+save", "a test"),
        ("2 axe", "2x axe"),
        ("old", "In the saved roll “old”"),
        ("1d8 slashing + fireball", "Join dice"),
    ],
)
def test_a_name_that_cannot_stand_there_is_refused(text, cause):
    with pytest.raises(Refusal) as caught:
        parse(expand_saved(text, SAVED))
    assert cause in caught.value.cause


def test_rolls_that_double_each_other_meet_the_limit_on_length():
    saved = {f"n{step}": f"n{step + 1}+n{step + 1}" for step in range(49)} | {"n49": "1"}
    with pytest.raises(Refusal, match="500 characters"):
        expand_saved("n0", saved)
