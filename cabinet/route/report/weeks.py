"""Adds days up into weeks, and knows which weeks may lack money that has no date."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from cabinet.coins.books import Count, Counts
from cabinet.store.books.shifts import EARLIER, SUMMARIES, UNDATED, Shift, added, is_dated

NO_WEEK = (EARLIER, UNDATED)
_FIRST, _LAST = "0", "9"  # before and after any day

Gap = tuple[str, str]  # the first and the last week in which some undated money may have come


def by_week(days: dict[str, Counts]) -> dict[str, Counts]:
    """Returns the weeks by their Mondays, oldest first, and then EARLIER and UNDATED."""
    weeks = defaultdict(list)
    for day, counts in days.items():
        weeks[_week_of(day)].append(counts)
    return {week: added(weeks[week]) for week in sorted(weeks)}


def gaps(shifts: Iterable[Shift]) -> list[Gap]:
    """Returns the stretches between dated days in which undated money was taken."""
    found: list[Gap] = []
    last_week, since = _FIRST, None
    for shift in shifts:
        days = [
            each.day
            for each in shift.segments.values()
            if is_dated(each.day) or (each.day not in SUMMARIES and Count.COIN_UNITS in each.counts)
        ]
        if not (shift.computer or all(map(is_dated, days))):
            days = [UNDATED]  # format 2 does not say when among its days that was
        for day in days:
            if not is_dated(day):
                since = since or last_week
                continue
            last_week = _week_of(day)
            if since:
                found.append((min(since, last_week), max(since, last_week)))
                since = None
    return [*found, (since, _LAST)] if since else found


def is_complete(week: str, known_gaps: Iterable[Gap]) -> bool:
    return not any(first <= week <= last for first, last in known_gaps)


@lru_cache(maxsize=4096)
def _week_of(day: str) -> str:
    if day in NO_WEEK:
        return day
    date = datetime.date.fromisoformat(day)
    return str(date - datetime.timedelta(date.weekday()))
