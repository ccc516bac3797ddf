"""A character gains and parts with items and coins."""

from collections.abc import Mapping
from dataclasses import replace

from rules.characters.character import Character
from rules.errors import Fix, Refusal, Remedy
from rules.games.game import Game
from rules.inventory.coins import Purse
from rules.inventory.items import Item, item_named, stowed, taken
from rules.text.names import match_name


def held_item(bearer: Character, name: str, *, whole: bool = False) -> Item:
    """The item that a name means: by any spelling of it, or by a start that no other shares."""
    if not bearer.gear:
        raise Refusal(
            f"{bearer.name} has no gear.", Fix(Remedy.ADD_GEAR, item="torch", character=bearer.name)
        )
    if found := known_item(bearer, name):
        return found
    by_name = {item.name: item for item in bearer.gear}
    what, example = f"item of {bearer.name}'s", Fix(Remedy.SEE_GEAR, character=bearer.name)
    return by_name[match_name(name, by_name, what, example, whole=whole)]


def known_item(bearer: Character, name: str) -> Item | None:
    listed = bearer.game.equipment_list.find(name)
    return item_named(bearer.gear, name) or (listed and item_named(bearer.gear, listed.name))


def receive_item(bearer: Character, item: Item) -> tuple[Character, Item]:
    """The bearer with the item, and the stack that holds it."""
    gear, stack = stowed(bearer.gear, item)
    return replace(bearer, gear=gear), stack


def part_with_item(bearer: Character, item: Item, count: int | None) -> tuple[Character, Item]:
    """The bearer without that many, or all, and what left. The sheet forgets a lost weapon."""
    gear, parted = taken(bearer.gear, item, count)
    lost = parted.count == item.count and bearer.weapon and bearer.default_weapon == item
    return replace(bearer, gear=gear, weapon=None if lost else bearer.weapon), parted


def receive_coins(bearer: Character, coins: Purse) -> Character:
    return _with_purse(bearer, bearer.coins + coins)


def pay_coins(bearer: Character, price: Purse) -> Character:
    return _with_purse(bearer, bearer.coinage.pay(bearer.coins, price, bearer.name))


def set_coins(bearer: Character, counts: Mapping[str, int]) -> Character:
    """Coins that are not named stay as they are."""
    return _with_purse(bearer, replace(bearer.coins, **counts))


def _with_purse(bearer: Character, purse: Purse) -> Character:
    bearer.coinage.check(purse, bearer.name)
    return replace(bearer, coins=purse, coin_game=bearer.coin_game if purse else None)


def check_same_worth(before: Character, after: Character) -> None:
    """Gold is worth the same in every game, and other coins are not."""
    if after.coinage != before.coinage and replace(before.coins, gp=0):
        raise Refusal(
            f"{before.name}'s coins would have another worth in the {after.ruleset} game. Change "
            "all of them for gold first."
        )


def with_coins_of(monster: Character, game: Game) -> Character:
    """A monster has no game of its own, so its first coins are those of the game that is played."""
    is_open = monster.monster and not monster.coin_game
    fits = monster.coins.counts.keys() <= game.coinage.coins.keys()
    return replace(monster, coin_game=game.name) if is_open and fits else monster
