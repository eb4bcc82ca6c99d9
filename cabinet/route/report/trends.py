"""Whether a cabinet needs a visit: it is taking less, or it is switched on less.

Its latest period is set against the median of those before, so one very good night raises no
alarm. Takings are compared per hour switched on, which needs no calendar. The periods are its
collections or, for a cabinet that is seldom collected, its weeks. A cabinet that has been moved is
compared only with what it has taken where it stands now.
"""

import datetime
from collections import defaultdict
from statistics import median
from typing import NamedTuple

from cabinet.coins.books import SECONDS_FREE, Count, Counts, Use, takings
from cabinet.coins.currency import UNITS
from cabinet.frame.bookkeeping import Collection, Stamp
from cabinet.route.report import venues
from cabinet.store.books.accounts import Account
from cabinet.store.books.shifts import EARLIER, BookSegment, added, is_dated

_LOW_TAKINGS, _LOW_HOURS = 0.6, 0.5  # of the usual, at or below which it is flagged
_FEWEST_PERIODS, _MOST_PERIODS = 2, 12  # to compare with
_SAME_VISIT = 0.1  # of the usual hours, within which a second collection belongs to the first
_WEEK = 7  # days


class Concern(NamedTuple):
    when: str  # such as "For collection 4"
    currency: str
    taken: int
    hours: float
    usual_per_hour: float
    usual_hours: float
    takes_less: bool
    is_on_less: bool
    free_hours: float  # the part of `hours` on free play


class _Period(NamedTuple):
    counts: Counts
    days: int | None  # if it is dated at both ends
    name: str

    @property
    def hours(self) -> float:
        return self.counts.get(Use.SECONDS_ON, 0) / 3600

    def with_next(self, other: "_Period") -> "_Period":
        return self._replace(counts=added((self.counts, other.counts)))


def concern(account: Account) -> Concern | None:
    seen = account.seen[0]
    if seen.is_retired:
        return None
    collections, segments = _since_it_was_moved(account)
    periods = _collections(collections, account.period(), seen.stamp)
    periods = periods or _weeks(segments, seen.stamp)
    before = [each for each in periods[-_MOST_PERIODS - 1 : -1] if each.hours]
    if len(before) < _FEWEST_PERIODS:
        return None
    latest = periods[-1]
    compared = [*before, latest]
    # Currencies are never summed, but units are the same coins in any of them.
    is_in_one = all(takings(each.counts).keys() <= {seen.currency} for each in compared)
    currency = seen.currency if is_in_one else UNITS
    *usual, taken = (_taken(each.counts, currency) for each in compared)
    per_hour = median(money / each.hours for money, each in zip(usual, before, strict=True))
    usual_hours = _usual_hours(before, latest)
    takes_less = bool(per_hour and latest.hours) and taken <= _LOW_TAKINGS * per_hour * latest.hours
    is_on_less = latest.hours <= _LOW_HOURS * usual_hours
    if not (takes_less or is_on_less):
        return None
    figures = (taken, latest.hours, per_hour, usual_hours)
    free_hours = latest.counts.get(SECONDS_FREE, 0) / 3600
    return Concern(latest.name, currency, *figures, takes_less, is_on_less, free_hours)


def _since_it_was_moved(account: Account) -> tuple[list[Collection], list[BookSegment]]:
    """Returns the collections and the takings at its latest venue. Naming its first is no move."""
    collections, segments = account.collections, account.takings
    keys = [venues.key(each.site) for each in collections]
    if not set(keys) - {"", *keys[-1:]}:
        return collections, segments
    first = max(at for at, each in enumerate(keys) if each != keys[-1]) + 1
    elsewhere = (
        at + 1
        for at, (_, _, _, closing) in enumerate(segments)
        if closing and not closing.is_taken_back and venues.key(closing.site) != keys[-1]
    )
    return collections[first:], segments[max(elsewhere, default=0) :]


def _taken(counts: Counts, currency: str) -> int:
    return takings(counts).get(currency, 0) if currency else counts.get(Count.COIN_UNITS, 0)


def _usual_hours(before: list[_Period], latest: _Period) -> float:
    """Returns the hours to expect of the latest period, for its length if that is known."""
    by_the_day = [each.hours / each.days for each in before if each.days]
    if latest.days is not None and by_the_day:
        return median(by_the_day) * latest.days
    return median(each.hours for each in before)


def _collections(made: list[Collection], uncollected: Counts, now: Stamp) -> list[_Period]:
    """Returns the periods between visits, or none if there are too few to go by."""
    collections = made[-2 * _MOST_PERIODS :]
    if not collections:
        return []
    usual_hours = median(each.counts.get(Use.SECONDS_ON, 0) for each in collections) / 3600
    periods: list[_Period] = []
    for before, each in zip([None, *collections], collections, strict=False):
        period = _Period(
            each.counts, _days(each.opened, each.closed), f"For collection {each.number}"
        )
        is_same_shift = before is not None and before.place[0] == each.place[0] and not period.days
        if is_same_shift and period.hours < _SAME_VISIT * usual_hours:
            periods[-1] = periods[-1].with_next(period)
        else:
            periods.append(period)
    last = collections[-1]
    since = _Period(uncollected, _days(last.closed, now), f"Since collection {last.number}")
    if since.hours >= _LOW_HOURS * usual_hours > 0 or (since.days or 0) >= _WEEK - 1:
        periods.append(since)
    else:
        periods[-1] = periods[-1].with_next(since)
    return periods if len(periods) > _FEWEST_PERIODS else []


def _weeks(taken: list[BookSegment], now: Stamp) -> list[_Period]:
    """Returns whole sevens of days, or of nights switched on where those are not dated."""
    segments = [each for each in taken if each.day != EARLIER]
    segments = segments[-2 * _WEEK * (_MOST_PERIODS + 2) :]
    if not segments:
        return []
    name = "In its last week"
    if not all(is_dated(each.day) or Count.COIN_UNITS not in each.counts for each in segments):
        ends = range(len(segments) % _WEEK + _WEEK, len(segments) + 1, _WEEK)
        return [_Period(added(s.counts for s in segments[e - _WEEK : e]), None, name) for e in ends]
    dated = [(_ordinal(each.day), each.counts) for each in segments if is_dated(each.day)]
    days = [day for day, _ in dated] or [0]
    today = _ordinal(now.day) if now.is_sure else max(days)
    weeks = defaultdict(list)
    for day, counts in dated:
        weeks[(today - 1 - day) // _WEEK].append(counts)
    whole = min((today - min(days)) // _WEEK, _MOST_PERIODS + 1)
    return [_Period(added(weeks[back]), _WEEK, name) for back in reversed(range(whole))]


def _days(start: Stamp | None, end: Stamp) -> int | None:
    if not (start and start.is_sure and end.is_sure):
        return None
    days = _ordinal(end.day) - _ordinal(start.day)
    return days if days >= 0 else None


def _ordinal(day: str) -> int:
    return datetime.date.fromisoformat(day).toordinal()
