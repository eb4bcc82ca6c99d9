"""Whatever is wrong with a drive or a file on it, there is one message and nothing is lost.

A folder stands for the drive. The virtual cabinet tries real FAT and exFAT volumes.
"""

import errno
import gzip
import hashlib
import json
import os
import zlib
from pathlib import Path
from random import Random

import pytest

from cabinet.frame.controls import Control as C
from tests.coin_door import leave, on_screen, outcome, page, use_drive, visit
from tests.rig import DOLLARS, credits, pulses
from tests.sweeps import sized


def files_on(drive):
    return {path: path.read_bytes() for path in drive.rglob("*") if path.is_file()}


def money(report):
    return [row["money"] for row in report()]


@pytest.fixture
def game(switch_on, drive):
    """It has exported 50 cents and made a backup, and then taken 25 more."""
    game = switch_on("card")
    pulses(game, 2)
    use_drive(game, "EXPORT THE BOOKS")
    use_drive(game, "BACK UP")
    leave(game)
    pulses(game, 1)
    return game


def test_it_waits_for_a_drive_and_touches_none_unasked(switch_on, tmp_path):
    game = switch_on("card")
    visit(game, "EXPORT THE BOOKS")
    game.until(lambda: "PLUG IN A USB DRIVE" in on_screen(game))
    (drive := tmp_path / "sticks/sda1").mkdir(parents=True)
    assert "IT IS SAFE TO PULL THE DRIVE" in outcome(game)
    use_drive(game, "BACK UP")
    written = files_on(drive)
    game = switch_on("new card", "")
    game.wait(5)
    assert game.machine.settings.coins.free_play and files_on(drive) == written


def test_two_drives_are_not_guessed_between(game, drive):
    drive.with_name("sdb1").mkdir()
    visit(game, "BACK UP")
    game.until(lambda: "MORE THAN ONE DRIVE" in on_screen(game))


@pytest.mark.parametrize("job", ["EXPORT THE BOOKS", "BACK UP"])
@pytest.mark.parametrize(
    "fault, words",
    [(errno.ENOSPC, "IS FULL"), (errno.EROFS, "READ-ONLY"), (errno.EIO, "FAULTY"), (0, "PULLED")],
)
def test_a_write_that_fails(game, drive, report, monkeypatch, tmp_path, job, fault, words):
    before, fsync, pocket = files_on(drive), os.fsync, tmp_path / "pocket"

    def failing(descriptor):
        if not Path(f"/proc/self/fd/{descriptor}").readlink().is_relative_to(drive):
            return fsync(descriptor)
        if not fault:
            drive.rename(pocket)
        raise OSError(fault or errno.EIO, "no")

    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", failing)
        said = use_drive(game, job)
    assert words in said and "NOTHING IS LOST" in said
    if not fault:
        pocket.rename(drive)
    assert before.items() <= files_on(drive).items() and money(report) == ["0.50"]
    use_drive(game, "EXPORT THE BOOKS")
    assert money(report) == ["0.75"] and credits(game) == 3


@pytest.mark.parametrize("has_gone, words", [(True, "PULLED OUT"), (False, "CANNOT BE OPENED")])
def test_the_folder_of_a_pulled_drive_lingers(game, drive, monkeypatch, tmp_path, has_gone, words):
    def no_device(*_):
        raise OSError(errno.ENODEV, "no")

    (tmp_path / "disks" / ("mmcblk0" if has_gone else drive.name)).mkdir(parents=True)
    monkeypatch.setattr("cabinet.route.usb_drive.mount.DRIVES", drive.parent)
    monkeypatch.setattr("cabinet.route.usb_drive.mount._DISKS", tmp_path / "disks")
    monkeypatch.setattr("cabinet.route.exporting.export", no_device)
    assert words in use_drive(game, "EXPORT THE BOOKS")


def test_what_a_power_cut_leaves_of_a_write_is_passed_over(game, drive, report):
    for path in [*drive.rglob("*.export"), *drive.rglob("*.backup"), drive / "cabinet-report.html"]:
        path.with_name(f"{path.name}.part").write_bytes(path.read_bytes()[:200])
    assert "LEFT OUT" not in use_drive(game, "EXPORT THE BOOKS") and money(report) == ["0.75"]


def repacked(data, change):
    """With sound checksums, as another program or version would write it."""
    first, head, body = data.split(b"\n", 2)
    body = gzip.compress(change(gzip.decompress(body)))
    fields = json.loads(head[9:]) | {"bytes": len(body), "sha256": hashlib.sha256(body).hexdigest()}
    line = json.dumps(fields).encode()
    return b"%b\n%08x %b\n%b" % (first, zlib.crc32(line), line, body)


