"""Loads the settings of a cabinet with Black Jack in it, for the commands and the installer."""

from pathlib import Path

from cabinet.blackjack.game import SCHEMA
from cabinet.settings import layers
from cabinet.settings.layers import LAST_GOOD_FILE, MENU_FILE, Kept, Layers
from cabinet.settings.schema import Schema
from cabinet.store.disk import plain_files
from cabinet.store.salvage.recovery import UNREADABLE, Recovered, recover


def load(config: Path | None, state_dir: Path) -> Layers:
    """Returns them as the game would have them, run as it last was. Raises for a broken file."""
    kept, _ = _read(state_dir)
    return layers.load(SCHEMA, config, kept, guards_price=bool(config) and kept.ran_as_appliance)


def as_last_run(state_dir: Path) -> Layers:
    return layers.as_last_run(SCHEMA, _read(state_dir)[0])


def load_to_play(
    config: Path | None, state_dir: Path, *, appliance: bool, schema: Schema = SCHEMA
) -> tuple[Layers, Recovered | None]:
    """Returns them with what the state folder holds, so that the store need not read it again."""
    kept, found = _read(state_dir)
    if appliance:
        return layers.load_or_last_good(schema, config, kept), found
    return layers.load(schema, config, kept, guards_price=False), found


def _read(state_dir: Path) -> tuple[Kept, Recovered | None]:
    try:
        found = recover(state_dir)
    except UNREADABLE:
        found = None
    contents = found.contents if found else None
    return Kept(plain_files.true_texts(state_dir, contents, (MENU_FILE, LAST_GOOD_FILE))), found
