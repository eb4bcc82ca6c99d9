"""Tells a deliberate press of fire from one made out of habit, as part of a steady rhythm."""

import math

PAUSE = 1.5  # seconds without fire that end a rhythm
_SLOWEST_BEAT = 3.2  # seconds
_EVEN = 1.5  # the most by which two gaps of one steady beat differ, as a ratio
_MISSED_BEAT = 1.3  # times the gap
_PRESSES_IN_A_RHYTHM = 3


class FireGuard:
    """Watches one stick's fire button. Once raised, it stays up until the button has a rest."""

    def __init__(self) -> None:
        self.is_up = False
        self.was_pressed = False  # since it was raised
        self._stays_up_for = 0.0
        self._since_press = math.inf  # seconds since the last press
        self._gap = math.inf  # between the last two
        self._pause = PAUSE
        self._presses = 0  # in the rhythm

    @property
    def is_in_a_rhythm(self) -> bool:
        return self._presses >= _PRESSES_IN_A_RHYTHM and self._since_press < self._pause

    def put_up(self, seconds: float = 0.0) -> None:
        """Raises the guard for at least this long, however still the button is."""
        self.is_up, self.was_pressed = True, False
        self._stays_up_for = max(self._stays_up_for, seconds)
        if self._gap <= _SLOWEST_BEAT:  # a hand may have had only two presses to go by
            self._pause = max(self._pause, self._gap * _MISSED_BEAT)

    def lower(self) -> None:
        self.is_up, self._stays_up_for = False, 0.0

    def tick(self, elapsed: float) -> None:
        self._since_press += elapsed
        if self.is_up:
            self._stays_up_for -= elapsed
            if self._stays_up_for <= 0 and self._since_press >= self._pause:
                self.lower()

    def press(self) -> None:
        shorter, longer = sorted((self._gap, self._since_press))
        self._presses = self._presses + 1 if self._since_press < self._pause else 1
        # A slow but steady beat is a rhythm too, and ends only when a beat is missed.
        is_steady = longer <= min(shorter * _EVEN, _SLOWEST_BEAT)
        self._pause = max(longer * _MISSED_BEAT, PAUSE) if is_steady else PAUSE
        self._gap, self._since_press = self._since_press, 0.0
        self.was_pressed = True
