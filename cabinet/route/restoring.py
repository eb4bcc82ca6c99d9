"""Merges a backup into a state folder. No game may be running on it."""

import contextlib
import itertools
import os
import shutil
from pathlib import Path
from typing import NamedTuple

from cabinet.errors import CabinetError
from cabinet.files import sync_folder, write_durably
from cabinet.frame.bookkeeping import Topic
from cabinet.frame.events import MACHINE
from cabinet.frame.log_lines import LineKind, LogLine
from cabinet.log_wording import in_words
from cabinet.route import folders, merging
from cabinet.route.cabinet_state import CabinetState
from cabinet.route.copying import PRICE
from cabinet.route.formats.backups import Backup, SavedGames
from cabinet.settings.layers import LAST_GOOD_FILE, MENU_FILE, restored_menu
from cabinet.settings.schema import Schema
from cabinet.settings.settings import Settings
from cabinet.store import audit_log, migrations
from cabinet.store.books.shifts import BookSet
from cabinet.store.clock import wall_clock
from cabinet.store.clock.system_clock import SystemClock
from cabinet.store.clock.wall_clock import ClockState, WallClock
from cabinet.store.disk import bookmark, layout, plain_files
from cabinet.store.disk.contents import Contents
from cabinet.store.disk.copies import MAIN, SECOND, SQLITE_ERRORS, WAL, Copy
from cabinet.store.disk.layout import CLOCK, FILE, ZONE
from cabinet.store.disk.lock import take_lock
from cabinet.store.salvage.recovery import UNREADABLE, Recovered, recover

_ASIDE = "before-restore"
_WORTH_KEEPING = (MAIN, MAIN + WAL, SECOND, SECOND + WAL, MENU_FILE, LAST_GOOD_FILE)


class Restore(NamedTuple):
    """A restore that is ready to be made."""

    backup: Backup
    on_drive: BookSet  # that cabinet's exports
    present: Settings  # the card's
    schema: Schema
    game: SavedGames
    keeps_price: bool = False

    @property
    def would_turn_free_play_on(self) -> bool:
        return self.backup.settings.coins.free_play and not self.present.coins.free_play

    @property
    def wants_pin(self) -> bool:
        return self.backup.had_pin and not self.present.operator.has_pin


def restore(plan: Restore, state_dir: Path, system: SystemClock, *, replace: bool) -> str:
    """Returns what was done. A power cut leaves the card as it was, or else restored."""
    try:
        with folders.blaming(state_dir, "written"):
            folders.make(state_dir)
            with contextlib.closing(take_lock(state_dir)):
                try:
                    return _restore(plan, state_dir, system, replace)
                finally:
                    _hand_over(state_dir)
    except SQLITE_ERRORS as error:
        advice = "" if os.access(state_dir, os.W_OK) else "; try sudo"
        raise CabinetError(f"{state_dir}: cannot be written: {error}{advice}") from None


def _restore(plan: Restore, state_dir: Path, system: SystemClock, replace: bool) -> str:
    try:
        found = recover(state_dir)
    except UNREADABLE:
        found = Recovered(layout.blank(migrations.FORMAT), lost=["everything"])
    if not (found.is_new or replace):
        raise CabinetError(
            f"{state_dir}: it already has books; add --replace, which keeps them too"
        )
    card, contents = found.contents, layout.blank(migrations.FORMAT)
    serials = (card.serial, bookmark.read(state_dir), *(each.serial for each in plan.on_drive.seen))
    contents.serial = max(plan.backup.label.serial, *serials)
    now = WallClock(system).stamp(card)
    source, computer = CabinetState(card, plan.present, now), system.computer_id()
    credits = merging.merge(plan.backup, plan.on_drive, source, contents, plan.game, computer)
    _keep_clock(plan.backup, card, contents)
    _restore_settings(plan, card, contents, state_dir)
    label = plan.backup.label
    line = LogLine.of(
        LineKind.RESTORED, label.title, label.stamp.time if label.stamp.is_sure else ""
    )
    audit_log.add(contents, now, Topic.USB_DRIVE, line)
    said = [in_words(line), credits]
    if found.lost:
        said.append(f"The damaged books that were here are kept in {_keep_aside(state_dir)}")
    contents.seal(is_open=False)
    _write(contents, state_dir)
    return ". ".join(filter(None, said))


def _keep_clock(backup: Backup, card: Contents, contents: Contents) -> None:
    """Keeps this computer's clock. The backup's zone is taken only where that changes no time."""
    contents.put(CLOCK, card.get(CLOCK))
    zone = card.get(ZONE, "")
    contents.put(ZONE, zone if zone or ClockState.of(card).is_set_by_hand else backup.zone)
    wall_clock.begin_time_line(contents)


def _restore_settings(plan: Restore, card: Contents, contents: Contents, state_dir: Path) -> None:
    kept = {*plan.schema.secrets, *(PRICE if plan.keeps_price else ())}
    values = {key: each for key, each in plan.backup.settings.values.items() if key not in kept}
    files = plain_files.true_texts(state_dir, card, (MENU_FILE, LAST_GOOD_FILE))
    files[MENU_FILE] = restored_menu(values | dict(plan.backup.secrets), files.get(MENU_FILE))
    for name, text in files.items():
        contents.put(FILE + name, text)
    machine = card.get(MACHINE)
    machine = machine if isinstance(machine, dict) else {}
    contents.put(MACHINE, machine | {"wants_pin": True} if plan.wants_pin else machine)


def _write(contents: Contents, state_dir: Path) -> None:
    def write_copy(name: str) -> None:
        with contextlib.closing(Copy(state_dir / name)) as copy:
            copy.write_afresh(contents)

    write_copy(MAIN)
    # The restore is made: the first copy is the newer, and the game would repair the rest from it.
    with contextlib.suppress(OSError, *SQLITE_ERRORS):
        write_copy(SECOND)
        write_durably(state_dir / MENU_FILE, contents.get(FILE + MENU_FILE))
        bookmark.write(state_dir, contents.serial)


def _keep_aside(state_dir: Path) -> Path:
    """Copies the files into a state folder of their own, and returns it."""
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
    """Gives new files to the folder's owner, since under sudo the game could not write to them."""
    if os.name == "posix" and os.geteuid() == 0:
        owner = state_dir.stat()
        for _, folder_names, names, descriptor in os.fwalk(state_dir):
            for name in (*folder_names, *names):
                if os.lstat(name, dir_fd=descriptor).st_nlink == 1 or name in folder_names:
                    os.chown(
                        name, owner.st_uid, owner.st_gid, dir_fd=descriptor, follow_symlinks=False
                    )
