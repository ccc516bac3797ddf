"""The equipment that the bot knows by name. The figures are OSRIC's."""

import re
from dataclasses import replace

from rules.inventory.items import Item, ItemKind, item_key, parse_pounds
from rules.text.names import name_key, nearest
from rules.text.printed import tidied


def _thing(name: str, pounds: float) -> Item:
    return Item(id=0, name=name, weight=parse_pounds(pounds))


def _weapon(name: str, pounds: float, damage: str, kind: ItemKind) -> Item:
    return replace(_thing(name, pounds), damage=damage, kind=kind)


def _armour(name: str, pounds: float, *, max_move: int) -> Item:
    return replace(_thing(name, pounds), kind="armour", max_move=max_move)


EQUIPMENT = (
    _weapon("battle axe", 7, "1d8", "melee"),
    _weapon("hand axe", 5, "1d6", "thrown"),
    _weapon("club", 3, "1d4", "thrown"),
    _weapon("dagger", 1, "1d4", "thrown"),
    _weapon("dart", 0.5, "1d3", "thrown"),
    _weapon("heavy flail", 10, "1d6+1", "melee"),
    _weapon("light flail", 4, "1d4+1", "melee"),
    _weapon("halberd", 18, "1d10", "melee"),
    _weapon("heavy war hammer", 10, "1d6+1", "melee"),
    _weapon("light war hammer", 5, "1d4+1", "thrown"),
    _weapon("javelin", 4, "1d6", "thrown"),
    _weapon("lance", 15, "2d4+1", "melee"),
    _weapon("heavy mace", 10, "1d6+1", "melee"),
    _weapon("light mace", 5, "1d4+1", "melee"),
    _weapon("morning star", 12, "2d4", "melee"),
    _weapon("heavy pick", 10, "1d6+1", "melee"),
    _weapon("light pick", 4, "1d4+1", "melee"),
    _weapon("pole arm", 8, "1d6+1", "melee"),
    _weapon("spear", 5, "1d6", "thrown"),
    _weapon("staff", 5, "1d6", "melee"),
    _weapon("bastard sword", 10, "2d4", "melee"),
    _weapon("broad sword", 8, "2d4", "melee"),
    _weapon("long sword", 7, "1d8", "melee"),
    _weapon("scimitar", 5, "1d8", "melee"),
    _weapon("short sword", 3, "1d6", "melee"),
    _weapon("two-handed sword", 25, "1d10", "melee"),
    _weapon("trident", 5, "1d6+1", "melee"),
    _weapon("long bow", 12, "1d6", "missile"),
    _weapon("short bow", 8, "1d6", "missile"),
    _weapon("heavy crossbow", 12, "1d6+1", "missile"),
    _weapon("light crossbow", 4, "1d4+1", "missile"),
    _weapon("sling", 0.5, "1d4+1", "missile"),
    _thing("arrows (dozen)", 4),
    _thing("light bolts (dozen)", 2),
    _thing("heavy bolts (dozen)", 4),
    _thing("sling bullets (dozen)", 4),
    _armour("padded armour", 10, max_move=90),
    _armour("leather armour", 15, max_move=120),
    _armour("studded armour", 20, max_move=90),
    _armour("ring mail", 35, max_move=90),
    _armour("scale mail", 40, max_move=60),
    _armour("chain mail", 30, max_move=90),
    _armour("elfin mail", 15, max_move=120),
    _armour("banded armour", 35, max_move=90),
    _armour("splint armour", 40, max_move=60),
    _armour("plate armour", 45, max_move=60),
    _thing("small shield", 5),
    _thing("medium shield", 8),
    _thing("large shield", 10),
    _thing("backpack", 10),
    _thing("bedroll", 5),
    _thing("blanket", 2),
    _thing("block and tackle", 5),
    _thing("chain (10 ft)", 10),
    _thing("chest", 25),
    _thing("crowbar", 5),
    _thing("grappling hook", 4),
    _thing("hammer", 2),
    _thing("holy symbol", 1),
    _thing("holy water", 0.5),
    _thing("iron spikes (dozen)", 5),
    _thing("lantern", 2),
    _thing("mirror", 0.5),
    _thing("oil (pint)", 1),
    _thing("pole (10 ft)", 8),
    _thing("standard rations (day)", 2),
    _thing("trail rations (day)", 1),
    _thing("rope (50 ft)", 10),
    _thing("silk rope (50 ft)", 5),
    _thing("large sack", 1),
    _thing("small sack", 0.5),
    _thing("shovel", 8),
    _thing("spell book", 5),
    _thing("tent", 20),
    _thing("thieves' tools", 1),
    _thing("torch", 1),
    _thing("waterskin", 1),
)
_OTHER_NAMES = {
    "quarterstaff": "staff",
    "plate mail": "plate armour",
    "banded mail": "banded armour",
    "splint mail": "splint armour",
    "studded leather": "studded armour",
    "studded leather armour": "studded armour",
    "elfin chain": "elfin mail",
    "elven chain": "elfin mail",
    "2-handed sword": "two-handed sword",
    "10 ft pole": "pole (10 ft)",
}
_BY_KEY = {
    item_key(spelling): item
    for item in EQUIPMENT
    for spelling in (item.name, re.sub(r" \(.*| armour", "", item.name))
}
_BY_KEY |= {item_key(other): _BY_KEY[item_key(name)] for other, name in _OTHER_NAMES.items()}
_PLUS = re.compile(r"^([-+][1-9]) |[ ,]*\(?(\+ ?[1-9]|(?<=[ (])-[1-9])\)?$")


