"""The rows of the report's charts. Each chart's rows add up to all the money that was taken."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cabinet.coins.books import SECONDS_FREE, Counts, Use, only_in, refunds, takings
from cabinet.coins.currency import in_full
from cabinet.coins.wording import plural
from cabinet.frame.bookkeeping import Collection
from cabinet.route.report import weeks
from cabinet.route.report.gathering import CabinetReport
from cabinet.route.report.weeks import NO_WEEK, Gap
from cabinet.store.books.shifts import EARLIER, UNDATED, added, less

_MOST_ROWS = 52
_SHORTEST_SECONDS = 1800  # of a period whose takings an hour say anything
_SETTING_UP_SECONDS = 1800  # less free play than this is no news
_NO_WEEK = {EARLIER: "Days that were not kept apart", UNDATED: "With no date"}


class Bar(NamedTuple):
    label: str
    counts: Counts
    share: float | None = None  # of the longest bar; None where a bar would mislead
    per_hour: str = ""
    collection: Collection | None = None
    is_partial: bool = False  # some of the undated money may belong to it


def by_collection(cabinet: CabinetReport) -> list[Bar]:
    """Returns the newest first. A bar's length is the takings per hour switched on."""
    collections = cabinet.collections[::-1]
    bars = [Bar(f"No. {each.number}", each.counts, collection=each) for each in collections]
    since = cabinet.uncollected
    if takings(since) or refunds(since) or free_hours(since) or not bars:
        bars.insert(0, Bar("Not yet collected", since))
    bars, older = bars[:_MOST_ROWS], bars[_MOST_ROWS:]
    rates = [_per_hour(each.counts, cabinet.currency) for each in bars]
    top = max(filter(None, rates), default=1)
    bars = [
        bar
        if rate is None
        else bar._replace(share=rate / top, per_hour=_in_words(rate, cabinet.currency))
        for bar, rate in zip(bars, rates, strict=True)
    ]
    if older:
        bars.append(Bar(plural(len(older), "earlier collection"), added(b.counts for b in older)))
    own = added((cabinet.total, cabinet.brought, *(dict(each.brought) for each in collections)))
    listed = added((cabinet.handed_on, *(each.counts for each in bars)))
    rest = (
        ("Handed on to another cabinet", cabinet.handed_on),
        ("In no collection", less(own, listed)),
    )
    return bars + [Bar(label, counts) for label, counts in rest if takings(counts)]


def by_week(weekly: Mapping[str, Counts], gaps: Sequence[Gap], currency: str) -> list[Bar]:
    """Returns the newest first. Only a week whose money is all dated has a bar."""
    dated = [week for week in sorted(weekly, reverse=True) if week not in NO_WEEK]
    shown, older = dated[:_MOST_ROWS], dated[_MOST_ROWS:]
    amounts = {
        week: takings(weekly[week]).get(currency, 0)
        for week in shown
        if weeks.is_complete(week, gaps) and takings(weekly[week]).keys() <= {currency}
    }
    if not (top := max(amounts.values(), default=0)):
        return []
    bars = [
        Bar(day_in_words(week), weekly[week], amounts[week] / top)
        if week in amounts
        else Bar(day_in_words(week), weekly[week], is_partial=not weeks.is_complete(week, gaps))
        for week in shown
    ]
    if older:
        bars.append(Bar(plural(len(older), "earlier week"), added(weekly[week] for week in older)))
    rest = ((label, weekly.get(scope, {})) for scope, label in _NO_WEEK.items())
    return bars + [Bar(label, counts) for label, counts in rest if takings(counts)]


def route_by_week(cabinets: Iterable[CabinetReport], currency: str) -> list[Bar]:
    """Returns the weeks of all these cabinets together, in one currency."""
    weekly: dict[str, Counts] = {}
    gaps: list[Gap] = []
    for cabinet in cabinets:
        gaps += cabinet.gaps
        for week, counts in cabinet.weeks.items():
            weekly[week] = added((weekly.get(week, {}), only_in(counts, currency)))
    return by_week(weekly, gaps, currency)


def free_hours(counts: Counts) -> float:
    """Returns the hours on free play, or none for the few minutes of setting a cabinet up."""
    seconds = counts.get(SECONDS_FREE, 0)
    return seconds / 3600 if seconds >= _SETTING_UP_SECONDS else 0


def day_in_words(day: str) -> str:
    date = datetime.date.fromisoformat(day)
    return f"{date.day} {date:%b} {date.year}"


def _in_words(per_hour: float, currency: str) -> str:
    return in_full(round(per_hour), currency) if currency else f"{per_hour:.1f} units"


def _per_hour(counts: Counts, currency: str) -> float | None:
    seconds, taken = counts.get(Use.SECONDS_ON, 0), takings(counts)
    if seconds < _SHORTEST_SECONDS or taken.keys() - {currency}:
        return None
    return taken.get(currency, 0) * 3600 / seconds
