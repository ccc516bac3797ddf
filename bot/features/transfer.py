"""The handlers of /export and /import.

The formats are imported when a file is first met, since they take a megabyte that many bots never
need.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from operator import attrgetter

from bot.core.context import Caller, Context, changing, load_context, reading
from bot.core.results import Private
from bot.features.merging import at_clock, merge, with_ac_note
from data.files.contents import Contents, FileRow, Format
from data.threads import in_thread, in_waiting_thread
from rules.characters.character import Character
from rules.combat.routines import check_damage
from rules.errors import is_valid
from rules.games.files import GameFile
from rules.games.game import Game
from rules.monsters.monster_type import MonsterType
from rules.table.history import SHEET, THE_TABLE, Edit, edits_between
from rules.table.table import Table

_TO_EXPORT = "export the table"


class Exported(Private, kw_only=True):
    format: Format
    filename: str
    content: bytes
    characters: int


async def may_export(caller: Caller) -> None:
    (await load_context(caller)).require_gm(_TO_EXPORT)


@reading
async def export_table(context: Context, format_: Format) -> Exported:
    from data.files.formats import exported

    context.require_gm(_TO_EXPORT)
    table = context.table
    day = datetime.fromtimestamp(context.caller.at, UTC).date()
    stem = "-".join(re.findall(r"\w+", f"bendbars {table.name} {day}"))
    ending, content = await in_thread(lambda: exported(table, format_))
    return Exported(
        format=format_,
        filename=f"{stem}.{ending}",
        content=content,
        characters=len(table.characters),
    )


_TO_IMPORT = "import a file"
_SET_UP = ("ruleset", "player_buffs", "naturals", "pings")
_class_of = attrgetter("class_name", "level", "ruleset")


class Imported(Private, kw_only=True):
    """`updated` has each changed character's edits. `made_public` are no longer NPCs.

    `settings_kept` names the file's settings that differ, and that the caller may not change.
    """

    contents: Contents
    changed: bool
    added: Sequence[Character]
    updated: Sequence[Sequence[Edit]]
    types_added: Sequence[MonsterType]
    types_updated: Sequence[Edit]
    settings: Sequence[Edit]
    settings_kept: Sequence[str]
    fight_replaced: bool
    made_public: Sequence[Character]
    unrollable: Sequence[tuple[Character, str]]
    unknown_classes: Sequence[tuple[Character, str]]
    levels_overruled: Sequence[Character]
    left_out: Sequence[FileRow]


async def may_import(caller: Caller, filename: str, size: int) -> Game:
    """The checks that can be made before the file is downloaded. Returns the table's game."""
    context = await load_context(caller)
    context.require_gm(_TO_IMPORT)
    from data.files.formats import check_size

    check_size(filename, size)
    return context.table.game


async def read_file(filename: str, upload: bytes, game: Game) -> Contents | GameFile:
    """The slow part, done before the import takes the server's lock."""
    from data.files.formats import read_upload
    from data.files.workbooks import is_workbook

    run = in_waiting_thread if is_workbook(filename) else in_thread
    return await run(lambda: read_upload(filename, upload, game))


@changing
async def import_file(context: Context, contents: Contents) -> Imported:
    context.require_gm(_TO_IMPORT)
    return await in_thread(lambda: _import(context, contents))


def _import(context: Context, contents: Contents) -> Imported:
    before = context.table
    kept = [] if context.caller.manages_server else _changed_settings(before, contents)
    allowed = {name: value for name, value in contents.settings.items() if name not in kept}
    after, left_out = merge(before, replace(contents, settings=allowed))
    if changed := after != before:
        context.table, context.restores = after, True
    # An effect whose end only moved with the clock is not reported as changed.
    edits = edits_between(replace(at_clock(before, after.clock), clock=before.clock), after)
    table_edits = [edit for edit in edits if edit.subject == THE_TABLE]
    type_edits = [edit for edit in table_edits if isinstance(edit.after, MonsterType)]
    sheet_edits = [edit for edit in edits if edit.subject != THE_TABLE and edit.field != SHEET]
    return Imported(
        contents=replace(contents, sheets=tuple(with_ac_note(r, after) for r in contents.sheets)),
        changed=changed,
        added=[one for id_, one in after.characters.items() if id_ not in before.characters],
        updated=[list(same) for _, same in groupby(sheet_edits, attrgetter("subject"))],
        types_added=[edit.after for edit in type_edits if not edit.before],
        types_updated=[edit for edit in type_edits if edit.before],
        settings=[edit for edit in table_edits if edit.declared.name in (*allowed, "game_files")],
        settings_kept=kept,
        fight_replaced=after.fight != before.fight,
        made_public=[
            after.characters[e.subject] for e in sheet_edits if e.field == "npc" and e.before
        ],
        unrollable=list(_unrollable(before, after)),
        unknown_classes=list(_unknown_classes(before, after)),
        levels_overruled=[one for one in _with_new_classes(before, after) if _is_overruled(one)],
        left_out=left_out,
    )


def _changed_settings(table: Table, contents: Contents) -> list[str]:
    """The /setup settings that the file would change, which needs Manage Server."""
    settings = contents.settings.items()
    return [name for name, value in settings if name in _SET_UP and value != getattr(table, name)]


def _unrollable(before: Table, after: Table) -> Iterator[tuple[Character, str]]:
    """Only a warning, since an export must import whatever damage was once stored."""
    for character in after.changed_from(before.characters):
        old = before.characters.get(character.id)
        for damage in sorted(_damage_of(character) - (_damage_of(old) if old else set())):
            if not is_valid(check_damage, damage):
                yield character, damage


def _unknown_classes(before: Table, after: Table) -> Iterator[tuple[Character, str]]:
    """Only a warning, since a table may have classes of its own."""
    for new in _with_new_classes(before, after):
        yield from ((new, name) for name in new.game.unknown_classes(new.class_name))


def _with_new_classes(before: Table, after: Table) -> Iterator[Character]:
    for new in after.changed_from(before.characters):
        old = before.characters.get(new.id)
        if new.game.classes and not (old and _class_of(old) == _class_of(new)):
            yield new


def _is_overruled(character: Character) -> bool:
    """Whether its level beats others that are written in its class."""
    written = replace(character, level=None).levels
    return bool(written) and written != character.levels


def _damage_of(character: Character) -> set[str]:
    weapon = character.weapon
    on_sheet = {weapon} if weapon and not character.weapon_named(weapon) else set()
    return on_sheet | {item.damage for item in character.gear if item.damage}
