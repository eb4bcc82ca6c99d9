"""Keeps a faulty switch that passes for a player, or for coins, from wearing out the card.

People use more than one control. When a long run of saves has all been the work of one, each
further save waits a little longer than the last. Nothing is dropped, and nothing is shown before
it is saved: the game only slows down, until any other control is touched.

A banknote can be thousands of pulses, so trains of pulses have an allowance of their own.
"""

from collections.abc import Callable

from cabinet.frame.controls import MONEY_LINES, Control
from cabinet.frame.inputs import Notice
from cabinet.language.notices import LONE_SWITCH

_FREE_SAVES = 600
_FREE_SAVES_AGAIN = 30  # for a switch that was slowed down lately
_FREE_TRAIN_SAVES = 1000  # one for each pulse of $10 in cents
_TRAIN_SAVES = 1400  # the rest are spaced out, with no notice: $100 in cents takes 17 minutes
_TRAIN_SPACING = 3.0  # seconds
_LATELY_SECONDS = 3600.0
_EXTRA_WAIT = 2.0  # seconds, for each save past those
_LONGEST_WAIT = 300.0
_TOPIC = "lone switch"


class SaveThrottle:
    def __init__(self, tell: Callable[[Notice], None]) -> None:
        self._tell = tell
        self._control: Control | None = None
        self._has_moved = False  # since the last save
        self._saves_left = _FREE_SAVES
        self._train_saves = 0
        self._slowed_at: dict[Control, float] = {}
        self.next_save_at = 0.0

    def hear(self, control: Control | None, now: float) -> None:
        """Notes a press. With no control it was a knob or a serial acceptor, so it was somebody."""
        self._has_moved = True
        if control is self._control:
            return
        if self._saves_left < 0:
            self._tell(Notice(_TOPIC))
        self._control, self.next_save_at = control, 0.0
        is_suspect = control in self._slowed_at and now - self._slowed_at[control] < _LATELY_SECONDS
        self._saves_left = _FREE_SAVES_AGAIN if is_suspect else _FREE_SAVES
        self._train_saves = _TRAIN_SAVES - _FREE_SAVES_AGAIN if is_suspect else 0

    def count_save(self, now: float, *, in_train: bool) -> None:
        """Counts a save that has just been sent, and decides when the next may be."""
        if not (self._control and (self._has_moved or self._saves_left < 0)):
            return
        self._has_moved = False
        if in_train and self._control in MONEY_LINES and self._saves_left >= 0:
            self._train_saves += 1
            if self._train_saves > _FREE_TRAIN_SAVES:
                self.next_save_at = now + _TRAIN_SPACING
            if self._train_saves <= _TRAIN_SAVES:
                return
            self._saves_left = 0
        self._saves_left -= 1
        if self._saves_left < 0:
            self._slowed_at[self._control] = now
            self.next_save_at = now + min(-self._saves_left * _EXTRA_WAIT, _LONGEST_WAIT)
            gist = LONE_SWITCH.filled(switch=self._control)
            self._tell(Notice(_TOPIC, str(gist), gist=gist))
