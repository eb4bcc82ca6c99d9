"""The ID EEPROM's image, in the first HAT format, which the firmware of every Pi reads."""

import struct
from uuid import UUID

from wiring.pcb.files import REVISION, TITLE

_VENDOR, _PRODUCT_ID = b"blackjack-cabinet", 1
_FORMAT = 1
_VENDOR_ATOM, _GPIO_ATOM = 1, 2
_HEADER = struct.Struct("<4sBxHI")
# Default drive, no back-powering, and all 28 pins left alone: the settings decide who has them.
_GPIO_MAP = bytes(2 + 28)


def image(serial: UUID) -> bytes:
    product = TITLE.encode("ascii")
    vendor = struct.pack(
        "<16sHHBB", serial.bytes[::-1], _PRODUCT_ID, REVISION, len(_VENDOR), len(product)
    )
    atoms = [_atom(_VENDOR_ATOM, 0, vendor + _VENDOR + product), _atom(_GPIO_ATOM, 1, _GPIO_MAP)]
    body = b"".join(atoms)
    return _HEADER.pack(b"R-Pi", _FORMAT, len(atoms), _HEADER.size + len(body)) + body


def crc16(data: bytes) -> int:
    """Returns the CRC with polynomial 0x8005, lowest bit first, starting from 0."""
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0xA001 if crc & 1 else 0)
    return crc


def _atom(kind: int, index: int, data: bytes) -> bytes:
    covered = struct.pack("<HHI", kind, index, len(data) + 2) + data
    return covered + struct.pack("<H", crc16(covered))
