"""The files that a table travels in: CSV for its characters, JSON for the whole table."""

from collections.abc import Callable
from typing import Literal

from data.formats.csv_writing import write_csv
from data.formats.json_writing import write_json
from data.formats.uploads import check_size, read_upload
from rules.table.table import Table

Format = Literal["csv", "json"]
WRITERS: dict[Format, Callable[[Table], bytes]] = {"csv": write_csv, "json": write_json}

__all__ = ["WRITERS", "Format", "check_size", "read_upload"]
