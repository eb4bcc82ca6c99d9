"""The real cabinet on mock pins, with a simulated vblank where the display has none."""

import math
import resource
import sys
import time
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from cabinet.app import Cabinet, Options
from cabinet.blackjack.game import SCHEMA, Blackjack
from cabinet.commands.bench.tapper import StampedPin
from cabinet.devices.video.display import Display
from cabinet.frame.controls import SEATS, Control
from cabinet.frame.inputs import Inputs
from cabinet.frame.sources import Source
from cabinet.settings.controllers import KEYBOARD
from cabinet.settings.layers import Layers
from cabinet.store.background import BackgroundStore
from cabinet.store.store import Store
from cabinet.timing import realtime
from cabinet.timing.clock import Clock

SIMULATED_HERTZ = 60


class MeasuredDisplay(Display):
    def __init__(self, size: tuple[int, int], *, simulate: bool) -> None:
        super().__init__(size)
        self._simulate = simulate
        self._clock = Clock()
        self.vblank = 0.0  # the one that showed the last picture

    def flip(self) -> None:
        super().flip()
        self.vblank = self._clock.now()
        if self._simulate:
            self.vblank = math.ceil(self.vblank * SIMULATED_HERTZ) / SIMULATED_HERTZ
            self._clock.sleep_until(self.vblank)


class WatchedCabinet(Cabinet[Blackjack]):
    step_and_draw = 0.0
    polled = Inputs(0.0)

    def poll(self, elapsed: float) -> bool:
        has_input = super().poll(elapsed)
        self.polled, self.step_and_draw = self.inputs, 0.0
        self._polled_at = time.perf_counter()
        return has_input

    def draw(self) -> bool:
        changed = super().draw()
        self.step_and_draw = time.perf_counter() - self._polled_at
        return changed


class NoGame:
    """For the empty loop: it polls and flips as the cabinet does, and does nothing between."""

    has_picture = True

    def __init__(self, cabinet: WatchedCabinet) -> None:
        self.poll, self.flip = cabinet.poll, cabinet.flip

    def step(self) -> bool:
        return False

    def draw(self) -> bool:
        return False

    def chores(self) -> None:
        pass

    def rehearse(self, in_full: bool) -> None:
        pass

    dispatch = chores


def seated_cabinet(
    state_dir: Path, display: Display, clock: Clock, store: type[Store] = BackgroundStore
) -> tuple[WatchedCabinet, MockFactory]:
    """At a three-seat table, with the loop locked."""
    factory = MockFactory(pin_class=StampedPin)
    given: dict[str, object] = {"timeouts.table": 0}
    cabinet = WatchedCabinet(
        Blackjack,
        state_dir,
        Layers(SCHEMA, "", given),
        Options(seed=1),
        clock,
        display,
        lambda: factory,
        store,
    )
    realtime.prepare()
    for control in (Control.P1_FIRE, *(Control(f"p{seat}.fire") for seat in SEATS)):
        tap_key(cabinet, control)
        for _ in range(20):
            cabinet.loop.frame()
    return cabinet, factory


def tap_key(cabinet: WatchedCabinet, control: Control) -> None:
    source = Source(KEYBOARD, cabinet.machine.settings.keys[control][0])
    cabinet.latch.edge(source, True)
    cabinet.latch.edge(source, False)


def megabytes(figure: str) -> float:
    """VmRSS for now, or VmHWM for the peak. Where there is no /proc, always the peak."""
    status = Path("/proc/self/status")
    if status.exists():
        # getrusage would count the parent's memory from before the exec.
        return int(status.read_text().partition(f"{figure}:")[2].split()[0]) / 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1024**2 if sys.platform == "darwin" else 1024)
