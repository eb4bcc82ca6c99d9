"""The board's expander, which has the difficulty switches and the lamps."""

from collections.abc import Iterable

from cabinet.devices.buses.i2c import I2c, NonsenseError
from cabinet.frame.outputs import TURN_LAMPS, WELCOME_LAMPS, Lamp
from cabinet.settings.harness.board import (
    EXPANDER_ADDRESS,
    SWITCH_BITS,
    TURN_LAMP_BITS,
    WELCOME_LAMP_BITS,
)

_IODIR, _IPOL, _IOCON, _GPPU, _GPIO, _OLAT = 0x00, 0x01, 0x05, 0x06, 0x09, 0x0A
_INPUTS = sum(1 << bit for bit in SWITCH_BITS.values())
# In this order, no lamp is driven before the rest is right.
_SET_UP = {_IOCON: 0, _IPOL: 0, _GPPU: _INPUTS, _IODIR: _INPUTS}
_BITS = {TURN_LAMPS[seat]: bit for seat, bit in TURN_LAMP_BITS.items()}
_BITS |= {WELCOME_LAMPS[line]: bit for line, bit in WELCOME_LAMP_BITS.items()}


def exchange(bus: I2c, lamps: Iterable[Lamp]) -> dict[int, bool] | None:
    """Lights these lamps, and returns whether each switch is closed, by its bit.

    A chip that has lost its set-up is given it again. Its inputs were floating, so that gives None.
    """
    wanted = {_OLAT: sum(1 << _BITS[lamp] for lamp in lamps), **_SET_UP}
    found = _registers(bus)
    wrong = [register for register, value in wanted.items() if found[register] != value]
    is_set_up = wrong in ([], [_OLAT])
    for register in wrong if is_set_up else wanted:
        _write(bus, register, wanted[register])
    if is_set_up:
        return {bit: not found[_GPIO] >> bit & 1 for bit in SWITCH_BITS.values()}
    found = _registers(bus)
    if any(found[register] != value for register, value in wanted.items()):
        raise NonsenseError
    return None


def check(bus: I2c) -> None:
    """Raises OSError unless the switches' pins are inputs, as they are from power-on."""
    if _registers(bus)[_IODIR] & _INPUTS != _INPUTS:
        raise NonsenseError


def put_lamps_out(bus: I2c) -> None:
    _write(bus, _OLAT, 0)


def _registers(bus: I2c) -> bytes:
    return bus.transfer(EXPANDER_ADDRESS, bytes([_IODIR]), _OLAT + 1)


def _write(bus: I2c, register: int, value: int) -> None:
    bus.transfer(EXPANDER_ADDRESS, bytes([register, value]))
