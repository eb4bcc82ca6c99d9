"""The real `cabinet` command as a process, and an X server to show it on."""

import contextlib
import json
import os
import select
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CABINET = Path(sys.executable).with_name("cabinet")


def need(tool):
    if not shutil.which(tool):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not installed")


def wait_for(condition, seconds=60, explain=str, pause=0.002):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"it never happened. {explain()}"
        time.sleep(pause)
    return result


def read_log(path, event=None):
    lines = path.read_text().split("\n")[:-1] if path.exists() else []
    return [line for line in map(json.loads, lines) if event in (None, line["event"])]


@contextlib.contextmanager
def running(command, **options):
    process = subprocess.Popen([str(word) for word in command], **options)
    try:
        yield process
    finally:
        process.kill()
        process.communicate(timeout=30)


@contextlib.contextmanager
def x_server(size="640x480"):
    """Gives the environment for its clients."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{size}x24"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert select.select([server.stdout], [], [], 60)[0], "Xvfb did not start"
        display = server.stdout.readline().decode().strip()
        yield os.environ | {"DISPLAY": f":{display}", "SDL_VIDEODRIVER": "x11"}
        server.terminate()
        server.wait(30)


def play_a_round_under_x(cabinet, folder):
    """By real X key presses. Returns the log."""
    log = folder / "log.jsonl"
    command = [cabinet, "play", "--seed", 3, "--log", log, "--state-dir", folder / "state"]
    with x_server() as environment, running(command, env=environment, cwd=folder) as game:

        def press(key):
            before = len(read_log(log, "release"))
            subprocess.run(["xdotool", "key", key], env=environment, check=True, timeout=30)
            wait_for(lambda: len(read_log(log, "release")) > before)

        wait_for(lambda: read_log(log, "ready"))
        geometry = ["xdotool", "getwindowfocus", "-f", "getwindowgeometry"]
        assert (
            b"640x480"
            in subprocess.run(geometry, env=environment, capture_output=True, timeout=30).stdout
        )
        press("Return")
        press("Return")
        wait_for(lambda: read_log(log, "prompt"))
        for key in ("Right", "Up", "Return"):
            press(key)
        wait_for(lambda: len(read_log(log, "prompt")) > 1)
        press("space")
        wait_for(lambda: read_log(log, "round"))
        game.terminate()
        assert game.wait(30) == 0
    (played,) = read_log(log, "round")
    assert played["seats"] == [{"seat": 1, "chips": 200, "bet": 6, "actions": ["STAY"]}]
    return read_log(log)
