"""Run the checks in order on a fresh card, and report."""

import shutil
import time
from collections.abc import Callable, Collection

from cabinet.errors import CabinetError
from tests.tools.virtual.cabinet import Cabinet
from tests.tools.virtual.checks import (
    booting,
    devices,
    drivers,
    flashed,
    installing,
    layout,
    pi_3,
    playing,
    recovering,
    usb_drives,
)
from tests.tools.virtual.checks.failed_start import failed_start
from tests.tools.virtual.checks.power_cuts import power_cuts
from tests.tools.virtual.checks.read_only_root import read_only_root

Check = Callable[[Cabinet], str]

_IMAGE: tuple[Check, ...] = (
    flashed.first_start,
    flashed.coin_and_round,
    flashed.languages,
    flashed.closed_up,
    failed_start,
    layout.as_it_comes,
    layout.boot_files,
    layout.device_trees,
    drivers.boards_drivers,
    flashed.power_cuts,
    flashed.power_button,
    booting.quiet_boot,
    booting.root_on_usb,
    flashed.new_battery_clock,
    flashed.upgrade_by_card,
    flashed.books_will_not_mount,
)
_INSTALLER: tuple[Check, ...] = (
    installing.install_twice,
    playing.boot_to_title,
    playing.coin_and_round,
    power_cuts,
    playing.doctor,
    recovering.kill_9,
    recovering.hang,
    recovering.stop,
    failed_start,
    recovering.journal,
    recovering.broken_settings,
    recovering.tv_off_in_play,
    recovering.tv_on_late,
    devices.keyboard,
    devices.encoder_before_the_tv,
    devices.joystick,
    devices.twin_encoders,
    devices.held_pin,
    devices.edge_clock,
    devices.usb_acceptor,
    usb_drives.stick_export,
    usb_drives.bad_sticks,
    usb_drives.stick_restore,
    usb_drives.never_the_books_disk,
    devices.sound,
    devices.console_at_30_hz,
    installing.upgrade,
    read_only_root,
    installing.uninstall,
)
# The first of each always runs. It switches on, and leaves the cabinet as the others need it.
CHECKS = {"image": _IMAGE, "installer": _INSTALLER, "pi": (pi_3.pi_3, pi_3.buses, pi_3.no_system)}


def run(cabinet: Cabinet, system: str, names: Collection[str]) -> int:
    first, *others = CHECKS[system]
    if not passes(first, cabinet):
        return 1
    chosen = [check for check in others if check.__name__ in names or not names]
    failed = 0
    for check in chosen:
        if not passes(check, cabinet):
            failed += 1
            cabinet.cut_power()
            cabinet.power_on()
    print(f"Screenshots are in {cabinet.card.folder}")
    print(f"{system}: {1 + len(chosen) - failed} passed, {failed} failed")
    return 1 if failed else 0


def passes(check: Check, cabinet: Cabinet) -> bool:
    began = time.monotonic()
    try:
        seen = check(cabinet)
    except CabinetError as error:
        print(f"FAILED {check.__name__}: {error}", flush=True)
        _keep_evidence(cabinet, f"failed-{check.__name__}")
        return False
    print(f"ok {check.__name__} ({time.monotonic() - began:.0f} s): {seen}", flush=True)
    return True


def _keep_evidence(cabinet: Cabinet, name: str) -> None:
    folder = cabinet.card.folder
    shutil.copy(cabinet.card.console, folder / f"{name}-console.log")
    try:
        cabinet.screenshot(name)
        (folder / f"{name}.log").write_text(cabinet.shell("journalctl -b -n 200"))
    except CabinetError as error:
        print(f"  and it cannot be examined: {error}")
