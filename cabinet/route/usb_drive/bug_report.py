"""The bug report's file, at the top of a USB drive."""

import codecs
import contextlib
import itertools
import os
import re
from pathlib import Path

NAME = "cabinet-doctor.txt"
# Windows hides the ending, so people type it a second time.
_AS_TYPED = re.compile(r"cabinet-doctor(\.txt){1,2}", re.IGNORECASE)
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_BLANKS = b" \t\r\n\0\x1a"  # UTF-16 has the zeros, and DOS ends a file with the last
_LONGEST_BLANK = 64


def fill_empty_file(drive: Path, text: str) -> str | None:
    """Writes in the empty file that was left for it, if there is one, and returns its name."""
    with os.scandir(drive) as entries:
        names = [
            each.name
            for each in entries
            if _AS_TYPED.fullmatch(each.name)
            and each.is_file(follow_symlinks=False)
            and each.stat().st_size <= _LONGEST_BLANK
        ]
    for name in sorted(names):
        if _is_blank((drive / name).read_bytes()):
            _write(drive / name, text, os.O_TRUNC)
            return name
    return None


def add(drive: Path, text: str) -> str:
    """Writes it beside any earlier reports, and returns the file's name."""
    if name := fill_empty_file(drive, text):
        return name
    later = (f"cabinet-doctor-{number}.txt" for number in itertools.count(2))
    name = next(n for n in itertools.chain([NAME], later) if not os.path.lexists(drive / n))
    try:
        _write(drive / name, text, os.O_CREAT | os.O_EXCL)
    except OSError:
        with contextlib.suppress(OSError):
            (drive / name).unlink()
        raise
    return name


def _is_blank(data: bytes) -> bool:
    for mark in _MARKS:
        data = data.removeprefix(mark)
    return not data.strip(_BLANKS)


def _write(path: Path, text: str, flags: int) -> None:
    descriptor = os.open(path, os.O_WRONLY | os.O_NOFOLLOW | flags, 0o644)
    try:
        data = text.encode(errors="replace")
        while data:
            data = data[os.write(descriptor, data) :]
        os.fsync(descriptor)
    except OSError:
        # Half a report would be taken for a whole one, and never be filled again.
        with contextlib.suppress(OSError):
            os.ftruncate(descriptor, 0)
        raise
    finally:
        os.close(descriptor)
