"""The cabinet that an export or a backup is made from, and what a folder knows of it."""

from typing import NamedTuple

from cabinet.frame.bookkeeping import Stamp, Topic
from cabinet.log_wording import in_words
from cabinet.route.formats import exports
from cabinet.route.formats.catalogue import Catalogue
from cabinet.route.formats.label import Label
from cabinet.settings.settings import Settings
from cabinet.store import audit_log
from cabinet.store.books import archive, twins
from cabinet.store.books.family import Family
from cabinet.store.books.shifts import BookSet, LastSeen
from cabinet.store.disk.contents import Contents


class CabinetState(NamedTuple):
    contents: Contents
    settings: Settings
    now: Stamp

    def last_seen(self, books: BookSet, serial: int) -> LastSeen:
        """Returns the card as it stands. `books` are its own."""
        entries = audit_log.read(self.contents)
        faults = tuple(
            (each.stamp, in_words(each.line) or "") for each in entries if each.topic == Topic.FAULT
        )
        name, currency = self.settings.operator.name, self.settings.coins.price().currency
        at = archive.position(self.contents, books)
        return LastSeen(at, serial, name, currency, self.now, faults)


class Survey(NamedTuple):
    label: Label
    on_card: BookSet
    books: BookSet  # the card's and the folder's, with the card as it stands for their latest


def survey(source: CabinetState, catalogue: Catalogue | None) -> Survey:
    """Sets a card's books beside the exports of its identity in a folder."""
    on_card, present = archive.read(source.contents), archive.present(source.contents)
    books, serial = on_card, source.contents.serial
    if catalogue:
        # Files that are no good are named by the report.
        books = exports.gather(catalogue.exports.by_identity.get(present.cabinet, ()), books, [])
        serial = max(serial, catalogue.next_serial(present.cabinet))
    seen = source.last_seen(on_card, max([serial, *(each.serial + 1 for each in books.seen)]))
    books = twins.with_export(books, seen)
    known_as = twins.branch_with(Family(books, present.cabinet), present.name).identity
    label = Label(present.cabinet, known_as, seen.name, source.now, seen.serial)
    return Survey(label, on_card, books)
