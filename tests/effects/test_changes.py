"""Reading what an effect changes, and a list of memorised spells."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.characters.changes import parse_changes
from rules.characters.memorised import read_spells, tidy_spells
from rules.errors import Refusal
from rules.games.catalogue import GAMES


def read(text):
    modifiers, conditions = parse_changes(text, GAMES["osric"])
    return {one.stat: one.amount for one in modifiers} | dict.fromkeys(conditions)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("+2 to hit, +1 saves", {"to_hit": 2, "saves": 1}),
        ("To Hit +2; AC −1", {"to_hit": 2, "ac": -1}),
        ("+2 to hit +1 saves", {"to_hit": 2, "saves": 1}),
        ("to-hit +2 damage +1", {"to_hit": 2, "damage": 1}),
        ("+1 to hit, damage and saves", {"to_hit": 1, "damage": 1, "saves": 1}),
        ("to hit and damage -1, +2 AC", {"to_hit": -1, "damage": -1, "ac": 2}),
        ("+1 hit/dmg", {"to_hit": 1, "damage": 1}),
        ("+4 on saves vs. poison", {"poison": 4}),
        ("breath saves +2, - 30 ft move", {"breath": 2, "move": -30}),
        ("+2 saves against spells and wands", {"spells": 2, "wands": 2}),
        ("-2 Str, Dex +1, Blinded.", {"strength": -2, "dexterity": 1, "blind": None}),
        ("+1 missile to hit, morale: -2", {"missile_to_hit": 1, "morale": -2}),
    ],
)
def test_a_change_in_the_ways_people_write_it(text, meant):
    assert read(text) == meant


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("+2 luck", "“luck”"),
        ("+2 to hit against undead", "“against undead”"),
        ("+2 saves vs fire", "“vs fire”"),
        ("+2 saves vs missiles", "“vs”"),
        ("AC 4", "“4”"),
        ("+1d4 damage", "“+1d4”"),
        ("+10% morale", "“+10%”"),
        ("+1.5 AC", "“+1.5”"),
        ("half move", "“half”"),
        ("to hit", "needs one number"),
        ("+2 poison damage", "needs one number"),
        ("+2", "needs one number"),
        ("AC +1, saves", "needs one number"),
        ("+1 +2 AC", "needs one number"),
        ("+1 AC, -1 AC", "AC twice"),
        ("+0 AC", "changes nothing"),
        ("+31 AC", "-30 to 30"),
    ],
)
def test_what_cannot_be_read_is_named(text, named):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert named in refusal.value.cause


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("Sleep x2, Web, and knock.", "sleep x2, web, knock"),
        ("2 x sleep; 2 web; light (3)", "sleep x2, web x2, light x3"),
        ("sleep, web, SLEEP×2,,", "sleep x3, web"),
        ("sleep x2 (1 used), silence 15' radius", "sleep x2 (1 used), silence 15' radius"),
        ("hex, 2 hex", "hex x3"),
    ],
)
def test_a_list_of_spells_in_the_ways_people_write_it(text, tidy):
    assert tidy_spells(text) == tidy


@pytest.mark.parametrize(
    "text",
    [
        "sleep 2",
        "1st: sleep",
        "sleep x2 web",
        "sleep x0",
        "sleep x21",
        "web (2 used)",
        ",",
        "a" * 41,
    ],
)
def test_a_list_that_could_be_misread_is_refused(text):
    with pytest.raises(Refusal):
        read_spells(text)


@given(st.lists(st.sampled_from([*"x×*2,;(). ", "web", "and ", " (1 used)", " x2"]), max_size=9))
def test_a_tidy_list_reads_back_as_itself(pieces):
    try:
        spells = read_spells(text := "sleep" + "".join(pieces))
    except Refusal:
        return
    assert read_spells(tidy_spells(text)) == spells
