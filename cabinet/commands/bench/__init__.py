"""`cabinet bench`: measure the frame lock, beside an empty loop, the usual one and a bare one."""

import json
import os
import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from cabinet.commands.bench.text import as_text
from cabinet.commands.bench.turns import summed_up
from cabinet.errors import CabinetError

_TURN_SECONDS = 3.0


def run(args: Namespace) -> int:
    report = _measure(args.look, long=args.long)
    print(json.dumps(report, indent=2) if args.json else as_text(report))
    return 0


def _trial(environment: dict[str, str], name: str, **options: Any) -> dict[str, Any]:
    command = [sys.executable, "-m", "cabinet.commands.bench.trials", name, json.dumps(options)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2] or f"status {done.returncode}"
        raise CabinetError(f"the {name} trial failed: {cause}")
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def _seconds_to_first_picture(environment: dict[str, str], look: str) -> float:
    with tempfile.TemporaryDirectory(prefix="cabinet-bench-") as state:
        config = Path(state, "bench.toml")
        config.write_text(f'display.look = "{look}"')
        command = [sys.executable, "-m", "cabinet", "play", "--windowed", "--config", str(config)]
        command += ["--state-dir", state, "--log", "/dev/stdout"]
        start = time.monotonic()
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as game:
            assert game.stdout
            is_ready = any(b'"ready"' in line for line in game.stdout)
            seconds = time.monotonic() - start
            game.terminate()
    if not is_ready:
        raise CabinetError("the game did not start; see cabinet doctor")
    return seconds


def _say(what: str) -> None:
    print(f"measuring: {what}", file=sys.stderr, flush=True)


def _measure(look: str, *, long: bool) -> dict[str, Any]:
    environment = {**os.environ, "GPIOZERO_PIN_FACTORY": "mock"}
    environment.pop("NOTIFY_SOCKET", None)
    found = _trial(environment, "probe")
    if not found["driver"]:
        environment["SDL_VIDEODRIVER"] = "dummy"
    simulate, seconds = not found["vsync"], 60 if long else 10
    taps = {"simulate": simulate, "taps": seconds * 20, "seconds": seconds / 2, "look": look}
    plan: dict[str, tuple[str, dict[str, Any]]] = {
        "full_hd": ("play", taps | {"size": [1920, 1080]}),
        "soak": ("soak", {"minutes": 60 if long else 4, "look": look}),
        "tv_cycles": ("tv_cycles", {"cycles": 100, "look": look}),
    }
    if long:
        plan["many_taps"] = ("play", taps | {"taps": 10_000, "seconds": 100})
    report: dict[str, Any] = {
        "video_driver": found["driver"] or "dummy",
        "vblank": "simulated" if simulate else "real",
        "pins": "mock",
        "look": look,
        "start_seconds": median(_seconds_to_first_picture(environment, look) for _ in range(3)),
    }
    turns = 15 if long else 5
    _say("latency, in turns")
    trial = partial(_trial, environment, simulate=simulate)
    in_turns = trial("loops", look=look, turns=turns, seconds=_TURN_SECONDS)
    in_turns |= {"idle": [], "bare_loop": []}
    _say("idle, in turns")
    for _ in range(turns):
        in_turns["idle"].append(trial("idle", look=look, seconds=_TURN_SECONDS / 2))
        in_turns["bare_loop"].append(trial("bare", seconds=_TURN_SECONDS / 2))
    _say("the largest celebration, in turns")
    in_turns["celebration"] = [trial("celebration", look=look) for _ in range(turns // 2)]
    report |= {label: summed_up(each) for label, each in in_turns.items()}
    for label, (name, options) in plan.items():
        _say(label.replace("_", " "))
        report[label] = _trial(environment, name, **options)
    return report
