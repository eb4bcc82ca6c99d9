"""Learns how long a picture needs between our last instruction and the vblank.

That time cannot be measured, but each frame tests it: the frame had some slack left when our own
work was done, and either made its vblank or did not. A miss in spite of the usual slack is put
down to chance the first time. Misses in quick succession raise the estimate by a large step until
they stop, and occasional ones by a small step, though only so far. The estimate is then kept.

The only way to find that the need has fallen is to risk a frame. So every minute or two a trial
shaves the allowance, a step a second, until a frame is missed. The slack of the last step that had
no miss, with something in hand, becomes the estimate if it is lower.
"""

import math

_LEAST = 0.0004
_MOST = 0.9  # of a frame
_QUICK_SUCCESSION = 0.25  # seconds between two misses
_LARGE_STEP = 0.001
_OCCASIONAL = 20.0  # seconds between two misses
_SMALL_STEP = 0.0003
_MOST_SMALL_STEPS = 4  # between trials, or a busy computer's stalls would add up without end
_TRIAL_GAPS = (70.0, 140.0)  # after a change, and after a trial that changed nothing
_TRIAL_STEP = 0.0005
_TRIAL_STEP_SECONDS = 1.0
_IN_HAND = 0.0006


class GpuMargin:
    def __init__(self) -> None:
        self.allowance = self._estimate = _LEAST  # the two differ only in a trial
        self._since_miss = math.inf
        self._small_steps = 0
        self._trial_in = _TRIAL_GAPS[0]
        self._slacks: list[float] = []  # of this step of a trial
        self._proven = math.inf  # in this trial

    def learn(self, slack: float, period: float, *, missed: bool) -> None:
        self._since_miss += period
        if self._trial_in <= 0:
            self._go_on_with_trial(slack, period, missed)
        elif missed and slack >= self._estimate - _SMALL_STEP:
            self._raise(period)
        elif self._estimate > _LEAST:
            self._trial_in -= period

    def _raise(self, period: float) -> None:
        since, self._since_miss = self._since_miss, 0.0
        if since < _QUICK_SUCCESSION:
            step, self._small_steps = _LARGE_STEP, 0
        elif since < _OCCASIONAL and self._small_steps < _MOST_SMALL_STEPS:
            step, self._small_steps = _SMALL_STEP, self._small_steps + 1
        else:
            return
        self.allowance = self._estimate = min(self._estimate + step, period * _MOST)
        self._trial_in = _TRIAL_GAPS[0]

    def _go_on_with_trial(self, slack: float, period: float, missed: bool) -> None:
        self._slacks.append(slack)
        if not missed and len(self._slacks) * period >= _TRIAL_STEP_SECONDS:
            self._proven = sum(self._slacks) / len(self._slacks)
            self._slacks.clear()
            self.allowance -= _TRIAL_STEP
        if missed or self._proven <= _LEAST:
            self._end_trial(max(self._proven + _IN_HAND, _LEAST) if missed else _LEAST)

    def _end_trial(self, found: float) -> None:
        has_fallen = found < self._estimate - _SMALL_STEP
        if has_fallen:
            self._estimate, self._small_steps = found, 0
        self.allowance, self._trial_in = self._estimate, _TRIAL_GAPS[not has_fallen]
        self._slacks, self._proven = [], math.inf
