"""The cabinet in a state folder, to be backed up or exported. A running game is not disturbed."""

import sys
from pathlib import Path

from cabinet.commands.load_settings import as_last_run, load
from cabinet.errors import CabinetError
from cabinet.route.cabinet_state import CabinetState
from cabinet.store.books import archive
from cabinet.store.clock.system_clock import SystemClock
from cabinet.store.clock.wall_clock import WallClock
from cabinet.store.salvage import reading


def open_cabinet(config: Path | None, state_dir: Path) -> CabinetState:
    found = reading.read(state_dir)
    if not archive.has_shift(found.contents):
        raise CabinetError(f"{state_dir}: it has no books; --state-dir names the game's own")
    if damage := reading.damage_in(found):
        print(f"cabinet: {damage}", file=sys.stderr)
    # With no file named, the settings are those that the game last ran on.
    settings = (load(config, state_dir) if config else as_last_run(state_dir)).settings()
    return CabinetState(found.contents, settings, WallClock(SystemClock()).stamp(found.contents))
