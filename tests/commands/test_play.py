"""The installed command, as a process."""

import json
import os
import signal
import socket
import subprocess
import sys
import tomllib

import pytest

from cabinet.commands.bench.turns import summed_up
from tests.processes import CABINET, ROOT, need, play_a_round_under_x, read_log, running, wait_for


def test_a_round_from_real_x_key_presses(tmp_path):
    need("Xvfb")
    need("xdotool")
    log = play_a_round_under_x(CABINET, tmp_path)
    assert log[0] == {"frame": 1, "event": "ready"}
    assert [line["frame"] for line in log] == sorted(line["frame"] for line in log)


def test_it_is_ready_with_its_first_picture_and_stops_on_sigterm(tmp_path):
    name = f"cabinet-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("\0" + name)
        systemd.settimeout(60)
        environment = os.environ | {"NOTIFY_SOCKET": f"@{name}", "GPIOZERO_PIN_FACTORY": "mock"}
        with running([CABINET, "--log", tmp_path / "log"], env=environment) as game:
            wait_for(lambda: systemd.recv(999) == b"READY=1")
            assert systemd.recv(999) == b"WATCHDOG=1"
            wait_for(lambda: read_log(tmp_path / "log", "ready"))
            game.send_signal(signal.SIGTERM)
            assert game.wait(30) == 0


@pytest.mark.parametrize(
    "words, message",
    [(["--rules", "vegas"], "casino"), (["--log", "/no/such/log"], "cannot be written")],
)
def test_bad_usage_exits_2(words, message):
    done = subprocess.run([CABINET, *words], capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and message in done.stderr and "Traceback" not in done.stderr


def test_the_version(command):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert command("--version") == (0, f"cabinet {project['version']}\n", "")


@pytest.mark.parametrize("redirection", [">/dev/full", ">&-", "1</dev/null"])
@pytest.mark.parametrize("words", ["config", "wiring", "--version", "audit --state-dir ."])
def test_output_that_cannot_be_written_gets_one_message(tmp_path, words, redirection):
    done = shell(f"{words} {redirection}", tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert done.stderr.startswith("cabinet: cannot write the output")


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-", "<&- 2>&-"])
def test_an_error_that_cannot_be_told_still_exits_2(tmp_path, redirection):
    done = shell(f"replay nothing {redirection}", tmp_path)
    assert (done.returncode, done.stdout) == (2, "")


def test_output_is_utf_8_whatever_the_locale(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    (tmp_path / "named.toml").write_text('[operator]\nname = "Café 東京"', encoding="utf-8")
    assert 'name = "Café 東京"' in shell("config --config named.toml", tmp_path).stdout


def shell(words, folder):
    command = ["sh", "-c", f'"$0" {words}', CABINET]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)


def test_the_game_plays_with_all_of_its_streams_closed(tmp_path):
    with running(["sh", "-c", 'exec "$0" --log log <&- >&- 2>&-', CABINET], cwd=tmp_path) as game:
        wait_for(lambda: read_log(tmp_path / "log", "ready"))
        game.terminate()
        assert game.wait(30) == 0


def test_a_log_that_is_a_pipe_with_no_reader_gets_one_message(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    done = shell("--log pipe", tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "reading" in done.stderr


@pytest.mark.parametrize("method", ["store.store.Store.work", "store.event_log.EventLog._append"])
def test_a_thread_that_dies_ends_the_process(method):
    code = (
        "import sys, unittest.mock; from cabinet.commands.cli import main;"
        f" unittest.mock.patch('cabinet.{method}', side_effect=KeyError('a bug')).start();"
        " sys.exit(main(['--log', '/dev/null']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and "a thread died" in done.stderr and "a bug" in done.stderr


def test_turns_are_summed_up_by_their_medians_with_their_spread():
    turns = [{"latency_ms": {"mean": mean}, "missed": 1, "frames": 100} for mean in (10, 30, 11)]
    summary = summed_up(turns)
    assert (summary["latency_ms"], summary["missed"], summary["missed_percent"]) == (
        {"mean": 11},
        3,
        1,
    )
    assert summary["spread"] == {"latency_ms": {"mean": [10, 30]}}


def test_a_bench_trial_plays_and_counts_its_taps():
    options = json.dumps({"look": "cartridge", "simulate": True, "taps": 45, "seconds": 0.5})
    command = [CABINET.with_name("python"), "-m", "cabinet.commands.bench.trials", "play", options]
    result = json.loads(subprocess.run(command, capture_output=True, check=True, timeout=60).stdout)
    assert (result["taps"], result["lost"], result["doubled"]) == (45, 0, 0)
