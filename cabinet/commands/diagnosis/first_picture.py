"""The game's own part, under its unit: it says when it has no picture, and when it has one."""

import contextlib
import os
import threading
from pathlib import Path

from cabinet.commands.diagnosis import console, last_stop
from cabinet.commands.diagnosis.places import KEPT_STOP, NO_PICTURE

_PATIENCE_SECONDS = 10.0  # in a sound boot too, the display's driver may come after the game


class FirstPicture:
    def __init__(self, state_dir: Path, root: Path = Path("/")) -> None:
        self._state_dir, self._root = state_dir, root
        # Only the unit has this folder. Anywhere else the terminal is somebody's own.
        self._flag = root / NO_PICTURE
        self.is_awaited = os.environ.get("RUNTIME_DIRECTORY") == str(self._flag.parent)
        self._dark_since: float | None = None
        self._has_said = False

    def after_a_frame(self, has_picture: bool, now: float) -> None:
        if has_picture:
            self.is_awaited = False
            self._flag.unlink(missing_ok=True)
            threading.Thread(target=self._tidy_up, name="first picture", daemon=True).start()
        elif self._dark_since is None:
            self._dark_since = now
        elif now - self._dark_since >= _PATIENCE_SECONDS and not self._has_said:
            self._has_said = True
            with contextlib.suppress(OSError):
                self._flag.touch()  # in memory. cabinet-watch.path waits for it

    def _tidy_up(self) -> None:
        # Whatever is behind the game would come back when it stops.
        console.clear(self._root / "dev/tty")
        if stop := last_stop.in_this_boot(self._root):
            with contextlib.suppress(OSError):
                last_stop.write(stop, self._state_dir / KEPT_STOP)
