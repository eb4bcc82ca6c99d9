"""The mechanical coin meter: queues its clicks, and times each one."""

from cabinet.frame.outbox import Outbox

_PULSE_SECONDS = 0.06  # on at the least, and then as long off


class Meter:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self.units_per_click = 0  # 0 where no meter is fitted
        self.units_owed = 0
        self.is_on = False
        self._wait = 0.0
        self._just_switched = False
        self._has_test_click = False

    def add(self, units: int) -> None:
        if self.units_per_click:
            self.units_owed += units

    def test(self) -> None:
        self._has_test_click = True

    def tick(self, elapsed: float, *, may_click: bool) -> None:
        if not self.units_per_click:
            return
        # The frame that switches the coil may have stalled first, so its time does not count.
        if not self._just_switched:
            self._wait = max(self._wait - elapsed, 0.0)
        self._just_switched = False
        if self._wait:
            return
        if self.is_on:
            self._strike_off()
        elif not (self._has_test_click or (may_click and self.units_owed >= self.units_per_click)):
            return
        self.is_on = not self.is_on
        self._wait, self._just_switched = _PULSE_SECONDS, True

    def _strike_off(self) -> None:
        """Counts a click that has ended. One that the power cuts short is made again."""
        if self._has_test_click:
            self._has_test_click = False
        else:
            self.units_owed -= self.units_per_click
            self._outbox.save()
