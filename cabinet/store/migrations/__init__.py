"""Brings an older format up to date, in memory. Add a step here for each new format.

The store then writes both of its copies afresh, one after the other. Until the first is whole the
old files are untouched, and from then on it is the newer and wins, so a migration is atomic.
"""

from pathlib import Path

from cabinet.store.disk.contents import Contents
from cabinet.store.migrations import from_format_1, from_format_2

_STEPS = (from_format_1.migrate, from_format_2.migrate)
FORMAT = len(_STEPS) + 1


def bring_up_to_date(contents: Contents, came_from: Path) -> list[str]:
    """Returns what turned out to be lost. `came_from` is the state folder, or the backup."""
    lost = []
    for step in _STEPS[contents.format - 1 :]:
        lost += step(contents, came_from)
        contents.format += 1
    return lost
