from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rules.characters.character import Character
from rules.characters.inventory import add_item, find_item, remove_item
from rules.errors import Refusal
from rules.games.catalogue import GAMES
from rules.inventory.coins import Purse, parse_coins, parse_purse, roll_coins
from rules.inventory.items import ITEMS_A_CHARACTER, Item
from rules.scores import Score
from rules.table.table import Table
from tests.heroes import EQUIPMENT
from tests.scripted import ScriptedDice

COPPER = {
    "osric": {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1},
    "2d10": {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1},
    "percentile": {"gp": 192, "sp": 12, "cp": 1},
}


def hero(*names, **sheet):
    gear = tuple(replace(EQUIPMENT.find(name), id=id_) for id_, name in enumerate(names, 2))
    return replace(Character(1, "Wren", "osric", Score(10), gear=gear), **sheet)


def random_purse(random, coins):
    return Purse(**{coin: random.choice([0, 0, 1, random.randrange(300)]) for coin in coins})


@pytest.mark.parametrize(
    ("game", "held", "price", "left"),
    [
        ("osric", "1 gp", "3 sp", "7 sp"),
        ("osric", "1 pp", "3 cp", "4 gp 9 sp 7 cp"),
        ("osric", "1 pp 2 gp 50 cp", "3 sp", "1 pp 1 gp 7 sp 50 cp"),
        ("osric", "1 gp", "1 ep", "1 ep"),
        ("osric", "2 gp 25 sp 9 cp", "4 gp", "5 sp 9 cp"),
        ("osric", "9 sp 10 cp", "1 gp", ""),
        ("percentile", "1 gp", "1 cp", "15 sp 11 cp"),
    ],
)
def test_paying_breaks_larger_coins_and_takes_change(game, held, price, left):
    paid = GAMES[game].coinage.pay(parse_purse(held), parse_purse(price), "Wren")
    assert paid == parse_purse(left)


@pytest.mark.parametrize("game", COPPER)
def test_paying_takes_exactly_the_price_or_is_refused(game):
    def value(purse):
        return sum(getattr(purse, coin) * copper for coin, copper in COPPER[game].items())

    random, coinage, seen = Random(1), GAMES[game].coinage, Counter()
    for _ in range(600):
        held, price = (random_purse(random, COPPER[game]) for _ in range(2))
        if value(price) > value(held):
            with pytest.raises(Refusal):
                coinage.pay(held, price, "Wren")
            seen["refused"] += 1
            continue
        left = coinage.pay(held, price, "Wren")
        coinage.check(left, "Wren")
        assert value(left) == value(held) - value(price)
        exact = held.counts >= price.counts
        assert (left + price == held) == exact
        seen["exact" if exact else "change"] += 1
    assert min(seen[case] for case in ("refused", "exact", "change")) > 30


def test_shares_add_up_and_no_coin_could_make_them_more_equal():
    coinage = GAMES["osric"].coinage
    random = Random(2)
    for _ in range(300):
        hoard, ways = random_purse(random, COPPER["osric"]), random.randint(1, 9)
        shares = coinage.split(hoard, ways)
        assert (len(shares), sum(shares, Purse())) == (ways, hoard)
        worths = [coinage.value(share) for share in shares]
        assert worths == sorted(worths, reverse=True)
        for share, worth in zip(shares, worths, strict=True):
            assert all(worth - worths[-1] <= COPPER["osric"][coin] for coin in share.counts)
        assert parse_purse(str(hoard)) == hoard


@pytest.mark.parametrize(
    ("typed", "faces", "counts"),
    [
        ("900", [], {"gp": 900}),
        ("1,200 gp 40 sp", [], {"gp": 1200, "sp": 40}),
        ("5GP, 3sp and 2 copper pieces", [], {"gp": 5, "sp": 3, "cp": 2}),
        ("0 cp", [], {"cp": 0}),
        ("3d6x10 gp", [1, 2, 3], {"gp": 60}),
        ("2d4ep 1d4-3 pp", [1, 2, 1], {"ep": 3, "pp": 0}),
    ],
)
def test_coins_as_they_are_typed(typed, faces, counts):
    assert roll_coins(parse_coins(typed), ScriptedDice(*faces)).counts == counts


