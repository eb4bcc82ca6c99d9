"""The running game's store: opens it whatever state it is in, repairs it, and writes to it.

Everything is held in memory as well, so a file that fails is simply written afresh, and a write
that fails is simply tried again. `work` does all the waiting, on whichever thread calls it.
"""

import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from cabinet.files import keep_aside, write_durably
from cabinet.frame.bookkeeping import UNSURE_TIME
from cabinet.frame.events import COINS, GAME, MACHINE, MOST_NOTES, Noted, Save
from cabinet.frame.inputs import Message, Notice, Saved, StoreFailed
from cabinet.language.notices import NO_COINS, REPAIRED
from cabinet.store import first_start
from cabinet.store.bookkeeper import Bookkeeper
from cabinet.store.clock.system_clock import SystemClock
from cabinet.store.disk import bookmark, plain_files
from cabinet.store.disk.contents import Contents
from cabinet.store.disk.copies import MAIN, SECOND, SQLITE_ERRORS, WAL, Copy
from cabinet.store.disk.durability import NOT_MOUNTED
from cabinet.store.disk.layout import FILE, FIRST_START, REPAIRS
from cabinet.store.disk.lock import take_lock
from cabinet.store.salvage.reading import damage_in
from cabinet.store.salvage.recovery import UNREADABLE, Recovered, recover

_REPAIR_SHOWN_SECONDS = 600.0
_KEPT_REPAIRS = 5
_DISK_ERRORS = (OSError, *SQLITE_ERRORS)
_UNSURE = "The date is not known. Takings still count; to date them, set it under CLOCK"

Borrower = Callable[[Contents | None], None]  # None for a store that cannot be read


