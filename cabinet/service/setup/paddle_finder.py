"""Tells a paddle that is being turned from a stick that is being pushed.

A digital stick jumps from the middle to an end. An analogue one passes through what lies between,
as a paddle does, but it starts in the middle, goes one way, and springs back. A pressure button's
axis starts at an end, as a paddle may, but is away from it only while a button is down.
"""

from collections import deque
from collections.abc import Iterable
from statistics import median_low

from cabinet.frame.inputs import Inputs, Reading
from cabinet.frame.sources import Source
from cabinet.settings.controllers import MOUSE, USB
from cabinet.settings.harness import usb_names

# All in readings, from 0 to 1000.
_MIDDLE = range(420, 581)
_JITTER = 50
_PLACES_PASSED = 5  # each a jitter wide
_BOTH_WAYS = 700
_TURN = 150  # on a line that can only be a paddle's
_LOWEST_POT = 400  # on such a line: a divider never reads less

# So that a mouse which is only brushed is no spinner.
_SPIN_COUNTS, _SPIN_FRAMES = 60, 20

_STOPPED_SECONDS = 0.3
_LEFT_THERE_SECONDS = 2.0
_LONGEST_PRESS_SECONDS = 6.0  # any longer is a switch, or stuck


class _Track:
    def __init__(self, start: int) -> None:
        self.start = self.latest = self.low = self.high = start
        self.places: set[int] = set()
        self.still_for = 0.0
        self.moves, self._last = 0, start
        self.home: int | None = None
        self.is_pressed = self.was_pressed = False  # any button of its device

    @property
    def span(self) -> int:
        return self.high - self.low

    def add(self, value: int) -> None:
        self.low, self.high = min(self.low, value), max(self.high, value)
        self.moves, self._last = self.moves + (value != self._last), value
        self.places.add(value // _JITTER)
        if abs(value - self.latest) > _JITTER:
            self.latest, self.still_for = value, 0.0

    def verdict(self) -> bool | None:
        """Returns whether it is a paddle, or None while that cannot be told."""
        if len(self.places) < _PLACES_PASSED or self._follows_a_button():
            return False
        if self.still_for < _STOPPED_SECONDS:
            return None
        if self.start not in _MIDDLE or self.span > _BOTH_WAYS:
            return True
        if self.latest in _MIDDLE:
            return False
        return self.still_for >= _LEFT_THERE_SECONDS or None

    def _follows_a_button(self) -> bool:
        if self.home is None or not self.was_pressed:
            return False
        return self.is_pressed or abs(self.latest - self.home) <= 2 * _JITTER


class PaddleFinder:
    def __init__(self) -> None:
        self._recent: dict[str, deque[int]] = {}
        self._tracks: dict[str, _Track] = {}
        self._down_for: dict[Source, float] = {}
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
                if place not in self.ignored and (not _is_a_pot(place) or value >= _LOWEST_POT):
                    track = self._tracks.setdefault(place, _Track(value))
                    track.add(value)
                    track.home = message.home
        self._watch_buttons(inputs)

    def _watch_buttons(self, inputs: Inputs) -> None:
        self._down_for = {s: self._down_for.get(s, 0.0) + inputs.elapsed for s in inputs.closed}
        down = _pads_of(s for s, held in self._down_for.items() if held < _LONGEST_PRESS_SECONDS)
        touched = down | _pads_of(signal.source for signal in inputs.signals)
        for place, track in self._tracks.items():
            pad = place.partition(" axis ")[0]
            track.is_pressed = pad in down
            track.was_pressed |= pad in touched

    def reading(self, place: str) -> int:
        recent = self._recent[place]
        return recent[-1] if is_a_spinner(place) else median_low(recent)

    @property
    def is_undecided(self) -> bool:
        return any(each.verdict() is None for place, each in self._tracks.items() if _is_usb(place))

    def found(self) -> str | None:
        # A trackball moves on both axes, so the one that went furthest is taken.
        turned = (place for place, track in self._tracks.items() if _is_turned(place, track))
        return max(turned, key=lambda place: self._tracks[place].span, default=None)


def _is_turned(place: str, track: _Track) -> bool:
    if is_a_spinner(place):
        return track.span >= _SPIN_COUNTS and track.moves >= _SPIN_FRAMES
    return bool(track.verdict()) if _is_usb(place) else track.span >= _TURN


def is_a_spinner(place: str) -> bool:
    return place.startswith(MOUSE.name)


def _is_a_pot(place: str) -> bool:
    return not (_is_usb(place) or is_a_spinner(place))


def _pads_of(sources: Iterable[Source]) -> set[str]:
    """Returns the USB devices whose buttons or hats these are, named as in a paddle's place."""
    names = (usb_names.split(source.name) for source in sources if source.device is USB)
    return {f"{USB.name} {device}" for device, part in names if not part.startswith("axis")}


def _is_usb(place: str) -> bool:
    return place.startswith(USB.name)
