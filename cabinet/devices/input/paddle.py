"""Turns a pot's jittery readings into a knob position that rests when the knob does."""

from collections import deque
from collections.abc import Callable
from statistics import fmean, median

from cabinet.frame.inputs import Knob, Message
from cabinet.settings.harness.connectors import ARDUINO_DIVIDER_OHMS, PADDLE_OHMS

_JITTER = 0.042  # from one extreme of ±2% to the other
_SMOOTHING = 0.25
_STILL_SAMPLES = 24
GONE_SECONDS = 0.5
OPEN_CIRCUIT = 0.2  # a divider reads less only when the pot is not there


class Paddle:
    """One paddle. Readings run from 0 to 1, and in a divider are not linear in the knob's angle."""

    def __init__(
        self, seat: int, ends: tuple[int, ...], in_divider: bool, post: Callable[[Message], None]
    ) -> None:
        self._seat = seat
        self._in_divider = in_divider
        self._post = post
        lowest = ARDUINO_DIVIDER_OHMS / (ARDUINO_DIVIDER_OHMS + PADDLE_OHMS) if in_divider else 0.0
        self._left, self._right = [end / 1000 for end in ends] or (lowest, 1.0)
        self._recent: deque[float] = deque(maxlen=3)
        self._reading: float | None = None
        self._turning: deque[float] = deque(maxlen=_STILL_SAMPLES)  # empty while at rest
        self._last_good = 0.0

    @property
    def is_there(self) -> bool:
        return self._reading is not None

    def sample(self, reading: float, now: float) -> None:
        if self._in_divider and reading < OPEN_CIRCUIT:
            if now - self._last_good > GONE_SECONDS:
                self.unplug()
            return
        self._last_good = now
        # A median of three steps over a dead spot.
        self._recent.append(reading)
        if len(self._recent) < 3:
            return
        reading = median(self._recent)
        if self._reading is None:
            self._report(reading)
            return
        jitter = _JITTER * max(abs(self._right - self._left), reading)
        if not self._turning and abs(reading - self._reading) <= jitter:
            return
        self._turning.append(reading)
        if _is_still(list(self._turning), jitter):
            self._report(fmean(self._turning))
            self._turning.clear()
        else:
            self._report(self._reading + (reading - self._reading) * _SMOOTHING)

    def unplug(self) -> None:
        self._recent.clear()
        self._turning.clear()
        if self._reading is not None:
            self._reading = None
            self._post(Knob(self._seat, None))

    def retire(self) -> None:
        """Reports the paddle as gone, and silences it for good. Safe from any thread."""
        post, self._post = self._post, lambda message: None
        post(Knob(self._seat, None))

    def _report(self, reading: float) -> None:
        self._reading = reading
        left, here, right = map(self._angle, (self._left, reading, self._right))
        position = (here - left) / ((right - left) or 1.0)
        self._post(Knob(self._seat, min(max(position, 0.0), 1.0), round(reading * 1000)))

    def _angle(self, reading: float) -> float:
        """Returns a figure that is linear in the knob's angle: in a divider, the resistance."""
        return 1 / max(reading, OPEN_CIRCUIT) - 1 if self._in_divider else reading


def _is_still(readings: list[float], jitter: float) -> bool:
    """Returns whether the readings are only jitter, which unlike a slow turn hardly drifts."""
    if len(readings) < _STILL_SAMPLES:
        return False
    spread, half = max(readings) - min(readings), len(readings) // 2
    drift = abs(fmean(readings[:half]) - fmean(readings[half:]))
    return spread <= jitter * 1.2 and drift <= spread * 0.25 + 0.001
