"""Notes why the game has just failed. cabinet-failed.service runs this, as root.

The game's next start waits for it, so systemd still has all the facts of the last.
"""

import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

from cabinet.commands.diagnosis import causes, last_stop, units
from cabinet.commands.diagnosis.facts import is_the_image, text_of
from cabinet.commands.diagnosis.last_stop import LOOP, Stop
from cabinet.commands.diagnosis.places import LAST_STOP
from cabinet.commands.diagnosis.units import Game

_SOON_SECONDS = 60
_READING_SECONDS = 10


def note(root: Path, sleep: Callable[[float], None] = time.sleep) -> None:
    game = units.game()
    if game.sub_state.startswith("auto-restart"):
        stop = _ending_of(game, root)
    elif (game.state, game.result) == ("inactive", "success"):
        stop = Stop(*causes.of_never_being_run(game), game.ended, played=None, was_run=False)
    else:
        return  # somebody has stopped or restarted it, and it did not go cleanly
    last_stop.write(stop, root / LAST_STOP)
    if stop.is_a_failed_start:
        units.start_the_watch()
    if stop.in_a_row >= LOOP:
        sleep(_READING_SECONDS)  # or the next try would take the screen from under the words


def _ending_of(game: Game, root: Path) -> Stop:
    before = last_stop.in_this_boot(root)
    kills = sum(map(int, re.findall(r"(?m)^oom_kill (\d+)", text_of(root / "proc/vmstat"))))
    cause = causes.of_an_ending(
        game,
        is_image=is_the_image(root),
        ran_out_of_memory=kills > (before.memory_kills if before else 0),
    )
    # With "resources" there was no process, and the times are those of an earlier one.
    has_played = game.ready > game.started and game.result != "resources"
    played = game.ended - game.ready if has_played else None
    in_a_row = 1
    if before and game.started - before.ended < _SOON_SECONDS and (played or 0) < _SOON_SECONDS:
        in_a_row += before.in_a_row
    return Stop(*cause, game.ended, played, in_a_row, memory_kills=kills)


if __name__ == "__main__":
    note(Path(sys.argv[1]))
