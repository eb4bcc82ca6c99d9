"""Reading users' files, writing ones that must outlast a power cut, and keeping damaged ones."""

import contextlib
import filecmp
import itertools
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from cabinet.errors import CabinetError


def write_durably(path: Path, text: str) -> None:
    draft = path.with_name(path.name + ".new")
    draft.write_bytes(text.encode())
    replace_durably(draft, path)


def replace_durably(draft: Path, path: Path) -> None:
    """Renames a draft to `path`, so that a power cut leaves the old file or the whole new one."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    if os.name == "posix":
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def keep_aside(path: Path, also: Sequence[str] = ()) -> None:
    """Copies a file, and those with these suffixes to its name, unless that is done already."""
    suffixes = [each for each in ("", *also) if Path(f"{path}{each}").is_file()]
    for number in itertools.count(1):
        pairs = [(Path(f"{path}{s}"), Path(f"{path}.damaged-{number}{s}")) for s in suffixes]
        if all(not kept.exists() or filecmp.cmp(old, kept, shallow=False) for old, kept in pairs):
            break
    for old, kept in pairs:
        if not kept.exists():
            draft = kept.with_name(kept.name + ".new")
            shutil.copyfile(old, draft)
            replace_durably(draft, kept)


def read_text(path: Path | None, max_bytes: int) -> str:
    """Returns the text of a user's file, or with no path of standard input."""
    name = path or "standard input"
    try:
        with path.open("rb") if path else contextlib.nullcontext(sys.stdin.buffer) as file:
            data = file.read(max_bytes + 1)
        if len(data) > max_bytes:
            limit = f"{max_bytes >> 20} MiB" if max_bytes >> 20 else f"{max_bytes >> 10} KiB"
            raise CabinetError(f"{name}: too big; it must be at most {limit}")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise CabinetError(f"{name}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise CabinetError(f"{name}: line {line}: not UTF-8 text; save it as UTF-8") from None
