"""Every figure of a character, such as AC or a saving throw, as a base and its named parts."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, Generic, Literal, NamedTuple, TypeVar, overload

from rules.characters.sheet import Sheet
from rules.dice import bounds_of
from rules.inventory.items import Item, worn
from rules.modifiers import ABILITIES, Ability, FigurePart, Stat, total_of
from rules.saves import SAVE_KINDS
from rules.scores import Score, Steps

V = TypeVar("V")

_LOWER_IS_BETTER = ("ac", "thac0", *SAVE_KINDS)
# These have no base of their own: their parts are added to a roll.
_BONUSES = ("to_hit", "missile_to_hit", "damage", "morale", "saves", "mind_saves")
_ABILITY_IN_A_FORMULA = re.compile(r"\{(\w+)\}")


class Figure(NamedTuple, Generic[V]):
    """`base` and `value` are None where neither the sheet nor its game gives the figure."""

    base: V
    parts: tuple[FigurePart, ...]
    value: V


@overload
def figure(sheet: Sheet, stat: Literal["strength"]) -> Figure[Score | None]: ...  # type: ignore[overload-overlap]
@overload
def figure(
    sheet: Sheet, stat: Stat, *, weapon: Item | None = None, ranged: bool = False
) -> Figure[int | None]: ...
def figure(
    sheet: Sheet, stat: Stat, *, weapon: Item | None = None, ranged: bool = False
) -> Figure[Any]:
    """Gear, abilities, race, classes and effects all supply parts.

    A figure that was typed, or a monster's, takes only those of effects and of the weapon.
    """
    wanted: set[Stat] = {stat}
    if stat in SAVE_KINDS:
        wanted.add("saves")
    if stat == "to_hit" and ranged:
        wanted.add("missile_to_hit")
    typed, parts = _typed(sheet, stat), list[FigurePart]()
    if typed is None and not sheet.monster and stat not in ABILITIES:
        with_strength = not ranged or (stat == "damage" and _is_a_strong_throw(sheet, weapon))
        if sheet.gear and not wanted.isdisjoint(sheet.game.equipment_list.modified_stats):
            parts += _from_gear(sheet, wanted)
        parts += _from_abilities(sheet, sheet.game.abilities, wanted, with_strength=with_strength)
        if sheet.race:
            parts += _from_race(sheet, wanted, weapon)
        for name, one in sheet.game.classes_in(sheet.class_name).items():
            parts += _parts(name, one.modifiers, wanted)
    if weapon and weapon.to_hit and stat == "to_hit":
        parts.append(FigurePart(weapon.name, weapon.to_hit))
    if sheet.effects:
        parts += _from_effects(sheet, wanted)
    base = _base(sheet, stat) if typed is None else typed
    if stat == "ac" and isinstance(base, int) and sheet.effects:
        parts = [*_as_amounts(base, parts)]
    return Figure(base, tuple(parts), None if base is None else _value(sheet, stat, base, parts))


def current_score(sheet: Sheet, ability: Ability) -> Any:
    """The value of its figure, worked out once, since most other figures ask for it."""
    if ability not in (known := sheet.known_scores):
        known[ability] = figure(sheet, ability).value
    return known[ability]


def filled_in(formula: str, sheet: Sheet) -> str | None:
    """A game's formula with the sheet's abilities in it, or None if it lacks one."""
    names: list[Any] = _ABILITY_IN_A_FORMULA.findall(formula)
    scores = {name: current_score(sheet, name) for name in names}
    if None in scores.values():
        return None
    return formula.format_map({name: getattr(n, "points", n) for name, n in scores.items()})


def _typed(sheet: Sheet, stat: Stat) -> Score | int | None:
    if stat == "strength":
        return sheet.permanent
    if stat in SAVE_KINDS:
        typed_saves = map(sheet.saves.against, sheet.game.saves_like(stat)) if sheet.saves else ()
        return next(filter(None, typed_saves), None)
    if stat in _BONUSES or (stat == "move" and not sheet.game.uses_move):
        return None
    typed: int | None = getattr(sheet, stat)
    return typed


def _base(sheet: Sheet, stat: Stat) -> int | None:
    if stat in _BONUSES:
        return 0
    if stat == "thac0":
        return sheet.game.thac0(sheet.levels)
    if stat in SAVE_KINDS:
        return sheet.game.saves(sheet.levels).against(stat)
    if stat == "ac" and sheet.monster:
        return None
    if stat == "move" and (race := sheet.known_race) and (feet := sheet.game.races[race].move):
        return feet
    formula = sheet.game.base.get(stat) if stat in ("ac", "move") else None
    return _worked_out(text) if formula and (text := filled_in(formula, sheet)) else None


@lru_cache(maxsize=1024)
def _worked_out(arithmetic: str) -> int:
    """With no dice in it, its lowest total is its only one."""
    return bounds_of(arithmetic)[0]


def _value(sheet: Sheet, stat: Stat, base: Score | int, parts: list[FigurePart]) -> Score | int:
    if isinstance(base, Score):
        for part in parts:
            base = sheet.game.climb(base, part.amount).end
        return max([base, *(part.at_least for part in parts if part.at_least)])
    if stat in _LOWER_IS_BETTER:
        return base - total_of(parts)
    return base + total_of(parts) if stat in _BONUSES else max(base + total_of(parts), 0)


def _as_amounts(ac: int, parts: list[FigurePart]) -> Iterator[FigurePart]:
    """An AC that an effect guarantees stands in for armour, so other effects still change it."""
    ac -= total_of(part for part in parts if not part.temporary)
    for part in parts:
        if part.at_least:
            part = part._replace(amount=max(ac - part.at_least.points, 0), at_least=None)
            ac -= part.amount
        yield part


def _is_a_strong_throw(sheet: Sheet, weapon: Item | None) -> bool:
    rules = sheet.game.attack
    return bool(weapon and weapon.kind == "thrown" and rules and rules.strength_helps_throws)


def _from_abilities(
    sheet: Sheet,
    by_ability: Mapping[Ability, Mapping[Stat, Steps[int]]],
    wanted: set[Stat],
    *,
    with_strength: bool = True,
) -> Iterator[FigurePart]:
    for ability, tables in by_ability.items():
        for stat, table in tables.items():
            if stat in wanted and (with_strength or ability != "strength"):
                score = current_score(sheet, ability)
                if score is not None and (amount := table.at(score)):
                    yield FigurePart(ability.capitalize(), amount)


def _from_race(sheet: Sheet, wanted: set[Stat], weapon: Item | None) -> Iterator[FigurePart]:
    """A typed THAC0 may already count what the race adds with its weapons."""
    name, game = sheet.known_race, sheet.game
    if name is None:
        return
    for part in _from_abilities(sheet, game.races[name].abilities, wanted):
        yield part._replace(source=name)
    yield from _parts(name, game.races[name].modifiers, wanted)
    listed = weapon and game.equipment_list.listing(weapon.name)
    if listed and "to_hit" in wanted and sheet.thac0 is None:
        amount = game.races[name].to_hit_with.get(listed.name)
        yield from [FigurePart(name, amount)] if amount else []


def _from_gear(sheet: Sheet, wanted: set[Stat]) -> list[FigurePart]:
    """The worn armour first. An item's plus adds to each of its modifiers."""
    armour, best = worn(sheet.gear), dict[str, list[FigurePart]]()
    for item in sorted(sheet.gear, key=lambda item: item is not armour):
        listed = sheet.game.equipment_list.listing(item.name)
        if listed and listed.entry.modifiers and (listed.entry.kind != "armour" or item is armour):
            modifiers = {stat: n + listed.plus for stat, n in listed.entry.modifiers.items()}
            slot, parts = listed.entry.slot or listed.name, _parts(item.name, modifiers, wanted)
            if slot not in best or total_of(parts) > total_of(best[slot]):
                best[slot] = parts
    return [part for parts in best.values() for part in parts if part.amount]


def _from_effects(sheet: Sheet, wanted: set[Stat]) -> Iterator[FigurePart]:
    """In the order in which they were given. A condition counts once, however many bring it."""
    for effect in sheet.effects:
        for modifier in effect.modifiers if effect.kind != "threat" else ():
            if modifier.stat in wanted:
                yield FigurePart(effect.name, modifier.amount, modifier.at_least, temporary=True)
    for name, condition in sheet.conditions.items():
        yield from _parts(name, condition.modifiers, wanted, temporary=True)


def _parts(
    source: str, modifiers: Mapping[Stat, int], wanted: set[Stat], *, temporary: bool = False
) -> list[FigurePart]:
    return [
        FigurePart(source, n, None, temporary) for stat, n in modifiers.items() if stat in wanted
    ]
