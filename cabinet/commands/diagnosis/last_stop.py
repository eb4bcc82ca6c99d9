"""The note of the last fault that stopped the game."""

import json
from pathlib import Path
from typing import NamedTuple

from cabinet.commands.diagnosis.places import KEPT_STOP, LAST_STOP
from cabinet.files import write_durably

LOOP = 3  # stops in a row, each soon after its start


class Stop(NamedTuple):
    text: str
    remedy: str
    detail: str
    ended: float  # seconds from the kernel's start
    played: float | None  # seconds from its first picture, if it had one
    in_a_row: int = 1
    was_run: bool = True  # or else systemd never tried, and will not try again
    memory_kills: int = 0  # the kernel's count for the boot, to tell a new one by

    @property
    def is_a_failed_start(self) -> bool:
        return self.played is None or self.in_a_row >= LOOP

    @property
    def when(self) -> str:
        when = "before" if self.played is None else f"{self.played:,.0f} s after"
        times = f", {self.in_a_row} times in a row" if self.in_a_row > 1 else ""
        return f"{when} its first picture{times}"


def in_this_boot(root: Path) -> Stop | None:
    return _read(root / LAST_STOP)


def latest(root: Path, state_dir: Path) -> tuple[Stop, str] | None:
    """Returns it, from whichever boot, with words for when it was."""
    if stop := in_this_boot(root):
        return stop, f"since power-on, {stop.when}"
    if stop := _read(state_dir / KEPT_STOP):
        return stop, f"before this power-on, {stop.when}"
    return None


def write(stop: Stop, path: Path) -> None:
    write_durably(path, json.dumps(stop._asdict()))


def _read(path: Path) -> Stop | None:
    try:
        stop = Stop(**json.loads(path.read_bytes()))
        return stop if stop.when else None  # which raises for a number that is none
    except (OSError, ValueError, TypeError):
        return None
