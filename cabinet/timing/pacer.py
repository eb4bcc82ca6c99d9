"""Decides when each frame polls: by the display's vblank if flip waits for it, else by deadline.

No display can be trusted to say whether its flip waits, so the pacer finds out. It times a few
frames run flat out, and then a few more that each start late. A flip that waits for vblank keeps
its rhythm all the same, whereas one that is merely slow now takes longer. With a rhythm to follow,
the pacer predicts each vblank from the last, polls one reserve before it, and corrects both the
phase and the period a little by when the flip really returned. Without one, it keeps deadlines of
its own at the rate that the display claims. Frames that do not fit add to its doubts, and with
enough doubts it starts again.
"""

from enum import Enum, auto
from statistics import fmean, median

from cabinet.frame.inputs import FrameTiming
from cabinet.timing.clock import Clock
from cabinet.timing.reserve import Reserve

LONGEST_STEP = 0.1  # of game time in one frame, so that a stall is not raced through
_DEFAULT_HERTZ = 60
_BELIEVABLE_HERTZ = (24, 250)
_PROBE_FRAMES = 9  # in each half of the probe
_PROBE_DELAY = 0.3  # of a period: how late the second half's frames start
_RHYTHM_TOLERANCE = 0.08  # of a period, within which an interval is on the beat
_LONGEST_LATE_RETURN = 1 / 16  # of a period: later than this says no more about the phase
_PHASE_GAIN = 0.2  # how much of a late return is put down to the vblank, not to the scheduler
_PERIOD_GAIN = 0.02  # how much of each correction of the phase goes into the period
_OFF_THE_BEAT = 1 / 8  # of a period: a flip this far from its vblank is a doubt
_SLOW_FLIP = 1 / 4  # of a period: with no vsync found, a flip this slow is a doubt
_LARGEST_DRIFT = 0.04  # of the period from the one measured, before it is measured again
_SPINNING = 0.95  # of a flip's time on the processor, above which it was only busy waiting
_DOUBTS_BEFORE_PROBING = 60
_PROBE_AGAIN_SECONDS = 30.0


class Lock(Enum):
    PROBING = auto()
    VSYNC = auto()
    DEADLINES = auto()


