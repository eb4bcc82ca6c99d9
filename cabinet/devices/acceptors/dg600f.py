"""A DG600F coin acceptor, which sends each coin's value in one of three frames."""

import contextlib
import math
import sys
import time

from serial import PARITY_EVEN, Serial

from cabinet.devices.acceptors.dg600f_frames import AnyFrames, CheckedFrames, Decoded
from cabinet.devices.input.latch import Latch
from cabinet.devices.serial.link import PORT_ERRORS, SerialLink
from cabinet.frame.inputs import Money
from cabinet.language.notices import BAD_ACCEPTOR

_LONGEST_BURST = 256
_INPUT_FLAGS, _CONTROL_FLAGS = 0, 2  # places in the list that termios gives


class Dg600f(SerialLink):
    gist = BAD_ACCEPTOR
    name = "coin acceptor"
    baud = 4800
    read_timeout = 0.04  # a silence this long ends a burst

    def __init__(self, path: str, latch: Latch, *, checked_only: bool) -> None:
        super().__init__(path, latch)
        self._checked_only = checked_only

    def _open(self) -> Serial:
        port = super()._open()
        # Some ports cannot do parity. They take the parity bit for a stop bit, and read on.
        with contextlib.suppress(*PORT_ERRORS):
            port.parity = PARITY_EVEN
            _check_parity(port)
        return port

    def _talk(self, port: Serial) -> None:
        self._report(None)
        frames = CheckedFrames() if self._checked_only else AnyFrames()
        burst = b""
        try:
            while not self._stopping.is_set():
                heard = self._read(port)
                burst += heard
                if not heard or len(burst) >= _LONGEST_BURST:
                    whole, burst = burst, b""
                    self._take(frames.burst(whole, time.monotonic()))
        finally:
            self._take(frames.burst(burst, time.monotonic()))
            self._take(frames.burst(b"", math.inf))  # a coin that was waiting for quiet

    def _take(self, heard: Decoded) -> None:
        if heard.coins:
            self._latch.post(Money(tuple(heard.coins)))
        if heard.noisy:
            self._report_noise()


def _check_parity(port: Serial) -> None:
    """Makes a bad byte read as 0, which is in no frame. Any new pyserial setting undoes this."""
    if sys.platform == "win32":
        return
    import termios

    settings = termios.tcgetattr(port.fileno())
    # INPCK checks stop bits too, so on a port without parity it would spoil good bytes.
    if settings[_CONTROL_FLAGS] & termios.PARENB:
        settings[_INPUT_FLAGS] |= termios.INPCK
        settings[_INPUT_FLAGS] &= ~(termios.IGNPAR | termios.PARMRK)
        termios.tcsetattr(port.fileno(), termios.TCSANOW, settings)
