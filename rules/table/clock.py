"""Moving the game clock. All that time brings about is decided here, and returned as events."""

from collections.abc import Container, Iterable
from dataclasses import replace
from typing import NamedTuple

from rules.characters.character import SheetChange
from rules.characters.effects import Effect
from rules.dice import Dice
from rules.game_time import TURN
from rules.limits import MODIFIERS_A_TABLE
from rules.table.fight_state import EndedEffect
from rules.table.lights import lights_of
from rules.table.table import Table
from rules.table.visibility import PublicCharacter
from rules.table.wandering import WanderingChecks, check_for_monsters


class Advanced(NamedTuple):
    """Each of the `events` is a character whose effects ran out."""

    table: Table
    events: tuple[SheetChange, ...] = ()
    wandering: WanderingChecks | None = None


def advance(table: Table, seconds: int, dice: Dice, *, monsters_wander: bool = True) -> Advanced:
    later = table.at_time(table.clock + seconds)
    events = later.sheet_changes(table.characters)
    if table.fight or not table.crawl:
        return Advanced(later, events)
    if wandering := check_for_monsters(table, later.clock, dice) if monsters_wander else None:
        later = replace(later, encounter=wandering.encounter)
    if later.dungeon_turn != table.dungeon_turn:
        ended = seen_to_end(events, table.known_party_ids if events else ())
        later = replace(later, ended_effects=ended) if ended or later.ended_effects else later
    return Advanced(later if turns_until_rest(later) else _wearied(later), events, wandering)


def seen_to_end(events: Iterable[SheetChange], npcs: Container[int]) -> tuple[EndedEffect, ...]:
    """The effects on players' characters, and the conditions and lights of those `npcs`."""
    ended = []
    for one in events:
        names = [] if one.npc else [effect.name for effect in one.ended]
        if one.npc and one.after.id in npcs:
            before, after = PublicCharacter.of(one.before), PublicCharacter.of(one.after)
            names += [name for name in before.conditions if name not in after.conditions]
            names += [light.name for light in lights_of(one.before) if light in one.ended]
        ended += [EndedEffect(one.after.name, name) for name in names]
    return tuple(ended)


def turns_until_rest(table: Table) -> int:
    """0 if a rest is due."""
    assert table.crawl
    gone = (table.clock - table.crawl.rested) // TURN
    left = table.game.dungeon.turns_before_rest - gone
    return 0 if table.crawl.fought_since_rest else max(left, 0)


def _wearied(table: Table) -> Table:
    """A table or a sheet that is full of effects must not keep time from passing."""
    ids, changed = table.new_ids(), []
    for one in table.party:
        new = [name for name in one.game.weariness if name not in one.conditions]
        if new and one.apparent.lives:
            changed.append(
                one.with_effect_if_room(Effect(next(ids), new[0], "effect", (), (*new,)))
            )
    if not changed:
        return table
    tired = table.with_characters(*changed)
    fits = sum(one.modifier_count for one in tired.characters.values()) <= MODIFIERS_A_TABLE
    return tired if fits else table
