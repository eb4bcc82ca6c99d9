"""Bouncing taps on gpiozero's mock pins, from a thread outside the loop."""

import heapq
import threading
from collections import deque
from collections.abc import Iterator, Mapping
from random import Random

from gpiozero.pins.mock import MockFactory, MockPin

from cabinet.frame.controls import SEATS, Control, Move, stick
from cabinet.timing.clock import Clock

# Enough to bet, hit and stay, so that the frames being timed are those of real rounds.
TAPPED = [stick(seat, move) for seat in SEATS for move in (Move.UP, Move.DOWN, Move.FIRE)]
_LONGEST_BOUNCE = 0.006
_SHORTEST_TAP_CYCLE = 0.010 + 2 * _LONGEST_BOUNCE + 0.030

Edge = tuple[float, Control, bool, bool]  # time, control, closed, first edge of a tap


class StampedPin(MockPin):  # type: ignore[misc]
    """A pin that, like the kernel, reports when an edge happened, however late it is delivered."""

    stamp = 0.0

    def _call_when_changed(self) -> None:
        self._last_change = self.stamp
        super()._call_when_changed()


def _taps(control: Control, start: float, count: int, cycle: float, seed: int) -> Iterator[Edge]:
    random, time = Random(f"{control}{seed or ''}"), start
    for _ in range(count):
        time += 0.010 + random.uniform(0, 2 * max(cycle - _SHORTEST_TAP_CYCLE / 2, 0))
        for closed in (True, False):
            bounce = random.choice((0.0, 0.0015, 0.003, _LONGEST_BOUNCE))
            chatter = sorted(random.uniform(0, bounce) for _ in range(4 if bounce else 0))
            for index, offset in enumerate((0.0, *chatter)):
                yield time + offset, control, closed != bool(index % 2), closed and not index
            time += bounce + (random.uniform(0.003, 0.030) if closed else 0.0)


class Tapper(threading.Thread):
    def __init__(
        self,
        factory: MockFactory,
        pins: Mapping[Control, int],
        count: int,
        seconds: float,
        seed: int,
    ) -> None:
        super().__init__(daemon=True)
        self._pins = {control: factory.pin(pins[control]) for control in TAPPED}
        self._each = -(-count // len(TAPPED))
        self._seed = seed
        self._cycle = seconds / self._each
        self.count = self._each * len(TAPPED)
        self.unanswered: dict[Control, deque[float]] = {control: deque() for control in TAPPED}

    def run(self) -> None:
        clock = Clock()
        start = clock.now() + 0.05
        lines = [_taps(control, start, self._each, self._cycle, self._seed) for control in TAPPED]
        for time, control, closed, is_first in heapq.merge(*lines):
            clock.sleep_until(time)
            if is_first:
                self.unanswered[control].append(time)
            pin = self._pins[control]
            pin.stamp = time
            (pin.drive_low if closed else pin.drive_high)()
            pin.states.clear()
        clock.sleep_until(clock.now() + 0.2)
