"""The units, as systemd itself reads them."""

import re
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from installer.places import DIAGNOSIS_UNITS
from installer.state_partition import mount_unit

from cabinet.commands.diagnosis.places import NO_PICTURE
from tests.appliance import DEADLINE, REPO
from tests.appliance.fake_pi import SPARE_UUID

UNIT = REPO / "systemd/cabinet.service"
Tool = Callable[[str], str]


def complaints(tool: Tool, unit: Path, text: str) -> str:
    unit.write_text(text)
    command = [tool("systemd-analyze"), "verify", "--man=no", "--recursive-errors=no", str(unit)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=DEADLINE)
    # It only warns of a line that it cannot understand.
    lines = [line for line in done.stderr.splitlines() if done.returncode or unit.name in line]
    return "\n".join(lines)


def runnable_here() -> str:
    return UNIT.read_text().replace("/opt/cabinet/venv/bin/cabinet", str(shutil.which("true")))


def test_systemd_understands_every_line_of_the_service(tool: Tool, tmp_path: Path) -> None:
    unit = tmp_path / UNIT.name
    assert complaints(tool, unit, runnable_here()) == ""
    misspelt = runnable_here().replace("WatchdogSec", "WatchDogSec")
    assert "WatchDogSec" in complaints(tool, unit, misspelt)


def test_systemd_understands_the_sticks_unit(tool: Tool, tmp_path: Path) -> None:
    text = (REPO / "systemd/cabinet-stick@.service").read_text()
    assert complaints(tool, tmp_path / "cabinet-stick@sda1.service", text) == ""


def test_systemd_understands_the_state_partitions_mount(tool: Tool, tmp_path: Path) -> None:
    text = mount_unit(SPARE_UUID)
    assert complaints(tool, tmp_path / "var-lib-cabinet.mount", text) == ""
    escape = [tool("systemd-escape"), "--path", "--template=systemd-fsck@.service"]
    fsck = subprocess.check_output(
        [*escape, f"/dev/disk/by-uuid/{SPARE_UUID}"], text=True, timeout=DEADLINE
    )
    assert f"After={fsck}" in text


def test_the_service_is_exposed_1_5_or_less_and_has_no_network(tool: Tool) -> None:
    command = [tool("systemd-analyze"), "security", "--offline=true", str(UNIT)]
    report = subprocess.check_output(command, text=True, timeout=DEADLINE)
    (score,) = re.findall(r"Overall exposure level for \S+ ([\d.]+)", report)
    assert float(score) <= 1.5
    assert "Service cannot allocate Internet sockets" in report


def test_systemd_understands_the_units_that_say_why(tool: Tool, tmp_path: Path) -> None:
    (tmp_path / UNIT.name).write_text(runnable_here())
    for name in reversed(DIAGNOSIS_UNITS):
        text = (REPO / "systemd" / name).read_text()
        text = text.replace("/usr/bin/python3", str(shutil.which("true")))
        assert complaints(tool, tmp_path / name, text) == ""


def test_nothing_in_the_games_unit_wipes_the_cause_or_gets_round_its_sandbox() -> None:
    text = UNIT.read_text()
    assert {"OnFailure=cabinet-failed.service", "Wants=cabinet-watch.path"} <= set(text.split("\n"))
    assert f"\nBefore={UNIT.name}\n" in (REPO / "systemd/cabinet-failed.service").read_text()
    assert f"\nPathExists=/{NO_PICTURE}\n" in (REPO / "systemd/cabinet-watch.path").read_text()
    # RestartMode=direct would skip OnFailure=, and a command that starts + or ! runs as root.
    assert not re.search(r"(?m)^(TTYVTDisallocate=|RestartMode=|Exec\w+=[-@:]*[+!])", text)
    assert re.findall(r"(?m)^ReadWritePaths=(.*)", text) == ["-/run/cabinet-sticks"]


def test_systemd_understands_the_buses_units(tool: Tool, tmp_path: Path) -> None:
    for name in ("cabinet-bus@.service", "cabinet-bus.socket"):
        text = (REPO / "systemd" / name).read_text()
        text = text.replace("/usr/bin/python3", str(shutil.which("true")))
        assert complaints(tool, tmp_path / name, text) == ""
