"""The settings of a cabinet with Black Jack in it, for the commands and the installer."""

import contextlib
from pathlib import Path

from cabinet.blackjack.game import SCHEMA
from cabinet.settings import layers
from cabinet.settings.layers import LAST_GOOD_FILE, MENU_FILE, Kept, Layers
from cabinet.settings.schema import Schema
from cabinet.store.disk import plain_files
from cabinet.store.salvage.recovery import UNREADABLE, recover


def load(config: Path | None, state_dir: Path) -> Layers:
    """As the game would have them, started as it last was. Raises for a broken file."""
    kept = _kept(state_dir)
    return layers.load(SCHEMA, config, kept, guards_price=bool(config) and kept.ran_as_appliance)


def as_last_run(state_dir: Path) -> Layers:
    return layers.as_last_run(SCHEMA, _kept(state_dir))


def load_to_play(
    config: Path | None, state_dir: Path, *, appliance: bool, schema: Schema = SCHEMA
) -> Layers:
    if appliance:
        return layers.load_or_last_good(schema, config, _kept(state_dir))
    return layers.load(schema, config, _kept(state_dir), guards_price=False)


def _kept(state_dir: Path) -> Kept:
    """Read without the lock, so the game's own store cannot use this and reads again."""
    contents = None
    with contextlib.suppress(*UNREADABLE):
        contents = recover(state_dir).contents
    files = plain_files.true_texts(state_dir, contents, (MENU_FILE, LAST_GOOD_FILE))
    return Kept(files, menu_was_deleted=plain_files.on_disk(state_dir / MENU_FILE) is None)
