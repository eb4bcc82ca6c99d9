"""One of the store's two SQLite files: reading it without touching it, and writing it."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cabinet.files import replace_durably
from cabinet.store.disk.contents import Contents, Row

MAIN, SECOND = "cabinet.db", "cabinet-copy.db"  # in the order in which they are written
WAL = "-wal"

_TABLE = "CREATE TABLE rows (name TEXT PRIMARY KEY, line BLOB NOT NULL)"
_PUT = "INSERT INTO rows VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET line = excluded.line"
_WAL_PAGES = 250  # at which SQLite folds the write-ahead log into the file
# Writing the file afresh would repair any other error, if anything would.
_NOT_THE_FILES_FAULT = ("FULL", "BUSY", "NOMEM")
_SCRATCH_FAULTS = ("FULL", "IOERR", "CANTOPEN")
# SQLite's messages quote the file, so a garbled one may not even be text.
SQLITE_ERRORS = (sqlite3.Error, UnicodeDecodeError, MemoryError)


class Snapshot(NamedTuple):
    """A copy's bytes. Those of a file that is not there are None."""

    database: bytes | None
    wal: bytes | None


@contextlib.contextmanager
def opened(snapshot: Snapshot) -> Iterator[sqlite3.Connection]:
    """Opens a copy in a scratch folder, since SQLite's tidying may destroy the evidence."""
    with tempfile.TemporaryDirectory(prefix="cabinet-") as folder:
        path = Path(folder, MAIN)
        path.write_bytes(snapshot.database or b"")
        Path(folder, MAIN + WAL).write_bytes(snapshot.wal or b"")
        with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.text_factory = bytes
            with contextlib.suppress(*SQLITE_ERRORS):
                connection.execute("PRAGMA synchronous = OFF")
            yield connection


@contextlib.contextmanager
def putting_up_with_damage() -> Iterator[None]:
    """Swallows SQLite's errors, except for trouble in the scratch folder."""
    try:
        yield
    except SQLITE_ERRORS as error:
        if _name_of(error).startswith(_SCRATCH_FAULTS):
            raise


def _name_of(error: BaseException) -> str:
    return str(getattr(error, "sqlite_errorname", "")).removeprefix("SQLITE_")


def passes_checks(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == b"ok")


def read(snapshot: Snapshot) -> tuple[int, Contents | None]:
    """Returns the format in its header, and its contents if they are intact and writable."""
    header = 0
    with opened(snapshot) as connection, putting_up_with_damage():
        header = connection.execute("PRAGMA user_version").fetchone()[0]
        rows = []
        for name, line in connection.execute("SELECT name, line FROM rows ORDER BY rowid"):
            row = Row.at(line) if isinstance(line, bytes) else None
            if row is None or name != row.name.encode():
                return header, None
            rows.append(row)
        contents = Contents(header, rows)
        connection.execute(_PUT, ("trial", bytes(8192)))
        if contents.is_whole and contents.format == header and passes_checks(connection):
            return header, contents
    return header, None


class Copy:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.connection: sqlite3.Connection | None = None
        self._files: list[int | None] = []

    @property
    def has_gone(self) -> bool:
        """Whether its files have been deleted. SQLite would go on writing without a word."""
        return self.connection is not None and self._identify_files() != self._files

    def write(self, contents: Contents) -> bool:
        """Writes the rows that have changed, and returns whether the file had to be made afresh."""
        if not self.has_gone:
            try:
                self._commit(contents)
            except SQLITE_ERRORS as error:
                if _name_of(error).startswith(_NOT_THE_FILES_FAULT):
                    raise
            else:
                if not self.has_gone:
                    return False
        self.write_afresh(contents)
        return True

    def write_afresh(self, contents: Contents) -> None:
        """Writes a new file beside the old, which it replaces only when it is whole."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_name(self.path.name + ".new")
        draft.unlink(missing_ok=True)
        with contextlib.closing(sqlite3.connect(draft)) as connection:
            connection.executescript(
                f"PRAGMA journal_mode = OFF; PRAGMA user_version = {contents.format}; {_TABLE}"
            )
            with connection:
                connection.executemany(_PUT, [(r.name, r.line) for r in contents.rows.values()])
        self.close()
        for suffix in (WAL, "-shm", "-journal"):
            Path(f"{self.path}{suffix}").unlink(missing_ok=True)
        replace_durably(draft, self.path)
        self._connect()

    def checkpoint(self, mode: str = "PASSIVE") -> None:
        """Brings the file itself up to date, so that it does not depend on its log."""
        assert self.connection
        self.connection.execute(f"PRAGMA wal_checkpoint({mode})")

    def close(self) -> None:
        if self.connection:
            self.connection.close()
        self.connection = None

    def _connect(self) -> sqlite3.Connection:
        uri = f"{self.path.absolute().as_uri()}?mode=rw"
        connection = sqlite3.connect(uri, uri=True, check_same_thread=False, timeout=1.0)
        try:
            connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                f" PRAGMA wal_autocheckpoint = {_WAL_PAGES}; SELECT 1 FROM rows LIMIT 1"
            )
        except SQLITE_ERRORS:
            connection.close()
            raise
        self.connection, self._files = connection, self._identify_files()
        return connection

    def _commit(self, contents: Contents) -> None:
        connection = self.connection or self._connect()
        with connection:
            for name in contents.changed:
                if row := contents.rows.get(name):
                    connection.execute(_PUT, (name, row.line))
                else:
                    connection.execute("DELETE FROM rows WHERE name = ?", (name,))

    def _identify_files(self) -> list[int | None]:
        def inode(path: str) -> int | None:
            try:
                return os.lstat(path).st_ino
            except FileNotFoundError:
                return None

        return [inode(f"{self.path}{suffix}") for suffix in ("", WAL)]
