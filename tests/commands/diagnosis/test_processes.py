"""The real game failing, and the units' own commands on what the installer has copied."""

import os
import re
import socket
import subprocess
import sys

import pytest

from cabinet.commands.diagnosis.places import NO_PICTURE
from cabinet.store.disk.lock import take_lock
from tests.appliance.fake_pi import FakePi
from tests.commands.diagnosis.card import put
from tests.processes import CABINET, ROOT, running, wait_for

PIN = "7391"
SETTINGS = f'[operator]\nvenue = "Red Lion"\npin = {PIN} oops\n'
_PLAY = "import sys; from cabinet.commands.cli import main; sys.exit(main(sys.argv[1:]))"


def last_status(folder, command=(CABINET,), **environment):
    """Runs the game until it fails, and returns its exit status and what systemd would keep."""
    (folder / "cabinet.toml").write_text(SETTINGS)
    name = f"cabinet-diagnosis-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("\0" + name)
        words = ["play", "--appliance", "--config", folder / "cabinet.toml"]
        environment = os.environ | {"NOTIFY_SOCKET": f"@{name}"} | environment
        done = subprocess.run([*command, *words], env=environment, capture_output=True, timeout=60)
        systemd.sendto(b"END", "\0" + name)
        said = [each.decode() for each in iter(lambda: systemd.recv(4096), b"END")]
    return done.returncode, [each[7:] for each in said if each.startswith("STATUS=")][-1]


def shown_and_written(card, status, said):
    drive = card.plug_in({"cabinet-doctor.txt": b""})
    card.fail(status=status, said=said)
    screen, report = card.screen(), (drive / "cabinet-doctor.txt").read_text()
    assert not re.search(rf"\b{PIN}\b(?! MiB)|Red Lion|oops", screen + report)
    return screen, report


@pytest.mark.parametrize(
    "method, error, words",
    [
        ("app.startup.Parts._post_warnings", "KeyError(text)", "KeyError in"),
        ("app.frame.FrameWork.step", "CabinetError(text)", "fault in its own program"),
        ("app.frame.FrameWork.step", "CabinetError('no picture: ' + text)", "its own program"),
        ("app.startup.Parts._start_store", "OSError(28, text, text)", "memory card is full"),
        ("app.startup.Parts._start_store", "OSError(5, text)", "cannot be read or written"),
        ("graphics.pixels.prepare", "MemoryError(text)", "out of memory"),
        ("store.store.Store.work", "ValueError(text)", "ValueError in"),
    ],
)
def test_an_exception_is_named_but_never_quoted(card, tmp_path, method, error, words):
    code = (
        f"import unittest.mock; from cabinet.errors import CabinetError; text = {SETTINGS!r};"
        f" unittest.mock.patch('cabinet.{method}', side_effect={error}).start(); {_PLAY}"
    )
    screen, report = shown_and_written(card, *last_status(tmp_path, (sys.executable, "-c", code)))
    assert words in screen and words in report


@pytest.mark.parametrize(
    "name, text, words",
    [
        ("pygame.py", "import no_such_module", "no_such_module will not load"),
        ("pygame.py", "raise ImportError('libSDL2-2.0.so.0: no')", "libSDL2-2.0.so.0 will not"),
        ("pygame.py", "def (", "SyntaxError"),
        ("pygame.py", "\0" * 99, " in cabinet."),
        ("pygame.pyc", "\0" * 99, "pygame will not load"),
    ],
)
def test_a_broken_library_is_named(card, tmp_path, name, text, words):
    put(tmp_path, {f"broken/{name}": text})
    ending = last_status(tmp_path, PYTHONPATH=f"{tmp_path / 'broken'}:{ROOT}")
    screen, report = shown_and_written(card, *ending)
    assert "a library, is missing or damaged" in screen and words in screen and words in report


def test_a_display_that_will_never_open(card, tmp_path):
    code = (
        "import unittest.mock; unittest.mock.patch("
        f"'cabinet.devices.sdl.video_drivers', return_value=['x11']).start(); {_PLAY}"
    )
    alone = {"SDL_VIDEODRIVER": "none", "DISPLAY": "", "WAYLAND_DISPLAY": ""}
    screen, _ = shown_and_written(
        card, *last_status(tmp_path, (sys.executable, "-c", code), **alone)
    )
    assert "cannot draw without a desktop. No coins, please. What to do: Install" in screen


def test_books_that_another_game_has(card, tmp_path):
    (tmp_path / "default-state").mkdir()
    lock = take_lock(tmp_path / "default-state")
    assert "Another copy of the game" in shown_and_written(card, *last_status(tmp_path))[0]
    lock.close()


def test_the_game_says_when_it_has_no_picture_and_clears_the_console_when_it_has(card):
    code = (
        "import functools, pathlib; from cabinet.commands.diagnosis import first_picture as own;"
        f" root = pathlib.Path({str(card.root)!r}); own._PATIENCE_SECONDS = 0;"
        " own.FirstPicture = functools.partial(own.FirstPicture, root=root);"
        " from cabinet.devices.video.display import Display, DisplayFault, Fault;"
        " really, off = Display.open, DisplayFault(Fault('off'), will_pass=True);"
        f" Display.open = lambda *all: really(*all) if (root / 'tv').exists() else off; {_PLAY}"
    )
    card.fail()
    assert card.screen()
    environment = os.environ | {"RUNTIME_DIRECTORY": str(card.root / "run/cabinet")}
    with running([sys.executable, "-c", code, "--appliance"], env=environment):
        wait_for((card.root / NO_PICTURE).exists)
        (card.root / "tv").touch()
        wait_for(lambda: not card.console.text())
        assert not (card.root / NO_PICTURE).exists()


@pytest.fixture
def installed(card, tmp_path):
    """Gives a unit's command and folder. There is no environment, and Python has no packages."""
    (tmp_path / "pi").mkdir()
    pi = FakePi(tmp_path / "pi")
    pi.install()
    (pi.root / "opt").rename(card.root / "opt")
    (card.root / "usr/bin").mkdir(parents=True)
    (card.root / "usr/bin/python3").symlink_to(os.path.realpath(sys.executable))

    def command_of(unit):
        text = re.sub(r"(?m)(?<=[= ])/(?=opt|usr|$)", f"{card.root}/", pi.text(unit))
        settings = dict(re.findall(r"(?m)^(\w+)=(.*)", text))
        return settings["ExecStart"].split(), settings.get("WorkingDirectory", "/")

    return lambda name: command_of(f"etc/systemd/system/{name}")


def test_the_installed_copy_tells_with_no_environment_and_clears_up_on_sigterm(card, installed):
    card.start()
    card.end(status=203)
    command, folder = installed("cabinet-failed.service")
    subprocess.run(command, cwd=folder, check=True, timeout=60)
    assert card.watch_was_started and card.console.text() == ""
    drive = card.plug_in({"cabinet-doctor.txt": b""})
    command, folder = installed("cabinet-watch.service")
    with running(command, cwd=folder) as watch:
        wait_for(lambda: "safe to pull" in card.console.text(), explain=card.console.text)
        assert "Python environment is missing" in card.console.text()
        watch.terminate()
        assert watch.wait(30) == 0 and card.console.text() == ""
    assert "Python environment is missing" in (drive / "cabinet-doctor.txt").read_text()


def test_with_no_python_at_all_there_are_still_words(card, installed):
    (card.root / "usr/bin/python3").unlink()
    command, folder = installed("cabinet-failed.service")
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=60)
    assert "DID NOT START The system on the card is damaged. No coins" in card.console.text()
