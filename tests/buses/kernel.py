"""i2c-dev and spidev, as the game meets them. An ioctl is read as Linux's headers lay it out."""

import ctypes
import errno
import os
import struct
import threading
import time

import bus_binder

from cabinet.devices.buses.kernel import Kernel

I2C_RETRIES, I2C_RDWR, I2C_M_RD = 0x0701, 0x0707, 1
I2C_MSG, I2C_RDWR_DATA, SPI_IOC_TRANSFER = "HHHP", "PI", "QQIIHBBBBBB"
SPI_IOC_MESSAGE_1 = 1 << 30 | struct.calcsize(SPI_IOC_TRANSFER) << 16 | ord("k") << 8


class SimulatedKernel(Kernel):
    def __init__(self, pi):
        super().__init__(pi.root)
        self.pi = pi
        pi.put("run/cabinet-bus.socket")
        self.requests, self.threads, self.handles = [], set(), {}
        self.bits = 0  # that have been clocked on the I2C bus
        self.data_line = None  # the byte that is read while something holds it: 0x00 or 0xFF
        self.spoilt = 0  # transfers that are yet to fail, by a spark
        self.seconds = 0.0  # real ones, that each transfer takes
        self.is_hung, self._is_free = False, threading.Event()
        self._is_free.set()

    def hang(self):
        """No transfer ends until `free`."""
        self._is_free.clear()

    def free(self):
        self.is_hung = False
        self._is_free.set()

    def ask(self, name, line, seconds):
        self.requests.append(line)
        return bus_binder.answer(line, self.pi)

    def open(self, name):
        handle = super().open(name)
        self.handles[handle] = name
        return handle

    def close(self, handle):
        del self.handles[handle]
        super().close(handle)

    def ioctl(self, handle, request, argument):
        if (self.handles[handle], request) == ("dev/i2c-30", I2C_RETRIES):
            return
        self.threads.add(threading.current_thread())
        if not self._is_free.is_set():
            self.is_hung = True
            self._is_free.wait()
        if self.seconds:
            time.sleep(self.seconds)
        calls = {
            ("dev/i2c-30", I2C_RDWR): self._i2c,
            ("dev/spidev0.0", SPI_IOC_MESSAGE_1): self._spi,
        }
        calls[self.handles[handle], request](bytes(argument))

    def _spi(self, argument):
        sent, received, length, hertz, *options = struct.unpack(SPI_IOC_TRANSFER, argument)
        assert not any(options)
        answer = self.pi.mcp3008.exchange(ctypes.string_at(sent, length), hertz)
        ctypes.memmove(received, answer, length)

    def _i2c(self, argument):
        messages, count = struct.unpack_from(I2C_RDWR_DATA, argument)
        table = ctypes.string_at(messages, count * struct.calcsize(I2C_MSG))
        for address, flags, length, buffer in struct.iter_unpack(I2C_MSG, table):
            self.bits += 9 * (1 + length)
            chip = self.pi.chips.get(address)
            # A line that is held low passes for every acknowledgement.
            if self.spoilt or not (chip or self.data_line == 0):
                self.spoilt = max(self.spoilt - 1, 0)
                raise OSError(errno.ENXIO, os.strerror(errno.ENXIO))
            if flags & I2C_M_RD:
                is_held = self.data_line is not None
                data = bytes([self.data_line]) * length if is_held else chip.read(length)
                ctypes.memmove(buffer, data, length)
            elif self.data_line is None:
                chip.write(ctypes.string_at(buffer, length))