HARMS = {
    "empty": (lambda data: b"", "damaged"),
    "cut short": (lambda data: data[:-20], "damaged"),
    "a flipped bit": (lambda data: data[:-30] + bytes([data[-30] ^ 1]) + data[-29:], "damaged"),
    "foreign": (lambda data: b"\xff\xd8\xff\xe0 a photograph", "not a cabinet's"),
    "newer": (lambda data: data.replace(b" 2\n", b" 3\n", 1), "later version"),
    "huge": (lambda data: data + bytes(4 * 1024 * 1024), "limit is 4 MiB"),
    "a bomb": (lambda data: repacked(data, lambda body: b" " * 17_000_000), "limit is 16 MiB"),
    "deep": (lambda data: repacked(data, lambda body: b"[" * 100_000), "damaged"),
    "another shape": (lambda data: repacked(data, lambda body: b"[1]"), "damaged"),
}


@pytest.mark.parametrize("harm, words", HARMS.values(), ids=HARMS)
def test_a_bad_export_is_named_and_left_out(game, switch_on, drive, report, harm, words):
    (path,) = drive.rglob("*.export")
    path.write_bytes(damaged := harm(path.read_bytes()))
    pulses(other := switch_on("another"), 1)
    said = use_drive(other, "EXPORT THE BOOKS")
    assert "ARE EXPORTED" in said and "LEFT OUT" in said and words.upper() in said
    assert path.read_bytes() == damaged and money(report) == ["0.25"]
    use_drive(switch_on("card"), "EXPORT THE BOOKS")
    assert sorted(money(report)) == ["0.25", "0.75"]


@pytest.mark.parametrize("harm, words", HARMS.values(), ids=HARMS)
def test_a_bad_backup_changes_nothing(game, drive, command, tmp_path, harm, words):
    (path,) = drive.rglob("*.backup")
    path.write_bytes(harm(path.read_bytes()))
    said = use_drive(game, "RESTORE A BACKUP")
    if "FROM WHICH" in said:
        game.tap(C.P1_FIRE, C.P1_RIGHT)
        said = outcome(game)
    assert words.upper() in said and credits(game) == 3
    status, out, error = command("restore", path, "--state-dir", tmp_path / "new")
    assert (status, out, error.count("\n")) == (2, "", 1) and words in error
    assert not (tmp_path / "new").exists()


@pytest.mark.sweep
def test_no_flipped_bit_in_a_file_goes_unseen(game, drive, command, tmp_path):
    random = Random(1)
    for pattern, words in (
        ("*.backup", ["restore", "--state-dir", tmp_path / "new"]),
        ("*.export", ["report"]),
    ):
        (path,) = drive.rglob(pattern)
        sound = path.read_bytes()
        for _ in range(sized(short=30, long=150)):
            damaged = bytearray(sound)
            damaged[random.randrange(len(sound))] ^= 1 << random.randrange(8)
            path.write_bytes(damaged)
            assert command(*words, path if words[1:] else drive)[0] == 2


def test_a_second_press_of_fire_restores_nothing(game):
    use_drive(game, "RESTORE A BACKUP")
    game.tap(C.P1_FIRE, C.P1_FIRE)
    game.wait(1)
    assert page(game) is game.machine.service and credits(game) == 3


def test_copied_settings_bring_no_name_pin_or_wiring(switch_on, drive, report):
    own = '[operator]\nname = "Den"\nvenue = "Inn"\nvenue_share = 40\n'
    own += "[pins]\np1.up = 14\n[game]\nhands = 10\n"
    price = DOLLARS + "units_per_credit = 2\nbonus = [[4, 3]]\nunits_per_note_pulse = 4\n"
    use_drive(first := switch_on("first", price + own), "BACK UP")
    use_drive(first, "EXPORT THE BOOKS")
    game = switch_on("second", "")
    use_drive(game, "COPY SETTINGS")
    game.tap(C.P1_FIRE)
    game.until(lambda: "FROM DEN" in on_screen(game))
    assert page(game).rows()[2:] == [
        ("FREE PLAY", "OFF"),
        ("CURRENCY", "USD"),
        ("A COIN IS WORTH", "25¢"),
        ("A GAME COSTS", "50¢"),
        ("BONUS", "3 FOR $1"),
        ("A NOTE PULSE IS WORTH", "$1"),
        ("HANDS IN A MATCH", "10"),
    ]
    game.tap(C.P1_RIGHT)
    use_drive(game, "EXPORT THE BOOKS")
    settings = switch_on("second", "").machine.settings
    assert (settings.coins.currency, settings.values["game.hands"]) == ("USD", 10)
    assert (settings.operator.site(), settings.pins["p1.up"]) == (("", "", 0), 4)
    assert len({row["identity"] for row in report()}) == 2
