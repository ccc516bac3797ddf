"""A table, and what a file says, make the new table."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from bot.core.namesakes import displaced_by
from bot.play.transfer.sheets import newcomer, updated, with_ids
from data.formats.contents import Contents, FileRow, KindRow, SheetRow
from data.formats.layout import delayed
from rules.changes import CLOCK
from rules.character import Character
from rules.fights.saved import with_saved_fight
from rules.limits import CHARACTERS_A_PLAYER, CHARACTERS_A_TABLE
from rules.monsters.kind import KINDS_A_TABLE
from rules.names import counted, listed, name_key, one_line
from rules.refusal import Refusal
from rules.table import Table


class BadRows(Refusal):
    """Every row that is wrong, each with its place and cause."""

    def __init__(self, faults: Sequence[str]) -> None:
        summary = f"Nothing was imported: that file has {counted(len(faults), 'bad row')}."
        super().__init__("\n".join([summary, *faults]))
        self.faults = faults


class Merged(NamedTuple):
    """`left_out` are a bestiary's rows that could not be read. Other files go in whole."""

    table: Table
    left_out: Sequence[FileRow]


class _Verdicts:
    """What is wrong with each row so far, and the first row of each name."""

    def __init__(self, rows: Sequence[FileRow]) -> None:
        self._rows = rows
        self._problems = {row.place: list(row.problems) for row in rows}
        self.by_key: dict[str, FileRow] = {}
        for row in rows:
            if row.name and (twin := self.by_key.setdefault(name_key(row.name), row)) is not row:
                self.blame(row, f"{twin.place} has the same name.")

    def blame(self, row: FileRow, cause: str) -> None:
        self._problems[row.place].append(one_line(cause))

    def passes(self, row: FileRow) -> bool:
        return not self._problems[row.place]

    def bad_rows(self) -> list[FileRow]:
        bad = (row for row in self._rows if not self.passes(row))
        return [replace(row, problems=tuple(self._problems[row.place])) for row in bad]


def merge(table: Table, contents: Contents) -> Merged:
    """Add new names and update known ones. Nothing is removed, and nothing is rolled."""
    merged = at_clock(table, contents.settings.get(CLOCK, table.clock))
    merged = merged.with_values(**with_ids(contents.settings, merged, merged.new_ids()))
    merged, bad_sheets = _with_sheets(merged, contents.sheets)
    merged, bad_kinds = _with_kinds(merged, contents.kinds)
    bad = [*bad_sheets, *bad_kinds]
    if bad and not (contents.is_bestiary and len(bad) < len(contents.kinds)):
        raise BadRows([row.fault for row in bad])
    if contents.fight:
        merged = with_saved_fight(merged, contents.fight)
    return Merged(merged, left_out=bad)


def at_clock(table: Table, clock: int) -> Table:
    """With its clock set, and every effect keeping the time that it has left."""
    if clock == table.clock:
        return table
    affected = (character for character in table.characters.values() if character.effects)
    moved = (replace(one, effects=delayed(one.effects, clock - table.clock)) for one in affected)
    return replace(table.with_characters(*moved), clock=clock)


def _with_sheets(table: Table, rows: Sequence[SheetRow]) -> tuple[Table, list[FileRow]]:
    verdicts, ids = _Verdicts(rows), table.new_ids()
    sheets: dict[str, Character] = {}
    # The newest of each sort decide a newcomer's game, so no row needs the whole table.
    newest = {_sort(character): character for character in table.characters.values()}
    for row in filter(verdicts.passes, rows):
        old = table.by_key.get(key := name_key(row.values["name"]))
        try:
            if old:
                _require_the_right_namesake(table, old, row, verdicts.by_key.keys())
                sheets[key] = updated(old, row.values, table.clock, ids)
            else:
                so_far = replace(table, characters={}).with_characters(*newest.values())
                sheets[key] = newcomer(row.values, so_far, ids)
        except Refusal as refusal:
            verdicts.blame(row, refusal.cause)
            continue
        if sheets[key].id >= newest.get(_sort(sheets[key]), sheets[key]).id:
            newest[_sort(sheets[key])] = sheets[key]
    merged = table.with_characters(*sheets.values()) if sheets else table
    for key, cause in (*_garbled(table, verdicts.by_key.keys()), *_without_room(table, merged)):
        verdicts.blame(verdicts.by_key[key], cause)
    if bad := verdicts.bad_rows():
        return merged, bad
    marked = [sheets[name_key(row.values["name"])] for row in rows if row.values.get("active")]
    return _with_active(merged, {one.player: one for one in marked if one.player}), []


def _require_the_right_namesake(
    table: Table, old: Character, row: SheetRow, keys: Set[str]
) -> None:
    """A file may be from before a player took an unseen NPC's name."""
    npc = displaced_by(table, old)
    if npc and npc.key not in keys and not (old.player and row.values.get("player") == old.player):
        raise Refusal(
            f"That name is now a player's character's. For the NPC, write {npc.name}. "
            "For the character, give its player."
        )


def _sort(character: Character) -> tuple[bool, bool, bool]:
    return character.npc, character.monster, character.known_to_players


def _garbled(table: Table, keys: Set[str]) -> Iterator[tuple[str, str]]:
    """New names that are known ones, with a ? for each letter that cp1252 lacks."""

    def flattened(name: str) -> str:
        return re.sub(r"\?+", "?", name_key(name.encode("cp1252", "replace").decode("cp1252")))

    absent = defaultdict(list)
    for character in table.characters.values():
        if character.key not in keys and "?" not in character.name:
            absent[flattened(character.name)].append(character.name)
    for key in keys - table.by_key.keys():
        if "?" in key and (names := listed(absent[flattened(key)], "or", most=3)):
            yield key, f"This looks like {names} with letters lost. Save the sheet as CSV (UTF-8)."


def _without_room(before: Table, after: Table) -> Iterator[tuple[str, str]]:
    """Who is over a limit, and why. Judged last, since a later row may make room."""
    everyone = list(after.characters.values())
    for character in everyone[CHARACTERS_A_TABLE:]:
        yield character.key, f"The table is full at {CHARACTERS_A_TABLE} characters."
    owned = Counter[int]()
    # Those whom the file gave to a player were chosen last.
    for character in sorted(everyone, key=lambda character: character.chosen):
        if character.player is not None:
            owned[character.player] += 1
            if owned[character.player] > CHARACTERS_A_PLAYER and character.chosen > before.serial:
                yield character.key, f"Its player already has {CHARACTERS_A_PLAYER} characters."


def _with_active(table: Table, by_player: Mapping[int, Character]) -> Table:
    ids = table.new_ids()
    benched = [one for player, one in by_player.items() if table.active[player] is not one]
    return table.with_characters(*(replace(one, chosen=next(ids)) for one in benched))


def _with_kinds(table: Table, rows: Sequence[KindRow]) -> tuple[Table, list[FileRow]]:
    verdicts, ids = _Verdicts(rows), table.new_ids()
    kinds = {kind.key: kind for kind in table.kinds}
    for row in filter(verdicts.passes, rows):
        assert row.kind
        if known := kinds.get(row.kind.key):
            kinds[known.key] = replace(row.kind, id=known.id)
        elif len(kinds) < KINDS_A_TABLE:
            kinds[row.kind.key] = replace(row.kind, id=next(ids))
        else:
            verdicts.blame(row, f"The table is full at {KINDS_A_TABLE} kinds of monster.")
    return table.with_values(kinds=tuple(kinds.values())) if rows else table, verdicts.bad_rows()
