"""Listing, adding, dropping and giving items."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core.advice import about
from bot.core.context import Caller, Context, changing, load_context, reading
from bot.core.naming import acting_for, find, short_names
from bot.core.results import Result
from rules.characters.character import Character, SheetChange
from rules.characters.inventory import held_item, known_item, part_with_item, receive_item
from rules.combat.routines import check_damage
from rules.errors import Fix, Refusal
from rules.inventory.coins import COINS
from rules.inventory.equipment import EquipmentList, without_plus
from rules.inventory.items import Item, ItemKind, item_key, parse_pounds
from rules.text.names import clean_name, listed, name_key, one_line


@dataclass(frozen=True, kw_only=True)
class InventoryChanged(Result):
    """A change to what one or several carry."""

    altered: tuple[SheetChange, ...]


@dataclass(frozen=True, slots=True)
class TitleName:
    """What a title calls one side of a change. Players are not told of an unseen NPC."""

    name: str = ""
    gm_only: bool = False

    @classmethod
    def of(cls, context: Context, characters: Sequence[Character]) -> Self:
        name = short_names(characters, context.table.known_party_ids)
        return cls(name, gm_only=not all(c.known_to_players for c in characters))


UNNAMED = TitleName()


def put(context: Context, *changed: Character) -> tuple[SheetChange, ...]:
    context.put(*changed)
    return tuple(SheetChange(context.before.characters[after.id], after) for after in changed)


@dataclass(frozen=True)
class Inventory(Result):
    character: Character


@dataclass(frozen=True)
class Loaded(InventoryChanged):
    """The pounds of everything else were set."""


@reading
def inventory(context: Context, character: str | None) -> Inventory:
    return Inventory(find(context, character))


@changing
def carry(context: Context, pounds: int, character: str | None) -> Loaded:
    bearer = replace(acting_for(context, character), load=pounds)
    if not bearer.game.load:
        raise Refusal(
            f"The {bearer.ruleset} game has no rule for carrying. Gear is weighed all the same.",
            Fix("gear add", item="sack", pounds=pounds, character=bearer.name),
        )
    if bearer.game.needs_body_weight and bearer.weight is None:
        raise Refusal(
            f"What {bearer.name} can carry depends on body weight, which is not set.",
            Fix("character edit", character=bearer.name, weight=175),
        )
    return Loaded(altered=put(context, bearer), by=context.by(bearer))


DOZEN = "dozen"
_COUNTED = re.compile(r"([0-9]{1,4}) ?[x×]? (.+)")
_MONEY = re.compile(rf"[0-9][0-9,]* ?(?:{'|'.join(COINS)})")


@dataclass(frozen=True, slots=True, kw_only=True)
class ItemOptions:
    """None leaves a figure as the list of equipment has it."""

    name: str
    count: int | None = None
    pounds: float | None = None
    damage: str | None = None
    to_hit: int | None = None
    kind: ItemKind | None = None


def item_for(wanted: ItemOptions, bearer: Character) -> tuple[Item, bool]:
    """The item, and whether nothing told its weight. One that is not listed may be held already."""
    with about("item", "torch"):
        name, count = _name_and_count(wanted, bearer.game.equipment_list)
    model = bearer.game.equipment_list.find(name) or known_item(bearer, name)
    item = replace(model or Item(id=0, name=name), count=count)
    if DOZEN in item.name and DOZEN not in name_key(name) and count > 1:
        raise Refusal(
            f"These come by the dozen, so {count:,} could mean two things. Count in dozens.",
            Fix(item=item.name, count=-(-count // 12)),
        )
    if wanted.pounds is not None:
        item = replace(item, weight=parse_pounds(wanted.pounds))
    if wanted.damage is not None:
        with about("damage", "1d8"):
            check_damage(wanted.damage)
        item = replace(item, damage=one_line(wanted.damage), kind=item.kind or "melee")
    if wanted.to_hit is not None:
        item = replace(item, to_hit=wanted.to_hit)
    if wanted.kind not in (None, item.kind):
        item = replace(item, kind=wanted.kind, max_move=None)
    if not item.damage and (item.to_hit or item.kind not in (None, "armour")):
        raise Refusal("That describes a weapon, and a weapon needs its damage.", Fix(damage="1d6"))
    return item, model is None and wanted.pounds is None


def notes_on(wanted: ItemOptions, item: Item, equipment: EquipmentList) -> tuple[str, ...]:
    """What its name might be thought to bring, and whether it did."""
    plus, notes = without_plus(item.name)[1], []
    is_listed = equipment.find(item.name) is not None
    if plus and is_listed and item.damage:
        given = {"to hit": wanted.to_hit, "to damage": wanted.damage}
        if uses := [use for use, option in given.items() if option is None]:
            notes.append(f"Its {plus:+} is added {listed(uses)}.")
    elif plus and not item.to_hit:
        notes.append(f"Its {plus:+} is only part of the name: it changes no AC and no roll.")
    like = [] if is_listed else equipment.like(item.name)
    unarmed = not item.damage and any(other.damage for other in like)
    if unarmed:
        notes.append("It has no damage, so it is not a weapon.")
    if unarmed or (like and not item.weight and wanted.pounds is None):
        notes.append(f"Did you mean {listed((other.name for other in like), 'or')}?")
    return tuple(notes)


def _name_and_count(wanted: ItemOptions, equipment: EquipmentList) -> tuple[str, int]:
    name = clean_name(wanted.name, "An item's name")
    if _MONEY.fullmatch(name_key(name)):
        raise Refusal("Coins have a command of their own.", Fix("coins", change=f"+{name}"))
    counted = _COUNTED.fullmatch(name)
    if wanted.count is None and counted and equipment.find(counted[2]):
        return counted[2], int(counted[1])
    return name, 1 if wanted.count is None else wanted.count


@dataclass(frozen=True)
class ItemAdded(InventoryChanged):
    """`stack` is all of its sort that is now held. It is `unweighed` if nothing told its weight."""

    item: Item
    stack: Item
    unweighed: bool
    notes: tuple[str, ...]


@dataclass(frozen=True)
class ItemDropped(InventoryChanged):
    item: Item
    left: int


@dataclass(frozen=True)
class ItemGiven(InventoryChanged):
    """`kept_as` is the item's name in the receiver's gear."""

    item: Item
    giver: TitleName = UNNAMED
    receiver: TitleName = UNNAMED
    kept_as: TitleName = UNNAMED


@changing
def add(context: Context, wanted: ItemOptions, character: str | None) -> ItemAdded:
    bearer = acting_for(context, character)
    item, unweighed = item_for(wanted, bearer)
    item.check()
    bearer, stack = receive_item(bearer, replace(item, id=next(context.new_ids())))
    notes = notes_on(wanted, item, bearer.game.equipment_list)
    return ItemAdded(
        item, stack, unweighed, notes, altered=put(context, bearer), by=context.by(bearer)
    )


@changing
def drop(context: Context, name: str, count: int | None, character: str | None) -> ItemDropped:
    bearer = acting_for(context, character)
    held = held_item(bearer, name, whole=True)
    bearer, item = part_with_item(bearer, held, count)
    return ItemDropped(
        item, held.count - item.count, altered=put(context, bearer), by=context.by(bearer)
    )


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
    giver, item = part_with_item(giver, held_item(giver, name), count)
    receiver, stack = receive_item(receiver, replace(item, id=next(context.new_ids())))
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
    wanted, bearer = item_key(typed), acting_for(await load_context(caller), character)
    return [item.name for item in bearer.gear if wanted in item_key(item.name)]
