"""Saving a table as a file."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.core.caller import Caller
from bot.core.moves import reading
from bot.core.outcome import Private
from bot.core.seat import Seat, take_seat
from data.aside import aside
from data.formats import WRITERS, Format

_TO_EXPORT = "export the table"


@dataclass(frozen=True, kw_only=True)
class Exported(Private):
    format: Format
    filename: str
    content: bytes
    characters: int


async def may_export(caller: Caller) -> None:
    (await take_seat(caller)).require_gm(_TO_EXPORT)


@reading
async def export_table(seat: Seat, format_: Format) -> Exported:
    seat.require_gm(_TO_EXPORT)
    table = seat.table
    day = datetime.fromtimestamp(seat.caller.at, UTC).date()
    stem = "-".join(re.findall(r"\w+", f"bendbars {table.name} {day}"))
    return Exported(
        format=format_,
        filename=f"{stem}.{format_}",
        content=await aside(lambda: WRITERS[format_](table)),
        characters=len(table.characters),
    )
