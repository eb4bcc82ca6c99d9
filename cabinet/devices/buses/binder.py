"""Asks the root unit, cabinet-bus, to give a bus its pins or to take them back."""

import threading
from collections.abc import Collection
from enum import Enum

from cabinet.devices.buses.kernel import Kernel
from cabinet.settings.harness.presets import PRESETS
from cabinet.settings.settings import Settings

SOCKET = "run/cabinet-bus.socket"
_PATIENCE_SECONDS = 8.0
_ASK_AGAIN_SECONDS = 30.0  # each request starts a unit, and adds to the journal


class Bus(Enum):
    """A bus, and its device."""

    I2C = "dev/i2c-30"  # the board's. No Pi gives this number to a bus of its own
    SPI = "dev/spidev0.0"  # the MCP3008's

    def is_bound(self, kernel: Kernel) -> bool:
        return (kernel.root / self.value).exists()


def wanted_by(settings: Settings) -> set[Bus]:
    buses = {Bus.SPI} if settings.paddles.use_converter else set()
    if PRESETS[settings.controls.preset].is_board:
        buses.add(Bus.I2C)
    return buses


def bind_missing(kernel: Kernel, buses: Collection[Bus]) -> None:
    """Waits for each to be bound. A failure is left for its reader to find and report."""
    for bus in buses:
        if not bus.is_bound(kernel):
            _ask(kernel, "bind", bus)


def release_others(kernel: Kernel, buses: Collection[Bus]) -> None:
    for bus in Bus:
        if bus not in buses and bus.is_bound(kernel):
            _ask_without_waiting(kernel, "release", bus)


class Binder:
    """Asks for one bus on behalf of its reader, but not too often."""

    def __init__(self, kernel: Kernel, bus: Bus) -> None:
        self._kernel, self._bus = kernel, bus
        self._next_at = 0.0
        self.refusal = ""  # why the last request failed

    def bind(self, now: float) -> bool:
        """Returns whether the bus is there, after asking and waiting if it was not."""
        if not self._bus.is_bound(self._kernel) and self._may_ask(now):
            self.refusal = _ask(self._kernel, "bind", self._bus)
        return self._bus.is_bound(self._kernel)

    def bind_again(self, now: float) -> None:
        """Has the unit go over a bus that is there already, for the sake of its clock."""
        if self._may_ask(now):
            _ask_without_waiting(self._kernel, "bind", self._bus)

    def _may_ask(self, now: float) -> bool:
        if now < self._next_at:
            return False
        self._next_at = now + _ASK_AGAIN_SECONDS
        return True


def _ask(kernel: Kernel, verb: str, bus: Bus) -> str:
    """Returns why it was not done, or "" if it was."""
    if not (kernel.root / SOCKET).exists():
        return "cabinet-bus.socket is not running"
    try:
        answer = kernel.ask(SOCKET, f"{verb} {bus.name.lower()}", _PATIENCE_SECONDS)
    except OSError as error:
        return f"cabinet-bus.socket: {error.strerror or error}"
    return "" if answer == "done" else answer or "cabinet-bus gave no answer"


def _ask_without_waiting(kernel: Kernel, verb: str, bus: Bus) -> None:
    threading.Thread(target=_ask, args=(kernel, verb, bus), name="binder", daemon=True).start()
