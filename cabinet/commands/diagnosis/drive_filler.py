"""Fills the empty file on a USB drive with the bug report, once a boot."""

import threading
from collections.abc import Callable
from pathlib import Path

from cabinet.commands.diagnosis.facts import text_of
from cabinet.commands.diagnosis.places import NOTES
from cabinet.route.usb_drive import bug_report, mount
from cabinet.route.usb_drive.bug_report import NAME

_HOW = f"For a bug report, plug in a USB drive that has an empty file named {NAME} at its top."
_WORKING = "Working on the USB drive. Do not pull it."
_DONE = f"The report is in {NAME}. It is safe to pull the drive."
_ONCE = f"A report is in {NAME}. For another, switch off and on."


class DriveFiller:
    """Works on a thread, so that a drive which hangs cannot hold the words on the screen."""

    def __init__(self, root: Path) -> None:
        self._root, self._drives = root, root / mount.DRIVES.relative_to("/")
        self._filled = root / NOTES / "filled"
        self._offered: set[Path] = set()
        self._thread: threading.Thread | None = None
        self._outcome = ""

    @property
    def words(self) -> str:
        """What the screen is to say about the drive."""
        if self._thread and self._thread.is_alive():
            return _WORKING
        return self._outcome or (_ONCE if self._filled.exists() else _HOW)

    def look(self, make_report: Callable[[], str]) -> None:
        if self.words == _WORKING:
            return
        # A folder is there a moment before systemd can mount on it, so it must be seen twice.
        before, self._offered = self._offered, set(mount.volumes(self._drives))
        if before - self._offered:
            self._outcome = ""
        new = [each for each in sorted(before & self._offered) if not self._mark(each).exists()]
        if new and not self._filled.exists():
            self._mark(new[0]).touch()
            self._thread = threading.Thread(target=self._fill, args=(new[0], make_report))
            self._thread.start()

    def finish(self) -> None:
        if self._thread:
            self._thread.join()

    def _mark(self, volume: Path) -> Path:
        """Returns the file which says that it has been looked at, since it was last plugged in."""
        disk = self._root / "sys/class/block" / volume.name.rstrip("0123456789")
        return self._root / NOTES / f"seen-{volume.name}-{text_of(disk / 'diskseq')}"

    def _fill(self, volume: Path, make_report: Callable[[], str]) -> None:
        try:
            if bug_report.fill_empty_file(volume, make_report()):
                self._filled.touch()
                outcome = _DONE
            else:
                outcome = f"This drive has no empty file named {NAME} at its top."
        except OSError as error:
            outcome = f"No report was written. {mount.trouble_with(volume, error)}."
        self._outcome = outcome if mount.is_let_go(volume) else "The drive is still in use."
