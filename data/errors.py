"""What can go wrong with storage."""

import errno
import shutil
import sqlite3
from pathlib import Path

_NEARLY_FULL_BYTES = 1_000_000


class UnusableDatabase(Exception):
    """The bot cannot start on this file. The message is one line that says what to do."""


class StorageTrouble(Exception):
    """The database is busy, full or failing for now. Nothing was changed."""


class AlreadyApplied(Exception):
    """Discord delivered this interaction twice, and its change is already stored."""


def cause_of(error: OSError | sqlite3.Error) -> str:
    return str(error.strerror or error) if isinstance(error, OSError) else str(error)


def is_disk_full(error: OSError | sqlite3.Error, folder: Path) -> bool:
    """SQLite often calls a full disk an I/O error, or a file that it cannot open."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    name = getattr(error, "sqlite_errorname", "")
    if name in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE"):
        return True
    return name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")) and (
        shutil.disk_usage(folder).free < _NEARLY_FULL_BYTES
    )


def is_corrupt(error: OSError | sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT"))
