"""/import of .xlsx and .ods, through the real process that opens them."""

import asyncio
import struct
import subprocess
import sys
from datetime import date, time
from threading import Event

import pytest

from bot.features.transfer import read_file
from data.files import workbooks
from data.files.contents import MEGABYTE
from rules.games.catalogue import default_game
from tests.transfer.books import (
    ERROR,
    PARTY,
    Percent,
    ods,
    ods_row,
    parts_of,
    with_a_stray_cell,
    with_one_long_text_in_many_cells,
    with_xlsx_rows,
    xlsx,
    zipped,
)
from tests.transfer.samples import ANNA, FIXTURES

either_kind = pytest.mark.parametrize("book", [xlsx, ods])


def at_c5(rows):
    return [[]] * 4 + [[None, None, *row] for row in rows]


async def refused(game, gm, file):
    """The cause, which was given privately and changed nothing."""
    before = await game.table()
    reply = await gm("/import", file=file)
    assert not reply.public
    assert await game.table() == before
    return reply.refusal


async def check_same_as_csv(gm, file, text):
    """A CSV that holds the same has nothing left to change."""
    reply = await gm("/import", file=file)
    again = await gm("/import", file=("party.csv", text.encode()))
    assert again.title == "Nothing to change"
    return reply


@either_kind
async def test_a_workbook_gives_what_its_csv_gives(gm, book):
    rows = [
        header := ["Name", "player", "strength", "percentile", "hp", "npc", "weapon", "note"],
        ["Brannoc", f"<@{ANNA}>", 18.0, Percent(1), 26, False, "1-6", "Two\nlines"],
        [],
        [" Zoë ", str(ANNA + 1), 18.64, None, 0.1 * 3 * 10, None, 3, True],
        header,
        [7, None, 18, Percent(0.07, "0.0 %"), Percent(9, '0"%"') if book is xlsx else 9, True],
    ]
    text = (
        "name,player,strength,percentile,hp,npc,weapon,note\n"
        f'Brannoc,<@{ANNA}>,18,100%,26,FALSE,1-6,"Two\nlines"\n'
        f"Zoë,{ANNA + 1},18.64,,3,,3,TRUE\n7,,18,7%,9,TRUE,,"
    )
    reply = await check_same_as_csv(gm, book({"Party": at_c5(rows), "Sheet2": []}), text)
    assert reply.title == "Imported: 3 added"
    assert "Sheet" not in reply.text


@pytest.mark.parametrize("name", ["libreoffice-party.xlsx", "libreoffice-party.ods"])
async def test_what_libreoffice_saves_is_read(gm, name):
    """It has a merged title, formulas, a comment, and a whole row and column in colour."""
    text = (
        "name,player,strength,percentile,max_hp,npc,weapon\n"
        f"Brannoc,<@{ANNA}>,18,100,26,no,1d8+1\nZoë,,18,64,12,,1-6\nOgre,,18,76,19,yes,1d10"
    )
    reply = await check_same_as_csv(gm, (name.upper(), (FIXTURES / name).read_bytes()), text)
    assert reply.title == "Imported: 3 added"
    assert reply.lines[-5:-1] == [
        "Sheet read: Party",
        "Sheets not read: Notes",
        "Columns not read: Last played",
        "Totals, so not read: Row 10 (Total)",
    ]


@either_kind
async def test_the_first_visible_sheet_with_a_header_is_read_and_the_others_named(gm, book):
    other = [PARTY[0], ["Osk", 9]]
    sheets = {"Old": other, "Notes": [["Rain"]], "Blank": [[" "]], "Party": PARTY, "Foes": other}
    reply = await gm("/import", file=book(sheets, hidden=["Old"]))
    assert "Added: Tor" in reply.lines
    assert "Sheet read: Party" in reply.lines
    assert "Sheets not read: Old (hidden), Notes and Foes" in reply.lines


@either_kind
async def test_each_bad_cell_is_named_as_the_gm_sees_it(game, gm, book):
    rows = [
        ["name", "strength", "weapon", "hp", "player"],
        ["Tor", date(2026, 1, 18), date(2026, 1, 6)],
        [],
        ["Osk", time(18, 1), None, ERROR],
        ["Wren", 9, None, 2.5, float(ANNA)],
        ["Ulf", 99],
        ["Good", 9],
    ]
    cause = await refused(game, gm, book({"Notes": [["Rain"]], "Party": at_c5(rows)}))
    summary, tor, osk, wren, ulf = cause.splitlines()[1:6]
    assert summary == "Nothing was imported: sheet “Party” has 4 bad rows."
    assert tor.startswith("Row 6 (Tor): strength in D6: A spreadsheet has made the date 2026-01-18")
    assert "weapon in E6: A spreadsheet has made the date 2026-01-06" in tor
    assert tor.endswith("Format that column as text, and type it again.")
    assert "strength in D8: A spreadsheet has made the time 18:01" in osk
    assert "hp in F8: It shows an error" in osk
    assert "hp in F9: “2.5” is not a whole number" in wren
    assert "player in G9: A spreadsheet has rounded the id" in wren
    assert ulf.startswith("Row 10 (Ulf): strength in D10: ")


async def test_a_formula_that_was_never_worked_out_does_not_clear_a_field(game, gm):
    file = xlsx({"Party": [[*PARTY[0], "hp"], [*PARTY[1], "=20+6"]]})
    assert "hp in C2: It shows an error, or its formula has no" in await refused(game, gm, file)


