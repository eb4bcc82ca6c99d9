"""The USB stick, as systemd offers it: a folder that is mounted only while it is being used."""

import contextlib
import errno
import os
import time
from pathlib import Path

from cabinet.errors import CabinetError

DRIVES = Path("/run/cabinet-sticks")
PULLED, NO_HARM = "The stick was pulled out", "Nothing is lost or changed"
_DISKS = Path("/sys/class/block")
_MOUNTS = Path("/proc/self/mountinfo")
_PATIENCE_SECONDS = 20.0
_LAST_WRITE_SECONDS = 0.5  # a volume is marked as clean just after it has left the list
_CAUSES = {
    errno.ENOSPC: "The stick is full",
    errno.EROFS: "The stick is read-only. Unlock it, or have a computer repair it",
    errno.EACCES: "The stick does not allow that",
    errno.ENODEV: "The stick cannot be opened. Have a computer repair or format it",
    errno.EIO: "The stick is faulty, or was pulled out",
}


def find(sticks: Path) -> Path | None:
    """Without touching it. Of a stick with several volumes, it is the first."""
    try:
        volumes = sorted((each.name for each in sticks.iterdir()), key=lambda n: (len(n), n))
    except FileNotFoundError:
        return None
    if len({name.rstrip("0123456789") for name in volumes}) > 1:
        raise CabinetError("There is more than one stick. Leave only the one to be used")
    return sticks / volumes[0] if volumes else None


def is_let_go(stick: Path) -> bool:
    """Waits until systemd has unmounted it."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    if not _is_mounted(stick):
        return True
    while _is_mounted(stick):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    time.sleep(_LAST_WRITE_SECONDS)
    return True


def trouble_with(stick: Path, error: OSError) -> str:
    is_let_go(stick)  # by when it is known whether it has gone
    if not _is_plugged_in(stick):
        return PULLED
    return _CAUSES.get(error.errno or 0, f"The stick cannot be used ({error.strerror})")


def _is_plugged_in(stick: Path) -> bool:
    # The kernel knows at once. systemd can take seconds more to remove the folder.
    if stick.parent == DRIVES and not (_DISKS / stick.name).exists():
        return False
    with contextlib.suppress(OSError):
        return stick in stick.parent.iterdir()
    return False


def _is_mounted(stick: Path) -> bool:
    with contextlib.suppress(OSError):
        lines = _MOUNTS.read_bytes().splitlines()
        here = [line for line in lines if line.split()[4] == os.fsencode(stick)]
        return any(b" - autofs " not in line for line in here)
    return False
