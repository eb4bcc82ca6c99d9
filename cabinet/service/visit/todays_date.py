"""Works out what date to offer at a visit to a cabinet that has forgotten the time.

The drive has the date of each cabinet's last visit, and the latest is today's if another cabinet
came first. It fits if it is on a later day than this cabinet's own last visit, by about as many
days as its hours on would take. A cabinet may have been unplugged, so it may also be some weeks
later than that. Anything else is only a guess.
"""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from cabinet.coins.books import Counts, Use
from cabinet.frame.bookkeeping import Collection, Stamp

_DAY = 86400
_LIKELY_HOURS_A_DAY = 10  # until the cabinet's own habit is known
_BUSIER = 1.3  # than its habit, at most
_UNPLUGGED_DAYS = 35
_HABIT_COLLECTIONS = 4


class DateOffer(NamedTuple):
    time: datetime  # on the wall
    fits: bool


def offer(
    collections: Sequence[Collection], period: Counts, on_drive: Sequence[Stamp], now: Stamp
) -> DateOffer:
    seen = sorted(map(_on_the_wall, on_drive), reverse=True)
    dated = [index for index, each in enumerate(collections) if each.closed.is_sure]
    if not dated:
        return DateOffer(seen[0] if seen else _on_the_wall(now), fits=False)
    last = _on_the_wall(collections[dated[-1]].closed)
    days_on = _days_on(period, *(each.counts for each in collections[dated[-1] + 1 :]))
    habit = _share_of_the_day(collections)
    likely = days_on / (habit or _LIKELY_HOURS_A_DAY / 24)
    least = max(days_on, likely / _BUSIER if habit else 0)
    for time in seen:
        days = (time - last).total_seconds() / _DAY
        if time.date() > last.date() and least <= days <= likely + _UNPLUGGED_DAYS:
            return DateOffer(time, fits=True)
    return DateOffer(last + timedelta(max(round(likely), math.ceil(least - 0.5), 1)), fits=False)


def _share_of_the_day(collections: Sequence[Collection]) -> float:
    """Returns how much of a day the cabinet is usually on, or 0 if that is not known."""
    shares = []
    for each in collections:
        if each.opened and each.opened.is_sure and each.closed.is_sure:
            days = (_on_the_wall(each.closed) - _on_the_wall(each.opened)).total_seconds() / _DAY
            if days >= 1:
                shares.append(_days_on(each.counts) / days)
    # The highest, since a week in which it was unplugged says nothing of its habit.
    return min(max(shares[-_HABIT_COLLECTIONS:], default=0), 1)


def _days_on(*books: Counts) -> float:
    return sum(each.get(Use.SECONDS_ON, 0) for each in books) / _DAY


def _on_the_wall(stamp: Stamp) -> datetime:
    return datetime.fromisoformat(stamp.time).replace(tzinfo=None)
