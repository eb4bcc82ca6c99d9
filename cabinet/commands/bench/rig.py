"""The real cabinet on mock pins, with a simulated vblank where the display has none."""

import math
import resource
import sys
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from cabinet.app.frame import FrameWork
from cabinet.app.startup import Options, Parts
from cabinet.blackjack.game import SCHEMA, Blackjack
from cabinet.commands.bench.tapper import StampedPin
from cabinet.devices.buses.kernel import Kernel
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
from cabinet.timing.loop import FrameLoop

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


class TimedWork(FrameWork):
    """A frame's work that times its own step and draw."""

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
    """The empty loop's work: it polls and flips as the cabinet does, and does nothing between."""

    has_picture, wants_chores, wants_whole_frame = True, False, False

    def __init__(self, work: TimedWork) -> None:
        self.poll, self.flip = work.poll, work.flip

    def step(self) -> bool:
        return False

    def chores(self) -> None:
        pass

    draw, dispatch = step, chores


class SeatedCabinet(Parts[Blackjack]):
    """A cabinet with three players at its table, and its loop locked."""

    def __init__(
        self,
        state_dir: Path,
        display: Display,
        clock: Clock,
        store: type[Store] = BackgroundStore,
        settings: Mapping[str, object] = {},
        kernel: Kernel | None = None,
    ) -> None:
        self.factory = MockFactory(pin_class=StampedPin)
        options = Options(state_dir, clock, display, lambda: self.factory, store, seed=1)
        # Its pins are mocks, so it must not touch the buses of a cabinet that it is run on.
        options = replace(options, kernel=kernel or Kernel(state_dir))
        super().__init__(Blackjack, options, Layers(SCHEMA, "", {"timeouts.table": 0, **settings}))
        self.work = TimedWork(self)
        self.loop = FrameLoop(self.work, clock, self.pacer)
        realtime.prepare()
        for control in (Control.P1_FIRE, *(Control(f"p{seat}.fire") for seat in SEATS)):
            self.tap_key(control)
            for _ in range(20):
                self.loop.frame()

    def tap_key(self, control: Control) -> None:
        source = Source(KEYBOARD, self.machine.settings.keys[control][0])
        self.latch.edge(source, True)
        self.latch.edge(source, False)


def megabytes(figure: str) -> float:
    """Returns VmRSS (now) or VmHWM (the peak). With no /proc, it is always the peak."""
    status = Path("/proc/self/status")
    if status.exists():
        # getrusage would count the parent's memory from before the exec.
        return int(status.read_text().partition(f"{figure}:")[2].split()[0]) / 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1024**2 if sys.platform == "darwin" else 1024)
