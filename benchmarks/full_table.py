"""A table at every limit of size."""

from dataclasses import replace

from rules.characters.character import Character
from rules.inventory.coins import Purse
from rules.inventory.items import ITEMS_A_CHARACTER, ITEMS_A_TABLE, Item
from rules.limits import (
    CHARACTERS_A_PLAYER,
    CHARACTERS_A_TABLE,
    EFFECTS_A_CHARACTER,
    NAME_LENGTH,
    REASON_LENGTH,
)
from rules.monsters.monster_type import MONSTER_TYPES_A_TABLE, NOTE_LENGTH, MonsterType
from rules.scores import Score
from rules.table.crawl_state import BLIND_CHECKS, WANDERERS, BlindCheck, Crawl, Wanderer
from rules.table.table import Table
from tests.heroes import on_strength

PLAYERS_CHARACTERS = 4 * CHARACTERS_A_PLAYER


def full_table(players: list[int]) -> Table:
    """Four players have all the heroes that they may, and the rest are orcs."""
    ids = Table().new_ids()

    def character(n: int) -> Character:
        is_hero = n < PLAYERS_CHARACTERS
        effects = (
            on_strength(next(ids), f"e{k} ".ljust(NAME_LENGTH, "x"), *kind, ends_at=3600 + k)
            for k, kind in enumerate([("buff", 1), ("drain", -1)] * (EFFECTS_A_CHARACTER // 2))
        )
        carried = ITEMS_A_CHARACTER if n < ITEMS_A_TABLE // ITEMS_A_CHARACTER else 0
        return Character(
            id=next(ids),
            name=f"Hero {n + 1}" if is_hero else f"Orc {n + 1 - PLAYERS_CHARACTERS}",
            ruleset="osric",
            permanent=Score(14),
            effects=tuple(effects),
            player=players[n % len(players)] if is_hero else None,
            in_party="yes" if is_hero else "auto",
            npc=not is_hero,
            hp=900,
            max_hp=900,
            class_name="fighter",
            level=4,
            ac=5,
            weapon="1d4/1d4/1d8",
            note="n" * NOTE_LENGTH,
            gear=tuple(Item(next(ids), f"Thing {k}", weight=1000) for k in range(carried)),
            coins=Purse(gp=25),
        )

    monster_types = tuple(
        MonsterType(next(ids), f"Beast {n}x", 5, "2", attacks="1d6", note="n" * NOTE_LENGTH)
        for n in range(MONSTER_TYPES_A_TABLE)
    )
    table = Table().with_characters(*map(character, range(CHARACTERS_A_TABLE)))
    table = table.with_values(monster_types=monster_types)
    table.check_since(Table())
    return table


def full_crawl(players: list[int]) -> Table:
    """All are heroes in the party. There is room for one monster, and for a light on each."""
    table = full_table(players)
    table, ids = table.without(max(table.characters)), table.new_ids()

    def hero(n: int, one: Character) -> Character:
        fuel = ("torch", "lantern", "oil (pint)")
        gear = [Item(next(ids), name, count=9) for name in fuel]
        room = ITEMS_A_TABLE // CHARACTERS_A_TABLE - len(gear)
        gear += [Item(next(ids), f"Thing {k}", weight=1000) for k in range(room)]
        changes = {"name": f"Hero {n}", "npc": False, "in_party": "yes", "in_front": True}
        return replace(one, **changes, effects=one.effects[2:], gear=tuple(gear))

    heroes = [hero(n, one) for n, one in enumerate(table.characters.values(), 1)]
    checks = (
        BlindCheck(n, 1, one.name, "Search", "1d6", (3,), 1, reason="r" * REASON_LENGTH)
        for n, one in enumerate(heroes[-BLIND_CHECKS.most :], 1)
    )
    table = table.with_characters(*heroes).with_values(
        crawl=Crawl(0, 0),
        wandering="6 in 6 every turn",
        wanderers=tuple(Wanderer(one.name) for one in table.monster_types[: WANDERERS.most]),
        blind_checks=tuple(checks),
    )
    table.check_since(Table())
    return table
