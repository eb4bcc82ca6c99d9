"""Reads every export in a folder, and sums up each cabinet."""

from collections.abc import Iterator
from typing import NamedTuple

from cabinet.coins.books import Counts
from cabinet.errors import CabinetError
from cabinet.frame.bookkeeping import Collection, Stamp
from cabinet.route.formats import exports
from cabinet.route.formats.catalogue import Catalogue, ListedFile
from cabinet.route.formats.checked_file import BadFileError
from cabinet.route.report import trends, weeks
from cabinet.route.report.trends import Concern
from cabinet.route.report.weeks import Gap
from cabinet.store.books import accounts
from cabinet.store.books.accounts import Account
from cabinet.store.books.shifts import BookSet, added

MOST_CABINETS = 500


class CabinetReport(NamedTuple):
    identity: str
    name: str
    currency: str  # in force at its latest export
    exported: Stamp
    is_retired: bool  # a restore has made its card another cabinet
    total: Counts
    weeks: dict[str, Counts]
    gaps: list[Gap]
    collections: list[Collection]  # oldest first
    taken_back: list[Collection]
    uncollected: Counts
    brought: Counts  # the part of that which another cabinet's card took
    handed_on: Counts  # its own takings that went into another cabinet's box
    faults: list[tuple[Stamp, str]]  # oldest first
    concern: Concern | None

    @property
    def short_id(self) -> str:
        return self.identity[:8]

    def called(self, made: Collection | None = None) -> str:
        """Returns its name at that collection, where that is known, or else its name now."""
        return (made.site.name if made and made.site else self.name) or f"cabinet {self.short_id}"


class Route(NamedTuple):
    cabinets: list[CabinetReport]
    left_out: list[BadFileError]


def gather(catalogue: Catalogue) -> Route:
    route = Route([], list(catalogue.exports.left_out))
    if len(catalogue.exports.by_identity) > MOST_CABINETS:
        raise CabinetError(f"there are more than {MOST_CABINETS} cabinets for one report")
    # A few at a time, since a whole route's shifts would not fit in a small Pi's memory.
    for files in _related(catalogue, route.left_out):
        books = exports.gather(files, BookSet({}), route.left_out)
        route.cabinets.extend(map(_summed_up, accounts.of_every_cabinet(books)))
    route.cabinets.sort(key=lambda each: (each.name.casefold(), each.identity))
    return route


def _related(catalogue: Catalogue, left_out: list[BadFileError]) -> Iterator[list[ListedFile]]:
    """Yields the exports in groups, such that no cabinet's books are in two."""
    groups: list[tuple[set[str], list[ListedFile]]] = []
    for listed in catalogue.exports.by_identity.values():
        cabinets, files = set(), []
        for file in listed:
            try:
                cabinets |= exports.cabinets_in(file)
                files.append(file)
            except BadFileError as error:
                left_out.append(error)
        for group in [each for each in groups if each[0] & cabinets]:
            groups.remove(group)
            cabinets, files = cabinets | group[0], files + group[1]
        groups.append((cabinets, files))
    return (files for _, files in groups)


def _summed_up(account: Account) -> CabinetReport:
    seen, by_week = account.seen[0], weeks.by_week(account.days())
    faults = dict.fromkeys(fault for card in reversed(account.seen) for fault in card.faults)
    return CabinetReport(
        account.identity,
        seen.name,
        seen.currency,
        seen.stamp,
        seen.is_retired,
        added(by_week.values()),
        by_week,
        weeks.gaps(account.shifts),
        account.collections,
        account.taken_back,
        account.period(),
        account.brought(),
        account.handed_on,
        list(faults),
        trends.concern(account),
    )
