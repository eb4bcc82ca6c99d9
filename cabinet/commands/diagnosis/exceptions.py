"""Sums an exception up in one line, for systemd to keep as the game's status.

A message may quote the settings or the books, so none is passed on but the display's own.
"""

import errno
import os
import re
import traceback
from enum import StrEnum

from cabinet.errors import CabinetError

_PREFIX = "Stopped: "
_NO_PICTURE = "no picture: "
_SHARED_LIBRARY = re.compile(r"\blib[\w+.-]+\.so[.\d]*")
_FULL = (errno.ENOSPC, errno.EDQUOT)
_UNREADABLE = (errno.EIO, errno.EROFS)


class Kind(StrEnum):
    LIBRARY = "library"
    MEMORY = "memory"
    FULL = "full"
    CARD = "card"
    DISPLAY = "display"
    LOCKED = "locked"
    SETTINGS = "settings"
    PROGRAM = "program"


def status_for(error: BaseException) -> str:
    kind, detail = _sum_up(error)
    return f"{_PREFIX}{kind}: {' '.join(detail.split())}"


def read_status(status: str) -> tuple[Kind, str] | None:
    """Returns the kind and the detail, or None for a status that is about something else."""
    found = re.fullmatch(f"{_PREFIX}({'|'.join(Kind)}): (.*)", status)
    return (Kind(found[1]), found[2]) if found else None


def _sum_up(error: BaseException) -> tuple[Kind, str]:
    frames = [
        (frame.f_globals.get("__name__", ""), line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    places = [each for each in frames if "importlib" not in each[0]] or [("", 0, "")]
    module, _, function = places[-1]
    is_in_an_import = function == "<module>" or frames[-1:] != places[-1:]
    ours = [place for place in places if place[0].startswith("cabinet.")]
    where = dict.fromkeys(f"{name} line {line}" for name, line, _ in (places[-1], *ours[-1:]))
    number = error.errno if isinstance(error, OSError) else None
    name = type(error).__name__ + (f" ({os.strerror(number)})" if isinstance(number, int) else "")
    if isinstance(error, ImportError):
        library = _SHARED_LIBRARY.search(str(error))
        name = f"{library[0] if library else error.name or module} will not load: {name}"
    detail = f"{name} in {', from '.join(where)}"

    if isinstance(error, MemoryError) or number == errno.ENOMEM:
        return Kind.MEMORY, detail
    if number in _FULL:
        return Kind.FULL, detail
    if number in _UNREADABLE:
        return Kind.CARD, detail
    if isinstance(error, ImportError | SyntaxError) or is_in_an_import:
        return Kind.LIBRARY, detail
    if isinstance(error, CabinetError):
        if module.startswith("cabinet.devices.") and str(error).startswith(_NO_PICTURE):
            return Kind.DISPLAY, str(error).removeprefix(_NO_PICTURE)
        if module == "cabinet.store.disk.lock":
            return Kind.LOCKED, detail
    if module.startswith("cabinet.settings."):
        return Kind.SETTINGS, detail
    return Kind.PROGRAM, detail
