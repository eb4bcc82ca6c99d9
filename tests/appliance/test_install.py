"""The installer, on a folder laid out like a Pi, with stand-ins for its programs."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from installer import program

from tests.appliance import DEADLINE, REPO
from tests.appliance.fake_pi import FakePi

Capture = pytest.CaptureFixture[str]
SETTINGS = "boot/firmware/cabinet.toml"
CONFIG = "boot/firmware/config.txt"
CMDLINE = "boot/firmware/cmdline.txt"
BOOKS = "var/lib/cabinet/books"


def pip_runs(pi: FakePi) -> list[str]:
    return [command.partition("/pip ")[2] for command in pi.ran if "/pip install" in command]


def test_a_fresh_card_gets_an_enabled_unit_settings_and_backups(pi: FakePi) -> None:
    before = pi.files()
    assert pi.install() == 0
    files = pi.files()
    unit = "etc/systemd/system/cabinet.service"
    assert files[unit] == (REPO / "systemd/cabinet.service").read_bytes()
    assert files["etc/systemd/system/multi-user.target.wants/cabinet.service"] == Path("/", unit)
    assert files[SETTINGS] == (REPO / "systemd/cabinet.toml").read_bytes()
    for name in (CONFIG, CMDLINE):
        assert files[f"{name}.before-cabinet"] == before[name] != files[name]
    assert "gpio:x:99:pi,cabinet\n" in pi.text("etc/group")


def test_pygame_and_lgpio_come_from_apt(pi: FakePi) -> None:
    pi.install()
    assert {"python3-pygame", "python3-lgpio"} <= pi.packages
    libraries, game = pip_runs(pi)
    assert "segno>=" in libraries
    assert "gpiozero" in libraries and "pygame" not in libraries and "lgpio>" not in libraries
    assert "--no-deps" in game


def test_lgpio_is_built_where_apt_has_none(pi: FakePi) -> None:
    del pi.offered["python3-lgpio"]
    pi.install()
    assert "swig" in pi.packages
    assert "lgpio>=" in pip_runs(pi)[0]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_twice_changes_nothing_and_uninstalling_restores_all(pi: FakePi, line_end: str) -> None:
    for name in (CONFIG, CMDLINE):
        pi.put(name, pi.text(name).replace("\n", line_end))
    pi.put("etc/group", pi.text("etc/group").replace("gpio:x:99:pi\n", ""))
    fresh = pi.files()
    pi.install()
    installed = pi.files()
    assert (pi.install(), pi.ran, pi.files()) == (0, [], installed)
    assert (pi.uninstall(), pi.files()) == (0, fresh)
    assert (pi.uninstall(), pi.ran) == (0, [])


def test_uninstalling_stops_what_shows_a_failure(pi: FakePi) -> None:
    pi.install()
    pi.uninstall()
    assert "systemctl stop cabinet-watch.service" in pi.ran


def test_dry_runs_tell_and_do_nothing(pi: FakePi, capsys: Capture) -> None:
    fresh = pi.files()
    assert (pi.install("--dry-run"), pi.ran, pi.files()) == (0, [], fresh)
    assert "+dtoverlay=gpio-shutdown" in capsys.readouterr().out
    pi.install()
    pi.put(BOOKS, "takings")
    installed = pi.files()
    assert (pi.uninstall("--dry-run", "--delete-books"), pi.ran, pi.files()) == (0, [], installed)
    assert "would remove /var/lib/cabinet" in capsys.readouterr().out


def test_an_upgrade_replaces_only_the_program(
    pi: FakePi, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    pi.install()
    pi.put(SETTINGS, "[coins]\r\nfree_play = false\r\n")
    pi.put(BOOKS, "takings")
    before = pi.files()
    newer = tmp_path / "newer"
    for folder in ("cabinet", "systemd"):
        shutil.copytree(REPO / folder, newer / folder)
    shutil.copy(REPO / "pyproject.toml", newer)
    (newer / "cabinet/_novelty.py").touch()
    monkeypatch.setattr(program, "CHECKOUT", newer)
    assert pi.install() == 0
    assert "--force-reinstall" in pip_runs(pi)[-1]
    assert "systemctl try-restart --no-block cabinet.service" in pi.ran
    changed = {name for name, content in pi.files().items() if before.get(name) != content}
    assert changed == {"opt/cabinet/venv/installed-from"}


def test_a_new_python_gets_a_new_environment(pi: FakePi) -> None:
    pi.install()
    pi.python = "(3, 15)"
    pi.install()
    assert "venv --clear --system-site-packages" in pi.ran[0]


def test_the_boot_files_follow_the_settings_there_and_back(pi: FakePi) -> None:
    pi.install()
    default = pi.text(CONFIG), pi.text(CMDLINE)
    pi.put(SETTINGS, '[coins]\nacceptor = "dg600f"\nport = "/dev/serial0"\n')
    pi.install()
    assert "serial0" not in pi.text(CMDLINE)
    pi.put(SETTINGS, "")
    pi.install()
    assert (pi.text(CONFIG), pi.text(CMDLINE)) == default


def test_a_failed_step_is_finished_by_the_next_run(pi: FakePi, capsys: Capture) -> None:
    config = pi.text(CONFIG)
    pi.failing = "--force-reinstall"
    assert pi.install() == 2
    assert "pip install" in capsys.readouterr().err
    assert pi.text(CONFIG) == config
    pi.failing = ""
    assert pi.install() == 0
    assert "--force-reinstall" in pip_runs(pi)[-1]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (SETTINGS, "[coins]\nfree_play = maybe\n", "cabinet.toml: line 2"),
        (CONFIG, "a\0r\0m\0", "UTF-16"),
        (CONFIG, "# END cabinet\n", "what is left of that block"),
        (CMDLINE, "", "cmdline.txt is empty"),
        ("proc/mounts", "overlayroot / overlay rw 0 0\n", "disable_overlayfs"),
        ("proc/mounts", "/dev/mmcblk0p1 /boot/firmware vfat ro,relatime 0 0\n", "remount,rw"),
    ],
)
def test_bad_input_is_named_before_any_change(
    pi: FakePi, capsys: Capture, name: str, text: str, cause: str
) -> None:
    pi.put(name, text)
    before = pi.files()
    assert (pi.install(), pi.ran, pi.files()) == (2, [], before)
    assert cause in capsys.readouterr().err


def test_a_computer_with_no_boot_partition_is_refused(pi: FakePi, capsys: Capture) -> None:
    shutil.rmtree(pi.boot)
    assert (pi.install(), pi.ran) == (2, [])
    assert "config.txt is missing" in capsys.readouterr().err


def test_an_old_systems_pygame_is_refused(pi: FakePi, capsys: Capture) -> None:
    pi.offered["python3-pygame"] = "2.1.2+dfsg-5+b1"
    assert (pi.install(), pi.packages) == (2, set())
    assert "trixie" in capsys.readouterr().err


def test_uninstalling_keeps_books_and_edited_settings_unless_told(pi: FakePi) -> None:
    pi.install()
    pi.put(SETTINGS, "[sound]\nvolume = 10\n")
    pi.put(BOOKS, "takings")
    pi.uninstall()
    assert (pi.text(BOOKS), pi.text(SETTINGS)) == ("takings", "[sound]\nvolume = 10\n")
    pi.uninstall("--delete-books")
    assert not pi.state.exists()


def test_a_person_who_logs_in_as_cabinet_is_not_deleted(pi: FakePi) -> None:
    passwd = pi.text("etc/passwd") + "cabinet:x:1001:1001::/home/cabinet:/bin/bash\n"
    pi.put("etc/passwd", passwd)
    assert (pi.install(), pi.uninstall(), pi.text("etc/passwd")) == (0, 0, passwd)


@pytest.mark.parametrize("script", ["install", "uninstall"])
def test_the_commands_start_with_only_the_standard_library(script: str, tmp_path: Path) -> None:
    command = [sys.executable, "-S", str(REPO / "systemd" / script), "--help"]
    said = subprocess.check_output(command, cwd=tmp_path, text=True, timeout=DEADLINE)
    assert "--dry-run" in said


def test_the_boards_preset_frees_the_uarts_pins_and_installs_the_root_unit(
    pi: FakePi, capsys: Capture
) -> None:
    pi.put(SETTINGS, '[controls]\npreset = "board"\n')
    pi.put(CONFIG, pi.text(CONFIG) + "enable_uart=1\n")
    assert "console=serial0" in pi.text(CMDLINE)
    assert pi.install() == 0 and "Warning" not in capsys.readouterr().out
    lines = pi.text(CONFIG).splitlines()
    assert "enable_uart=0" in lines and "enable_uart=1" not in lines
    assert "console=serial0" not in pi.text(CMDLINE) and "i2c-gpio" not in pi.text(CONFIG)
    program_ = pi.text("etc/systemd/system/cabinet-bus@.service").split(" -S /")[1].split()[0]
    assert "def answer" in pi.text(program_) and "util-linux-extra" in pi.packages
    assert "Accept=yes" in pi.text("etc/systemd/system/cabinet-bus.socket")
    pi.uninstall()
    assert "systemctl stop cabinet-bus.socket" in pi.ran


def test_a_clock_modules_overlay_on_the_boards_pins_is_warned_of(
    pi: FakePi, capsys: Capture
) -> None:
    pi.put(SETTINGS, '[controls]\npreset = "board"\n')
    pi.put(CONFIG, "dtoverlay=i2c-rtc-gpio,ds3231,i2c_gpio_sda=14,i2c_gpio_scl=15\n")
    pi.install()
    assert "GPIO 14 (board SDA) is taken by dtoverlay=i2c-rtc-gpio" in capsys.readouterr().out
