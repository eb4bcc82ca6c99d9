"""How long before the vblank to poll: as late as a frame allows.

The reserve is the part of a frame that can be timed from here, plus the part that cannot, such as
the GPU's. The first is the dearest recent frame, bar a hiccup or two, and never less than the
dearest that play usually brings, so that the first press after a quiet spell makes its frame. A
stall is therefore forgotten in seconds. The second is learned from missed frames: see `unseen`.
"""

import heapq
from collections import deque
from statistics import median

from cabinet.timing.gpu_margin import GpuMargin

_RECENT_FRAMES = 180
_HICCUPS = 2  # among those, that it is not worth being early for
_LIVELY_FRAMES = 1200
_LIVELY_SHARE = 0.998  # of those, that the reserve covers
_DEAREST_LIVELY = 6  # times the median: a frame that took longer was interrupted
_REFRESH_FRAMES = 30  # between looks for a cost that has fallen
_FIRST_COST = 0.001


class Reserve:
    def __init__(self) -> None:
        self._recent: deque[float] = deque(maxlen=_RECENT_FRAMES)
        self._lively: deque[float] = deque(maxlen=_LIVELY_FRAMES)
        self._flips: deque[float] = deque(maxlen=_REFRESH_FRAMES)
        self._lively_cost = 0.0
        self._has_lively_news = False
        self._cost = _FIRST_COST
        self._frames = 0
        self._gpu_margin = GpuMargin()

    def seconds(self, period: float) -> float:
        return min(self._cost + self._gpu_margin.allowance, period)

    def learn(self, work: float, flip: float, period: float, *, missed: bool, lively: bool) -> None:
        """Takes a frame's cost: `work` from when the poll was due, and then the `flip` call's."""
        cost = work + flip
        self._gpu_margin.learn(self.seconds(period) - cost, period, missed=missed)
        self._recent.append(cost)
        if lively:
            self._lively.append(work)
            self._flips.append(flip)
            self._has_lively_news = True
        self._frames += 1
        is_due = self._frames % _REFRESH_FRAMES == 0
        if is_due and self._has_lively_news:
            self._refresh_lively_cost()
        if is_due or cost > self._cost:
            self._cost = max(heapq.nlargest(_HICCUPS + 1, self._recent)[-1], self._lively_cost)

    def _refresh_lively_cost(self) -> None:
        ordered = sorted(self._lively)
        dearest = ordered[int((len(ordered) - 1) * _LIVELY_SHARE)]
        work = min(dearest, ordered[len(ordered) // 2] * _DEAREST_LIVELY)
        self._lively_cost, self._has_lively_news = work + median(self._flips), False