class Store:
    def __init__(
        self,
        state_dir: Path,
        post: Callable[[Message], None],
        system: SystemClock | None = None,
        *,
        is_mounted: bool = True,
        found: Recovered | None = None,
    ) -> None:
        """Opens the store, unless its partition is not mounted. `found` is an earlier reading."""
        self._folder, self._post, self.system = state_dir, post, system or SystemClock()
        self._bookkeeper = Bookkeeper(self.system)
        self.clock = self._bookkeeper.clock
        self._is_new = False
        self.copies = {name: Copy(state_dir / name) for name in (MAIN, SECOND)}
        self.documents: dict[str, Any] = {}  # as they were at the start
        self.is_failing = False
        self.has_crashed = False  # the game is closing because of a fault in the program
        self._lock: sqlite3.Connection | None = None
        self._contents: Contents | None = None  # None for a store that must be left alone
        self._outdated: set[str] = set()  # copies to be written afresh
        self._to_keep_aside: list[str] = []
        self._files_to_write: set[str] = set()
        self._unconfirmed: int | None = None
        self._books_changed = False
        self._is_first_write = True
        self._repairs_shown = 0
        self._is_time_sure = True
        # What the frame's thread has handed over.
        self._handover = threading.Lock()
        self._saves: list[Save] = []
        self._files: dict[str, str] = {}
        self._notes: deque[Noted] = deque(maxlen=MOST_NOTES)  # for the next save
        self._borrowers: list[Borrower] = []
        if not is_mounted:
            self._say_failing(NOT_MOUNTED)
            return
        try:
            self._open(found)
        except UNREADABLE as error:
            # Writing a blank game over it would lose its credits.
            self._fail(error)

    # For the frame's thread, which these never hold up.

    def submit(self, save: Save) -> None:
        now = self.system.time()
        rounds = [record | {"time": now} for record in save.rounds]
        with self._handover:
            save = replace(save, rounds=rounds, notes=list(self._notes), at=now)
            self._notes.clear()
            # Folded together, so that a long stall cannot fill the memory. Orders keep their place.
            if self._saves and not (save.orders or self._saves[-1].orders):
                self._saves[-1].absorb(save)
            else:
                self._saves.append(save)

    def note(self, note: Noted) -> None:
        with self._handover:
            if note.amends and self._notes and self._notes[-1].topic is note.topic:
                self._notes[-1] = replace(self._notes[-1], line=note.line)
            else:
                self._notes.append(replace(note, at=self.system.time()))

    def keep_files(self, texts: Mapping[str, str]) -> None:
        with self._handover:
            self._files |= texts

    def lend(self, borrower: Borrower) -> None:
        """Has `borrower` called with a copy of the rows, with all that was submitted in them."""
        with self._handover:
            self._borrowers.append(borrower)

    def frame_shown(self) -> None:
        """Hears that a picture has just gone up, which is the best time to work."""

    @property
    def has_work(self) -> bool:
        return bool(self._saves or self._files or self._borrowers)

    # For the start, before any work.

    def wants_first_start(self) -> bool:
        """Returns whether the card image's first start is due, as it is until it is over."""
        if self._contents and self._is_new:
            self._contents.put(FIRST_START, True)
        return self._contents is not None and first_start.is_due(self._contents)

    def watch_free_play(self, is_free_play: Callable[[], bool]) -> None:
        self._bookkeeper.watch_free_play(is_free_play)

    def report_loss(self, text: str, names: Iterable[str] = (MAIN, SECOND)) -> None:
        """Says that these files could not all be used, and has them kept aside as they are."""
        self._to_keep_aside += names
        self._note_repair(f"{text}. The damaged files are kept aside")

    def start(self, files: Mapping[str, str]) -> None:
        """Repairs what needs it. The first write also shows whether the disk can be written."""
        if contents := self._contents:
            if damaged := plain_files.damaged(self._folder, contents):
                self._note_repaired(damaged)
            self._write()
        self.keep_files(files)

    # For whichever thread may wait.

    def work(self) -> None:
        """Writes what has been handed over. With nothing, it still retries and notices a loss."""
        with self._handover:
            saves, files, self._saves, self._files = self._saves, self._files, [], {}
            borrowers, self._borrowers = self._borrowers, []
        contents = self._contents
        if contents is None:
            for borrower in borrowers:
                borrower(None)
            return
        for save in saves:
            self._bookkeeper.enter(contents, save)
            self._unconfirmed = save.serial
            self._books_changed |= any(save.counts.values()) or bool(save.orders)
        if self._bookkeeper.is_time_on_due:
            self._bookkeeper.book(contents)
        for name, text in files.items():
            contents.put(FILE + name, text)
            self._files_to_write.add(name)
        self._write()
        self._watch_time(contents)
        for borrower in borrowers:
            borrower(Contents(contents.format, contents.rows.values()))

    def close(self) -> None:
        self.work()
        if self._contents and not self.is_failing:
            if self.has_crashed:
                self._bookkeeper.note_crash(self._contents)
            self._bookkeeper.book(self._contents)
            self._write(is_last=True)
        for each in (*self.copies.values(), self._lock):
            if each:
                each.close()

    def _open(self, earlier: Recovered | None) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        self._lock = take_lock(self._folder)
        found = recover(self._folder, earlier)
        self._contents, self._outdated = found.contents, set(found.outdated)
        self.documents = {name: found.contents.get(name) for name in (COINS, GAME, MACHINE)}
        for index, (day, text) in enumerate(found.contents.get(REPAIRS, [])):
            said = f"On {day}: {text}" if day else text
            self._post(Notice(f"earlier repair {index}", said, 0.0, is_audited=False))
        self._is_new = found.is_new
        self._bookkeeper.begin_shift(found.contents)
        if found.lost:
            self.report_loss(damage_in(found))
        elif found.damaged:
            self._note_repaired(found.damaged)

    def _write(self, *, is_last: bool = False) -> None:
        contents = self._contents
        assert contents
        try:
            if gone := [name for name, each in self.copies.items() if each.has_gone]:
                self._start_again_without(gone)
            self._write_plain_files(contents)
            if contents.changed or self._outdated or self._is_first_write or is_last:
                self._write_copies(contents, is_open=not is_last)
        except _DISK_ERRORS as error:
            self._fail(error)
            return
        if self._unconfirmed is not None or self.is_failing:
            self._post(Saved(self._unconfirmed or 0))
        if self.is_failing:
            self._post(Notice("store"))
        self._unconfirmed, self.is_failing = None, False

    def _watch_time(self, contents: Contents) -> None:
        if (is_sure := self.clock.stamp(contents).is_sure) != self._is_time_sure:
            self._is_time_sure = is_sure
            self._post(Notice(UNSURE_TIME, None if is_sure else _UNSURE, 0.0, is_audited=False))

    def _start_again_without(self, gone: list[str]) -> None:
        assert self._contents and self._lock
        self._folder.mkdir(parents=True, exist_ok=True)
        self._lock.close()
        self._lock = take_lock(self._folder)
        for name in gone:
            self.copies[name].close()
        self._outdated.update(gone)
        self._files_to_write.update(self._contents.names(FILE))
        self._note_repaired(gone)

    def _write_plain_files(self, contents: Contents) -> None:
        while self._to_keep_aside:
            name = self._to_keep_aside[-1]
            keep_aside(self._folder / name, also=(WAL,))
            self._to_keep_aside.pop()
        if self._is_first_write:
            return  # one of them says that there is a store, so the store comes first
        for name in sorted(self._files_to_write):
            if plain_files.on_disk(self._folder / name) != (text := contents.get(FILE + name)):
                write_durably(self._folder / name, text)
            self._files_to_write.remove(name)

    def _write_copies(self, contents: Contents, *, is_open: bool) -> None:
        contents.seal(is_open=is_open)
        # The main one goes first, unless it may be all that there is of an older format.
        order = (SECOND, MAIN) if self._outdated == {MAIN, SECOND} else (MAIN, SECOND)
        rewritten = []
        for name in order:
            if name in self._outdated:
                self.copies[name].write_afresh(contents)
                self._outdated.remove(name)
            elif self.copies[name].write(contents):
                rewritten.append(name)
        if self._is_first_write:
            self.copies[MAIN].checkpoint("TRUNCATE")
        if self._is_first_write or self._books_changed:
            # Unlike the main file, so that the two do not both hang on the end of a log.
            self.copies[SECOND].checkpoint()
            bookmark.write(self._folder, contents.serial)
        contents.changed.clear()
        self._is_first_write = self._books_changed = False
        if rewritten and not self.is_failing:
            self._note_repaired(rewritten)

    def _note_repaired(self, names: list[str]) -> None:
        self._note_repair(f"{' and '.join(names)} had been lost or damaged. Repaired from a copy")

    def _note_repair(self, text: str) -> None:
        """Shows a repair now, and keeps it for an operator who may not come for a week."""
        self._repairs_shown = self._repairs_shown % _KEPT_REPAIRS + 1
        self._post(
            Notice(f"repair {self._repairs_shown}", text, _REPAIR_SHOWN_SECONDS, gist=REPAIRED)
        )
        if self._contents:
            now = self.clock.stamp(self._contents)
            repairs = [*self._contents.get(REPAIRS, []), [now.day if now.is_sure else "", text]]
            self._contents.put(REPAIRS, repairs[-_KEPT_REPAIRS:])

    def _fail(self, error: BaseException) -> None:
        cause = getattr(error, "strerror", None) or error
        self._say_failing(f"the memory card cannot be written ({cause})")

    def _say_failing(self, why: str) -> None:
        if not self.is_failing:
            self.is_failing = True
            self._post(StoreFailed())
            self._post(Notice("store", f"No coins, please: {why}", gist=NO_COINS))
