"""Reads a state folder, whatever has happened to it, and changes nothing in it.

Of two intact copies the newer is taken. Unless both are intact and agree, every file is also
searched for rows that are intact by themselves, in case some are newer still.
"""

import contextlib
import sqlite3
from dataclasses import dataclass, field
from pathlib import Path

from cabinet.frame.events import KEPT_ROUNDS
from cabinet.store import migrations
from cabinet.store.books import archive
from cabinet.store.disk import bookmark, copies, layout
from cabinet.store.disk.contents import SEAL, Contents, Row, rows_in
from cabinet.store.disk.copies import MAIN, SECOND, WAL, Snapshot
from cabinet.store.migrations import FORMAT, from_format_1
from cabinet.store.salvage import balance

_MOST_BYTES = 64 * 1024 * 1024  # read of any one file; a full store is a few megabytes
_TRIES = 50  # at reading the files between two writes of a running game
# Written only once there is a store, so like the bookmark it tells a lost one from a new cabinet.
_WITNESS = "last-good-settings.toml"


class NewerFormatError(Exception):
    def __init__(self, format_: int) -> None:
        super().__init__(f"it has format {format_}, from a later version of this program")


UNREADABLE = (OSError, sqlite3.Error, NewerFormatError)  # all that `recover` may raise


@dataclass
class Recovered:
    contents: Contents
    outdated: list[str] = field(default_factory=list)  # the copies to be written afresh
    damaged: list[str] = field(default_factory=list)  # those of them that should not have been
    lost: list[str] = field(default_factory=list)
    is_new: bool = False
    is_incomplete: bool = False  # so much is missing that its books would mislead
    fingerprint: int | None = None  # of the files that were read


def recover(state_dir: Path, earlier: Recovered | None = None) -> Recovered:
    """Returns what a state folder holds, or `earlier` if its files have not changed since that.

    Raises only if the files may be intact but cannot be read, or are a later version's.
    """
    reached = bookmark.read(state_dir)  # first, as a running game writes it last
    snapshots, errors = _snapshots(state_dir)
    fingerprint = hash((reached, *snapshots.values()))
    if earlier and earlier.fingerprint == fingerprint:
        return earlier
    found = _recover(state_dir, reached, snapshots, errors)
    found.fingerprint = fingerprint
    return found


def _recover(
    state_dir: Path, reached: int, snapshots: dict[str, Snapshot], errors: list[OSError]
) -> Recovered:
    if all(each == (None, None) for each in snapshots.values()) and not errors:
        if not (reached or (state_dir / _WITNESS).exists()):
            return Recovered(layout.blank(FORMAT), [MAIN, SECOND], is_new=True)
        return _nothing_left()
    headers, intact = {}, {}
    for name, snapshot in snapshots.items():
        headers[name], contents = copies.read(snapshot)
        if contents:
            intact[name] = contents
    if errors and (not intact or any(isinstance(each, PermissionError) for each in errors)):
        raise errors[0]
    contents = _newest(intact, snapshots)
    # A header is not checksummed, so it is believed only where no seal says otherwise.
    by_headers = min(headers.values()) if SEAL in contents.rows else max(headers.values())
    if (format_ := max(contents.format, by_headers)) > FORMAT:
        raise NewerFormatError(format_)
    if contents.rows:
        found = _judge(contents, intact, snapshots, headers)
    else:
        found = _from_format_1(snapshots[MAIN])
    if found.contents.serial < reached and not found.lost:
        found.lost.append("the latest coins and rounds")
    is_intact = found.contents.is_whole
    if found.contents.format < FORMAT:
        found.lost += migrations.bring_up_to_date(found.contents, state_dir)
        found.outdated, is_intact = [MAIN, SECOND], True
    found.lost += balance.put_right(found.contents, is_intact=is_intact)
    if found.lost:
        found.outdated = [MAIN, SECOND]
    return found


def _snapshots(state_dir: Path) -> tuple[dict[str, Snapshot], list[OSError]]:
    def read(name: str) -> bytes | None:
        try:
            with (state_dir / name).open("rb") as file:
                return file.read(min((state_dir / name).stat().st_size, _MOST_BYTES))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            errors.append(error)
            return b""

    before = None
    for _ in range(_TRIES):
        errors: list[OSError] = []
        now = {name: Snapshot(read(name), read(name + WAL)) for name in (SECOND, MAIN)}
        if now == before:
            break
        before = now
    return now, errors


def _newest(intact: dict[str, Contents], snapshots: dict[str, Snapshot]) -> Contents:
    best = max(intact.values(), key=lambda each: each.serial, default=Contents(FORMAT))
    if [each.serial for each in intact.values()] == [best.serial] * 2:
        return best
    files = [data for snapshot in snapshots.values() for data in snapshot if data]
    newer = [row for data in files for row in rows_in(data) if row.serial > best.serial]
    newer.sort(key=lambda row: row.serial)
    pieced = Contents(best.format if intact else _format_of(newer), [*best.rows.values(), *newer])
    for number in layout.round_numbers(pieced)[:-KEPT_ROUNDS]:
        pieced.remove(f"{layout.ROUND}{number}")
    # A part of one transaction is just what a power cut leaves.
    is_torn = intact and pieced.serial == best.serial + 1 and not pieced.is_whole
    return pieced if newer and not is_torn else best


def _format_of(rows: list[Row]) -> int:
    """Returns the format of salvaged rows, for when their seal is not among them."""
    return FORMAT if any(archive.is_its_row(row.name) for row in rows) or not rows else 2


def _judge(
    contents: Contents,
    intact: dict[str, Contents],
    snapshots: dict[str, Snapshot],
    headers: dict[str, int],
) -> Recovered:
    found = Recovered(contents)
    for name in (MAIN, SECOND):
        behind = contents.serial - (intact[name].serial if name in intact else 0)
        if behind:
            found.outdated.append(name)
        # A power cut can leave the second one a write behind, or the first not yet migrated.
        is_unmigrated = headers[name] < contents.format and (name in intact or contents.serial == 1)
        is_excused = (name == SECOND and name in intact) or (name == MAIN and is_unmigrated)
        if behind > is_excused:
            found.damaged.append(name)
    if not contents.is_whole:
        found.lost.append("some entries")
    is_alone = snapshots[SECOND] == (None, None) and not snapshots[MAIN].wal
    found.is_incomplete = is_alone and contents.was_left_open
    # Only the second file is kept up to date without its log.
    leans_on_lost_log = (
        SECOND in found.damaged and not snapshots[MAIN].wal and contents.was_left_open
    )
    if len(found.damaged) == 2 or leans_on_lost_log:
        found.lost.append("perhaps the latest coins and rounds")
    return found


def _from_format_1(snapshot: Snapshot) -> Recovered:
    with contextlib.suppress(RecursionError):
        contents, is_intact, lost = from_format_1.read(snapshot)
        if contents:
            return Recovered(contents, damaged=[] if is_intact else [MAIN], lost=lost)
    return _nothing_left()


def _nothing_left() -> Recovered:
    both = [MAIN, SECOND]
    lost = ["all the books, the credits and the game"]
    return Recovered(layout.blank(FORMAT), both, both, lost, is_incomplete=True)
