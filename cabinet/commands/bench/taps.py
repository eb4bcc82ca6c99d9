"""Taps the pins while a loop runs, and times each tap to the vblank that showed it."""

import time
from array import array
from collections.abc import Sequence
from statistics import fmean, median
from typing import Any

from cabinet.commands.bench.rig import MeasuredDisplay, SeatedCabinet, megabytes
from cabinet.commands.bench.tapper import Tapper
from cabinet.frame.inputs import Inputs
from cabinet.timing.loop import FrameLoop

_LEAD_IN_FRAMES = 40  # for the pacer to find the vblank again


def milliseconds(samples: Sequence[float]) -> dict[str, float]:
    ordered = sorted(samples) or [0.0]
    return {"mean": fmean(ordered) * 1000, "p99": ordered[len(ordered) * 99 // 100] * 1000}


def missed_frames(vblanks: Sequence[float]) -> dict[str, float]:
    """Counts missed frames from the display's side, and not by the loop's own opinion."""
    gaps = [later - earlier for earlier, later in zip(vblanks, vblanks[1:], strict=False)]
    period = median(gaps)
    missed = sum(max(round(gap / period) - 1, 0) for gap in gaps)
    frames = len(gaps) + missed
    return {
        "hertz": 1 / period,
        "frames": frames,
        "missed": missed,
        "missed_percent": missed / frames * 100,
    }


def under_taps(
    loop: FrameLoop,
    cabinet: SeatedCabinet,
    display: MeasuredDisplay,
    taps: int,
    seconds: float,
    seed: int = 0,
) -> dict[str, Any]:
    tapper = Tapper(cabinet.factory, cabinet.machine.settings.input_pins(), taps, seconds, seed)
    latencies, costs, draws, reserves, vblanks = (array("d") for _ in range(5))
    doubled, rounds = 0, cabinet.machine.game.table.rounds

    def note(inputs: Inputs) -> None:
        nonlocal doubled
        costs.append(cabinet.pacer.cost)
        draws.append(cabinet.work.step_and_draw)
        reserves.append(cabinet.pacer.reserve)
        vblanks.append(display.vblank)
        for control, pressed, *_ in inputs.changes:
            if pressed and tapper.unanswered[control]:
                latencies.append(display.vblank - tapper.unanswered[control].popleft())
            elif pressed:
                doubled += 1

    cabinet.pacer.restart(display.hertz)
    for _ in range(_LEAD_IN_FRAMES):
        loop.frame()
    start, cpu = time.monotonic(), time.process_time()
    tapper.start()
    while tapper.is_alive():
        loop.frame()
        note(cabinet.work.polled)
    return {
        "cpu_percent": (time.process_time() - cpu) / (time.monotonic() - start) * 100,
        "taps": tapper.count,
        "lost": sum(map(len, tapper.unanswered.values())),
        "doubled": doubled,
        "rounds": cabinet.machine.game.table.rounds - rounds,
        "latency_ms": milliseconds(latencies),
        "step_and_draw_ms": milliseconds(draws),
        "with_poll_ms": milliseconds(costs),
        "reserve_ms": milliseconds(reserves),
        "memory_mb": megabytes("VmHWM"),
        **missed_frames(vblanks),
    }
