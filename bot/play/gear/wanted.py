"""From what was typed after /gear add to the item that is meant."""

import re
from dataclasses import dataclass, replace

from bot.core.advice import about
from rules.belongings import known_item
from rules.character import Character
from rules.coins import COINS
from rules.equipment import items_like, listed_item, without_plus
from rules.gear import Item, ItemKind
from rules.names import clean_name, listed, name_key, one_line
from rules.refusal import Refusal
from rules.routines import check_damage
from rules.weights import parse_pounds

DOZEN = "dozen"
_COUNTED = re.compile(r"([0-9]{1,4}) ?[x×]? (.+)")
_MONEY = re.compile(rf"[0-9][0-9,]* ?(?:{'|'.join(COINS)})")


@dataclass(frozen=True, slots=True, kw_only=True)
class Wanted:
    """None leaves a figure as the list of equipment has it."""

    name: str
    count: int | None = None
    pounds: float | None = None
    damage: str | None = None
    to_hit: int | None = None
    kind: ItemKind | None = None


def item_for(wanted: Wanted, bearer: Character) -> tuple[Item, bool]:
    """The item, and whether nothing told its weight. One that is not listed may be held already."""
    with about("item", "torch"):
        name, count = _name_and_count(wanted)
    model = listed_item(name) or known_item(bearer, name)
    item = replace(model or Item(id=0, name=name), count=count)
    if DOZEN in item.name and DOZEN not in name_key(name) and count > 1:
        raise Refusal(
            f"These come by the dozen, so {count:,} could mean two things. Count in dozens.",
            f"item:{item.name} count:{-(-count // 12)}",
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
        raise Refusal("That describes a weapon, and a weapon needs its damage.", "damage:1d6")
    return item, model is None and wanted.pounds is None


def notes_on(wanted: Wanted, item: Item) -> tuple[str, ...]:
    """What its name might be thought to bring, and whether it did."""
    plus, notes = without_plus(item.name)[1], []
    is_listed = listed_item(item.name) is not None
    if plus and is_listed and item.damage:
        given = {"to hit": wanted.to_hit, "to damage": wanted.damage}
        if uses := [use for use, option in given.items() if option is None]:
            notes.append(f"Its {plus:+} is added {listed(uses)}.")
    elif plus and not item.to_hit:
        notes.append(f"Its {plus:+} is only part of the name: it changes no AC and no roll.")
    like = [] if is_listed else items_like(item.name)
    unarmed = not item.damage and any(other.damage for other in like)
    if unarmed:
        notes.append("It has no damage, so it is not a weapon.")
    if unarmed or (like and not item.weight and wanted.pounds is None):
        notes.append(f"Did you mean {listed((other.name for other in like), 'or')}?")
    return tuple(notes)


def _name_and_count(wanted: Wanted) -> tuple[str, int]:
    name = clean_name(wanted.name, "An item's name")
    if _MONEY.fullmatch(name_key(name)):
        raise Refusal("Coins have a command of their own.", f"/coins change:+{name}")
    counted = _COUNTED.fullmatch(name)
    if wanted.count is None and counted and listed_item(counted[2]):
        return counted[2], int(counted[1])
    return name, 1 if wanted.count is None else wanted.count