@pytest.mark.parametrize(
    "typed",
    [
        *("", "gp", "1.5 gp", "1,20 gp", "5 gp 3", "5 gp -3 sp", "5 gp -1d4 sp", "5 rubies"),
        *("5-3", "1d6 each", "5 gp for ale", "10,000,000 gp", "9" * 5000),
    ],
)
def test_what_is_not_one_clear_amount_is_refused(typed):
    with pytest.raises(Refusal):
        roll_coins(parse_coins(typed), ScriptedDice(1))


def test_every_listed_item_is_found_by_its_name_and_by_other_spellings():
    assert [EQUIPMENT.find(item.name.upper()) for item in EQUIPMENT.items] == EQUIPMENT.items
    meant = {
        "Longsword": "long sword",
        "plate armor": "plate armour",
        "chainmail": "chain mail",
        "torches": "torch",
        "rope": "rope (50 ft)",
        "thieves’ tools": "thieves' tools",
        "two handed sword": "two-handed sword",
    }
    assert {typed: EQUIPMENT.find(typed).name for typed in meant} == meant
    assert not any(map(EQUIPMENT.find, ["sword", "sword +1", "dagger 1", "s", ""]))


def test_giving_never_makes_or_loses_an_item():
    def census():
        held = (item for character in party for item in character.gear for _ in range(item.count))
        return Counter((item.weight, item.damage, item.to_hit) for item in held)

    random, dagger = Random(3), EQUIPMENT.find("dagger")
    party = [
        hero(gear=(replace(dagger, id=1, count=7), Item(2, "gem", 5, weight=1))),
        hero(gear=(replace(dagger, id=3, count=2, to_hit=1), Item(4, "Gem", 9, weight=2))),
        hero("torch"),
    ]
    before, seen = census(), set()
    for id_ in range(10, 410):
        giver, receiver = random.sample(range(3), 2)
        if party[giver].gear:
            item = random.choice(party[giver].gear)
            count = random.choice([None, random.randint(1, item.count)])
            party[giver], parted = remove_item(party[giver], item, count)
            party[receiver], stack = add_item(party[receiver], replace(parted, id=id_))
            party[receiver].check()
            seen.add((stack.id == id_, stack.name == item.name))
            assert census() == before
    assert seen >= {(True, True), (True, False), (False, True)}


def test_the_default_weapon():
    armed = hero("torch", "dagger", "long sword")
    assert armed.default_weapon.name == "dagger"
    assert replace(armed, weapon="2d4").default_weapon == "2d4"
    chosen = replace(armed, weapon="Longsword")
    assert chosen.default_weapon.name == "long sword"
    disarmed, _ = remove_item(chosen, find_item(chosen, "long"), None)
    assert (disarmed.weapon, disarmed.default_weapon.name) == (None, "dagger")
    assert hero("torch").default_weapon is None


@pytest.mark.parametrize(
    "sheet",
    [
        {"coins": Purse(gp=-1)},
        {"coins": Purse(gp=10**7)},
        {"coins": Purse(pp=1), "ruleset": "percentile"},
        {"level": 51},
        {"move": 0},
        {"gear": (Item(2, "gem"), Item(3, "GEM"))},
        {"gear": tuple(Item(id_, f"gem {id_}") for id_ in range(ITEMS_A_CHARACTER + 1))},
        *(
            {"gear": (replace(Item(2, "gem"), **{field: value}),)}
            for field, value in {"count": 0, "weight": -1, "damage": "1" * 61, "name": " "}.items()
        ),
    ],
)
def test_a_sheet_past_a_limit_is_refused(sheet):
    with pytest.raises(Refusal):
        hero(**sheet).check()


def test_a_table_holds_2000_sorts_of_item():
    gear = tuple(Item(id_, f"gem {id_}") for id_ in range(50))
    full = Table().with_characters(*(hero(id=n, name=f"Mule {n}", gear=gear) for n in range(40)))
    full.check()
    with pytest.raises(Refusal):
        full.with_characters(hero("torch", id=99)).check()
