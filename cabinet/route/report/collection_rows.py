"""The report as a table: a row for each collection, and another for each further currency."""

import datetime
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from cabinet.coins.books import SECONDS_FREE, Use, hours_on
from cabinet.coins.collection import due
from cabinet.coins.currency import figure, in_full
from cabinet.frame.bookkeeping import Collection, Site, Stamp
from cabinet.route.report import venues
from cabinet.route.report.gathering import CabinetReport, Route
from cabinet.route.report.venues import Shares


class CollectionRow(NamedTuple):
    """The columns, by their published names. A new one goes last."""

    cabinet: str
    identity: str
    venue: str
    collection: int
    opened: datetime.date | None
    closed: datetime.date | None
    currency: str
    takings: Decimal
    by_card: Decimal
    refunds: Decimal
    venue_share: Decimal
    operator_share: Decimal
    venue_percent: int
    due_in_box: Decimal
    counted: Decimal | None = None
    over_or_short: Decimal | None = None
    games: int | None = None
    hours_on: Decimal | None = None
    hours_on_free_play: Decimal | None = None
    remark: str = ""


def rows(route: Route) -> Iterator[CollectionRow]:
    for cabinet in route.cabinets:
        for made in cabinet.collections:
            yield from _rows_of(cabinet, made)
        for made in cabinet.taken_back:
            for row in _rows_of(cabinet, made._replace(counted=None)):
                yield row._replace(remark="Taken back")


def _rows_of(cabinet: CabinetReport, made: Collection) -> Iterator[CollectionRow]:
    site, shares, in_box = made.site or Site(), venues.shares(made), due(made)
    for currency in dict.fromkeys((*shares, *in_box)):
        money = shares.get(currency, Shares())
        row = CollectionRow(
            cabinet=cabinet.called(made),
            identity=f"#{cabinet.identity}",
            venue=site.venue,
            collection=made.number,
            opened=_date(made.opened),
            closed=_date(made.closed),
            currency=currency or "units",
            takings=_money(money.takings, currency),
            by_card=_money(money.by_card, currency),
            refunds=_money(money.refunds, currency),
            venue_share=_money(money.venue, currency),
            operator_share=_money(money.operator, currency),
            venue_percent=site.venue_share,
            due_in_box=_money(in_box.get(currency, 0), currency),
        )
        yield _with_count_and_use(row, made) if currency == made.currency else row


def _with_count_and_use(row: CollectionRow, made: Collection) -> CollectionRow:
    """Adds what a collection has only once, so that each column still adds up."""
    counted = None if made.counted is None else _money(made.counted, made.currency)
    wrong = ", then ".join(in_full(each, made.currency) for each in made.wrong_counts)
    return row._replace(
        counted=counted,
        over_or_short=None if counted is None else counted - row.due_in_box,
        games=made.counts.get(Use.GAMES, 0),
        hours_on=Decimal(hours_on(made.counts)),
        hours_on_free_play=Decimal(f"{made.counts.get(SECONDS_FREE, 0) / 3600:.1f}"),
        remark=f"Count corrected from {wrong}" if wrong else "",
    )


def _money(amount: int, currency: str) -> Decimal:
    return Decimal(figure(amount, currency))


def _date(stamp: Stamp | None) -> datetime.date | None:
    return datetime.date.fromisoformat(stamp.day) if stamp and stamp.is_sure else None
