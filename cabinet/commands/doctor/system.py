"""Checks on the operating system: groups, the unit, the power supply and the clock."""

import contextlib
import getpass
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from cabinet.commands.diagnosis import last_stop
from cabinet.commands.doctor.finding import Finding, Level
from cabinet.pin_usage import card_image
from cabinet.pin_usage.this_pi import is_a_pi
from cabinet.store.clock.system_clock import BATTERY, NETWORK, SYSTEM, SystemClock

UNIT = "cabinet.service"
_GROUPS = {
    "video": "there is no picture",
    "render": "drawing is slow",
    "input": "keys and USB sticks do nothing",
    "audio": "there is no sound",
    "dialout": "serial ports will not open",
    "gpio": "the pins will not open",
}


def unit_state() -> dict[str, str]:
    """Returns the unit's properties, or nothing where it is not installed."""
    names = "LoadState,ActiveState,UnitFileState,StatusText,NRestarts"
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        command = ["systemctl", "show", UNIT, f"--property={names}"]
        shown = subprocess.run(command, capture_output=True, text=True, timeout=20, check=True)
        state = dict(line.partition("=")[::2] for line in shown.stdout.splitlines())
        if state.get("LoadState") not in (None, "not-found"):
            return state
    return {}


def check_unit(state: dict[str, str], on_a_pi: bool) -> Iterator[Finding]:
    journal = "read the cause with: journalctl -u cabinet -b"
    if not state and on_a_pi:
        yield Finding(Level.NOTE, "unit", "the game does not start at boot", "sudo systemd/install")
    elif not state:
        yield Finding(Level.OK, "unit", "not installed, and only a cabinet needs it")
    elif state.get("UnitFileState") != "enabled":
        yield Finding(Level.FAULT, "unit", "not enabled", f"sudo systemctl enable --now {UNIT}")
    elif state.get("ActiveState") == "activating":
        status = state.get("StatusText") or "no picture yet"
        yield Finding(Level.FAULT, "unit", f"still starting: {status}", journal)
    elif state.get("ActiveState") != "active":
        yield Finding(Level.FAULT, "unit", "not running", f"sudo systemctl start {UNIT}")
    elif state.get("NRestarts", "0") != "0":
        yield Finding(Level.NOTE, "unit", f"running, after {state['NRestarts']} restarts", journal)
    else:
        yield Finding(Level.OK, "unit", "enabled and running")


def check_last_stop(root: Path) -> Iterator[Finding]:
    if stop := last_stop.in_this_boot(root):
        yield Finding(Level.NOTE, "game", f"it stopped {stop.when}. {stop.text.rstrip('.')}")


def check_groups(has_unit: bool, has_desktop: bool) -> Iterator[Finding]:
    if os.name != "posix" or (not has_unit and (has_desktop or os.geteuid() == 0)):
        yield Finding(Level.OK, "groups", "none are needed here")
        return
    import grp

    user = "cabinet" if has_unit else getpass.getuser()
    members = {group.gr_name: group.gr_mem for group in grp.getgrall()}
    missing = [name for name in _GROUPS if user not in members.get(name, [user])]
    if has_unit:
        missing = [name for name in missing if name not in _groups_from_unit()]
    for name in missing:
        text = f"{user} is not in {name}, so {_GROUPS[name]}"
        yield Finding(Level.FAULT, "groups", text, f"sudo usermod -aG {name} {user}, then reboot")
    if not missing:
        yield Finding(Level.OK, "groups", f"{user} has all that the game needs")


def _groups_from_unit() -> list[str]:
    command = ["systemctl", "show", UNIT, "--property=SupplementaryGroups", "--value"]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.split()


def check_power(root: Path) -> Iterator[Finding]:
    remedy = "use the official power supply, and give coin acceptors and coils their own"
    flags, alarms = 0, list((root / "sys/class/hwmon").glob("*/in0_lcrit_alarm"))
    has_sensor = bool(alarms)
    with contextlib.suppress(OSError, ValueError, subprocess.SubprocessError):
        reply = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, timeout=5)
        flags, has_sensor = int(reply.stdout.partition(b"=")[2], 16), True
    if flags & 1 or any(alarm.read_text().strip() == "1" for alarm in alarms):
        yield Finding(Level.FAULT, "power", "the supply's voltage is too low", remedy)
    elif flags & 1 << 16:
        yield Finding(Level.NOTE, "power", "the voltage has been too low since boot", remedy)
    elif has_sensor:
        yield Finding(Level.OK, "power", "no under-voltage")
    else:
        text = "under-voltage cannot be seen, as there is no sensor to read"
        is_at_risk = is_a_pi(root) or card_image.is_at(root)
        level = Level.NOTE if is_at_risk else Level.OK
        yield Finding(level, "power", text, remedy if is_at_risk else "")


def check_clock(root: Path) -> Iterator[Finding]:
    keepers = {NETWORK: "a network", BATTERY: "a battery", SYSTEM: "the computer"}
    if keeper := keepers.get(SystemClock(root).keeper()):
        yield Finding(Level.OK, "clock", f"kept by {keeper}")
    else:
        text = "no battery or network keeps it, so takings go by collection, and not by date"
        yield Finding(Level.NOTE, "clock", text, "for dates, fit a clock (docs/install.md)")
