"""Export and import: commands and cards."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.app.client import Interaction
from bot.core.cards import Card, Colour, File
from bot.features import house_rules, transfer
from bot.text import bold, code, count_fitting, escape, plain
from cogs.ui.answering import answer
from cogs.ui.cards import card_of
from cogs.ui.interactions import caller_of
from cogs.ui.messages import think
from cogs.ui.options import Ruleset, described, help_topic
from cogs.ui.phrases import edits_in_words
from data.files.contents import MEGABYTE, Format
from rules.errors import Fix, Refusal, quoted
from rules.game_time import clock_time
from rules.games.files import GameFile
from rules.inventory.items import in_pounds
from rules.table.history import Edit
from rules.text.names import counted, listed

DOWNLOAD_SECONDS = 20


class TransferCommands(commands.Cog):
    @app_commands.command(extras=help_topic("files"))
    @described(
        format="csv: the characters (the default). json: the whole table. game: its rules",
        ruleset="With format game: which one. The table's if left out",
    )
    async def export(
        self,
        interaction: Interaction,
        format: Literal[Format, "game"] = "csv",
        ruleset: Ruleset | None = None,
    ) -> None:
        """GM: save this table, or its game's rules, as a file"""
        if format == "game":
            await answer(interaction, house_rules.export_game(ruleset))
            return
        if ruleset:
            raise Refusal("A ruleset goes only with the format game.", Fix(format="game"))
        caller = caller_of(interaction)
        await transfer.may_export(caller)
        with interaction.client.slow_work.lock(caller):
            await think(interaction, private=True)
            await answer(interaction, transfer.export_table(format))

    @app_commands.command(name="import", extras=help_topic("files"))
    @described(
        file="A spreadsheet of characters or monsters, a JSON export, or a game's .toml file"
    )
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: add and update characters, monster types or house rules from a file"""
        caller = caller_of(interaction)
        game = await transfer.may_import(caller, file.filename, file.size)
        with interaction.client.slow_work.lock(caller):
            await think(interaction, private=True)
            contents = await transfer.read_file(file.filename, await _download(file), game)
            if isinstance(contents, GameFile):
                await answer(interaction, house_rules.import_game(contents))
            else:
                await answer(interaction, transfer.import_file(contents))


async def _download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await file.read()
    except (TimeoutError, discord.HTTPException, aiohttp.ClientError):
        raise Refusal(
            "Discord did not hand that file over, so nothing was imported. Upload it again.",
            Fix("import"),
        ) from None


# The most characters in a brief report: for a list on one line, and for a list of lines.
_LINE_LENGTH = 300
_SECTION_LENGTH = 600
_LABELS = {"ac": "AC", "hit_dice": "HD", "hp": "HP", "thac0": "THAC0"}
_FORMATTERS: dict[str, Callable[[Any], str]] = {
    "weight": in_pounds,
    "ends_at": clock_time,
    **dict.fromkeys(("modifiers", "conditions"), lambda some: listed(map(str, some)) or "none"),
}


@dataclass(frozen=True, slots=True)
class ImportReport:
    """A `brief` report fits the card. The full one is attached as a file."""

    result: transfer.Imported
    brief: bool

    def lines(self) -> list[str]:
        return list(filter(None, [*self._warnings(), *self._changes(), *self._notes()]))

    def _warnings(self) -> list[str]:
        result = self.result
        weapons = (f"{one.name} ({quoted(damage)})" for one, damage in result.unrollable)
        classes = (f"{one.name} ({quoted(name)})" for one, name in result.unknown_classes)
        return [
            self._names(
                "Now public, and no longer an NPC",
                (character.name for character in result.made_public),
                then="Anyone can read those sheets. If that was not meant, click Undo.",
            ),
            self._names(
                "Unknown class",
                classes,
                then=f"It gives no THAC0 or saves. {code('/character edit class:')} mends it.",
            ),
            self._names(
                "Level given for every class",
                (character.name for character in result.levels_overruled),
                then="For the levels in the class to count, empty the level.",
            ),
            *self._section("Left out", [escape(row.fault) for row in result.left_out]),
            self._names(
                "Damage that cannot be rolled",
                weapons,
                then=f"{code('/character edit weapon:')} or {code('/gear add')} mends it.",
            ),
        ]

    def _changes(self) -> list[str]:
        result = self.result
        sheets = [
            f"{bold(edits[0].name)}: {self._listed(_sheet_changes(edits))}"
            for edits in result.updated
        ]
        monster_types = [
            f"{bold(edit.after.name)}: {self._listed(_item_changes(edit))}"
            for edit in result.types_updated
        ]
        call = f"{code('/monster add')} takes such a name, with a count."
        return [
            self._names("Added", (character.name for character in result.added)),
            *self._section("", sheets),
            self._names("New monster types", (one.name for one in result.types_added), then=call),
            *self._section("Monster types updated", monster_types),
            *edits_in_words(result.settings),
            f"The file's fight is on. If its card is not below, use {code('/fight show')}."
            * result.fight_replaced,
        ]

    def _notes(self) -> list[str]:
        result = self.result
        no_npc_column = {row.name for row in result.contents.sheets if "npc" not in row.values}
        return [
            self._names(
                "Taken as NPCs",
                (one.name for one in result.added if one.npc and one.name in no_npc_column),
            ),
            self._names(
                "No player yet",
                (one.name for one in result.added if one.player is None and not one.npc),
                then=f"Anyone can read those sheets. {code('/character edit')} hands one to a "
                "player.",
            ),
            *self._section("Assumed", self._assumptions()),
            self._names("Sheet read", filter(None, [result.contents.worksheet])),
            self._names("Sheets not read", result.contents.other_worksheets),
            self._names("Columns not read", result.contents.ignored),
            self._names("Totals, so not read", map(str, result.contents.totals)),
            self._names(
                "Settings left as they were",
                result.settings_kept,
                then="Changing them needs Manage Server.",
            ),
        ]

    def _assumptions(self) -> list[str]:
        """Each assumption once, with all the rows that it applies to."""
        contents, names = self.result.contents, defaultdict(list)
        left_out = {row.place for row in self.result.left_out}
        for row in (*contents.sheets, *contents.monster_types):
            for assumption in () if row.place in left_out else row.assumed:
                names[assumption].append(escape(row.name or row.place))
        return [f"{self._listed(who)}: {escape(assumption)}" for assumption, who in names.items()]

    def _names(self, label: str, names: Iterable[str], then: str = "") -> str:
        words = self._listed([escape(name) for name in names])
        return f"**{label}:** {words}\n{then}".rstrip() if words else ""

    def _listed(self, items: Sequence[str]) -> str:
        shown, more = self._fitting(items, _LINE_LENGTH)
        return listed([*shown, f"{more} more"] if more else shown, most=len(items))

    def _section(self, heading: str, lines: Sequence[str]) -> list[str]:
        shown, more = self._fitting(lines, _SECTION_LENGTH)
        top = f"**{heading}:**" if heading and lines else ""
        return [top, *shown, f"… and {more} more" if more else ""]

    def _fitting(self, items: Sequence[str], room: int) -> tuple[Sequence[str], int]:
        """The items that fit, always at least one, and how many do not."""
        if not (self.brief and items):
            return items, 0
        count = max(count_fitting(items, room, gap=2), 1)
        return items[:count], len(items) - count


def _sheet_changes(edits: Sequence[Edit]) -> list[str]:
    whole, item_changes = [], []
    for edit in edits:
        if edit.declared.field.each and edit.is_listed and None not in (edit.before, edit.after):
            name = getattr(edit.after, "name", edit.declared.field.label)
            item_changes += [f"{escape(name)} {change}" for change in _item_changes(edit)]
        else:
            whole.append(edit)
    return [*edits_in_words(whole), *item_changes] or [f"{edit.field} changed" for edit in edits]


def _item_changes(edit: Edit) -> list[str]:
    """What changed in an item, effect or monster type, field by field."""
    changes = []
    for name in (field.name for field in fields(edit.after)):
        pair = getattr(edit.before, name), getattr(edit.after, name)
        if pair[0] != pair[1]:
            before, after = (
                "none" if one is None else _FORMATTERS.get(name, str)(one) for one in pair
            )
            label = _LABELS.get(name, name.replace("_", " "))
            changes.append(f"{label} {escape(before)} → {escape(after)}")
    return changes


_MOST_REPORT_BYTES = 8 * MEGABYTE
_FORMAT_NOTES = {
    "csv": (
        "Gear, effects, monster types, the dungeon and the fight are left out: "
        f"{code('/export format:json')} has them."
    ),
    "json": "It has the whole table, but for its history and GM role.",
}


@card_of.register
def exported(result: transfer.Exported) -> Card:
    use = f"{code('/import')} reads it, here or on another server. Mind that it shows NPCs in full."
    if not result.characters and result.format == "csv":
        lines = [f"Add a row for each character under its header, then {code('/import')} it."]
    else:
        lines = [_FORMAT_NOTES[result.format], use]
    return Card(
        f"Exported {counted(result.characters, 'character')}",
        lines,
        files=[File(result.filename, result.content)],
    )


@card_of.register
def imported(result: transfer.Imported) -> Card:
    title = _title(result)
    lines, whole = (
        ImportReport(result, brief=True).lines(),
        ImportReport(result, brief=False).lines(),
    )
    files = [] if lines == whole else [_as_file([escape(title), *whole])]
    has_warnings = (
        result.made_public or result.left_out or result.unrollable or result.unknown_classes
    )
    if not (result.changed or result.left_out):
        lines.insert(0, "The table already matches that file.")
    return Card(
        title,
        [*lines, "The attached file lists everything." if files else ""],
        Colour.WAITING if has_warnings else Colour.GOOD if result.changed else Colour.PLAIN,
        files=files,
    )


def _title(result: transfer.Imported) -> str:
    contents, left_out = result.contents, len(result.left_out)
    if not (result.changed or left_out):
        return "Nothing to change"
    if contents.is_bestiary:
        added, updated = len(result.types_added), len(result.types_updated)
        same = len(contents.monster_types) - added - updated - left_out
        heading = "Bestiary"
    else:
        added, updated = len(result.added), len(result.updated)
        same = len(contents.sheets) - added - updated
        heading = "Imported"
    counts = {"added": added, "updated": updated, "unchanged": same, "left out": left_out}
    return f"{heading}: {_tally(counts) or 'no characters'}"


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {word}" for word, count in counts.items() if count)


def _as_file(lines: Iterable[str]) -> File:
    content = bytearray()
    for line in lines:
        if len(content) > _MOST_REPORT_BYTES:
            content += b"The rest does not fit in an upload: see /history.\n"
            break
        content += f"{plain(line)}\n".encode()
    return File("import.txt", bytes(content))
