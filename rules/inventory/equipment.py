"""A game's list of equipment, and finding an item in it however its name is spelt."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.inventory.items import Item, ItemKind, item_key, parse_pounds
from rules.modifiers import Stat
from rules.text.names import name_key, nearest
from rules.text.printed import tidied

_PLUS = re.compile(r"^([-+][1-9]) |[ ,]*\(?(\+ ?[1-9]|(?<=[ (])-[1-9])\)?$")


@dataclass(frozen=True, slots=True)
class ListedItem:
    """An entry of the list. Its `modifiers` count while it is carried or, if armour, worn."""

    pounds: float
    kind: ItemKind | None = None
    damage: str | None = None
    max_move: int | None = None
    modifiers: Mapping[Stat, int] = field(default_factory=dict)
    also_called: tuple[str, ...] = ()


class EquipmentList:
    def __init__(self, entries: Mapping[str, ListedItem]) -> None:
        self.items = [
            Item(0, name, 1, parse_pounds(one.pounds), one.damage, 0, one.kind, one.max_move)
            for name, one in entries.items()
        ]
        self._by_key = {
            item_key(spelling): item
            for item in self.items
            for spelling in (
                item.name,
                re.sub(r" \(.*| armour", "", item.name),
                *entries[item.name].also_called,
            )
        }

    def find(self, name: str) -> Item | None:
        """The item that a name means: `Longswords`, `plate armor`, `dagger +2`."""
        plain, plus = without_plus(name)
        item = self._by_key.get(item_key(plain))
        return item and _enchanted(item, plus)

    def like(self, name: str) -> list[Item]:
        """What an unlisted name nearly means, as with `mace`, `silver dagger` or `halbred`."""
        (plain, plus), by_key = without_plus(name), self._by_key
        wanted = item_key(plain)
        found = [item for item in self.items if wanted in _endings(item.name)]
        found = found or [by_key[key] for key in _endings(plain) if key in by_key][:1]
        found = found or [by_key[key] for key in nearest(wanted, by_key, likeness=0.8)]
        return [_enchanted(item, plus) for item in dict.fromkeys(found)]

    def suggest(self, typed: str) -> list[str]:
        """The names that hold what was typed in some spelling, with the one that it means first."""
        plain, plus = without_plus(typed)
        if plus:
            return [f"{name} {plus:+}" for name in self.suggest(plain)]
        wanted, meant = item_key(typed), self.find(typed)
        found = [item for key, item in self._by_key.items() if wanted in key]
        found += [item for item in self.items if item.kind and item.kind == wanted]
        return list(dict.fromkeys(one.name for one in sorted(found, key=lambda one: one != meant)))


def without_plus(name: str) -> tuple[str, int]:
    """The name and the magic of `long sword +1` or `+1 long sword`."""
    name = tidied(name)
    found = _PLUS.search(name)
    if found is None:
        return name, 0
    return name[: found.start()] + name[found.end() :], int((found[1] or found[2]).replace(" ", ""))


def _endings(name: str) -> list[str]:
    """The last words of a name say what sort of thing it is."""
    words = re.split(r" \(| of ", name_key(name))[0].split()
    return [item_key(" ".join(words[at:])) for at in range(len(words))]


def _enchanted(item: Item, plus: int) -> Item:
    if not plus:
        return item
    item = replace(item, name=f"{item.name} {plus:+}")
    if item.damage is None:
        return item
    dice, _, bonus = item.damage.partition("+")
    added = int(bonus or 0) + plus
    return replace(item, damage=f"{dice}{added:+}" if added else dice, to_hit=plus)
