"""Adding monsters from a stat line, and the kinds that a table remembers."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.core.advice import about
from bot.core.context import Caller, Seat, take_seat
from bot.core.handlers import changing, reading
from bot.core.results import BehindTheScreen
from rules.characters.character import Character
from rules.errors import Refusal
from rules.monsters.fields import fields_of
from rules.monsters.figures import read_name
from rules.monsters.kind import KINDS_A_TABLE, Kind, with_kind
from rules.monsters.mustering import muster
from rules.monsters.stat_line import STAT_LINE_LENGTH, StatLine, read_stat_line
from rules.text.names import clean_name, match_name, name_key, suggest_names
from rules.text.plurals import by_spelling

KINDS_A_PAGE = 15
Memory = Literal["new", "known", "replaced", "full"]


@dataclass(frozen=True)
class Mustered(BehindTheScreen):
    """`memory` is what became of their kind. The last so many of them `rolled` hit points."""

    line: StatLine
    monsters: tuple[Character, ...]
    memory: Memory
    rolled: int


@dataclass(frozen=True)
class KindsListed(BehindTheScreen):
    table_id: int
    kinds: tuple[Kind, ...]
    total: int
    page: int
    more: bool


@dataclass(frozen=True)
class KindForgotten(BehindTheScreen):
    kind: Kind


@changing
def add(seat: Seat, stats: str, *, count: int | None, name: str | None) -> Mustered:
    seat.require_gm("add monsters")
    with about("name", "Goblin"):
        name = None if name is None else clean_name(name)
    memory: Memory = "known"
    if line := _recalled(seat, stats, count):
        line = replace(line, kind=replace(line.kind, name=name or line.kind.name))
    else:
        line = read_stat_line(stats, name, count)
        memory = _remember(seat, line.kind)
    with about("name", "Goblin"):
        monsters = muster(line.kind, seat.table, seat.dice, count=line.count, hp=line.hp)
    seat.put(*monsters)
    rolled = 0 if line.kind.hp else max(line.count - len(line.hp), 0)
    return Mustered(line, monsters, memory, rolled)


@reading
def list_kinds(seat: Seat, page: int = 0, table_id: int | None = None) -> KindsListed:
    seat.require_gm("see the monsters")
    seat.require_table(table_id or seat.place.table_id)
    kinds = sorted(seat.table.kinds, key=lambda kind: kind.key)
    page = max(min(page, (len(kinds) - 1) // KINDS_A_PAGE), 0)
    rest = kinds[page * KINDS_A_PAGE :]
    shown, more = tuple(rest[:KINDS_A_PAGE]), len(rest) > KINDS_A_PAGE
    return KindsListed(seat.place.table_id, shown, total=len(kinds), page=page, more=more)


@changing
def forget(seat: Seat, name: str) -> KindForgotten:
    seat.require_gm("forget a monster")
    kind = _kind_named(seat, name, whole=True)
    seat.table = seat.table.with_values(kinds=tuple(k for k in seat.table.kinds if k is not kind))
    return KindForgotten(kind)


async def suggest_kinds(caller: Caller, typed: str) -> list[str]:
    seat = await take_seat(caller)
    return suggest_names(typed, sorted(k.name for k in seat.table.kinds)) if seat.is_gm else []


def _recalled(seat: Seat, stats: str, count: int | None) -> StatLine | None:
    """Text with no labels is the name of a kind, perhaps with a number: `3 Wolves`."""
    if kind := next((k for k in seat.table.kinds if k.key == name_key(stats)), None):
        return StatLine(kind, count or 1)
    if len(stats) > STAT_LINE_LENGTH or len(fields_of(stats).values) > 1:
        return None
    name, number, _ = read_name(stats)
    try:
        return StatLine(_kind_named(seat, name), count or number or 1)
    except Refusal as refusal:
        cause = f"{refusal.cause} A new one needs its own AC, and HD or hp."
        raise Refusal(cause, f"stats:{stats.strip(' :')}: AC 9; HD 1") from None


def _kind_named(seat: Seat, name: str, *, whole: bool = False) -> Kind:
    by_key = {kind.key: kind for kind in seat.table.kinds}
    if kind := by_spelling(by_key.items())(name):
        return kind
    names = [kind.name for kind in by_key.values()]
    found = match_name(name, names, "kind of monster", "/monster list", whole=whole)
    return by_key[name_key(found)]


def _remember(seat: Seat, kind: Kind) -> Memory:
    """A table that can remember no more still gets its monsters."""
    before = seat.table.kinds
    kinds = with_kind(before, replace(kind, id=next(seat.new_ids())))
    if len(kinds) > KINDS_A_TABLE:
        return "full"
    seat.table = seat.table.with_values(kinds=kinds)
    return "new" if len(kinds) > len(before) else "known" if kinds == before else "replaced"
