"""Makes sheets from a kind of monster."""

from collections.abc import Sequence
from dataclasses import replace

from rules import limits
from rules.characters.character import Character, check_new_name
from rules.dice import Dice, roll_amount
from rules.games.catalogue import MONSTER_GAME
from rules.monsters.callings import FIGHTS_AS
from rules.monsters.kind import MonsterType
from rules.monsters.saves import read_saves
from rules.table.table import Table
from rules.text.plurals import numbered_names


def sheet_of(kind: MonsterType) -> Character:
    """What all of a kind share. THAC0 and saves that are not printed follow its Hit Dice."""
    level = kind.size.level
    return Character(
        id=0,
        name=kind.name,
        ruleset=MONSTER_GAME.name,
        npc=True,
        monster=True,
        ac=kind.ac,
        hit_dice=kind.hit_dice,
        level=kind.level,
        weapon=kind.attacks,
        thac0=MONSTER_GAME.thac0(FIGHTS_AS, level) if kind.thac0 is None else kind.thac0,
        saves=read_saves(kind.saves) if kind.saves else MONSTER_GAME.saves(FIGHTS_AS, level),
        morale=kind.morale,
        note=kind.note,
    )


def create_monsters(
    kind: MonsterType, table: Table, dice: Dice, *, count: int = 1, hp: Sequence[int] = ()
) -> tuple[Character, ...]:
    """New monsters for that table. Those past the end of `hp` have the kind's, or roll theirs."""
    limits.COUNT.check(count)
    check_new_name(kind.name)
    sheet, ids, monsters = sheet_of(kind), table.new_ids(), []
    for at, name in enumerate(numbered_names(kind.name, count, table.by_key)):
        points = hp[at] if at < len(hp) else kind.hp or roll_amount(kind.size.dice, dice).total
        points = min(max(points, limits.MAX_HP.least), limits.MAX_HP.most)
        id_ = next(ids)
        monsters.append(replace(sheet, id=id_, chosen=id_, name=name, hp=points, max_hp=points))
    return tuple(monsters)
