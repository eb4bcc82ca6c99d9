"""One trial, in a process of its own so that its CPU and memory are its own."""

import json
import sys
import tempfile
import time
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame

from cabinet.blackjack.autoplay import SensiblePlan, next_control
from cabinet.commands.bench.celebration import celebrate
from cabinet.commands.bench.rig import MeasuredDisplay, NoGame, SeatedCabinet, megabytes
from cabinet.commands.bench.taps import missed_frames, under_taps
from cabinet.devices.video.display import Display
from cabinet.frame.controls import SEATS, Move, stick
from cabinet.settings import sections
from cabinet.store.background import BackgroundStore
from cabinet.store.disk.contents import Contents
from cabinet.store.disk.copies import SECOND
from cabinet.store.store import Store
from cabinet.timing.clock import Clock
from cabinet.timing.loop import FrameLoop
from cabinet.timing.pacer import Lock, Pacer

SMALL = (640, 480)
_TAPS_A_SECOND = 40
_SLOW_COMMIT_SECONDS = 0.2
_SETTLING_FRAMES = 170  # for the table to fall idle


def _seated(
    state: Path, look: str, display: Display, clock: Clock, store: type[Store] = BackgroundStore
) -> SeatedCabinet:
    return SeatedCabinet(state, display, clock, store, {"display.look": look})


def probe(state: Path) -> dict[str, Any]:
    display = Display(SMALL)
    if display.open(sections.DisplaySettings()):
        return {"driver": None, "vsync": False}
    driver = pygame.display.get_driver()
    cabinet = SeatedCabinet(state, display, Clock())
    return {"driver": driver, "vsync": cabinet.pacer.lock is Lock.VSYNC}


def play(
    state: Path, look: str, simulate: bool, taps: int, seconds: float, size: tuple[int, int] = SMALL
) -> dict[str, Any]:
    display = MeasuredDisplay((size[0], size[1]), simulate=simulate)
    cabinet = _seated(state, look, display, Clock())
    return under_taps(cabinet.loop, cabinet, display, taps, seconds)


def loops(state: Path, look: str, simulate: bool, turns: int, seconds: float) -> dict[str, Any]:
    """Times each kind of loop in turn, in one process, since only one can have a Pi's display."""
    clock, display = Clock(), MeasuredDisplay(SMALL, simulate=simulate)
    cabinet = _seated(state, look, display, clock)
    pacers = {label: Pacer(clock) for label in ("ours", "empty_loop", "slow_disk")}
    pacers["usual_loop"] = Pacer(clock, "off")
    results: dict[str, list[dict[str, Any]]] = {label: [] for label in pacers}
    second = cabinet.store.copies[SECOND]
    write = second.write

    def slow_write(contents: Contents) -> bool:
        time.sleep(_SLOW_COMMIT_SECONDS)  # as its sync would
        return write(contents)

    for turn in range(turns):
        for label, cabinet.pacer in pacers.items():
            second.write = slow_write if label == "slow_disk" else write  # type: ignore[method-assign]
            work = NoGame(cabinet.work) if label == "empty_loop" else cabinet.work
            loop, taps = FrameLoop(work, clock, cabinet.pacer), round(seconds * _TAPS_A_SECOND)
            results[label].append(under_taps(loop, cabinet, display, taps, seconds, turn))
    return results


def celebration(state: Path, look: str, simulate: bool) -> dict[str, Any]:
    display = MeasuredDisplay(SMALL, simulate=simulate)
    return celebrate(_seated(state, look, display, Clock()), display)


def _cpu(frame: Callable[[], None], display: MeasuredDisplay, seconds: float) -> dict[str, Any]:
    vblanks = array("d")
    start, cpu = time.monotonic(), time.process_time()
    while time.monotonic() - start < seconds:
        frame()
        vblanks.append(display.vblank)
    percent = (time.process_time() - cpu) / (time.monotonic() - start) * 100
    return {"cpu_percent": percent, **missed_frames(vblanks)}


def idle(state: Path, look: str, simulate: bool, seconds: float) -> dict[str, Any]:
    display = MeasuredDisplay(SMALL, simulate=simulate)
    cabinet = _seated(state, look, display, Clock())
    for _ in range(_SETTLING_FRAMES):
        cabinet.loop.frame()
    return {"sound": cabinet.speaker.works, **_cpu(cabinet.loop.frame, display, seconds)}


def bare(state: Path, simulate: bool, seconds: float) -> dict[str, Any]:
    display = MeasuredDisplay(SMALL, simulate=simulate)
    display.open(sections.DisplaySettings())
    display.flip()
    return _cpu(display.flip, display, seconds)


class _HurriedClock(Clock):
    _now = 0.0

    def now(self) -> float:
        return self._now

    def sleep_until(self, moment: float) -> None:
        self._now = max(self._now, moment)


class _UnseenDisplay(Display):
    unplugged = False

    def flip(self) -> None:
        pass

    def is_unplugged(self) -> bool:
        return self.unplugged


def soak(state: Path, look: str, minutes: int) -> dict[str, Any]:
    """Measures the memory of a long game, which is stepped, drawn and stored but not waited for."""
    clock, plan = _HurriedClock(), SensiblePlan()
    cabinet = _seated(state, look, _UnseenDisplay(SMALL), clock, Store)
    table, readings = cabinet.machine.game.table, []
    for minute in range(1, minutes + 1):
        while clock.now() < minute * 60:
            empty = [stick(seat, Move.FIRE) for seat in SEATS if not table.seats[seat].in_play]
            if control := next(iter(empty), None) or next_control(table, plan):
                cabinet.tap_key(control)
            for _ in range(10):
                cabinet.loop.frame()
            cabinet.store.work()
        readings.append(megabytes("VmHWM"))
    return {
        "minutes": minutes,
        "rounds": cabinet.machine.game.table.rounds,
        "halfway_mb": readings[minutes // 2 - 1],
        "end_mb": readings[-1],
    }


def tv_cycles(state: Path, look: str, cycles: int) -> dict[str, Any]:
    """Measures the memory as the TV goes off and on, which reopens the display and the sound."""
    clock, display = _HurriedClock(), _UnseenDisplay(SMALL)
    cabinet = _seated(state, look, display, clock, Store)
    readings = []
    for _ in range(cycles):
        for display.unplugged in (True, False):
            end = clock.now() + 1.5
            while clock.now() < end:
                cabinet.loop.frame()
        readings.append(megabytes("VmRSS"))
    return {"cycles": cycles, "first_mb": readings[0], "last_mb": readings[-1]}


if __name__ == "__main__":
    trials: dict[str, Callable[..., dict[str, Any]]] = {
        trial.__name__: trial
        for trial in (probe, play, loops, celebration, idle, bare, soak, tv_cycles)
    }
    with tempfile.TemporaryDirectory(prefix="cabinet-bench-") as folder:
        print(json.dumps(trials[sys.argv[1]](Path(folder), **json.loads(sys.argv[2]))))