@either_kind
async def test_a_bestiary_leaves_out_the_rows_with_dates(gm, book):
    rows = [["Name", "AC", "HD", "Damage"], ["Orc", 6, 1, "1-8"], ["Rat", 7, date(2026, 1, 2), 1]]
    reply = await gm("/import", file=book({"Monsters": rows}))
    assert reply.title == "Bestiary: 1 added, 1 left out"
    assert "Row 3 (Rat): HD in C3: A spreadsheet has made the date" in reply.text


def with_content(content):
    return "party.ods", zipped(parts_of(ods({})) | {"content.xml": content})


def claiming_to_be_small():
    file = bytearray(zipped({"xl/workbook.xml": bytes(MEGABYTE)}))
    struct.pack_into("<I", file, file.rindex(b"PK\1\2") + 24, 100)
    return "party.xlsx", bytes(file)


# How an .xls starts, and an .xlsx that has a password.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)
BAD_FILES = {
    "cut short": (lambda: ("a.xlsx", xlsx({"A": PARTY})[1][:2000]), "it is damaged"),
    "false size": (claiming_to_be_small, "it is damaged"),
    "broken xml": (
        lambda: with_xlsx_rows(xlsx({"A": PARTY}), '<row r="x"></row>'),
        "or is damaged",
    ),
    "xlsx password": (lambda: ("a.xlsx", COMPOUND_FILE), "has a password"),
    "ods password": (lambda: with_content(bytes(range(256))), "has a password"),
    "xls": (lambda: ("a.xls", COMPOUND_FILE), "must end in .xlsx, .ods"),
    "other zip": (lambda: ("a.ods", zipped({"a.txt": "a"})), "a zip archive, but no workbook"),
    "empty": (lambda: xlsx({"A": []}), "That workbook is empty"),
    "hidden": (lambda: xlsx({"A": [[1]], "B": PARTY}, hidden=["B"]), "Sheets: A and B (hidden)"),
    "low header": (lambda: ods({"A": [[]] * 50 + PARTY}), "in its first 50 rows"),
    "only a header": (lambda: ods({"A": [[1]], "B": PARTY[:1]}), "Sheet “B”: That file has no"),
    "column twice": (lambda: xlsx({"A": at_c5([[*PARTY[0], "name"]])}), "Row 5 has two columns"),
    "unpacked": (lambda: with_content(bytes(20 * MEGABYTE)), "unpacks to more than 20 MB"),
    "rows": (lambda: with_a_stray_cell("B5001"), "Cell B5001 of sheet “Party” is past the limit"),
    "columns": (lambda: with_a_stray_cell("IW3"), "Cell IW3 of sheet “Party” is past the limit"),
    "text": (lambda: with_one_long_text_in_many_cells(30_000, 70), "more than 2 MB of text"),
    "last cell": (lambda: with_a_stray_cell("XFD1048576"), "too many cells to open"),
    "far cell": (lambda: with_a_stray_cell("Z1048576"), "more than 200 MB"),
    "shared text": (lambda: with_one_long_text_in_many_cells(MEGABYTE, 500), "more than 200 MB"),
    "repeats": (lambda: ods({"A": [*PARTY, ods_row([1], 1000, 16_384)]}), "more than 200 MB"),
}


@pytest.mark.parametrize("case", BAD_FILES)
async def test_a_bad_workbook_is_refused_with_its_cause(game, gm, case):
    make, cause = BAD_FILES[case]
    assert cause in await refused(game, gm, make())


async def test_the_last_row_and_column_are_within_the_limits(gm):
    rows = [ods_row([], 49), [*[None] * 254, *PARTY[0]], ods_row([], 4949)]
    rows += [[*[None] * 254, *PARTY[1]], ods_row([], 1_043_576, 16_384)]
    assert (await gm("/import", file=ods({"Party": rows}))).title == "Imported: 1 added"


async def test_a_workbook_that_takes_too_long_is_given_up(game, gm, monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_SECONDS", 0)
    assert "0 seconds to open" in await refused(game, gm, xlsx({"Party": PARTY}))


async def test_other_large_work_goes_on_while_a_workbook_is_opened(monkeypatch):
    opening, may_finish = Event(), Event()

    def wait(upload, game):
        opening.set()
        return may_finish.wait(30)

    monkeypatch.setattr("data.files.formats.read_workbook", wait)
    workbook = asyncio.create_task(read_file("party.xlsx", b"", default_game()))
    await asyncio.to_thread(opening.wait, 30)
    assert (await read_file("party.csv", b"name,strength\nTor,10", default_game())).sheets
    may_finish.set()
    assert await workbook


READ_WITH_THE_BOT_LOADED = """
import pathlib, sys
import cogs.main, cogs.transfer
from data.files.formats import read_upload

contents = read_upload("party.ods", pathlib.Path(sys.argv[1]).read_bytes())
print(len(contents.sheets), sorted({"python_calamine", "psutil"} & set(sys.modules)))
"""


def test_the_bots_own_process_never_loads_calamine():
    command = [sys.executable, "-c", READ_WITH_THE_BOT_LOADED, FIXTURES / "libreoffice-party.ods"]
    assert subprocess.check_output(command, text=True).strip() == "3 []"
