"""Exports and imports. What an import's card has no room for is in a file beside it."""

from collections.abc import Iterable, Mapping

from bot.play.transfer.exporting import Exported
from bot.play.transfer.importing import Imported
from bot.text import code, escape, plain
from cogs.kit.cards import Card, Colour, File, card_of
from cogs.transfer.report import ImportReport
from data.formats.layout import MEGABYTE
from rules.names import counted

_MOST_REPORT_BYTES = 8 * MEGABYTE
_CONTENTS = {
    "csv": (
        "Gear, effects, kinds of monster and the fight are left out: "
        f"{code('/export format:json')} has them."
    ),
    "json": "It has the whole table, but for its history and GM role.",
}


@card_of.register
def exported(shown: Exported) -> Card:
    use = f"{code('/import')} reads it, here or on another server. Mind that it shows NPCs in full."
    if not shown.characters and shown.format == "csv":
        lines = [f"Add a row for each character under its header, then {code('/import')} it."]
    else:
        lines = [_CONTENTS[shown.format], use]
    return Card(
        f"Exported {counted(shown.characters, 'character')}",
        lines,
        files=[File(shown.filename, shown.content)],
    )


@card_of.register
def imported(shown: Imported) -> Card:
    title = _title(shown)
    lines, whole = ImportReport(shown, brief=True).lines(), ImportReport(shown, brief=False).lines()
    files = [] if lines == whole else [_as_file([escape(title), *whole])]
    doubtful = shown.exposed or shown.left_out or shown.unrollable or shown.unknown_classes
    if not (shown.changed or shown.left_out):
        lines.insert(0, "The table already matches that file.")
    return Card(
        title,
        [*lines, "The attached file lists everything." if files else ""],
        Colour.WAITING if doubtful else Colour.GOOD if shown.changed else Colour.PLAIN,
        files=files,
    )


def _title(shown: Imported) -> str:
    contents, left_out = shown.contents, len(shown.left_out)
    if not (shown.changed or left_out):
        return "Nothing to change"
    if contents.is_bestiary:
        added, updated = len(shown.kinds_added), len(shown.kinds_updated)
        same = len(contents.kinds) - added - updated - left_out
        heading = "Bestiary"
    else:
        added, updated = len(shown.added), len(shown.updated)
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
