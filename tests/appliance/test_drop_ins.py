"""systemd's settings after an install, on top of Raspberry Pi OS's own drop-ins."""

import subprocess
from collections.abc import Callable

from tests.appliance import DEADLINE
from tests.appliance.fake_pi import FakePi

Tool = Callable[[str], str]


def in_force(tool: Tool, pi: FakePi, name: str) -> dict[str, str]:
    """Returns the values that hold: the last of each, in the order that systemd reads them."""
    command = [tool("systemd-analyze"), f"--root={pi.root}", "cat-config", f"systemd/{name}"]
    lines = subprocess.check_output(command, text=True, timeout=DEADLINE).splitlines()
    pairs = [line.partition("=") for line in lines if not line.startswith("#")]
    return {key: value for key, is_setting, value in pairs if is_setting}


def test_the_hardware_watchdog_waits_a_minute(tool: Tool, pi: FakePi) -> None:
    pi.put(
        "usr/lib/systemd/system.conf.d/40-rpi-enable-watchdog.conf",
        "[Manager]\nRuntimeWatchdogSec=16\n",
    )
    assert in_force(tool, pi, "system.conf")["RuntimeWatchdogSec"] == "16"
    pi.install()
    assert in_force(tool, pi, "system.conf")["RuntimeWatchdogSec"] == "60"


def test_the_journal_is_bounded_and_on_the_card_before_the_watchdog_bites(
    tool: Tool, pi: FakePi
) -> None:
    pi.put(
        "usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf",
        "[Journal]\nStorage=volatile\n",
    )
    assert in_force(tool, pi, "journald.conf")["Storage"] == "volatile"
    pi.install()
    journal = in_force(tool, pi, "journald.conf")
    assert journal["Storage"] == "persistent"
    assert (journal["SystemMaxUse"], journal["RuntimeMaxUse"]) == ("32M", "16M")
    watchdog = in_force(tool, pi, "system.conf")["RuntimeWatchdogSec"]
    assert int(journal["SyncIntervalSec"]) < int(watchdog) / 2
