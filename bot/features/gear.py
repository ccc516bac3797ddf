"""Listing, adding, dropping and giving items."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core.context import Caller, Context, changing, load_context, reading
from bot.core.naming import acting_for, find, is_the_party, short_names
from bot.core.results import Result
from rules.characters.character import Character, SheetChange
from rules.characters.inventory import add_item, find_item, matching_item, remove_item
from rules.combat.routines import check_damage
from rules.errors import Fix, Refusal, about
from rules.inventory.coins import COINS
from rules.inventory.equipment import EquipmentList, without_plus
from rules.inventory.items import Item, ItemKind, item_key, parse_pounds
from rules.text.names import clean_name, listed, name_key, one_line

_COUNTED = re.compile(r"([0-9]{1,4}) ?[x×]? (.+)")
_MONEY = re.compile(rf"[0-9][0-9,]* ?(?:{'|'.join(COINS)})")


class InventoryChanged(Result, kw_only=True):
    """A change to the items or coins of one or more characters."""

    altered: tuple[SheetChange, ...]


@dataclass(frozen=True, slots=True)
class TitleName:
    """The giver or receiver, as a card's title names them. Hidden if it has an unseen NPC."""

    name: str = ""
    is_party: bool = False
    gm_only: bool = False

    @classmethod
    def of(cls, context: Context, characters: Sequence[Character]) -> Self:
        party_ids = context.table.known_party_ids
        name, is_party = short_names(characters, party_ids), is_the_party(characters, party_ids)
        return cls(name, is_party, gm_only=not all(c.known_to_players for c in characters))


UNNAMED = TitleName()


def put(context: Context, *changed: Character) -> tuple[SheetChange, ...]:
    context.put(*changed)
    return tuple(SheetChange(context.before.characters[after.id], after) for after in changed)


class Inventory(Result):
    character: Character


class Loaded(InventoryChanged):
    """The weight carried besides gear and coins was set."""


@reading
def inventory(context: Context, character: str | None) -> Inventory:
    return Inventory(find(context, character))


@changing
def carry(context: Context, pounds: int, character: str | None) -> Loaded:
    owner = replace(acting_for(context, character), load=pounds)
    if not owner.game.load:
        raise Refusal(
            f"The {owner.ruleset} game has no rule for carrying. Gear is weighed all the same.",
            Fix("gear add", item="sack", pounds=pounds, character=owner.name),
        )
    if owner.game.needs_body_weight and owner.weight is None:
        raise Refusal(
            f"What {owner.name} can carry depends on body weight, which is not set.",
            Fix("character edit", character=owner.name, weight=175),
        )
    return Loaded(altered=put(context, owner), by=context.by(owner))


class ItemAdded(InventoryChanged):
    """`stack` includes any that were held before. It is `unweighed` if no weight is known."""

    item: Item
    stack: Item
    unweighed: bool
    notes: tuple[str, ...]


class ItemDropped(InventoryChanged):
    item: Item
    left: int


class ItemGiven(InventoryChanged):
    """`kept_as` is the item's name in the receiver's gear."""

    item: Item
    giver: TitleName = UNNAMED
    receiver: TitleName = UNNAMED
    kept_as: TitleName = UNNAMED


@changing
def add(
    context: Context,
    name: str,
    count: int | None,
    pounds: float | None,
    damage: str | None,
    to_hit: int | None,
    kind: ItemKind | None,
    character: str | None,
) -> ItemAdded:
    """An option that is None keeps the figure from the equipment list, or from a held item."""
    owner = acting_for(context, character)
    item, is_known = _item_named(owner, name, count)
    if pounds is not None:
        item = replace(item, weight=parse_pounds(pounds))
    if damage is not None:
        with about("damage", "1d8"):
            check_damage(damage)
        item = replace(item, damage=one_line(damage), kind=item.kind or "melee")
    if to_hit is not None:
        item = replace(item, to_hit=to_hit)
    if kind not in (None, item.kind):
        item = replace(item, kind=kind, max_move=None)
    if not item.damage and (item.to_hit or item.kind not in (None, "armour")):
        raise Refusal("That describes a weapon, and a weapon needs its damage.", Fix(damage="1d6"))
    item.check()
    owner, stack = add_item(owner, replace(item, id=next(context.table.new_ids())))
    unweighed = not is_known and pounds is None
    notes = tuple(_notes(item, owner.game.equipment_list, pounds, damage, to_hit))
    return ItemAdded(
        item, stack, unweighed, notes, altered=put(context, owner), by=context.by(owner)
    )


