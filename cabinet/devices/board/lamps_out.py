"""Puts the lamps out. systemd runs this after the game, which cannot do it if it was killed."""

import contextlib

from cabinet.devices.board import mcp23008
from cabinet.devices.buses.i2c import I2c
from cabinet.devices.buses.kernel import Kernel


def put_out(kernel: Kernel) -> None:
    # Most cabinets have no board, and so no such bus.
    with contextlib.suppress(OSError), contextlib.closing(I2c(kernel)) as bus:
        mcp23008.put_lamps_out(bus)


if __name__ == "__main__":
    put_out(Kernel())
