"""Corrects the dates that a wrong clock gave, once the right date is known."""

import datetime
from typing import NamedTuple

from cabinet.frame.bookkeeping import LogEntry, Stamp
from cabinet.store import audit_log
from cabinet.store.books import archive
from cabinet.store.books.shifts import DOUBTED, BookSegment, Shift, is_dated, number_of
from cabinet.store.disk import layout
from cabinet.store.disk.contents import Contents
from cabinet.store.disk.layout import LAST_ROUND, ROUND


class Mark(NamedTuple):
    """A point in the store, by serial numbers."""

    shift: int = 0
    segment: int = 0
    log_entry: int = 0
    round: int = 0


def mark(contents: Contents) -> Mark:
    """Returns the point that the store has reached. All that follows is in new segments."""
    archive.end_segment(contents)
    entries, rounds = audit_log.last_number(contents), contents.get(LAST_ROUND)
    return Mark(*archive.next_segment(contents), entries + 1, rounds + 1)


def move(contents: Contents, since: Mark, days: int) -> None:
    """Moves every sure date from a point onward by some days."""
    cabinet = archive.present(contents).cabinet

    def moved(stamp: Stamp) -> Stamp:
        return Stamp(_after(stamp.day, days) + stamp.time[10:], True) if stamp.is_sure else stamp

    def move_segment(shift: Shift, key: str, segment: BookSegment) -> BookSegment:
        is_since = shift.cabinet == cabinet and (shift.number, number_of(key)) >= since[:2]
        if not (is_since and is_dated(segment.day)):
            return segment
        stamp = segment.closing and moved(segment.closing.stamp)
        return _redated(segment, _after(segment.day, days), stamp)

    def move_entry(entry: LogEntry) -> LogEntry:
        return (
            entry._replace(stamp=moved(entry.stamp)) if entry.number >= since.log_entry else entry
        )

    archive.end_segment(contents)
    archive.revise(contents, move_segment)
    audit_log.revise(contents, move_entry)
    for number in layout.round_numbers(contents):
        record = contents.get(f"{ROUND}{number}")
        if number >= since.round and "time" in record and "time_unsure" not in record:
            contents.put(f"{ROUND}{number}", moved(Stamp(record["time"], True)).on_round(record))


def doubt_the_future(contents: Contents, start: Mark, end: Mark, today: str) -> None:
    """Makes undated what was booked between two points on days that are still to come.

    The day is kept, and counts again if `today` turns out to have been the mistake.
    """
    cabinet, tomorrow = archive.present(contents).cabinet, _after(today, 1)

    def judge(shift: Shift, key: str, segment: BookSegment) -> BookSegment:
        day = segment.day.removesuffix(DOUBTED)
        is_between = start[:2] <= (shift.number, number_of(key)) < end[:2]
        if not (shift.cabinet == cabinet and is_between and is_dated(day)):
            return segment
        is_possible = day <= tomorrow
        stamp = segment.closing and segment.closing.stamp._replace(is_sure=is_possible)
        return _redated(segment, day if is_possible else day + DOUBTED, stamp)

    archive.revise(contents, judge)


def _redated(segment: BookSegment, day: str, stamp: Stamp | None) -> BookSegment:
    if day == segment.day:
        return segment
    if (closing := segment.closing) and stamp:
        closing = closing._replace(revision=closing.revision + 1, stamp=stamp)
    return BookSegment(day, segment.counts, segment.revision + 1, closing)


def _after(day: str, days: int) -> str:
    return str(datetime.date.fromisoformat(day) + datetime.timedelta(days))
