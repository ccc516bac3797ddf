"""Torches, lanterns and other lights. Each is an effect on whoever bears it."""

from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.characters.inventory import remove_item
from rules.game_time import TURN, parse_time
from rules.inventory.items import Item
from rules.table.table import Table
from rules.text.names import name_key


def lights_of(character: Character) -> list[Effect]:
    rules = character.game.dungeon
    names = (*rules.lights, *rules.other_lights)
    return [effect for effect in character.effects if name_key(effect.name) in names]


def flames_of(character: Character) -> list[Effect]:
    """The lights that can be lit and put out, unlike a spell's."""
    return [one for one in character.effects if one.renews in character.game.dungeon.lights]


def is_in_its_last_turn(light: Effect, clock: int) -> bool:
    return light.is_over(clock + TURN)


def fuel_of(character: Character) -> dict[str, Item]:
    """Each light that they have the gear for, with the stack that it burns."""
    equipment, held, plain = character.game.equipment_list, set[str](), dict[str, Item]()
    for item in character.gear:
        if listing := equipment.listing(item.name):
            held.add(listing.name)
            # Nobody burns their holy oil unasked.
            if equipment.is_a_spelling(item.name) and not listing.plus:
                plain.setdefault(listing.name, item)
    return {
        name: plain[light.burns]
        for name, light in character.game.dungeon.lights.items()
        if light.burns in plain and (light.needs is None or light.needs in held)
    }


def lit(table: Table, character: Character, name: str) -> Character:
    """It takes the place of one of the same name."""
    lasts = parse_time(character.game.dungeon.lights[name].lasts, table.round)
    light = Effect(next(table.new_ids()), name, "effect", (), ends_at=table.clock + lasts)
    return remove_item(character, fuel_of(character)[name], 1)[0].with_effect(light)
