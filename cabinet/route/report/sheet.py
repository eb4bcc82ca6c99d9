"""The report as CSV: a row for each cabinet and week, and another for each further currency."""

import csv
import io
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from cabinet.coins.books import FAULTS, Use, hours_on, takings
from cabinet.coins.currency import figure
from cabinet.route.report.gathering import Route


class WeekRow(NamedTuple):
    """The columns, by their published names. A new one goes last."""

    cabinet: str
    identity: str
    week: str
    currency: str
    money: Decimal
    games: int
    hours_on: Decimal
    faults: int


def rows(route: Route) -> Iterator[WeekRow]:
    for each in route.cabinets:
        # Without its mark, a spreadsheet would take an identity such as 12e45678 for a number.
        name, identity = each.called(), f"#{each.identity}"
        for week, counts in each.weeks.items():
            use = (counts.get(Use.GAMES, 0), Decimal(hours_on(counts)), counts.get(FAULTS, 0))
            for currency, taken in (takings(counts) or {each.currency: 0}).items():
                money = Decimal(figure(taken, currency))
                yield WeekRow(name, identity, week, currency or "units", money, *use)
                use = (0, Decimal("0.0"), 0)  # so that each column still adds up


def render(route: Route) -> str:
    text = io.StringIO()
    text.write(",".join(WeekRow._fields) + "\n")
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows((_as_text(row.cabinet), *row[1:]) for row in rows(route))
    return text.getvalue()


def _as_text(name: str) -> str:
    """Returns a name that no spreadsheet would run as a formula."""
    return f"'{name}" if name.lstrip().startswith(tuple("=+-@＝＋－＠")) else name
