import gc
import json
import os

import pytest
from hypothesis import HealthCheck, settings

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_state(tmp_path, monkeypatch):
    """No test may find, or write to, a real cabinet's books."""
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path / "default-state"))
    for name in ("NOTIFY_SOCKET", "GPIOZERO_PIN_FACTORY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def small_heap():
    """Hides pytest's own objects from the collector, which the frame loop runs every minute.

    On a fake clock the minutes pass quickly, and searching that heap would be most of the work.
    """
    gc.collect()
    gc.freeze()


@pytest.fixture
def rig(tmp_path, monkeypatch):
    """Starts a whole cabinet. Starting another first cuts the power of the last."""
    from tests.rig import Rig

    started = []

    def start(settings="", **options):
        if started:
            options.setdefault("computer", started[0].computer)
            started.pop().cut_power()
        started.append(Rig(tmp_path, monkeypatch, settings, **options))
        return started[0]

    yield start
    if started:
        started.pop().cut_power()


@pytest.fixture
def command(capsys):
    """Runs `cabinet` in this process, and gives its status, output and errors."""
    from cabinet.commands.cli import main

    def run(*words):
        capsys.readouterr()
        return (main([str(word) for word in words]), *capsys.readouterr())

    return run


@pytest.fixture
def audit(command, tmp_path):
    return lambda: json.loads(command("audit", "--state-dir", tmp_path / "state", "--json")[1])


@pytest.fixture
def drive(tmp_path):
    """A USB drive, where systemd would offer one."""
    (folder := tmp_path / "sticks/sda1").mkdir(parents=True)
    return folder


@pytest.fixture
def usb(tmp_path, monkeypatch):
    from tests.usb_devices import UsbPorts

    ports = UsbPorts(tmp_path / "sys", monkeypatch)
    yield ports
    ports.unplug_all()