def _item_named(owner: Character, text: str, count: int | None) -> tuple[Item, bool]:
    """The item, and whether it is on the equipment list or already held."""
    with about("item", "torch"):
        name = clean_name(text, "An item's name")
    if _MONEY.fullmatch(name_key(name)):
        raise Refusal("Coins have a command of their own.", Fix("coins", change=f"+{name}"))
    equipment, counted = owner.game.equipment_list, _COUNTED.fullmatch(name)
    if count is None and counted and equipment.find(counted[2]):
        name, count = counted[2], int(counted[1])
    known = equipment.find(name) or matching_item(owner, name)
    item = replace(known or Item(id=0, name=name), count=1 if count is None else count)
    if "dozen" in item.name and "dozen" not in name_key(name) and item.count > 1:
        raise Refusal(
            f"These come by the dozen, so {count:,} could mean two things. Count in dozens.",
            Fix(item=item.name, count=-(-item.count // 12)),
        )
    return item, known is not None


def _notes(
    item: Item,
    equipment: EquipmentList,
    pounds: float | None,
    damage: str | None,
    to_hit: int | None,
) -> Iterator[str]:
    """Says what a `+1` in the name did, and which listed item may have been meant."""
    plus, is_listed = without_plus(item.name)[1], equipment.find(item.name) is not None
    if plus and is_listed and item.damage:
        if uses := ["to hit"] * (to_hit is None) + ["to damage"] * (damage is None):
            yield f"Its {plus:+} is added {listed(uses)}."
    elif plus and not item.to_hit:
        yield f"Its {plus:+} is only part of the name: it changes no AC and no roll."
    similar = [] if is_listed else equipment.like(item.name)
    lacks_damage = not item.damage and any(other.damage for other in similar)
    if lacks_damage:
        yield "It has no damage, so it is not a weapon."
    if lacks_damage or (similar and not item.weight and pounds is None):
        yield f"Did you mean {listed((other.name for other in similar), 'or')}?"


@changing
def drop(context: Context, name: str, count: int | None, character: str | None) -> ItemDropped:
    owner = acting_for(context, character)
    held = find_item(owner, name, whole=True)
    owner, item = remove_item(owner, held, count)
    left = held.count - item.count
    return ItemDropped(item, left, altered=put(context, owner), by=context.by(owner))


@changing
def give(
    context: Context, name: str, to: str, count: int | None, character: str | None
) -> ItemGiven:
    giver = find(context, character)
    context.require_ownership(giver)
    with about("to"):
        receiver = find(context, to)
    if receiver.id == giver.id:
        raise Refusal(f"{giver.name} is the giver. Name someone else to receive it.", Fix("party"))
    giver, item = remove_item(giver, find_item(giver, name), count)
    receiver, stack = add_item(receiver, replace(item, id=next(context.table.new_ids())))
    return ItemGiven(
        item=item,
        giver=TitleName.of(context, [giver]),
        receiver=TitleName.of(context, [receiver]),
        kept_as=TitleName(stack.name, gm_only=receiver.npc),
        altered=put(context, giver, receiver),
        by=context.by(giver),
    )


async def suggest_equipment(caller: Caller, typed: str) -> list[str]:
    return (await load_context(caller)).table.game.equipment_list.suggest(typed)


async def suggest_held(caller: Caller, typed: str, character: str | None) -> list[str]:
    key, owner = item_key(typed), acting_for(await load_context(caller), character)
    return [item.name for item in owner.gear if key in item_key(item.name)]
