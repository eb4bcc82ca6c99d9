"""An export: all that a card and a folder know of one cabinet, so that the newest is enough."""

from collections.abc import Iterable, Sequence
from typing import Any

from cabinet.coins.books import Count, Use
from cabinet.route.formats import checked_file, old_exports
from cabinet.route.formats.catalogue import EXPORT, ListedFile
from cabinet.route.formats.checked_file import BadFileError
from cabinet.route.formats.label import Label
from cabinet.saved_form import require
from cabinet.store.books.packing import checked_identity, pack, unpack
from cabinet.store.books.shifts import BookSet, Shift, merged

_MOST_IN_A_HEAD = 50  # shifts or cabinets


def packed(label: Label, books: BookSet, on_card: BookSet, shift: str) -> bytes:
    """Returns the file. Its head says how far it goes, so that it need seldom be unpacked."""
    reach = [[name, _weight(books.shifts[name])] for name in _frontier(books, on_card, shift)]
    others = {each.cabinet: None for each in books.shifts.values()}
    head = label._asdict() | {"cabinets": list(others)[-_MOST_IN_A_HEAD:]}
    if len(reach) <= _MOST_IN_A_HEAD:
        head["reach"] = reach
    return checked_file.pack(EXPORT, head, pack(books))


def cabinets_in(file: ListedFile) -> set[str]:
    """Returns the identities that an export has books of."""
    with checked_file.making_sense_of(file.path):
        return {file.label.identity, *map(checked_identity, file.head.get("cabinets", ()))}


def gather(files: Iterable[ListedFile], known: BookSet, left_out: list[BadFileError]) -> BookSet:
    """Returns the known books merged with these exports. Those that are no good are listed."""
    old_ones_read: set[str] = set()
    for file in sorted(files, key=lambda f: (f.head["format"], f.label.serial), reverse=True):
        try:
            with checked_file.making_sense_of(file.path):
                if file.head["format"] == checked_file.FORMAT:
                    if not _is_within(file.head.get("reach"), known):
                        known = merged(known, _read(file))
                elif not _is_old_and_within(file.head["reach"], known, old_ones_read):
                    known = merged(known, old_exports.read(file))
                    old_ones_read.add(file.head["reach"][0])
        except BadFileError as error:
            left_out.append(error)
    return known


def _read(file: ListedFile) -> BookSet:
    books = unpack(checked_file.read(file.path, EXPORT)[1])
    require(books.seen, "export")
    return books


def _frontier(books: BookSet, on_card: BookSet, present: str) -> list[str]:
    """Returns a few shifts such that any books which have all of them have all the rest."""
    others = [shift for name, shift in books.shifts.items() if shift != on_card.shifts.get(name)]
    followed = {shift.parent for shift in others if not shift.is_new_card}
    ends = (s for s in others if s.name not in followed or s.name in on_card.shifts or s.sightings)
    return list(dict.fromkeys((present, *(shift.name for shift in ends))))


def _weight(shift: Shift) -> int:
    """Returns a number that rises with anything that is added to a shift."""
    weight = len(shift.sightings)
    for _, counts, revision, closing in shift.segments.values():
        weight += sum(counts.values()) + revision + (closing.revision + 1 if closing else 0)
    return weight


def _is_within(reach: Sequence[Any] | None, known: BookSet) -> bool:
    return bool(reach) and all(
        name in known.shifts and _weight(known.shifts[name]) >= weight
        for name, weight in reach or ()
    )


def _is_old_and_within(reach: Sequence[Any], known: BookSet, read: set[str]) -> bool:
    """Returns whether a later export of that stretch of format 2 has been read, or its end."""
    name, day, units, seconds = reach
    if name not in known.shifts:
        return False
    segment = known.shifts[name].segments.get(day)
    counts = segment.counts if segment else {}
    if counts.get(Count.COIN_UNITS, 0) < units or counts.get(Use.SECONDS_ON, 0) < seconds:
        return False
    return name in read or any(
        each.parent == name and not each.is_new_card for each in known.shifts.values()
    )