def without_plus(name: str) -> tuple[str, int]:
    """The name and the magic of `long sword +1` or `+1 long sword`."""
    name = tidied(name)
    found = _PLUS.search(name)
    if found is None:
        return name, 0
    return name[: found.start()] + name[found.end() :], int((found[1] or found[2]).replace(" ", ""))


def listed_item(name: str) -> Item | None:
    """The item that a name means, however it is spelt: `Longswords`, `plate armor`, `dagger +2`."""
    plain, plus = without_plus(name)
    item = _BY_KEY.get(item_key(plain))
    return _enchanted(item, plus) if item and plus else item


def items_like(name: str) -> list[Item]:
    """What an unlisted name nearly means, as with `mace`, `silver dagger` or `halbred`."""
    plain, plus = without_plus(name)
    wanted = item_key(plain)
    found = [item for item in EQUIPMENT if wanted in _endings(item.name)]
    found = found or [_BY_KEY[key] for key in _endings(plain) if key in _BY_KEY][:1]
    found = found or [_BY_KEY[key] for key in nearest(wanted, _BY_KEY, strict=True)]
    return [_enchanted(item, plus) if plus else item for item in dict.fromkeys(found)]


def _endings(name: str) -> list[str]:
    """The last words of a name say what sort of thing it is."""
    words = re.split(r" \(| of ", name_key(name))[0].split()
    return [item_key(" ".join(words[at:])) for at in range(len(words))]


def _enchanted(item: Item, plus: int) -> Item:
    item = replace(item, name=f"{item.name} {plus:+}")
    if item.damage is None:
        return item
    dice, _, bonus = item.damage.partition("+")
    added = int(bonus or 0) + plus
    return replace(item, damage=f"{dice}{added:+}" if added else dice, to_hit=plus)


def suggest_equipment(typed: str) -> list[str]:
    """The names that hold what was typed in some spelling, with the one that it means first."""
    plain, plus = without_plus(typed)
    if plus:
        return [f"{name} {plus:+}" for name in suggest_equipment(plain)]
    wanted, meant = item_key(typed), listed_item(typed)
    found = [item for key, item in _BY_KEY.items() if wanted in key]
    found += [item for item in EQUIPMENT if item.kind and item.kind == wanted]
    return list(dict.fromkeys(item.name for item in sorted(found, key=lambda item: item != meant)))
