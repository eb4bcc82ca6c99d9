"""A line that says how far the store had got, so that two copies that both fall back are noticed.

It holds no money, and is written after the copies, so it is worth neither a sync nor an error.
"""

import contextlib
import os
from pathlib import Path

from cabinet.store.disk.contents import Row

_FILE = "cabinet.bookmark"


def read(state_dir: Path) -> int:
    """Returns a serial that was once on disk, or 0."""
    with contextlib.suppress(OSError), (state_dir / _FILE).open("rb") as file:
        if row := Row.at(file.read(100)):
            return row.serial
    return 0


def write(state_dir: Path, serial: int) -> None:
    with contextlib.suppress(OSError):
        file = os.open(state_dir / _FILE, os.O_WRONLY | os.O_CREAT, 0o644)
        with os.fdopen(file, "wb") as over_the_last:
            over_the_last.write(Row.of(serial, "bookmark", None).line)
