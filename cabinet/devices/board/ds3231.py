"""The board's clock. The kernel's driver keeps the time by it, and this only looks on."""

import time
from pathlib import Path

from cabinet.devices.buses.binder import Bus
from cabinet.devices.buses.i2c import I2c, NonsenseError
from cabinet.settings.harness.board import CLOCK_ADDRESS

_DATE = 0x04  # and then the month
_CENTURY = 0x80
_AGREES_SECONDS = 60


def check(bus: I2c) -> None:
    """Raises OSError unless it answers with a day and a month, which count from 1."""
    day, month = bus.transfer(CLOCK_ADDRESS, bytes([_DATE]), 2)
    if not (0x01 <= day <= 0x31 and 0x01 <= month & ~_CENTURY <= 0x12):
        raise NonsenseError


def is_in_use(root: Path) -> bool:
    """Returns whether the kernel's driver has it, and it agrees with the computer's time."""
    adapter = root / "sys/bus/i2c/devices" / Path(Bus.I2C.value).name
    try:
        readings = [int(each.read_text()) for each in adapter.glob("*/rtc/rtc*/since_epoch")]
    except (OSError, ValueError):
        return False
    return any(abs(reading - time.time()) < _AGREES_SECONDS for reading in readings)
