"""The computer's own clock, what keeps it right with the power off, and which computer it is."""

import contextlib
import time
import zlib
from pathlib import Path

NETWORK, BATTERY = "network", "battery"
SYSTEM = "system"  # not a board like the Pi, but a computer that sees to its own time
EARLIEST = 1_577_836_800  # 2020. A clock that says less has been reset
_AGREES_SECONDS = 300
_JUMP_SECONDS = 2


class SystemClock:
    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self._agreed_at: float | None = None  # the time less the running time, when a chip agreed

    def time(self) -> float:
        return time.time()

    def running(self) -> float:
        """Returns seconds that only ever go on, from any beginning."""
        return time.monotonic()

    def keeper(self) -> str:
        """Returns SYSTEM, NETWORK or BATTERY, or else a word that lasts only for this boot."""
        if not (self._root / "proc/device-tree/model").exists():
            return SYSTEM
        if (self._root / "run/systemd/timesync/synchronized").exists():
            return NETWORK
        return BATTERY if self.has_battery_clock() else self.boot_id() or f"clock {id(self)}"

    def has_battery_clock(self) -> bool:
        """Returns whether a clock chip agrees with the computer's time."""
        # Until the time jumps that stays so, and a chip on a failing bus need not be waited for.
        drift = self.time() - self.running()
        if self._agreed_at is not None and abs(drift - self._agreed_at) < _JUMP_SECONDS:
            return True
        # A Pi 5 has the chip even with no battery, and it then starts from 1970.
        for chip in self._root.glob("sys/class/rtc/*/since_epoch"):
            with contextlib.suppress(OSError, ValueError):
                reading = int(chip.read_text())
                if reading > EARLIEST and abs(reading - self.time()) < _AGREES_SECONDS:
                    self._agreed_at = drift
                    return True
        return False

    def battery_started_at(self) -> int:
        """Returns the time that a new or run-down chip was given in this boot, or else 0."""
        text = self._read("run/cabinet-clock-started")
        return int(text) if text.isdigit() else 0

    def boot_id(self) -> str:
        """Returns a word that is new at each boot, or nothing if the system has none."""
        return self._read("proc/sys/kernel/random/boot_id").decode().strip()

    def computer_id(self) -> str:
        """Returns eight hex digits that stay with the board, whichever card is in it."""
        serial = self._read("sys/firmware/devicetree/base/serial-number")
        return f"{zlib.crc32(serial or self._read('etc/machine-id')):08x}"

    def _read(self, name: str) -> bytes:
        try:
            return (self._root / name).read_bytes()
        except OSError:
            return b""
