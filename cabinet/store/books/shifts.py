"""The facts that the books are made of, and how two sets of them are merged.

A shift is one run of one card, from a start until it is switched off. It counts under a random
name of its own, so no copy of the card can ever count under the same one. It is divided into
segments, each within one day and one collection's period. Counts only rise, so two versions of a
segment are merged by taking the higher of each count, and a corrected date by taking the higher
revision. Merging is therefore safe in any order, and any number of times.
"""

import os
from collections.abc import Iterable
from typing import NamedTuple

from cabinet.coins.books import Count, Counts, Use
from cabinet.frame.bookkeeping import Site, Stamp

# In place of a segment's day. A day that has turned out to be impossible has DOUBTED after it.
UNDATED, DOUBTED = "undated", "?"
# These three are not takings themselves. They sum up money whose own segments are not known.
EARLIER = "earlier"  # all that the books had reached by the end of this shift
COLLECTED = "collected"  # a collection of format 2
IN_THE_BOX = "box"  # all that was uncollected at this point
SUMMARIES = (EARLIER, COLLECTED, IN_THE_BOX)

Place = tuple[str, str]  # a shift's name, and the key of one of its segments


class Closing(NamedTuple):
    """The collection that ended a segment."""

    revision: int
    number: int
    stamp: Stamp  # with no time in it, if that was never known
    currency: str
    unit_value: int
    counted: int | None = None
    opened: Stamp | None = None  # only where no collection comes before it
    site: Site | None = None
    wrong_counts: tuple[int, ...] = ()
    is_taken_back: bool = False  # so its period goes on


class BookSegment(NamedTuple):
    day: str
    counts: Counts
    revision: int = 0
    closing: Closing | None = None


class Position(NamedTuple):
    """How far a card had got in a shift."""

    shift: str
    units: int
    seconds: int


class Sighting(NamedTuple):
    """A note that what this card took after `since` came after another had exported `other`."""

    since: Position
    other: Position


class Shift(NamedTuple):
    name: str
    cabinet: str  # the identity that the card had
    number: int  # higher than that of any shift that the card knew of
    parent: str  # the shift that it went on from; empty for the first
    parent_units: int  # how far that had got
    computer: str  # empty for a stretch of books from format 2
    segments: dict[str, BookSegment]
    is_new_card: bool = False  # it went on from a backup, and not from the card's own books
    brought: tuple[Place, ...] = ()  # uncollected segments of the cabinet that the card was before
    sightings: tuple[Sighting, ...] = ()

    def total(self) -> Counts:
        return added(each.counts for each in self.segments.values() if each.day not in SUMMARIES)

    def units(self) -> int:
        own = (each for each in self.segments.values() if each.day not in SUMMARIES)
        return sum(each.counts.get(Count.COIN_UNITS, 0) for each in own)

    def position(self) -> Position:
        return Position(self.name, self.units(), self.total().get(Use.SECONDS_ON, 0))


class LastSeen(NamedTuple):
    """A card at its latest export, or at the restore that made it another cabinet."""

    position: Position
    serial: int  # gives the order of one cabinet's exports
    name: str
    currency: str
    stamp: Stamp
    faults: tuple[tuple[Stamp, str], ...] = ()
    is_retired: bool = False


class BookSet(NamedTuple):
    """All that is known of one or more cabinets."""

    shifts: dict[str, Shift]
    seen: frozenset[LastSeen] = frozenset()


def new_name(digits: int = 12) -> str:
    return os.urandom(digits // 2).hex()


def is_dated(day: str) -> bool:
    return day[-1].isdigit()


def number_of(key: str) -> int:
    """Returns a segment's place in its shift. Format 2 has none, and keeps the order written."""
    return int(key) if key.isdecimal() and len(key) < 10 else 0


def added(books: Iterable[Counts]) -> Counts:
    """Returns the sum of each column."""
    total: Counts = {}
    for counts in books:
        for column, amount in counts.items():
            total[column] = total.get(column, 0) + amount
    return total


def less(counts: Counts, others: Counts) -> Counts:
    """Returns what is left of each column, without those that come to nothing or less."""
    left = ((column, amount - others.get(column, 0)) for column, amount in counts.items())
    return {column: amount for column, amount in left if amount > 0}


def higher(one: Counts, other: Counts) -> Counts:
    """Returns the higher count of each column."""
    return one | {column: n for column, n in other.items() if n > one.get(column, 0)}


def merged(*book_sets: BookSet) -> BookSet:
    shifts: dict[str, Shift] = {}
    for books in book_sets:
        for name, shift in books.shifts.items():
            known = shifts.setdefault(name, shift)
            if known is not shift and known != shift:
                shifts[name] = _merged_shift(known, shift)
    return BookSet(shifts, frozenset().union(*(books.seen for books in book_sets)))


def _merged_shift(one: Shift, other: Shift) -> Shift:
    segments = dict(one.segments)
    for key, segment in other.segments.items():
        if (known := segments.setdefault(key, segment)) != segment:
            segments[key] = _merged_segment(known, segment)
    sightings = tuple(sorted({*one.sightings, *other.sightings}))
    return one._replace(segments=segments, sightings=sightings)


def _merged_segment(one: BookSegment, other: BookSegment) -> BookSegment:
    latest = max(one, other, key=lambda each: (each.revision, each.day))
    counts = higher(one.counts, other.counts)
    if latest.day == IN_THE_BOX and one.revision != other.revision:
        counts = latest.counts  # the box has been emptied in between
    closings = filter(None, (one.closing, other.closing))
    closing = max(closings, key=lambda each: (each.revision, repr(each)), default=None)
    return latest._replace(counts=counts, closing=closing)
