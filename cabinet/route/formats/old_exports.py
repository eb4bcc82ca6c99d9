"""Reads an export that was made from a store of format 2."""

from typing import Any

from cabinet.coins.books import Counts
from cabinet.route.formats import checked_file
from cabinet.route.formats.catalogue import EXPORT, ListedFile
from cabinet.store.books.packing import checked_counts, checked_identity, read_stamp, repacked
from cabinet.store.books.shifts import BookSet, LastSeen, added, less
from cabinet.store.migrations.from_format_2 import books_from, without_pin


def read(file: ListedFile) -> BookSet:
    body, label = checked_file.read(file.path, EXPORT)[1], file.label
    stints = {checked_identity(name): stint for name, stint in body["stints"].items()}
    for stint in stints.values():
        checked_counts(stint["total"])
    collections = body["collections"]
    books = books_from(label.identity, stints, collections, _box(stints, collections), label.serial)
    present = [*books.shifts.values()][-1]
    faults = tuple((read_stamp(stamp), without_pin(text)) for _, stamp, text in body["faults"])
    # A restore set the serial back, so the count of restores orders them instead.
    seen = (present.position(), present.number, label.name, body["currency"], label.stamp)
    return repacked(BookSet(books.shifts, frozenset({LastSeen(*seen, faults)})))


def _box(stints: dict[str, Any], collections: list[Any]) -> Counts:
    """Returns what was uncollected, which such an export does not say."""
    total = added(each["total"] for each in stints.values())
    box = less(total, added(each["counts"] for each in collections))
    if collections and collections[0]["opened"]:
        # Format 1 cleared the period and kept no collection, so go by the days since the last.
        since = collections[-1]["closed"][0][:10]
        days = (each for stint in stints.values() for each in stint["days"].items())
        box = less(box, less(box, added(counts for day, counts in days if day >= since)))
    return box
