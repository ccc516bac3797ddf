from dataclasses import replace

import pytest

from rules.characters.character import Character
from rules.characters.descriptions import load_news, sheet_figures
from rules.errors import Refusal
from rules.inventory.coins import Purse
from rules.inventory.items import POUND, Item, in_pounds, parse_pounds
from rules.scores import Score
from tests.heroes import EQUIPMENT, on_strength


def figures(character):
    return {label: words for row in sheet_figures(character) for label, words in row.items()}


def bearing(pounds, ruleset="osric", strength=10, armour=(), **sheet):
    """Armour weighs nothing here, so that `pounds` is the whole load."""
    suits = (replace(EQUIPMENT.find(name), weight=0) for name in armour)
    gear = (Item(9, "sack", weight=parse_pounds(pounds)), *suits)
    return Character(1, "Wren", ruleset, Score(strength), gear=gear, **sheet)


@pytest.mark.parametrize(
    ("sheet", "feet"),
    [
        ({}, [120, 120, 90, 90, 60, 60, 30, 30, 0]),
        ({"move": 90}, [90, 90, 60, 60, 30, 30, 30, 30, 0]),
        ({"move": 20}, [20] * 8 + [0]),
        ({"armour": ["plate", "leather"]}, [60] * 6 + [30, 30, 0]),
        ({"armour": ["leather", "plate"]}, [120, 120, 90, 90, 60, 60, 30, 30, 0]),
    ],
)
def test_both_edges_of_every_step(sheet, feet):
    edges = [0, 35, 35.1, 70, 70.0001, 105, 105.1, 150, 150.1]
    loads = [bearing(pounds, **sheet).encumbrance for pounds in edges]
    assert [load.movement for load in loads] == feet
    assert [load.slowed for load in loads] == [each < feet[0] for each in feet]
    assert [load.stuck for load in loads] == [each == 0 for each in feet]


@pytest.mark.parametrize(
    "sheet",
    [{}, {"move": 90}, {"armour": ["chain mail"]}, {"ruleset": "percentile", "weight": 181}],
)
def test_the_pounds_to_spare_end_exactly_at_the_next_penalty(sheet):
    weight, paces = 0, []
    while not (load := bearing(weight / POUND, **sheet).encumbrance).stuck:
        assert bearing((weight + load.spare) / POUND, **sheet).encumbrance.pace == load.pace
        weight += load.spare + 1
        paces.append(load.pace)
    assert len(set(paces)) == len(paces) >= 3
    assert load.spare is None


def test_a_load_is_gear_and_coins_and_everything_else():
    coins = Purse(gp=40, sp=80, cp=20)
    assert bearing(1.5, coins=coins, load=2).encumbrance.weight == parse_pounds(1.5 + 14 + 2)
    light = bearing(1.5, "percentile", coins=coins, load=2, weight=175)
    assert light.encumbrance.weight == parse_pounds(1.5 + 1 + 3 + 1 + 2)


def test_a_coin_over_a_fifth_costs_a_percentile_action_point():
    free = bearing(33, "percentile", 13, weight=180)
    assert free.encumbrance.pace == "5 of 5 action points"
    assert replace(free, coins=Purse(gp=1)).encumbrance.pace == "slowed, 4 of 5 action points"


def test_where_there_is_no_rule_a_load_is_only_weighed():
    no_strength = replace(bearing(999), permanent=None, npc=True)
    for bearer in (bearing(999, "2d10"), bearing(999, "percentile"), no_strength):
        assert (bearer.encumbrance.slowed, figures(bearer)["Load"]) == (False, "999 lb")


def test_news_is_told_when_the_penalty_changes_and_only_then():
    free, slowed, slower, stuck = map(bearing, (35, 35.1, 71, 151))
    buffed = slowed.with_effect(on_strength(2, "buff", "buff", 2))
    assert load_news(free, slowed) == "Wren is slowed: moves 90 ft, load 35.1 lb"
    assert load_news(slowed, buffed) == "Wren is no longer slowed: moves 120 ft, load 35.1 lb"
    assert "60 ft" in load_news(slowed, slower)
    assert "cannot move" in load_news(None, stuck)
    for before, after in [(None, free), (free, bearing(3)), (slowed, bearing(70)), (stuck, stuck)]:
        assert load_news(before, after) is None


def test_the_figures_of_each_game():
    assert figures(bearing(47, strength=16)) == {
        "To hit": "+0",
        "Damage": "+1",
        "Open doors": "3 in 6",
        "Bend bars": "10%",
        "Load": "47 lb",
        "Movement": "120 ft",
    }
    assert figures(bearing(0, "2d10")) == {"Damage": "+3"}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [(35.1, "35.1 lb"), ("0.0375", "0.0375 lb"), (".5 lbs", "0.5 lb"), (1200.0, "1,200 lb")],
)
def test_a_weight_is_exact(typed, shown):
    assert in_pounds(parse_pounds(typed)) == shown


def test_a_load_just_over_a_limit_does_not_read_as_on_it():
    assert figures(bearing(35.0001))["Load"] == "35.01 lb, slowed"


@pytest.mark.parametrize("typed", [-1, 10_000, 1 / 3, float("nan"), float("inf"), 1e-9, "", "2 kg"])
def test_what_is_no_weight_is_refused(typed):
    with pytest.raises(Refusal):
        parse_pounds(typed)
