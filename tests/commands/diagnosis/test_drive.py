"""The empty file that a failed start fills. A folder stands for the drive."""

import errno
import os
import shutil

import pytest

NAME = "cabinet-doctor.txt"


def files_on(drive):
    return {each.name: each.read_bytes() for each in drive.iterdir() if each.is_file()}


@pytest.mark.parametrize(
    "name, blank",
    [
        *((name, b"") for name in (NAME, "CABINET-DOCTOR.TXT", "Cabinet-Doctor.txt.txt")),
        *((NAME, blank) for blank in (b"\n", b" \r\n", b"\xef\xbb\xbf", b"\xef\xbb\xbf\r\n")),
        *((NAME, blank) for blank in (b"\xff\xfe", b"\xff\xfe\r\0\n\0", b"\xfe\xff\0\n", b"\x1a")),
    ],
)
def test_an_empty_file_is_filled_however_it_was_made_and_nothing_else_is_touched(card, name, blank):
    others = {f"._{name}": b"", "notes.txt": b"", "cabinet-doctor.txt.bak": b""}
    drive = card.plug_in({name: blank} | others)
    card.fail(status=203)
    assert "It is safe to pull the drive" in card.screen()
    found = files_on(drive)
    report = found.pop(name).decode()
    assert report.startswith("Black Jack") and "Python environment is missing" in report
    assert found == others


def test_the_report_has_each_kind_of_fact_and_no_serial_number(card):
    card.fail(status=203)
    drive = card.plug_in({NAME: b""})
    card.screen()
    text = (drive / NAME).read_text()
    lines = {" ".join(line.split()) for line in text.splitlines()}
    assert lines >= {
        *("Model: Raspberry Pi 4 Model B Rev 1.4", "Revision: c03114", "systemd: 257.13-1"),
        *("Video memory (CMA): 256 MiB, 200 MiB free", "System: Debian GNU/Linux 13 (trixie)"),
        *("HDMI-A-1 modes: 1920x1080 1280x720", "Card 0: vc4hdmi0, vc4-hdmi - vc4-hdmi-0"),
        *("USB 1-1.2: 0079:0006 Generic?USB ?[2JJoystick", "Input: DragonRise Joystick"),
        *("Since power-on: 41 s", "Detail: exit-code, exit status 203"),
    }
    assert "feedface" not in text and "Could not be read" not in text


@pytest.mark.parametrize("held", [b"x", b"\xff\xfex\0", b"\n" * 99 + b"notes", b"{\\rtf1}"])
def test_a_file_with_anything_in_it_is_left_alone(card, held):
    drive = card.plug_in({NAME: held})
    card.fail()
    assert "has no empty file" in card.screen() and files_on(drive) == {NAME: held}


def test_a_link_a_folder_a_pipe_and_a_file_further_down_are_left_alone(card, tmp_path):
    drive = card.plug_in({})
    (tmp_path / "elsewhere").touch()
    (drive / NAME).symlink_to(tmp_path / "elsewhere")
    os.mkfifo(drive / NAME.upper())
    (folder := drive / f"{NAME}.txt").mkdir()
    (folder / NAME).touch()
    card.fail()
    assert "has no empty file" in card.screen()
    assert (tmp_path / "elsewhere").read_bytes() == (folder / NAME).read_bytes() == b""


def test_a_drive_is_looked_at_once_and_one_is_filled_a_boot(card):
    card.fail()
    assert "plug in a USB drive" in card.screen()
    drive = card.plug_in({})
    assert "has no empty file" in card.screen()
    (drive / NAME).touch()
    card.screen()
    assert files_on(drive) == {NAME: b""}
    card.plug_in({})  # again
    assert "safe to pull" in card.screen() and files_on(drive)[NAME]
    shutil.rmtree(drive)
    card.watch = type(card.watch)(card.root)
    card.fail()
    drive = card.plug_in({NAME: b""}, "sdb1")
    assert "For another, switch off and on" in card.screen() and files_on(drive) == {NAME: b""}


def test_the_file_is_found_on_a_second_partition(card):
    card.plug_in({})
    drive = card.plug_in({NAME: b""}, "sda2")
    card.fail()
    assert "safe to pull" in card.screen() and files_on(drive)[NAME]


def test_a_game_that_is_starting_or_has_started_fills_nothing(card):
    drive = card.plug_in({NAME: b""})
    card.start()
    card.screen()
    card.fail()
    card.start()
    card.get_ready()
    card.screen()
    assert files_on(drive) == {NAME: b""}


def test_a_full_drive_is_named_and_its_file_is_left_empty_for_another_try(card, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "no")

    card.fail()
    drive = card.plug_in({NAME: b""})
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full)
        assert "The drive is full" in card.screen() and files_on(drive) == {NAME: b""}
    card.plug_in({})
    assert "safe to pull" in card.screen() and files_on(drive)[NAME]
