"""The two file formats, and which of them an upload is in."""

import re
from collections.abc import Callable
from typing import Literal

from data.files.contents import MEGABYTE, MOST_JSON_BYTES, Contents
from data.files.json_export import read_json, write_json
from data.files.spreadsheets import read_csv, write_csv
from rules.errors import Refusal
from rules.table.table import Table

Format = Literal["csv", "json"]
WRITERS: dict[Format, Callable[[Table], bytes]] = {"csv": write_csv, "json": write_json}
MOST_CSV_BYTES = 2 * MEGABYTE

_HOW_TO_SAVE = (
    "In a spreadsheet, choose Save As or Download, and then CSV (UTF-8). "
    "A JSON export goes in as it is."
)
_TOO_LARGE = (
    f"That file is too large: a CSV can have {MOST_CSV_BYTES // MEGABYTE} MB, and a .json file "
    f"{MOST_JSON_BYTES // MEGABYTE} MB. {_HOW_TO_SAVE}"
)
_BINARY = re.compile(r"[\x00-\x08]")
# A spreadsheet's title may start with a square bracket too, and an export may have gained a line.
_JSON = re.compile(r'\s*+(?:\{|\[\s*+[\[\]{"])|(?s:.{,500})\{\s*+"format"\s*+:')


def check_size(filename: str, size: int) -> None:
    """Judge a file by what is known before it is downloaded."""
    if size > (MOST_JSON_BYTES if filename.lower().endswith(".json") else MOST_CSV_BYTES):
        raise Refusal(_TOO_LARGE)


def read_upload(upload: bytes) -> Contents:
    """The content decides the format, whatever the file is called."""
    # Imported late: it holds tables that a bot with no imports never needs.
    from charset_normalizer import from_bytes

    # Fantasy names and titles can look like noise to the library, which then misreads them. With
    # an empty sample it takes the first encoding that fits the whole file.
    match = from_bytes(
        upload,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    text = "" if match is None else str(match)
    # Only JSON can be longer, and its parser judges the rest.
    start = text[:MOST_CSV_BYTES]
    if match is None or start.startswith("%PDF") or _BINARY.search(start):
        raise Refusal(f"That file is not CSV or JSON text. {_HOW_TO_SAVE}")
    if not start.strip():
        raise Refusal(f"That file is empty. {_HOW_TO_SAVE}")
    if _JSON.match(start):
        return read_json(text)
    if len(upload) > MOST_CSV_BYTES:
        raise Refusal(_TOO_LARGE)
    return read_csv(text)
