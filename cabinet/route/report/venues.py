"""The route's collections by the venue at which each was made, and each venue's statement."""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from cabinet.coins.books import by_card, in_one_currency
from cabinet.coins.collection import settlements
from cabinet.frame.bookkeeping import Collection, Site

# What fits on A4 and on US Letter. A currency's headings and totals take the room of some lines.
_LINES_A_SHEET, _LINES_A_CURRENCY = 18, 4
_MOST_OF_A_CABINET = 8


class Shares(NamedTuple):
    """Money in one currency. The last three add up to the takings."""

    takings: int = 0
    by_card: int = 0  # a part of the takings
    refunds: int = 0
    venue: int = 0
    operator: int = 0


class Line(NamedTuple):
    """A collection's money in one currency."""

    age: int  # how many collections its cabinet has had since
    identity: str
    collection: Collection
    shares: Shares


class Statement(NamedTuple):
    """A venue's collections in one currency."""

    currency: str
    latest: list[Line]  # cabinet by cabinet, each one's newest first
    of_latest: Shares
    collections: int  # how many there are in all
    of_all: Shares


class Venue(NamedTuple):
    name: str  # empty for the collections that have none
    anchor: str  # the same in every report, and no clue to the other venues
    statements: list[Statement]


@lru_cache(maxsize=1024)
def key(site: Site | None) -> str:
    """Returns what is the same for every spelling of a venue, or nothing if there is no venue."""
    typed = site.venue if site else ""
    return " ".join(unicodedata.normalize("NFKC", typed).casefold().split())


def shares(made: Collection) -> dict[str, Shares]:
    """Returns a collection's money by currency, its own first."""
    cards = by_card(made.counts)
    if cards:
        cards = in_one_currency(cards, made.currency, made.unit_value)
    return {
        currency: Shares(each.takings, cards.get(currency, 0), *each[1:])
        for currency, each in settlements(made).items()
    }


def of_the_route(cabinets: Iterable[tuple[str, Sequence[Collection]]]) -> list[Venue]:
    """Returns the venues by name, and last what has none, from each identity's collections."""
    lines: dict[str, dict[str, list[Line]]] = defaultdict(lambda: defaultdict(list))
    for identity, collections in cabinets:
        for age, made in enumerate(reversed(collections)):
            for currency, money in shares(made).items():
                lines[key(made.site)][currency].append(Line(age, identity, made, money))
    return [_venue(each, lines[each]) for each in sorted(lines, key=lambda each: (not each, each))]


def _venue(venue_key: str, by_currency: dict[str, list[Line]]) -> Venue:
    for lines in by_currency.values():
        lines.sort(key=lambda line: line.age)
    newest_first = sorted(by_currency.items(), key=lambda item: item[1][0].age)
    site = newest_first[0][1][0].collection.site
    room = max(_LINES_A_SHEET // len(by_currency) - _LINES_A_CURRENCY, 1)
    return Venue(
        " ".join(site.venue.split()) if site else "",
        hashlib.sha256(venue_key.encode(errors="replace")).hexdigest()[:12],
        [_statement(currency, lines, room) for currency, lines in newest_first],
    )


def _statement(currency: str, lines: list[Line], room: int) -> Statement:
    latest = [each for each in lines[:room] if each.age < lines[0].age + _MOST_OF_A_CABINET]
    cabinets = [each.identity for each in latest]
    latest.sort(key=lambda line: cabinets.index(line.identity))
    return Statement(currency, latest, _total(latest), len(lines), _total(lines))


def _total(lines: list[Line]) -> Shares:
    return Shares(*map(sum, zip(*(each.shares for each in lines), strict=True)))
