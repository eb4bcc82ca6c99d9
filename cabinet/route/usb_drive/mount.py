"""The USB drive, as systemd offers it: a folder that is mounted only while it is being used."""

import contextlib
import errno
import os
import time
from pathlib import Path

from cabinet.errors import CabinetError

DRIVES = Path("/run/cabinet-sticks")
PULLED, NO_HARM = "The drive was pulled out", "Nothing is lost or changed"
_DISKS = Path("/sys/class/block")
_MOUNTS = Path("/proc/self/mountinfo")
_PATIENCE_SECONDS = 20.0
_LAST_WRITE_SECONDS = 0.5  # a volume is marked as clean just after it has left the list
_CAUSES = {
    errno.ENOSPC: "The drive is full",
    errno.EROFS: "The drive is read-only. Unlock it, or have a computer repair it",
    errno.EACCES: "The drive does not allow that",
    errno.ENODEV: "The drive cannot be opened. Have a computer repair or format it",
    errno.EIO: "The drive is faulty, or was pulled out",
}


def volumes(drives: Path) -> list[Path]:
    """Returns all that are on offer, in order, without touching any."""
    try:
        return sorted(drives.iterdir(), key=lambda each: (len(each.name), each.name))
    except FileNotFoundError:
        return []


def find(drives: Path) -> Path | None:
    """Returns the drive's first volume, without touching it, or None if there is no drive."""
    found = volumes(drives)
    if len({each.name.rstrip("0123456789") for each in found}) > 1:
        raise CabinetError("There is more than one drive. Leave only the one to be used")
    return found[0] if found else None


def is_let_go(drive: Path) -> bool:
    """Waits until systemd has unmounted it."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    if not _is_mounted(drive):
        return True
    while _is_mounted(drive):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    time.sleep(_LAST_WRITE_SECONDS)
    return True


def trouble_with(drive: Path, error: OSError) -> str:
    is_let_go(drive)  # by when it is known whether it has gone
    if not _is_plugged_in(drive):
        return PULLED
    return _CAUSES.get(error.errno or 0, f"The drive cannot be used ({error.strerror})")


def _is_plugged_in(drive: Path) -> bool:
    # The kernel knows at once. systemd can take seconds more to remove the folder.
    if drive.parent == DRIVES and not (_DISKS / drive.name).exists():
        return False
    with contextlib.suppress(OSError):
        return drive in drive.parent.iterdir()
    return False


def _is_mounted(drive: Path) -> bool:
    with contextlib.suppress(OSError):
        lines = _MOUNTS.read_bytes().splitlines()
        here = [line for line in lines if line.split()[4] == os.fsencode(drive)]
        return any(b" - autofs " not in line for line in here)
    return False
