"""Puts a backup in the place of whatever a state folder holds. No game may be running on it."""

import contextlib
import itertools
import json
import os
import shutil
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.files import sync_folder, write_durably
from cabinet.frame.events import COINS
from cabinet.frame.record import Topic
from cabinet.route import folders, stints
from cabinet.route.backups import Backup
from cabinet.settings.layers import LAST_GOOD_FILE, MENU_FILE, restored_menu
from cabinet.store import bookmark, happenings, ledger
from cabinet.store.contents import SEAL, Contents
from cabinet.store.copies import MAIN, SECOND, SQLITE_ERRORS, WAL, Copy
from cabinet.store.ledger import CLOCK, FILE, REPAIRS
from cabinet.store.lock import take_lock
from cabinet.store.recovery import UNREADABLE, Recovered, recover
from cabinet.store.system_clock import SystemClock
from cabinet.store.wall_clock import WallClock

_ASIDE = "before-restore"
_WORTH_KEEPING = (MAIN, MAIN + WAL, SECOND, SECOND + WAL, MENU_FILE, LAST_GOOD_FILE)
# They tell of this card's acceptor and meter. A backup's would count old coins again.
_HARDWARE = ("acceptor_counter", "meter_units")


def restore(backup: Backup, state_dir: Path, system: SystemClock, *, replace: bool) -> Path | None:
    """Returns where the old books are kept. A power cut leaves those, or else the backup's."""
    try:
        with folders.blaming(state_dir, "written"):
            folders.make(state_dir)
            with contextlib.closing(take_lock(state_dir)):
                try:
                    return _restore(backup, state_dir, system, replace)
                finally:
                    _hand_over(state_dir)
    except SQLITE_ERRORS as error:
        advice = "; try sudo" * (not os.access(state_dir, os.W_OK))
        raise CabinetError(f"{state_dir}: cannot be written: {error}{advice}") from None


def _restore(backup: Backup, state_dir: Path, system: SystemClock, replace: bool) -> Path | None:
    try:
        found = recover(state_dir)
    except UNREADABLE:
        found = Recovered(ledger.blank(backup.contents.format))
    if not (found.is_new or replace):
        raise CabinetError(
            f"{state_dir}: it already has books; add --replace, which keeps them aside"
        )
    aside = None if found.is_new else _keep_aside(state_dir)
    contents = _rows(backup, found.contents, state_dir, system)
    # Before the store, which would take a missing file for the operator's wish to undo them.
    if not (state_dir / MENU_FILE).exists():
        write_durably(state_dir / MENU_FILE, json.dumps({"format": 1, "changes": {}}))
    _write_copy(state_dir / MAIN, contents)
    # The restore is made: the first copy is the newer, and the game would mend the rest from it.
    with contextlib.suppress(OSError, *SQLITE_ERRORS):
        _write_copy(state_dir / SECOND, contents)
        write_durably(state_dir / MENU_FILE, contents.get(FILE + MENU_FILE))
        bookmark.write(state_dir, contents.serial)
    return aside


def _rows(backup: Backup, present: Contents, state_dir: Path, system: SystemClock) -> Contents:
    contents = Contents(backup.contents.format)
    contents.serial = max(present.serial, backup.label.serial, bookmark.read(state_dir))
    for name in backup.contents.rows:
        if name not in (SEAL, REPAIRS):
            contents.put(name, backup.contents.get(name))
    contents.put(COINS, contents.get(COINS) | {key: present.get(COINS)[key] for key in _HARDWARE})
    contents.put(CLOCK, present.get(CLOCK))  # an offset from this computer's clock
    if (zone := present.get(ledger.ZONE)) and not contents.get(ledger.ZONE):
        contents.put(ledger.ZONE, zone)
    if (last_good := present.get(FILE + LAST_GOOD_FILE)) is not None:
        contents.put(FILE + LAST_GOOD_FILE, last_good)
    contents.put(FILE + MENU_FILE, restored_menu(backup.settings.values, None))
    stints.begin(contents, stints.home_of(state_dir))
    text = f"Restored from the backup of {backup.label.stamp.words()}"
    happenings.add(contents, WallClock(system).stamp(contents), Topic.STICK, text)
    contents.seal(is_open=False)
    return contents


def _write_copy(path: Path, contents: Contents) -> None:
    with contextlib.closing(Copy(path)) as copy:
        copy.write_afresh(contents)


def _keep_aside(state_dir: Path) -> Path:
    """As a state folder of its own, which every command can read."""
    places = (state_dir / f"{_ASIDE}-{number}" for number in itertools.count(1))
    aside = next(each for each in places if not each.exists())
    draft = state_dir / f"{_ASIDE}.part"
    try:
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        for name in _WORTH_KEEPING:
            if (state_dir / name).is_file():
                folders.write(draft / name, (state_dir / name).read_bytes())
        draft.rename(aside)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    sync_folder(state_dir)
    return aside


def _hand_over(state_dir: Path) -> None:
    """Under sudo, the new files would be root's, and the game could not write to them."""
    if os.name == "posix" and os.geteuid() == 0:
        owner = state_dir.stat()
        for _, folder_names, names, descriptor in os.fwalk(state_dir):
            for name in (*folder_names, *names):
                if os.lstat(name, dir_fd=descriptor).st_nlink == 1 or name in folder_names:
                    os.chown(
                        name, owner.st_uid, owner.st_gid, dir_fd=descriptor, follow_symlinks=False
                    )
