"""Measures the frame lock with three paddles on a simulated bus that is well, slow or hung.

It is the trial of `cabinet bench`, with each bus beside the empty and the usual loop. A simulated
transfer sleeps, as a real one leaves the interpreter free. The chips themselves are Python, and
hold the interpreter for longer than real ones would.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
sys.path.insert(0, str(Path(__file__).parents[2] / "systemd"))

# The preset, and the seconds that each transfer takes. With None, none ever ends.
CASES = {
    "no bus": ("default", 0.0),  # shows what the host alone does to the figures
    "board": ("board", 0.0004),
    "board, slow bus": ("board", 0.1),
    "board, hung bus": ("board", None),
    "mcp3008": ("paddles", 0.0003),
}
_TAPS_A_SECOND = 40
_SPARE_PINS = (4, 5, 6, 12, 13, 19)


class TurningKnobs(dict):
    """Three paddles that never rest, which is the most work that they can make."""

    def get(self, channel):
        return 0.5 + 0.4 * math.sin(time.monotonic() * 2 + channel) if channel in self else None


def trial(case, turns, seconds, folder):
    from cabinet.commands.bench.rig import MeasuredDisplay, NoGame, SeatedCabinet
    from cabinet.commands.bench.taps import under_taps
    from cabinet.commands.bench.turns import summed_up
    from cabinet.timing.clock import Clock
    from cabinet.timing.loop import FrameLoop
    from cabinet.timing.pacer import Pacer
    from tests.buses.kernel import SimulatedKernel
    from tests.buses.system import SimulatedPi

    preset, transfer_seconds = CASES[case]
    pi = SimulatedPi(folder / "pi")
    kernel = SimulatedKernel(pi)
    settings = {"controls.preset": preset}
    if preset == "paddles":
        # The taps need an up and a down, which this preset lacks.
        moves = [f"pins.p{seat}.{move}" for seat in (1, 2, 3) for move in ("up", "down")]
        settings |= dict(zip(moves, _SPARE_PINS, strict=True))
    pi.mcp3008.angles = TurningKnobs.fromkeys((0, 1, 2))
    pi.converter.angles = TurningKnobs.fromkeys((0, 2, 4))
    clock, display = Clock(), MeasuredDisplay((640, 480), simulate=True)
    cabinet = SeatedCabinet(folder / "state", display, clock, settings=settings, kernel=kernel)
    # Taps on a port's up, down and fire would show that it has a stick, and end its paddle's work.
    cabinet.controllers.hear = lambda signals: None
    kernel.seconds = transfer_seconds
    if transfer_seconds is None:
        kernel.hang()
    readers = cabinet.controllers.readers
    pacers = {"ours": Pacer(clock), "empty": Pacer(clock), "usual": Pacer(clock, "off")}
    results, before = {label: [] for label in pacers}, sum(each.rounds for each in readers)
    for turn in range(turns):
        for label, cabinet.pacer in pacers.items():
            work = NoGame(cabinet.work) if label == "empty" else cabinet.work
            loop, taps = FrameLoop(work, clock, cabinet.pacer), round(seconds * _TAPS_A_SECOND)
            results[label].append(under_taps(loop, cabinet, display, taps, seconds, turn))
    report = {label: summed_up(each) for label, each in results.items()}
    knobs = sum(cabinet.machine.game.table.controls.paddles.leads(seat) for seat in (1, 2, 3))
    return report | {"readings": sum(each.rounds for each in readers) - before, "knobs": knobs}


def verdict(report):
    """Returns a line of figures, and whether they meet the targets of docs/timing.md."""
    ours = report["ours"]
    mean = ours["latency_ms"]["mean"]
    to_empty, to_usual = (mean / report[each]["latency_ms"]["mean"] for each in ("empty", "usual"))
    is_met = to_empty <= 1.1 and to_usual < 0.5 and ours["missed_percent"] < 0.5
    line = (
        f"{mean:.2f} ms, {to_empty:.2f} x the empty loop's, {to_usual:.2f} x the usual loop's;"
        f" {ours['missed']} of {ours['frames']} frames missed"
        f" ({report['empty']['missed']} in the empty loop);"
        " {lost} lost and {doubled} doubled in {taps} taps;"
        " {knobs} knobs, read {readings} times".format(**(ours | report))
    )
    return line, is_met and not (ours["lost"] or ours["doubled"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=3.0, help="of each turn")
    parser.add_argument("--case", choices=CASES, help="run only this, and print JSON")
    args = parser.parse_args()
    if args.case:
        with tempfile.TemporaryDirectory(prefix="cabinet-bench-") as folder:
            print(json.dumps(trial(args.case, args.turns, args.seconds, Path(folder))))
        return 0
    all_are_met = True
    for case in CASES:
        command = [sys.executable, "-m", __spec__.name, *sys.argv[1:], "--case", case]
        line, is_met = verdict(json.loads(subprocess.check_output(command)))
        print(f"{case:17}{'met' if is_met else 'NOT MET':9}{line}", flush=True)
        all_are_met &= is_met
    return 0 if all_are_met else 1


if __name__ == "__main__":
    sys.exit(main())
