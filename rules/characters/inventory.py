"""Finding, adding and removing a character's items and coins."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from rules.characters.character import Character
from rules.errors import Fix, Refusal, Remedy
from rules.games.game import Game
from rules.inventory.coins import Purse
from rules.inventory.items import ITEM_COUNT, Item, item_named
from rules.limits import NAME_LENGTH
from rules.text.names import match_name, name_key


def find_item(character: Character, name: str, *, whole: bool = False) -> Item:
    """Finds an item by any spelling of its name, or by a start that no other shares."""
    if not character.gear:
        raise Refusal(
            f"{character.name} has no gear.",
            Fix(Remedy.ADD_GEAR, item="torch", character=character.name),
        )
    if found := matching_item(character, name):
        return found
    by_name = {item.name: item for item in character.gear}
    what, example = f"item of {character.name}'s", Fix(Remedy.SEE_GEAR, character=character.name)
    return by_name[match_name(name, by_name, what, example, whole=whole)]


def matching_item(character: Character, name: str) -> Item | None:
    listed = character.game.equipment_list.find(name)
    return item_named(character.gear, name) or (listed and item_named(character.gear, listed.name))


def add_item(character: Character, item: Item) -> tuple[Character, Item]:
    """Returns the character with the item, and the stack that holds it.

    A different item with the same name gets a number, so that each can be named.
    """
    held = {name_key(old.name): old for old in character.gear}
    numbered = (f"{item.name[: NAME_LENGTH - 5].rstrip()} ({number})" for number in count(2))
    name = item.name
    while (old := held.get(name_key(name))) and not old.stacks_with(item):
        name = next(numbered)
    stack = replace(old, count=old.count + item.count) if old else replace(item, name=name)
    held[name_key(name)] = stack
    return replace(character, gear=tuple(held.values())), stack


def remove_item(character: Character, item: Item, number: int | None) -> tuple[Character, Item]:
    """Removes that many, or all. Returns the character, and what was removed."""
    number = item.count if number is None else number
    ITEM_COUNT.check(number)
    if number > item.count:
        raise Refusal(
            f"That is more than is held: {item.name} ×{item.count:,}.", Fix(count=item.count)
        )
    left = replace(item, count=item.count - number)
    gear = tuple(
        left if one == item else one for one in character.gear if one != item or left.count
    )
    # The sheet must not name a weapon that is gone.
    weapon = None if not left.count and character.default_weapon == item else character.weapon
    return replace(character, gear=gear, weapon=weapon), replace(item, count=number)


def receive_coins(character: Character, coins: Purse) -> Character:
    return _with_purse(character, character.coins + coins)


def pay_coins(character: Character, price: Purse) -> Character:
    return _with_purse(character, character.coinage.pay(character.coins, price, character.name))


def set_coins(character: Character, counts: Mapping[str, int]) -> Character:
    """Coins that are not named stay as they are."""
    return _with_purse(character, replace(character.coins, **counts))


def _with_purse(character: Character, purse: Purse) -> Character:
    character.coinage.check(purse, character.name)
    return replace(character, coins=purse, coin_game=character.coin_game if purse else None)


def check_same_worth(before: Character, after: Character) -> None:
    """Gold is worth the same in every game, and other coins are not."""
    if after.coinage != before.coinage and replace(before.coins, gp=0):
        raise Refusal(
            f"{before.name}'s coins would have another worth in the {after.ruleset} game. Change "
            "all of them for gold first.",
            Fix(Remedy.READ_HELP, topic="gear"),
        )


def with_coins_of(monster: Character, game: Game) -> Character:
    """A monster has no game of its own, so its first coins use the game being played."""
    has_no_coinage = monster.monster and not monster.coin_game
    fits = monster.coins.counts.keys() <= game.coinage.coins.keys()
    return replace(monster, coin_game=game.name) if has_no_coinage and fits else monster
