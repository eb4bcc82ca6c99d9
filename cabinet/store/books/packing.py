"""A set of books as JSON. These keys are the stored format, whatever the code's names.

Each field of the shifts and segments has a list of its own, which keeps twenty years of nightly
starts small and quick to read. Nothing that is read is taken on trust.
"""

import datetime
import json
import re
from itertools import accumulate, chain, compress, islice
from typing import Any

from cabinet.coins.books import Counts
from cabinet.frame.bookkeeping import Site, Stamp
from cabinet.saved_form import require
from cabinet.store.books.shifts import (
    DOUBTED,
    SUMMARIES,
    UNDATED,
    BookSegment,
    BookSet,
    Closing,
    LastSeen,
    Position,
    Shift,
    Sighting,
)

LONGEST_NAME = 40
_MOST = 10**15  # of any number
_IDENTITY = re.compile(r"[0-9a-f]{16}")
_CURRENCY = re.compile(r"([A-Z]{3})?")
_COLUMN = re.compile(r"[a-z_]{0,20}money_[A-Z]{3}|(?!\w*money_)\w{1,60}", re.ASCII)
_DAY = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)


def pack(books: BookSet) -> dict[str, Any]:
    shifts = list(books.shifts.values())
    segments = [each for shift in shifts for each in shift.segments.values()]
    columns = dict.fromkeys(str(column) for each in segments for column in each.counts)
    links: list[tuple[str, int] | None] = []
    steps, before = [], None
    for shift in shifts:
        steps.append(shift.number - before.number if before else shift.number)
        link = (shift.parent, shift.parent_units)
        # Nearly every shift goes on from the end of the one before it.
        links.append(None if before and (before.name, before.units()) == link else link)
        before = shift
    return {
        "shifts": [shift.name for shift in shifts],
        "cabinets": [shift.cabinet for shift in shifts],
        "steps": steps,
        "links": links,
        "computers": [shift.computer for shift in shifts],
        "lengths": [len(shift.segments) for shift in shifts],
        "keys": [key for shift in shifts for key in shift.segments],
        "days": [each.day for each in segments],
        "revisions": [each.revision for each in segments],
        "columns": list(columns),
        "counts": [[each.counts.get(name, 0) for name in columns] for each in segments],
        "closings": [[at, *each.closing] for at, each in enumerate(segments) if each.closing],
        "new_cards": {shift.name: shift.brought for shift in shifts if shift.is_new_card},
        "sightings": {shift.name: shift.sightings for shift in shifts if shift.sightings},
        "seen": sorted(books.seen),
    }


def unpack(saved: Any) -> BookSet:
    """Returns the books in a document. Damage raises whatever error its wrong shape gives."""
    names, cabinets = _texts(saved["shifts"]), _texts(saved["cabinets"])
    for cabinet in set(cabinets):
        checked_identity(cabinet)
    require(set(map(type, saved["steps"])) <= {int}, "steps")
    lengths, segments = _numbers(saved["lengths"]), _segments(saved)
    require(sum(lengths) == len(segments), "lengths")
    keyed = zip(_texts(saved["keys"]), segments, strict=True)
    columns = (names, cabinets, accumulate(saved["steps"]), saved["links"])
    shifts: dict[str, Shift] = {}
    end = ("", 0)
    for name, cabinet, number, link, computer, length in zip(
        *columns, _texts(saved["computers"]), lengths, strict=True
    ):
        parent, units = end if link is None else _link(*link)
        own = dict(islice(keyed, length))
        shifts[name] = Shift(name, cabinet, number, parent, units, computer, own)
        end = (name, shifts[name].units())
    for name, brought in saved["new_cards"].items():
        places = tuple((shift, key) for shift, key in map(_texts, brought))
        shifts[name] = shifts[name]._replace(is_new_card=True, brought=places)
    for name, sightings in saved["sightings"].items():
        seen = tuple(Sighting(_position(since), _position(other)) for since, other in sightings)
        shifts[name] = shifts[name]._replace(sightings=seen)
    last_seen = frozenset(_last_seen(*each) for each in saved["seen"])
    require(all(each.position.shift in shifts for each in last_seen), "shift")
    return BookSet(shifts, last_seen)


