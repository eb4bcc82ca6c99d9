"""The board's converter, which reads the paddles' pots."""

from cabinet.devices.buses.i2c import I2c, NonsenseError
from cabinet.settings.harness.board import CONVERTER_ADDRESS

# Its own reference stays off, since the board feeds that pin from the paddles' supply.
_SINGLE_ENDED, _CONVERTER_ON = 0x80, 0x04
_FULL_SCALE = 4095


def read(bus: I2c, channel: int) -> float:
    """Returns a channel's share of the supply, from 0 to 1."""
    # The top bit of the three chooses between odd and even channels.
    select = (channel & 1) << 2 | channel >> 1
    command = _SINGLE_ENDED | select << 4 | _CONVERTER_ON
    value = int.from_bytes(bus.transfer(CONVERTER_ADDRESS, bytes([command]), 2), "big")
    if value > _FULL_SCALE:
        raise NonsenseError
    return value / _FULL_SCALE
