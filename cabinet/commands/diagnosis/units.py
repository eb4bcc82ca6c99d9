"""Asks systemd how the game is."""

import subprocess
from typing import NamedTuple

_NAMES = ("cabinet.service", "var-lib-cabinet.mount", "getty@tty1.service")
_PROPERTIES = (
    "Id,LoadState,ActiveState,SubState,Result,StatusText,ExecMainCode,ExecMainStatus,"
    "ExecMainStartTimestampMonotonic,ExecMainExitTimestampMonotonic,ActiveEnterTimestampMonotonic"
)
_EXITED = "1"  # CLD_EXITED. The other codes are for a signal


class Game(NamedTuple):
    """The game's unit. Times are in seconds from the kernel's start, and 0 is never."""

    state: str
    sub_state: str
    result: str
    status: str  # the last thing that this run said of itself
    exit_status: int  # 0 if a signal ended it
    signal: int
    started: float
    ready: float  # the last first picture, which may have been an earlier run's
    ended: float
    lacks_books: bool  # they have a partition, and it is not mounted
    has_lost_console: bool  # to a login


def game() -> Game:
    command = ["systemctl", "show", f"--property={_PROPERTIES}", *_NAMES]
    shown = subprocess.run(command, capture_output=True, check=True).stdout.decode(errors="replace")
    own, books, login = (
        dict(line.partition("=")[::2] for line in block.splitlines())
        for block in shown.strip().split("\n\n")
    )
    number, has_exited = int(own["ExecMainStatus"]), own["ExecMainCode"] == _EXITED
    return Game(
        own["ActiveState"],
        own["SubState"],
        own["Result"],
        own["StatusText"],
        exit_status=number if has_exited else 0,
        signal=0 if has_exited else number,
        started=int(own["ExecMainStartTimestampMonotonic"]) / 1e6,
        ready=int(own["ActiveEnterTimestampMonotonic"]) / 1e6,
        ended=int(own["ExecMainExitTimestampMonotonic"]) / 1e6,
        lacks_books=books["LoadState"] == "loaded" and books["ActiveState"] != "active",
        has_lost_console=login["ActiveState"] == "active",
    )


def start_the_watch() -> None:
    subprocess.run(["systemctl", "start", "--no-block", "cabinet-watch.service"], check=True)