def repacked(books: BookSet) -> BookSet:
    """Returns books that were put together from a file's values, once they have been checked."""
    return unpack(json.loads(json.dumps(pack(books))))


def checked_identity(text: str) -> str:
    require(_IDENTITY.fullmatch(text), "identity")
    return text


def checked_currency(code: str) -> str:
    require(_CURRENCY.fullmatch(code), "currency")
    return code


def checked_counts(counts: Counts) -> Counts:
    require(all(map(_COLUMN.fullmatch, counts)), "column")
    _numbers(list(counts.values()))
    return counts


def checked_name(name: str) -> str:
    require(type(name) is str and len(name) <= LONGEST_NAME, "name")
    return printable(name)


def read_stamp(saved: Any) -> Stamp:
    time, is_sure = saved
    require(time.isascii() and type(is_sure) is bool, "time")
    if time or is_sure:
        _check_day(time[:10])
        datetime.datetime.fromisoformat(time)
    return Stamp(time, is_sure)


def printable(text: str) -> str:
    """Returns the text without what could work a terminal, or could not be encoded."""
    return re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


def _segments(saved: Any) -> list[BookSegment]:
    days, columns, rows = _texts(saved["days"]), _texts(saved["columns"]), saved["counts"]
    for day in set(days) - {UNDATED, *SUMMARIES}:
        _check_day(day.removesuffix(DOUBTED))
    require(all(map(_COLUMN.fullmatch, columns)), "column")
    _numbers(list(chain.from_iterable(rows)))
    segments = [
        BookSegment(day, dict(compress(zip(columns, row, strict=True), row)), revision)
        for day, row, revision in zip(days, rows, _numbers(saved["revisions"]), strict=True)
    ]
    for at, *closing in saved["closings"]:
        segments[at] = segments[_numbers([at])[0]]._replace(closing=_closing(closing))
    return segments


def _closing(saved: list[Any]) -> Closing:
    revision, number, stamp, currency, unit_value, counted, opened, site, wrong, taken_back = saved
    _numbers([revision, number, unit_value, 0 if counted is None else counted])
    require(type(taken_back) is bool, "collection")
    return Closing(
        revision,
        number,
        read_stamp(stamp),
        checked_currency(currency),
        unit_value,
        counted,
        None if opened is None else read_stamp(opened),
        None if site is None else _site(*site),
        tuple(_numbers(wrong)),
        taken_back,
    )


def _site(name: Any, venue: Any, share: Any) -> Site:
    require(_numbers([share])[0] <= 100, "share")
    return Site(checked_name(name), checked_name(venue), share)


def _link(parent: Any, units: Any) -> tuple[str, int]:
    return _texts([parent])[0], _numbers([units])[0]


def _position(saved: Any) -> Position:
    shift, *counts = saved
    return Position(_texts([shift])[0], *_numbers(counts))


def _last_seen(
    position: Any, serial: Any, name: Any, currency: Any, stamp: Any, faults: Any, is_retired: Any
) -> LastSeen:
    require(type(is_retired) is bool, "card")
    return LastSeen(
        _position(position),
        _numbers([serial])[0],
        checked_name(name),
        checked_currency(currency),
        read_stamp(stamp),
        tuple((read_stamp(when), printable(text)) for when, text in faults),
        is_retired,
    )


def _check_day(day: str) -> None:
    require(_DAY.fullmatch(day), "day")
    datetime.date.fromisoformat(day)


def _numbers(values: Any) -> list[int]:
    require(type(values) is list and set(map(type, values)) <= {int}, "number")
    require(not values or (min(values) >= 0 and max(values) < _MOST), "number")
    return list(values)


def _texts(values: Any) -> list[str]:
    require(type(values) is list and set(map(type, values)) <= {str}, "text")
    return list(values)
