"""Items and their weights, and the changes to a list of them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import count
from typing import Literal

from rules.errors import Fix, Refusal, Remedy, quoted
from rules.limits import BONUS, LOAD, NAME_LENGTH, Bounds
from rules.text.names import clean_name, name_key

POUND = 10_000
OUNCE = POUND // 16
HEAVIEST = LOAD.most * POUND

_HUNDREDTH = POUND // 100
_POUNDS = re.compile(r"([0-9]{1,9}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})\s*(?:lbs?|pounds?)?")


def parse_pounds(typed: str | float) -> int:
    text = unicodedata.normalize("NFKC", str(typed)).casefold().strip()
    match = _POUNDS.fullmatch(text)
    weight = Fraction(match[1]) * POUND if match else None
    if weight is None or weight > HEAVIEST or weight.denominator > 1:
        raise Refusal(
            f"A weight is 0 to {in_pounds(HEAVIEST)}, with at most four decimal places, "
            f"not {quoted(text)}.",
            Fix(pounds="0.5"),
        )
    return int(weight)


def in_pounds(weight: int) -> str:
    return f"{Decimal(weight) / POUND:,f} lb"


def rounded_up(weight: int) -> str:
    """A load to the hundredth, so that one just over a limit never reads as on it."""
    return in_pounds(weight + -weight % _HUNDREDTH)


def rounded_down(weight: int) -> str:
    """Room to spare to the hundredth, so that all of it can be used."""
    return in_pounds(weight - weight % _HUNDREDTH)


ItemKind = Literal["melee", "thrown", "missile", "armour"]
ITEM_COUNT = Bounds("The count of an item", 1, 9999)
MOVE = Bounds("Movement", 10, 600)
ITEMS_A_CHARACTER = 50
ITEMS_A_TABLE = 2000
DAMAGE_LENGTH = 60


@dataclass(frozen=True, slots=True)
class Item:
    """`count` things of one sort, each of that `weight`. A later item has a higher `id`.

    An item with `damage` is a weapon. `max_move` is the most that its wearer moves, in feet.
    """

    id: int
    name: str
    count: int = 1
    weight: int = 0
    damage: str | None = None
    to_hit: int = 0
    kind: ItemKind | None = None
    max_move: int | None = None

    def __str__(self) -> str:
        return self.name if self.count == 1 else f"{self.name} ×{self.count:,}"

    @property
    def total_weight(self) -> int:
        return self.count * self.weight

    def is_ranged(self, asked: bool) -> bool:
        return asked or self.kind == "missile"

    def is_like(self, other: "Item") -> bool:
        """Whether the two differ in nothing but name and number."""
        return replace(self, id=other.id, name=other.name, count=other.count) == other

    def check(self) -> None:
        clean_name(self.name, "An item's name")
        ITEM_COUNT.check(self.count)
        BONUS.check(self.to_hit)
        MOVE.check(self.max_move)
        if not 0 <= self.weight <= HEAVIEST:
            raise Refusal(f"An item weighs 0 to {in_pounds(HEAVIEST)}.")
        if self.damage is not None and not 0 < len(self.damage) <= DAMAGE_LENGTH:
            raise Refusal(
                f"An item's damage has 1 to {DAMAGE_LENGTH} characters.", Fix(damage="1d8+1")
            )


Gear = tuple[Item, ...]


def item_key(name: str) -> str:
    """A name without its spaces, punctuation, plural or American spelling."""
    plain = name_key(name).replace("armor", "armour")
    letters = re.sub(r"[ '().,]|[-–](?![0-9])", "", plain)
    return re.sub(r"(?<=ch)es$|s$", "", letters) or plain


def item_named(gear: Sequence[Item], name: str) -> Item | None:
    """The item of exactly that name, else one whose name is another spelling of it."""
    for key in (name_key, item_key):
        wanted = key(name)
        if found := next((item for item in gear if key(item.name) == wanted), None):
            return found
    return None


def stowed(gear: Gear, item: Item) -> tuple[Gear, Item]:
    """The gear with the item in it, and the stack that it joined or began.

    An item that shares only its name with another is numbered, so that each can be named.
    """
    held = {name_key(old.name): old for old in gear}
    numbered = (f"{item.name[: NAME_LENGTH - 5].rstrip()} ({number})" for number in count(2))
    name = item.name
    while (old := held.get(name_key(name))) and not old.is_like(item):
        name = next(numbered)
    if old is None:
        stack = replace(item, name=name)
        return (*gear, stack), stack
    stack = replace(old, count=old.count + item.count)
    return tuple(stack if each is old else each for each in gear), stack


def taken(gear: Gear, item: Item, number: int | None = None) -> tuple[Gear, Item]:
    """The gear without that many of one of its items, or without all, and what came out."""
    number = item.count if number is None else number
    ITEM_COUNT.check(number)
    if number > item.count:
        raise Refusal(
            f"That is more than is held: {item.name} ×{item.count:,}.", Fix(count=item.count)
        )
    left = (replace(item, count=item.count - number) if each == item else each for each in gear)
    return tuple(each for each in left if each.count), replace(item, count=number)


def worn(gear: Gear) -> Item | None:
    return next((item for item in gear if item.kind == "armour"), None)


def check_gear(gear: Gear, bearer: str) -> None:
    if len(gear) > ITEMS_A_CHARACTER:
        raise Refusal(
            f"{bearer} can have {ITEMS_A_CHARACTER} sorts of item. Drop some first.",
            Fix(Remedy.SEE_GEAR, character=bearer),
        )
    for item in gear:
        item.check()
    if len({name_key(item.name) for item in gear}) < len(gear):
        raise Refusal(
            f"{bearer} cannot have two items of one name.", Fix(Remedy.SEE_GEAR, character=bearer)
        )


def check_table_gear(everyones: Iterable[Gear]) -> None:
    if sum(map(len, everyones)) > ITEMS_A_TABLE:
        raise Refusal(
            f"A table can have {ITEMS_A_TABLE:,} sorts of item among its characters. Drop some, "
            "or delete characters who are gone.",
            Fix(Remedy.DELETE_CHARACTER),
        )
