"""Real disks that are full or read-only: small ones, which only a child process can see."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from data.database import Database
from tests.hosting.looking import sql

PRIVATELY = ("unshare", "--map-root-user", "--mount", "sh", "-c")
MOUNT = "mount -t tmpfs -o size=1m none disk"
FILL = "cat /dev/zero > disk/filler 2> /dev/null"
FREEZE = "mount -o remount,ro disk"
BACK_UP = "from cogs.main import main; main(['backup', '{}'])"
START = """
import asyncio, pathlib, data.database
async def start():
    async with data.database.Database.open(pathlib.Path("disk/game.db")):
        pass
asyncio.run(start())
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs Python once the files in `game` are on `disk` and a shell command has spoilt it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BENDBARS_DATABASE", "disk/game.db")
    (tmp_path / "disk").mkdir()
    (tmp_path / "game").mkdir()
    if not shutil.which("unshare") or subprocess.run([*PRIVATELY, MOUNT]).returncode:
        pytest.skip("this system lets no test mount a disk")

    def run(spoil, program):
        script = f'{MOUNT} && cp -r game/. disk; {spoil}; exec "$0" -c "$1"'
        command = [*PRIVATELY, script, sys.executable, program]
        return subprocess.run(command, capture_output=True, text=True)

    return run


def play(folder, *, crash):
    """Leaves a database in `game`. After a crash, its one row is only in the log."""
    live = folder / "game.db"
    with closing(sqlite3.connect(live, isolation_level=None)) as connection:
        connection.executescript(
            "PRAGMA journal_mode = WAL; CREATE TABLE meta (key); CREATE TABLE characters (name);"
            "INSERT INTO characters VALUES ('Tor')"
        )
        if crash:
            for name in ("game.db", "game.db-wal"):
                shutil.copy(folder / name, folder / "game")
    if not crash:
        shutil.copy(live, folder / "game")


@pytest.mark.parametrize("spoil", [FILL, FREEZE], ids=["full", "read-only"])
@pytest.mark.parametrize("crash", [False, True])
def test_a_backup_is_taken_from_a_disk_that_takes_no_writes(run, tmp_path, spoil, crash):
    play(tmp_path, crash=crash)
    assert run(spoil, BACK_UP.format("copy.db")).stderr == ""
    assert sql(tmp_path / "copy.db", "SELECT * FROM characters") == [("Tor",)]


@pytest.mark.parametrize(("spoil", "cause"), [(FILL, "Free some space"), (FREEZE, "Read-only")])
def test_a_backup_onto_such_a_disk_names_the_cause(run, tmp_path, spoil, cause):
    play(tmp_path, crash=False)
    (line,) = run(spoil, BACK_UP.format("disk/copy.db")).stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (FILL, "Free some space"),
        (f"rm disk/*; {FILL}", "Free some space"),
        (FREEZE, "Let this user write"),
    ],
)
async def test_starting_on_such_a_disk_never_advises_a_restore(run, tmp_path, spoil, advice):
    async with Database.open(tmp_path / "game" / "game.db"):
        pass
    line = run(spoil, START).stderr.splitlines()[-1]
    assert advice in line
    assert "Restore" not in line