class Pacer:
    def __init__(self, clock: Clock, reserve: str | float = "auto") -> None:
        self._clock = clock
        self._setting = reserve
        self._reserve = Reserve()
        self.frames = self.missed = 0
        self.cost = 0.0  # of the last frame's poll, step and draw
        self.shown_at = self._polled_at = self._poll_due = self._drawn_at = clock.now()
        self._work_before_flip = 0.0
        self._is_lively = self._is_early = False
        self.restart(0)

    def restart(self, hertz: float) -> None:
        """Starts again on a new display. `hertz` is what that claims, or 0."""
        slowest, fastest = _BELIEVABLE_HERTZ
        self._nominal = 1 / (hertz if slowest <= hertz <= fastest else _DEFAULT_HERTZ)
        self.period = self._measured = self._nominal
        self._probe()

    @property
    def reserve(self) -> float:
        if self.lock is not Lock.VSYNC:
            return 0.0
        if self._setting == "auto":
            return self._reserve.seconds(self.period)
        fixed = self.period if isinstance(self._setting, str) else self._setting / 1000
        return min(fixed, self.period)

    def timing(self, setup: tuple[str, ...]) -> FrameTiming:
        has_vsync, lead = self.lock is Lock.VSYNC, self.shown_at - self._polled_at
        return FrameTiming(
            has_vsync, self.period, self.cost, self.reserve, lead, self.missed, setup
        )

    def summary(self) -> str:
        lock = "VSYNC" if self.lock is Lock.VSYNC else "TIMED"
        return (
            f"{lock} {1 / self.period:.2f}HZ COST {self.cost * 1000:.1f}"
            f" RESERVE {self.reserve * 1000:.1f} MISS {self.missed}"
        )

    def wait(self, *, is_lively: bool = False, is_early: bool = False) -> float:
        """Sleeps until it is time to poll, and returns the game time that the frame covers.

        An early frame polls as soon as the last is up, and says nothing of the reserve.
        """
        if self.lock is Lock.PROBING:
            self._poll_due = self.shown_at + self._probe_delay
        elif is_early and self.lock is Lock.VSYNC:
            self._poll_due = self.shown_at
        else:
            self._poll_due = self._target - self.reserve
        self._is_lively, self._is_early = is_lively, is_early
        self._clock.sleep_until(self._poll_due)
        previous, self._polled_at = self._polled_at, self._clock.now()
        return min(self._polled_at - previous, LONGEST_STEP)

    def drawn(self) -> None:
        self._drawn_at = self._clock.now()
        self.cost = self._drawn_at - self._polled_at
        self._work_before_flip = self._clock.work()

    def shown(self) -> None:
        """Notes that flip has just returned, and sets the next poll by it."""
        previous, self.shown_at = self.shown_at, self._clock.now()
        self.frames += 1
        if self.lock is Lock.VSYNC:
            self._follow_vblank()
        elif self.lock is Lock.DEADLINES:
            self._keep_deadlines()
        else:
            self._measure(self.shown_at - previous)

    def _probe(self) -> None:
        self.lock = Lock.PROBING
        self._probed_at = self._target = self._clock.now()
        self._probe_delay = 0.0
        self._intervals: list[float] = []
        self._doubts = 0

    def _measure(self, interval: float) -> None:
        self._intervals.append(interval)
        if len(self._intervals) == _PROBE_FRAMES:
            hurried = median(self._intervals[1:])
            self._probe_delay = hurried * _PROBE_DELAY
            if hurried < 1 / _BELIEVABLE_HERTZ[1]:
                self._settle_on(Lock.DEADLINES, self._nominal)
        elif len(self._intervals) == 2 * _PROBE_FRAMES:
            hurried = self._probe_delay / _PROBE_DELAY
            beats = median(self._intervals[_PROBE_FRAMES + 1 :]) / hurried
            steady = [
                each for each in self._intervals if abs(each / hurried - 1) < _RHYTHM_TOLERANCE
            ]
            if abs(beats - round(beats)) < _RHYTHM_TOLERANCE and len(steady) > _PROBE_FRAMES // 2:
                self._settle_on(Lock.VSYNC, fmean(steady))
            else:
                self._settle_on(Lock.DEADLINES, self._nominal)

    def _settle_on(self, lock: Lock, period: float) -> None:
        self.lock, self.period, self._measured = lock, period, period
        self._target = self.shown_at + period

    def _follow_vblank(self) -> None:
        late = max(round((self.shown_at - self._target) / self.period), 0)
        vblank = self._target + late * self.period
        error = self.shown_at - vblank
        # Flip can return late but never early, so an early return is the better witness.
        if error < 0:
            correction = error
        else:
            correction = min(error, self.period * _LONGEST_LATE_RETURN) * _PHASE_GAIN
        self.period += correction * _PERIOD_GAIN / (late + 1)
        self._target = vblank + correction + self.period
        self.missed += late
        if not self._is_early:
            work, flip = self._drawn_at - self._poll_due, self._flip_work()
            self._reserve.learn(work, flip, self.period, missed=late > 0, lively=self._is_lively)
        self._doubt(late > 0 or abs(error) > self.period * _OFF_THE_BEAT)
        has_drifted = abs(self.period / self._measured - 1) > _LARGEST_DRIFT
        if self._doubts > _DOUBTS_BEFORE_PROBING or has_drifted:
            self._probe()

    def _flip_work(self) -> float:
        work = self._clock.work() - self._work_before_flip
        # Some drivers spin until the vblank, and then their work says nothing of their need.
        return work if work < (self.shown_at - self._drawn_at) * _SPINNING else 0.0

    def _keep_deadlines(self) -> None:
        # Deadlines that have gone by are dropped, not made up.
        late = max(int((self.shown_at - self._target) / self.period), 0)
        self.missed += late
        self._target += (late + 1) * self.period
        self._doubt(self.shown_at - self._drawn_at > self.period * _SLOW_FLIP)
        long_ago = self.shown_at - self._probed_at > _PROBE_AGAIN_SECONDS
        if self._doubts > _DOUBTS_BEFORE_PROBING and long_ago:
            self._probe()

    def _doubt(self, is_odd: bool) -> None:
        self._doubts = max(self._doubts + (2 if is_odd else -1), 0)
