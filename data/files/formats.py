"""The file formats, and which of them an upload is in."""

import gzip
import zlib
from collections.abc import Callable
from io import BytesIO

from data.files.contents import MEGABYTE, Contents, Format
from data.files.json_export import MOST_JSON_BYTES, read_json, write_json
from data.files.spreadsheets import MOST_CSV_BYTES, read_csv, write_csv
from data.files.workbooks import is_workbook, read_workbook
from rules.errors import Refusal
from rules.games.catalogue import default_game
from rules.games.files import GameFile
from rules.games.game import Game
from rules.table.table import Table

WRITERS: dict[Format, Callable[[Table], bytes]] = {"csv": write_csv, "json": write_json}
# A table at every limit has a little over what Discord takes.
MOST_UNPACKED_BYTES = 13 * MEGABYTE

_HOW_TO_SAVE = (
    "In a spreadsheet, choose Save As or Download, and then CSV (UTF-8). "
    "A JSON export goes in as it is."
)


def check_size(filename: str, size: int) -> None:
    if size > (MOST_JSON_BYTES if _is_json(filename) else MOST_CSV_BYTES):
        raise Refusal(
            f"That file is too large: a CSV or workbook can have {MOST_CSV_BYTES // MEGABYTE} MB, "
            f"and a .json file {MOST_JSON_BYTES // MEGABYTE} MB. {_HOW_TO_SAVE}"
        )


def exported(table: Table, format_: Format) -> tuple[str, bytes]:
    """The file's ending and its bytes. One that Discord would not take is compressed."""
    file = WRITERS[format_](table)
    return (
        (format_, file) if len(file) <= MOST_JSON_BYTES else (f"{format_}.gz", gzip.compress(file))
    )


def _unpacked(upload: bytes) -> bytes:
    try:
        with gzip.open(BytesIO(upload)) as packed:
            file = packed.read(MOST_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal(
            "That .gz file is damaged. Export it again, and upload it as it is."
        ) from None
    if len(file) > MOST_UNPACKED_BYTES:
        raise Refusal(f"That file unpacks to more than {MOST_UNPACKED_BYTES // MEGABYTE} MB.")
    return file


def read_upload(filename: str, upload: bytes, game: Game | None = None) -> Contents | GameFile:
    """A bestiary is read as the table's `game` has it."""
    # Imported here, since its tables take memory that many bots never need.
    from charset_normalizer import from_bytes

    game = game or default_game()
    check_size(filename, len(upload))
    if is_workbook(filename):
        return read_workbook(upload, game)
    if filename.lower().endswith(".json.gz"):
        filename, upload = filename[:-3], _unpacked(upload)
    if not filename.lower().endswith((".csv", ".tsv", ".txt", ".json", ".toml")):
        raise Refusal(
            f"That file is of a kind that cannot be imported. {_HOW_TO_SAVE} "
            "The file's name must end in .xlsx, .ods, .csv, .tsv, .txt, .json or .toml."
        )
    # Fantasy names can look like noise to the library, which then picks the wrong encoding. With
    # `chunk_size=0` it takes the first one that fits the whole file.
    match = from_bytes(
        upload,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise Refusal(f"That file is not text in UTF-8, UTF-16 or cp1252. {_HOW_TO_SAVE}")
    text = str(match)
    if not text or text.isspace():
        raise Refusal(f"That file is empty. {_HOW_TO_SAVE}")
    # Notepad adds its own ending.
    if filename.lower().endswith((".toml", ".toml.txt")):
        return GameFile.read(text)
    return read_json(text) if _is_json(filename) else read_csv(text, game)


def _is_json(filename: str) -> bool:
    return filename.lower().endswith((".json", ".json.gz"))
