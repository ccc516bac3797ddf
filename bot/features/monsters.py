"""Adding monsters from a stat line, and the kinds that a table remembers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.core.advice import about
from bot.core.context import Caller, Context, changing, load_context, reading
from bot.core.results import GmOnly
from rules import limits
from rules.characters.character import Character, check_new_name
from rules.dice import Dice, roll_amount
from rules.errors import Fix, Refusal
from rules.monsters.labels import fields_of
from rules.monsters.monster_type import (
    MONSTER_TYPES_A_TABLE,
    MonsterType,
    sheet_of,
    with_monster_type,
)
from rules.monsters.stat_line import STAT_LINE_LENGTH, StatLine, read_stat_line
from rules.monsters.values import read_name
from rules.table.table import Table
from rules.text.names import clean_name, match_name, name_key, suggest_names
from rules.text.plurals import by_spelling, numbered_names

KINDS_A_PAGE = 15
Memory = Literal["new", "known", "replaced", "full"]


@dataclass(frozen=True)
class MonstersAdded(GmOnly):
    """`memory` is what became of their kind. The last so many of them `rolled` hit points."""

    line: StatLine
    monsters: tuple[Character, ...]
    memory: Memory
    rolled: int


@dataclass(frozen=True)
class MonsterTypesListed(GmOnly):
    table_id: int
    monster_types: tuple[MonsterType, ...]
    total: int
    page: int
    more: bool


@dataclass(frozen=True)
class MonsterTypeForgotten(GmOnly):
    kind: MonsterType


@changing
def add(context: Context, stats: str, *, count: int | None, name: str | None) -> MonstersAdded:
    context.require_gm("add monsters")
    with about("name", "Goblin"):
        name = None if name is None else clean_name(name)
    memory: Memory = "known"
    if line := _recalled(context, stats, count):
        line = replace(line, kind=replace(line.kind, name=name or line.kind.name))
    else:
        line = read_stat_line(stats, name, count, context.table.game)
        memory = _remember(context, line.kind)
    with about("name", "Goblin"):
        monsters = create_monsters(
            line.kind, context.table, context.dice, count=line.count, hp=line.hp
        )
    context.put(*monsters)
    rolled = 0 if line.kind.hp else max(line.count - len(line.hp), 0)
    return MonstersAdded(line, monsters, memory, rolled)


@reading
def list_kinds(context: Context, page: int = 0, table_id: int | None = None) -> MonsterTypesListed:
    context.require_gm("see the monsters")
    context.require_table(table_id or context.place.table_id)
    monster_types = sorted(context.table.monster_types, key=lambda kind: kind.key)
    page = max(min(page, (len(monster_types) - 1) // KINDS_A_PAGE), 0)
    rest = monster_types[page * KINDS_A_PAGE :]
    shown, more = tuple(rest[:KINDS_A_PAGE]), len(rest) > KINDS_A_PAGE
    return MonsterTypesListed(
        context.place.table_id, shown, total=len(monster_types), page=page, more=more
    )


@changing
def forget(context: Context, name: str) -> MonsterTypeForgotten:
    context.require_gm("forget a monster")
    kind = _kind_named(context, name, whole=True)
    context.table = context.table.with_values(
        monster_types=tuple(k for k in context.table.monster_types if k is not kind)
    )
    return MonsterTypeForgotten(kind)


async def suggest_kinds(caller: Caller, typed: str) -> list[str]:
    context = await load_context(caller)
    return (
        suggest_names(typed, sorted(k.name for k in context.table.monster_types))
        if context.is_gm
        else []
    )


def create_monsters(
    kind: MonsterType, table: Table, dice: Dice, *, count: int = 1, hp: Sequence[int] = ()
) -> tuple[Character, ...]:
    """New monsters for that table. Those past the end of `hp` have the kind's, or roll theirs."""
    limits.COUNT.check(count)
    check_new_name(kind.name)
    sheet, ids, monsters = sheet_of(kind, table.game), table.new_ids(), []
    for at, name in enumerate(numbered_names(kind.name, count, table.by_key)):
        points = hp[at] if at < len(hp) else kind.hp or roll_amount(kind.size.dice, dice).total
        points = min(max(points, limits.MAX_HP.least), limits.MAX_HP.most)
        id_ = next(ids)
        monsters.append(replace(sheet, id=id_, chosen=id_, name=name, hp=points, max_hp=points))
    return tuple(monsters)


def _recalled(context: Context, stats: str, count: int | None) -> StatLine | None:
    """Text with no labels is the name of a kind, perhaps with a number: `3 Wolves`."""
    if kind := next((k for k in context.table.monster_types if k.key == name_key(stats)), None):
        return StatLine(kind, count or 1)
    if len(stats) > STAT_LINE_LENGTH or len(fields_of(stats).values) > 1:
        return None
    name, number, _ = read_name(stats)
    try:
        return StatLine(_kind_named(context, name), count or number or 1)
    except Refusal as refusal:
        cause = f"{refusal.cause} A new one needs its own AC, and HD or hp."
        raise Refusal(cause, Fix(stats=f"{stats.strip(' :')}: AC 9; HD 1")) from None


def _kind_named(context: Context, name: str, *, whole: bool = False) -> MonsterType:
    by_key = {kind.key: kind for kind in context.table.monster_types}
    if kind := by_spelling(by_key.items())(name):
        return kind
    names = [kind.name for kind in by_key.values()]
    found = match_name(name, names, "kind of monster", Fix("monster list"), whole=whole)
    return by_key[name_key(found)]


def _remember(context: Context, kind: MonsterType) -> Memory:
    """A table that can remember no more still gets its monsters."""
    before = context.table.monster_types
    monster_types = with_monster_type(before, replace(kind, id=next(context.new_ids())))
    if len(monster_types) > MONSTER_TYPES_A_TABLE:
        return "full"
    context.table = context.table.with_values(monster_types=monster_types)
    return (
        "new"
        if len(monster_types) > len(before)
        else "known"
        if monster_types == before
        else "replaced"
    )
