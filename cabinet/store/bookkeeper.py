"""Enters each save in the rows with its time, and counts the time switched on.

It is given the rows at every call, and keeps no figure of theirs.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from cabinet.coins.books import FAULTS, SECONDS_FREE, Counts, Use, in_the_box
from cabinet.coins.collection import expected
from cabinet.frame.bookkeeping import NO_TIME, Stamp, Topic
from cabinet.frame.events import (
    CashCounted,
    Collect,
    EndFirstStart,
    Noted,
    Order,
    Save,
    SetClock,
    TakeBack,
)
from cabinet.frame.log_lines import LineKind, LogLine, Value
from cabinet.store import audit_log
from cabinet.store.books import archive
from cabinet.store.books.shifts import UNDATED, Closing
from cabinet.store.clock.system_clock import SystemClock
from cabinet.store.clock.wall_clock import WallClock
from cabinet.store.disk import layout
from cabinet.store.disk.contents import Contents
from cabinet.store.disk.layout import (
    FIRST_START,
    LAST_START,
    PERIOD_SINCE,
    REPAIRS,
)

IDLE_WRITE_SECONDS = 900
_CRASH_LOOP = 10  # starts in a row


class Bookkeeper:
    def __init__(self, system: SystemClock) -> None:
        self._system = system
        self.clock = WallClock(system)
        self._booked_until = system.running()
        self.watch_free_play(lambda: False)

    def watch_free_play(self, is_free_play: Callable[[], bool]) -> None:
        """Has the time on free play booked too. It is looked at after each booking."""
        self._is_free_play, self._was_free_play = is_free_play, is_free_play()

    @property
    def is_time_on_due(self) -> bool:
        # One more, since only whole seconds are booked.
        return self._system.running() - self._booked_until >= IDLE_WRITE_SECONDS + 1

    def begin_shift(self, contents: Contents) -> None:
        """Notes the start. A game that ended unclosed in this same boot did not lose its power."""
        last, boot = contents.get(LAST_START, {}), self._system.boot_id()
        was_killed = contents.was_left_open and boot != "" and last.get("boot") == boot
        has_crashed = was_killed or last.get("crashed", False)
        crashes = last.get("crashes", 0) + 1 if has_crashed else 0
        contents.put(LAST_START, {"boot": boot, "crashes": crashes})
        archive.begin_shift(
            contents, self._system.computer_id(), keeps_crashing=crashes > _CRASH_LOOP
        )
        self.clock.mark(contents)
        line = LogLine.of(LineKind.STARTED, bool(has_crashed))
        audit_log.add(contents, self.clock.stamp(contents), Topic.START, line)

    def note_crash(self, contents: Contents) -> None:
        contents.put(LAST_START, contents.get(LAST_START, {}) | {"crashed": True})

    def enter(self, contents: Contents, save: Save) -> None:
        # Other saves leave the books' rows alone, which spares the card.
        if any(save.counts.values()) or save.notes or save.orders:
            self.book(contents, save.notes, save.counts)
        for record in save.rounds:
            stamp = self.clock.stamp(contents, record["time"])
            layout.add_round(contents, stamp.on_round(record))
        for order in save.orders:
            self._carry_out(contents, order, save.at)
        for name, document in save.documents.items():
            contents.put(name, document)

    def book(
        self, contents: Contents, notes: Iterable[Noted] = (), counts: Counts | None = None
    ) -> None:
        """Books these, and the time switched on since the last booking."""
        self.clock.mark(contents)
        seconds = int(self._system.running() - self._booked_until)
        self._booked_until += seconds
        total = Counter(counts)
        total[Use.SECONDS_ON] += seconds
        if self._was_free_play:
            total[SECONDS_FREE] += seconds
        self._was_free_play = self._is_free_play()
        for note in notes:
            stamp = self.clock.stamp(contents, note.at)
            audit_log.add(contents, stamp, note.topic, note.line, amends=note.amends)
            total[FAULTS] += note.topic is Topic.FAULT
        archive.enter(contents, total, day_to_book(self.clock.stamp(contents)))

    def _carry_out(self, contents: Contents, order: Order, at: float) -> None:
        now, topic = self.clock.stamp(contents, at), Topic.COLLECTION
        match order:
            case Collect():
                line = _collect(contents, order, now)
            case CashCounted(collection, amount):
                archive.enter_cash(contents, collection.place, amount)
                counts = (collection.currency, amount, expected(collection), collection.counted)
                line = LogLine.of(LineKind.COUNTED_LATER, collection.number, *counts)
            case TakeBack(collection):
                archive.take_back(contents, collection.place)
                line = LogLine.of(LineKind.COLLECTION_TAKEN_BACK, collection.number)
            case SetClock():
                self.clock.set(contents, order, at)
                was, now, topic = now, self.clock.stamp(contents, at), Topic.SETTING
                line = LogLine.of(LineKind.CLOCK_SET, *was, *now, order.zone)
            case EndFirstStart():
                contents.remove(FIRST_START)
                topic, line = Topic.START, LogLine.of(LineKind.FIRST_START_OVER)
        audit_log.add(contents, now, topic, line)


def day_to_book(now: Stamp) -> str:
    return now.day if now.is_sure else UNDATED


def _collect(contents: Contents, order: Collect, now: Stamp) -> LogLine:
    """Closes the period, and returns the line for the log."""
    last, since = archive.last_collection(contents), contents.get(PERIOD_SINCE)
    opened = Stamp(since, True) if since and not last else None
    closed = now if now.is_sure else NO_TIME
    money = (order.currency, order.unit_value, order.counted)
    closing = Closing(0, last + 1, closed, *money, opened, order.site)
    counts = archive.collect(contents, closing)
    contents.remove(REPAIRS)  # the operator has been
    amounts = in_the_box(counts, order.currency, order.unit_value) or {order.currency: 0}
    box: list[Value] = [value for pair in amounts.items() for value in pair]
    return LogLine.of(LineKind.COLLECTED, closing.number, order.currency, order.counted, *box)
