"""Tells a paddle that is being turned from a stick that is being pushed.

A digital stick jumps from the middle to an end. An analogue one passes through what lies between,
as a paddle does, but it starts in the middle, goes one way, and springs back.
"""

from collections import deque
from statistics import median_low

from cabinet.frame.inputs import Inputs, Reading
from cabinet.settings.controllers import USB

# All in readings, from 0 to 1000.
_MIDDLE = range(420, 581)
_JITTER = 50
_PLACES_PASSED = 5  # each a jitter wide
_BOTH_WAYS = 700
_TURN = 150  # on a line that can only be a paddle's
_LOWEST_POT = 400  # on such a line: a divider never reads less

_STOPPED_SECONDS = 0.3
_LEFT_THERE_SECONDS = 2.0


class _Track:
    def __init__(self, start: int) -> None:
        self.start = self.latest = self.low = self.high = start
        self.places: set[int] = set()
        self.still_for = 0.0

    def add(self, value: int) -> None:
        self.low, self.high = min(self.low, value), max(self.high, value)
        self.places.add(value // _JITTER)
        if abs(value - self.latest) > _JITTER:
            self.latest, self.still_for = value, 0.0

    def verdict(self) -> bool | None:
        """Returns whether it is a paddle, or None while that cannot be told."""
        if len(self.places) < _PLACES_PASSED:
            return False
        if self.still_for < _STOPPED_SECONDS:
            return None
        if self.start not in _MIDDLE or self.high - self.low > _BOTH_WAYS:
            return True
        if self.latest in _MIDDLE:
            return False
        return self.still_for >= _LEFT_THERE_SECONDS or None


class PaddleFinder:
    def __init__(self) -> None:
        self._recent: dict[str, deque[int]] = {}
        self._tracks: dict[str, _Track] = {}
        self.ignored: set[str] = set()

    def start_again(self) -> None:
        self._tracks = {}

    def update(self, inputs: Inputs) -> None:
        for track in self._tracks.values():
            track.still_for += inputs.elapsed
        for message in inputs.messages:
            if isinstance(message, Reading):
                place, value = message.place, message.value
                self._recent.setdefault(place, deque(maxlen=7)).append(value)
                if place not in self.ignored and (_is_usb(place) or value >= _LOWEST_POT):
                    self._tracks.setdefault(place, _Track(value)).add(value)

    def reading(self, place: str) -> int:
        return median_low(self._recent[place])

    @property
    def is_undecided(self) -> bool:
        return any(each.verdict() is None for place, each in self._tracks.items() if _is_usb(place))

    def found(self) -> str | None:
        for place, track in self._tracks.items():
            if track.verdict() if _is_usb(place) else track.high - track.low >= _TURN:
                return place
        return None


def _is_usb(place: str) -> bool:
    return place.startswith(USB.name)
