"""Keeps the cause on the screen until the game starts. cabinet-watch.service runs this, as root."""

import signal
import sys
import time
from pathlib import Path

from cabinet.commands.diagnosis import causes, console, facts, last_stop, units
from cabinet.commands.diagnosis.causes import Cause
from cabinet.commands.diagnosis.console import Ink
from cabinet.commands.diagnosis.drive_filler import DriveFiller
from cabinet.commands.diagnosis.places import NO_PICTURE, STATE
from cabinet.commands.diagnosis.units import Game

_LOOK_SECONDS = 1.0
_WAITING = "Waiting for a display: "
_TV_IS_OFF = "the TV is off"


class Watch:
    def __init__(self, root: Path) -> None:
        self._root, self._console = root, root / "dev/tty1"
        self.drive = DriveFiller(root)
        self._is_showing = False

    def look(self) -> bool:
        """Brings the screen and the drive up to date, and returns whether to go on."""
        game, stop = units.game(), last_stop.in_this_boot(self._root)
        if game.has_lost_console:
            self._is_showing = False
            return False
        is_held_back = stop is not None and not stop.was_run and game.started <= stop.ended
        if game.state not in ("activating", "deactivating") and not is_held_back:
            return False
        if (self._root / NO_PICTURE).exists() and game.status.startswith(_WAITING):
            self._tell_of_no_picture(game)
        elif stop and stop.is_a_failed_start and game.ready <= stop.ended:
            self._fill("Written because the game failed to start.")
            heading = "DID NOT START" if stop.played is None else "KEEPS STOPPING"
            cause = Cause(f"{stop.text} No coins, please.", stop.remedy, stop.detail)
            self._show(heading, cause, self.drive.words)
        else:
            self._clear()
        return True

    def close(self) -> None:
        self._clear()
        self.drive.finish()

    def _tell_of_no_picture(self, game: Game) -> None:
        cause = causes.of_no_picture(game.status.removeprefix(_WAITING))
        if not game.ready:
            why = "Written because the game has found no screen since power-on."
            self._fill(f"{why} {cause.text} {cause.remedy}")
        if _TV_IS_OFF in cause.text:
            self._clear()  # nobody could read it until it was no longer true
        else:
            self._show("CANNOT USE THIS SCREEN", cause, "" if game.ready else self.drive.words)

    def _fill(self, why: str) -> None:
        self.drive.look(lambda: facts.report(why, self._root, self._root / STATE, {}))

    def _show(self, heading: str, cause: Cause, of_the_drive: str) -> None:
        self._is_showing = True
        paragraphs = [
            (f"BLACK JACK {heading}", Ink.GOLD),
            (cause.text, Ink.WHITE),
            (f"What to do: {cause.remedy}", Ink.WHITE),
            (of_the_drive, Ink.GOLD),
            (cause.detail and f"Detail: {cause.detail}", Ink.GREY),
        ]
        console.show(self._console, paragraphs)

    def _clear(self) -> None:
        if self._is_showing:
            self._is_showing = False
            console.clear(self._console)


def main(root: Path) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    watch = Watch(root)
    try:
        while watch.look():
            time.sleep(_LOOK_SECONDS)
    finally:
        watch.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
