"""Backups: a consistent copy of the database, made while the bot keeps running."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from data.errors import UnusableDatabase, cause_of, is_corrupt, is_disk_full


async def back_up(source: Path, target: Path, *, overwrite: bool = False) -> None:
    """`target` appears whole or not at all."""
    try:
        await asyncio.to_thread(_copy, source, target, overwrite)
    except (OSError, sqlite3.Error) as error:
        if is_corrupt(error):
            advice = "The first is damaged, or is not Bendbars's database."
        elif is_disk_full(error, target.parent):
            advice = "Free some space on the second's disk, or choose another disk."
        else:
            advice = "The first must be readable, and the second in a folder that you can write to."
        raise UnusableDatabase(
            f"Cannot back up {source} to {target} ({cause_of(error)}). {advice}"
        ) from error


def _copy(source: Path, target: Path, overwrite: bool) -> None:
    if not source.is_file():
        raise UnusableDatabase(
            f"There is no database at {source}. Set BENDBARS_DATABASE as it is set for the bot."
        )
    if target.exists() and not overwrite:
        raise UnusableDatabase(f"{target} already exists. Give the backup a new name.")
    with TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        draft = Path(folder, "draft")
        readable = (
            source if _opens_in_place(source) else _raw_copy_in(Path(folder), source.resolve())
        )
        with closing(sqlite3.connect(readable)) as original:
            original.execute("VACUUM INTO ?", (str(draft),))
        # Discord may hold other commands by the time it is restored, so make it sync them again.
        with closing(sqlite3.connect(draft)) as copy, copy:
            copy.execute("DELETE FROM meta")
        draft.replace(target)


def _opens_in_place(source: Path) -> bool:
    """SQLite creates files beside a database even to read it, which a read-only disk refuses."""
    try:
        with closing(sqlite3.connect(source)) as connection:
            connection.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.OperationalError:
        return False
    return True


def _raw_copy_in(folder: Path, source: Path) -> Path:
    """Copy the file to a writable folder, with any log that a crash left behind."""
    before = _files_of(source)
    for file in before:
        shutil.copyfile(file, folder / file.name.replace(source.name, "raw", 1))
    if _files_of(source) != before:
        raise UnusableDatabase(f"{source} changed while it was being copied. Try again.")
    return folder / "raw"


def _files_of(source: Path) -> dict[Path, tuple[int, int]]:
    files = [source, *(Path(f"{source}{ending}") for ending in ("-wal", "-journal"))]
    return {f: (f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.exists()}
