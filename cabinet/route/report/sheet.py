"""The report as CSV: a row for each cabinet and week, and another for each further currency."""

import csv
import io
from decimal import Decimal

from cabinet.coins.books import FAULTS, Use, hours_on, takings
from cabinet.coins.currency import figure
from cabinet.route.report.gathering import Route

_COLUMNS = ("cabinet", "identity", "week", "currency", "money", "games", "hours_on", "faults")


def render(route: Route) -> str:
    text = io.StringIO()
    text.write(",".join(_COLUMNS) + "\n")
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for each in route.cabinets:
        # Without its mark, a spreadsheet would take an identity such as 12e45678 for a number.
        cabinet = (_as_text(each.name or f"cabinet {each.short_id}"), f"#{each.identity}")
        for week, counts in each.weeks.items():
            use = (counts.get(Use.GAMES, 0), Decimal(hours_on(counts)), counts.get(FAULTS, 0))
            for currency, taken in (takings(counts) or {each.currency: 0}).items():
                money = Decimal(figure(taken, currency))
                writer.writerow((*cabinet, week, currency or "units", money, *use))
                use = (0, Decimal("0.0"), 0)  # so that each column still adds up
    return text.getvalue()


def _as_text(name: str) -> str:
    """Returns a name that no spreadsheet would run as a formula."""
    return f"'{name}" if name.lstrip().startswith(tuple("=+-@＝＋－＠")) else name
