"""The last moments before a poll.

A long sleep often ends late, and leaves the processor's caches cold. So while the game is lively
the loop wakes early enough for both, and rehearses its frame until the poll is due: once in full,
and then only what every frame does.
"""

from collections import deque
from collections.abc import Callable

from cabinet.timing.clock import Clock

_REMEMBERED = 40  # frames
_LATE_ONES = 2  # among those, that it is not worth waking early for
_MOST_REHEARSALS = 30
_SHORT_SHARE = 0.25  # of a full rehearsal, that a short one takes


class RunUp:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # From when it was due to wake, until it had rehearsed once.
        self._times: deque[float] = deque([0.0] * _REMEMBERED, maxlen=_REMEMBERED)
        self._lead = 0.0

    def wait_until(self, due: float, rehearse: Callable[[bool], None]) -> None:
        clock, wake_at = self._clock, due - self._lead
        has_time = clock.now() < wake_at
        # With no time, the lead is forgotten bit by bit until there is.
        taken = 0.0
        if has_time:
            clock.sleep_until(wake_at)
            for count in range(_MOST_REHEARSALS):
                start, in_full = clock.now(), count == 0
                rehearse(in_full)
                end = clock.now()
                another = end - start
                if in_full:
                    taken, another = end - wake_at, another * _SHORT_SHARE
                if end + another / 2 >= due:
                    due = end  # even the shortest sleep would undo the rehearsal
                    break
        self._times.append(taken)
        clock.sleep_until(due)

    def learn(self) -> None:
        """Once the picture is up."""
        self._lead = sorted(self._times)[-1 - _LATE_ONES]
