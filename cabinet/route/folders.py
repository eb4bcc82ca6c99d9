"""Where things go on a drive, or in any folder that stands for one, and how they are found."""

import contextlib
import errno
import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.files import replace_durably, sync_folder

EXPORTS, BACKUPS = "cabinet-exports", "cabinet-backups"
PAGE, SHEET, WORKBOOK = "cabinet-report.html", "cabinet-report.csv", "cabinet-report.xlsx"
MOST_ENTRIES = 200_000
# Other systems' hidden files and wastebaskets. A Mac puts a "._" twin beside each file.
_HIDDEN = (".", "$", "System Volume Information", "lost+found")


def plain_name(name: str) -> str:
    """Returns a name's letters and digits, which every file system and shell takes as text."""
    return "-".join(re.findall(r"[^\W_]+", name))[:40].rstrip("-") or "cabinet"


def find(folder: Path, suffixes: tuple[str, ...]) -> tuple[list[Path], list[tuple[Path, str]]]:
    """Returns the files with these endings, and the folders that could not be listed, with why.

    Raises OSError if the folder itself cannot be listed.
    """
    found: list[str] = []
    unlisted: list[tuple[Path, str]] = []
    waiting, seen = [str(folder)], 0
    while waiting:
        place = waiting.pop()
        try:
            entries = os.scandir(place)
        except OSError as error:
            if not seen or error.errno not in (errno.EACCES, errno.ENAMETOOLONG):
                raise
            unlisted.append((Path(place), error.strerror or ""))
            continue
        with entries:
            for entry in entries:
                if (seen := seen + 1) > MOST_ENTRIES:
                    raise CabinetError(
                        f"there are more than {MOST_ENTRIES:,} files to look through"
                    )
                if entry.name.startswith(_HIDDEN):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
                elif entry.name.lower().endswith(suffixes):
                    found.append(entry.path)
    return [Path(each) for each in sorted(found)], unlisted


def new_place(folder: Path, wanted: Path) -> Path:
    """Returns an unused path in a folder, since a FAT volume cannot replace a file safely.

    The folder itself is not made again if it has gone, as a pulled drive's does.
    """
    for inner in reversed(wanted.parents[:-1]):
        _make_one(folder / inner)
    path = folder / wanted
    others = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], others) if not each.exists())


def make(folder: Path) -> None:
    for each in (*reversed(folder.parents), folder):
        _make_one(each)


def _make_one(folder: Path) -> None:
    """Makes a folder that will outlast a power cut."""
    if not folder.is_dir():
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def write(path: Path, data: bytes) -> None:
    """Writes a file whole or not at all. Nothing looks for the draft that a power cut leaves."""
    draft = path.with_name(path.name + ".part")
    try:
        with draft.open("w+b") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            # A worn or fake drive takes anything. Ask the drive itself, and not the memory.
            if hasattr(os, "posix_fadvise"):
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        if draft.read_bytes() != data:
            raise OSError(errno.EIO, "it does not give back what was written")
        replace_durably(draft, path)
    except OSError:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise


@contextlib.contextmanager
def blaming(path: Path, verb: str) -> Iterator[None]:
    """Turns the system's errors into a command's message."""
    try:
        yield
    except OSError as error:
        advice = "; try sudo" if isinstance(error, PermissionError) else ""
        raise CabinetError(f"{path}: cannot be {verb}: {error.strerror}{advice}") from None
