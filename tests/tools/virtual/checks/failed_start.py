"""A game that cannot start: the words on the screen, and the report on a USB drive."""

import shlex
from pathlib import Path

from image_builder.host import run

from tests.tools.virtual import player
from tests.tools.virtual.cabinet import Cabinet, eventually, expect, throughout
from tests.tools.virtual.checks import usb_drives

_REPORT = "cabinet-doctor.txt"
_AS_WINDOWS_MAKES_IT = "Cabinet-Doctor.txt.txt"
_SECRET = 'pin = "7391"'
_DROP_IN = "/run/systemd/system/cabinet.service.d/zz-broken.conf"
_BROKEN = "/run/broken"
_NO_LIBRARY = f"raise ImportError('libSDL2-2.0.so.0: cannot open it. {_SECRET}')"
_CRASH = "import ctypes; ctypes.string_at(0)"
_HEADING_INK = bytes((255, 255, 85))  # the console's bright yellow
_LEAST_INK = 200  # pixels
_SECONDS = 600  # for an emulated Arm to try the game a few times


def failed_start(cabinet: Cabinet) -> str:
    if not cabinet.is_on:
        cabinet.power_on()
    _a_healthy_game_fills_nothing(cabinet)
    _a_missing_library(cabinet)
    _break(cabinet, pygame=_CRASH)
    _see(cabinet, "The game crashed", "failed-start-crash")
    _break(cabinet, unit="ExecStart=\nExecStart=/opt/cabinet/gone")
    _see(cabinet, "Python environment is missing", "failed-start-no-python")
    _mended(cabinet)
    _no_picture_since_power_on(cabinet)
    cabinet.reboot()
    cabinet.wait_for("ready")
    return (
        "a missing library, a crash, no Python and no picture were each named on the screen;"
        " a drive that came late and one that was in at power-on each got the cause"
    )


def _a_healthy_game_fills_nothing(cabinet: Cabinet) -> None:
    cabinet.shell("systemctl start cabinet")
    drive = _drive(cabinet, "healthy", _REPORT)
    untouched = drive.read_bytes()
    with usb_drives.plugged_in(cabinet, drive):
        throughout(10, lambda: "BLACK JACK DID" not in _console(cabinet), "it says that it failed")
    expect(drive.read_bytes() == untouched, "a healthy game wrote to the drive")


def _a_missing_library(cabinet: Cabinet) -> None:
    cause = "libSDL2-2.0.so.0 will not load"
    _break(cabinet, pygame=_NO_LIBRARY)
    _see(cabinet, cause, "failed-start-library")
    tries = int(cabinet.unit("NRestarts"))

    def has_tried_again() -> bool:
        said = _console(cabinet)
        expect(cause in said and "7391" not in said, f"between tries the screen has: {said}")
        return int(cabinet.unit("NRestarts")) >= tries + 3

    eventually(has_tried_again, "three more tries", _SECONDS, every=1)
    drive = _drive(cabinet, "late", _AS_WINDOWS_MAKES_IT)
    with usb_drives.plugged_in(cabinet, drive):
        _see(cabinet, "It is safe to pull the drive", "failed-start-report")
    _expect_report(cabinet, drive, _AS_WINDOWS_MAKES_IT, cause)

    drive = _drive(cabinet, "second", _REPORT)
    untouched = drive.read_bytes()
    with usb_drives.plugged_in(cabinet, drive):
        throughout(15, lambda: "Working" not in _console(cabinet), "it began a second report")
    expect(drive.read_bytes() == untouched, "a second drive was written to in one boot")


def _mended(cabinet: Cabinet) -> None:
    cabinet.new_events()
    cabinet.shell(f"rm {_DROP_IN} && systemctl daemon-reload")  # and the next try finds it so
    cabinet.wait_for("ready")
    player.see_game(cabinet, "failed-start-mended")
    eventually(
        lambda: cabinet.try_shell("systemctl is-active cabinet-watch")[0], "the watch to end"
    )
    for verb in ("restart", "stop"):
        cabinet.shell(f"systemctl {verb} cabinet")
        throughout(5, lambda: not _console(cabinet), f"there are words after a {verb}")


def _no_picture_since_power_on(cabinet: Cabinet) -> None:
    drive = _drive(cabinet, "early", _REPORT)
    plugged_in = ("-drive", f"if=none,id=early,format=raw,file={drive}")
    plugged_in += ("-device", "usb-storage,drive=early")
    cabinet.reboot("systemd.setenv=SDL_VIDEODRIVER=none", options=plugged_in)
    _see(cabinet, "the display will not start", "failed-start-no-picture")
    _see(cabinet, "It is safe to pull the drive", "failed-start-no-picture")
    cabinet.cut_power()
    _expect_report(cabinet, drive, _REPORT, "no screen since power-on")


def _break(cabinet: Cabinet, *, pygame: str = "", unit: str = "") -> None:
    """Starts the game again with these lines in its unit, or with this in pygame's place."""
    drop_in = f"[Service]\nEnvironment=PYTHONPATH={_BROKEN}\n{unit}\n"
    cabinet.shell(
        f"mkdir -p {_BROKEN} {Path(_DROP_IN).parent}"
        f" && printf %s {shlex.quote(pygame)} >{_BROKEN}/pygame.py"
        f" && printf %s {shlex.quote(drop_in)} >{_DROP_IN}"
        " && systemctl daemon-reload && systemctl restart --no-block cabinet"
    )


def _console(cabinet: Cabinet) -> str:
    return " ".join(cabinet.shell("cat /dev/vcs1").split())


def _see(cabinet: Cabinet, words: str, picture: str) -> None:
    """Waits until the console has the words, and the console is what the screen shows."""
    eventually(lambda: words in _console(cabinet), f"the words '{words}'", _SECONDS, every=1)
    eventually(lambda: cabinet.picture()[1].count(_HEADING_INK) > _LEAST_INK, "them to show", 60, 1)
    cabinet.screenshot(picture)


def _drive(cabinet: Cabinet, name: str, file: str) -> Path:
    """Makes a drive with that file, which has only a byte-order mark, and one other."""
    image, draft = usb_drives.blank(cabinet, name, "vfat"), cabinet.card.folder / "draft"
    for each, text in ((file, "\N{BYTE ORDER MARK}"), ("other.txt", "")):
        draft.write_text(text, encoding="utf-8")
        run("mcopy", "-i", f"{image}@@1M", draft, f"::{each}")
    return image


def _expect_report(cabinet: Cabinet, image: Path, file: str, cause: str) -> None:
    fat, volume = f"{image}@@1M", image.with_suffix(".part")
    report = run("mtype", "-i", fat, f"::{file}")
    (cabinet.card.folder / f"failed-start-{image.stem}.txt").write_text(report, encoding="utf-8")
    is_right = cause in report and "VERSIONS" in report and "Could not be read" not in report
    expect(is_right and _SECRET not in report, f"the report is:\n{report}")
    names = set(run("mdir", "-b", "-i", fat).split())
    expect(names == {f"::/{file}", "::/other.txt"}, f"the drive has {names}")
    expect(not run("mtype", "-i", fat, "::other.txt"), "another file was written to")
    volume.write_bytes(image.read_bytes()[2**20 :])
    run("fsck.vfat", "-n", volume)
