"""Transfers on the board's bus, by the kernel's i2c-dev."""

import ctypes

from cabinet.devices.buses.binder import Bus
from cabinet.devices.buses.kernel import Kernel

# From linux/i2c-dev.h and linux/i2c.h.
_RETRIES, _READ_WRITE, _READ = 0x0701, 0x0707, 0x0001


class _Message(ctypes.Structure):
    _fields_ = (
        ("address", ctypes.c_uint16),
        ("flags", ctypes.c_uint16),
        ("length", ctypes.c_uint16),
        ("buffer", ctypes.c_void_p),
    )


class _Transfer(ctypes.Structure):
    _fields_ = (("messages", ctypes.c_void_p), ("count", ctypes.c_uint32))


class NonsenseError(OSError):
    """A chip answered with what it cannot have meant, as when the data line is held."""


class I2c:
    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel
        self._handle = kernel.open(Bus.I2C.value)
        # With the clock line held low, the driver spins for its whole timeout on each try.
        try:
            kernel.ioctl(self._handle, _RETRIES, 0)
        except OSError:
            self.close()
            raise

    def transfer(self, address: int, data: bytes, count: int = 0) -> bytes:
        """Writes to a chip, and returns the `count` bytes that it sends after a repeated start."""
        sent, received = (ctypes.c_uint8 * len(data))(*data), (ctypes.c_uint8 * count)()
        messages = (_Message * 2)(
            _Message(address, 0, len(data), ctypes.addressof(sent)),
            _Message(address, _READ, count, ctypes.addressof(received)),
        )
        transfer = _Transfer(ctypes.addressof(messages), 2 if count else 1)
        self._kernel.ioctl(self._handle, _READ_WRITE, transfer)
        return bytes(received)

    def close(self) -> None:
        self._kernel.close(self._handle)
