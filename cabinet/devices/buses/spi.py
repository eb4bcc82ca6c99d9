"""Transfers on the header's SPI bus, by the kernel's spidev."""

import ctypes

from cabinet.devices.buses.binder import Bus
from cabinet.devices.buses.kernel import Kernel

_ONE_MESSAGE = 0x40206B00  # SPI_IOC_MESSAGE(1), from linux/spi/spidev.h


class _Transfer(ctypes.Structure):
    _fields_ = (
        ("sent", ctypes.c_uint64),
        ("received", ctypes.c_uint64),
        ("length", ctypes.c_uint32),
        ("hertz", ctypes.c_uint32),
        ("options", ctypes.c_uint8 * 8),  # all left at the bus's defaults
    )


class Spi:
    def __init__(self, kernel: Kernel, hertz: int) -> None:
        self._kernel, self._hertz = kernel, hertz
        self._handle = kernel.open(Bus.SPI.value)

    def transfer(self, data: list[int]) -> list[int]:
        """Sends bytes, and returns those that came back meanwhile."""
        sent, received = (ctypes.c_uint8 * len(data))(*data), (ctypes.c_uint8 * len(data))()
        buffers = ctypes.addressof(sent), ctypes.addressof(received)
        self._kernel.ioctl(self._handle, _ONE_MESSAGE, _Transfer(*buffers, len(data), self._hertz))
        return list(received)

    def close(self) -> None:
        self._kernel.close(self._handle)
