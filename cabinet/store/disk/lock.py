"""One game at a time in a state folder."""

import sqlite3
from pathlib import Path

from cabinet.errors import CabinetError

_FILE = "cabinet.lock"


def take_lock(state_dir: Path) -> sqlite3.Connection:
    """Locks the folder by SQLite, whose lock every system has and dies with the process."""
    path = state_dir / _FILE
    if path.exists() and path.stat().st_size:
        path.write_bytes(b"")  # it is always empty, and SQLite would not lock rubbish
    lock = sqlite3.connect(path, timeout=0.2, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise CabinetError(
            f"{state_dir}: another cabinet is already running on these books;"
            " stop it, or give another --state-dir"
        ) from None
    return lock
