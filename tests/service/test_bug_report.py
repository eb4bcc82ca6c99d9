"""The report that DOCTOR writes. A folder stands for the drive."""

import errno
import os
import re
import threading
from functools import partial

import pytest

from cabinet.commands.doctor import bug_report, for_the_menu
from cabinet.frame.controls import Control as C
from cabinet.service.hardware_tests.doctor_page import DoctorPage
from tests.coin_door import dial, leave, on_screen, outcome, page, visit
from tests.commands.diagnosis.card import PI_4, put
from tests.games import open_menu_item
from tests.rig import DOLLARS, credits, pulses

NAME = "cabinet-doctor.txt"
PRIVATE = (
    DOLLARS + '[arduino]\nport = "/dev/secret"\n[operator]\nname = "Den"\nvenue = "Red Lion"\n'
)


@pytest.fixture
def switch_on(rig, tmp_path):
    put(root := tmp_path / "root", PI_4)
    places = tmp_path / "cabinet.toml", tmp_path / "state"
    report = partial(bug_report.for_the_drive, *places, root=root)
    return partial(rig, appliance=True, doctor=partial(for_the_menu, *places), bug_report=report)


def write(game):
    visit(game, "DOCTOR")
    game.tap(C.P1_RIGHT)
    return outcome(game)


def test_it_waits_for_a_drive_writes_one_file_and_goes_back_to_the_findings(switch_on, tmp_path):
    visit(game := switch_on(), "DOCTOR")
    assert "USB REPORT" in on_screen(game)
    game.tap(C.P1_RIGHT)
    game.until(lambda: "PLUG IN A USB DRIVE" in on_screen(game))
    (drive := tmp_path / "sticks/sda1").mkdir(parents=True)
    assert NAME.upper() in outcome(game) and "SAFE TO PULL" in on_screen(game)
    assert [each.name for each in drive.iterdir()] == [NAME]
    text = " ".join((drive / NAME).read_text().split())
    for fact in (
        "Pi 4 Model B",
        "In use: 640x480",
        "60.00 Hz, with vsync",
        "No fault is on record",
    ):
        assert fact in text
    game.tap(C.P1_FIRE)
    assert isinstance(page(game), DoctorPage)
    game.until(lambda: "OK SETTINGS" in on_screen(game))


@pytest.mark.parametrize(
    "line",
    [
        'pin = "7391"',
        'pin = "7391',
        "pin 7391",
        "pin = 73910",
        "7391 = pin",
        "pinn = 7391",
        "[7391",
    ],
)
def test_it_has_no_pin_takings_or_settings(switch_on, drive, line):
    game = switch_on(PRIVATE + 'pin = "7391"')
    pulses(game, 7)
    game = switch_on(PRIVATE + line)
    game.tap(C.SERVICE)
    if "ENTER THE PIN" in on_screen(game):
        dial(game, "7391")
    open_menu_item(game, "DOCTOR")
    game.tap(C.P1_RIGHT)
    outcome(game)
    text = (drive / NAME).read_text()
    assert not re.search(
        r"\b73910?\b(?! MiB)|Den|Red Lion|secret|USD|\$|credit|\b1\.75\b(?!-)", text
    )
    assert re.search(r"settings: +" + ("ok" if line.endswith('1"') else "1 fault"), text)
    assert re.search(r"serial: +1 fault", text) and credits(game) == 7


def test_an_exception_in_the_doctor_is_not_quoted(switch_on, drive, monkeypatch):
    def broken(*_):
        raise ValueError('pin = "7391"')

    monkeypatch.setattr(bug_report, "examine_from_within", broken)
    write(switch_on())
    text = (drive / NAME).read_text()
    assert "ValueError" in text and "pin =" not in text


def test_an_empty_file_is_used_and_an_earlier_report_is_kept(switch_on, drive):
    (drive / NAME).touch()
    write(game := switch_on())
    first = (drive / NAME).read_bytes()
    assert "CABINET-DOCTOR-2.TXT" in write(game)
    assert first and (drive / NAME).read_bytes() == first


def test_it_needs_no_books(switch_on, drive, tmp_path):
    (tmp_path / "state").write_text("a file, where their folder should be")
    assert "SAFE TO PULL" in write(switch_on())
    assert re.search(r"Books' folder: +missing", (drive / NAME).read_text())


def test_a_slow_drive_holds_no_frame_and_a_full_one_is_left_as_it_was(
    switch_on, drive, monkeypatch
):
    game, fsync = switch_on(DOLLARS), os.fsync
    has_begun, may_end = threading.Event(), threading.Event()

    def slow_and_full(descriptor):
        if threading.current_thread().name != "usb":
            return fsync(descriptor)
        has_begun.set()
        may_end.wait(60)
        raise OSError(errno.ENOSPC, "no")

    monkeypatch.setattr(os, "fsync", slow_and_full)
    visit(game, "DOCTOR")
    game.tap(C.P1_RIGHT)
    game.until(has_begun.is_set)
    pulses(game, 1)
    assert "DO NOT PULL" in on_screen(game)
    may_end.set()
    assert "THE DRIVE IS FULL" in outcome(game) and not list(drive.iterdir())
    leave(game)
    assert credits(game) == 1
