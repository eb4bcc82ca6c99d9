"""A serial device on a thread of its own, reopened for as long as it takes."""

import os
import sys
import threading
import time

from serial import Serial

from cabinet.devices.input.latch import Latch
from cabinet.devices.serial.port_names import device_for
from cabinet.frame.inputs import Notice
from cabinet.language.notices import BAD_CONTROLLER

# pyserial's own errors are OSErrors, and it lets those of termios through.
PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
if sys.platform != "win32":
    import termios

    PORT_ERRORS += (termios.error,)

_RETRY_SECONDS = 0.5
_NOISE_SHOWN_SECONDS = 10.0


class SerialLink:
    name = ""  # as the screen calls it
    gist = BAD_CONTROLLER  # of its faults
    baud = 9600
    read_timeout = 0.02
    closing_seconds = 0.5

    def __init__(self, path: str, latch: Latch) -> None:
        self._path = path
        self._latch = latch
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=self.name, daemon=True)
        self.is_open = False
        self._fault: str | None = None
        self._noise_reported = -_NOISE_SHOWN_SECONDS

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(self.closing_seconds)

    def _talk(self, port: Serial) -> None:
        """Works the device. When it returns, the port is opened afresh."""
        raise NotImplementedError

    def _on_closed(self) -> None:
        pass

    def _open(self) -> Serial:
        path = device_for(self._path)
        return Serial(path, self.baud, timeout=self.read_timeout, write_timeout=0.5, exclusive=True)

    def _read(self, port: Serial) -> bytes:
        return port.read(max(1, min(port.in_waiting, 256)))

    def _report(self, fault: str | None) -> None:
        if fault != self._fault:
            self._fault = fault
            self._latch.post(
                Notice(self.name, fault and f"The {self.name} {fault}", gist=self.gist)
            )

    def _report_noise(self) -> None:
        if self._stopping.is_set():
            return  # half a frame at the end is no fault
        if time.monotonic() - self._noise_reported >= _NOISE_SHOWN_SECONDS / 2:
            self._noise_reported = time.monotonic()
            text = f"The {self.name} is sending noise. Check its cable and speed"
            self._latch.post(
                Notice(f"{self.name} noise", text, _NOISE_SHOWN_SECONDS, gist=self.gist)
            )

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                with self._open() as port:
                    self.is_open = True
                    self._talk(port)
            except PORT_ERRORS as error:  # anything else is a bug, and must end the thread
                code = getattr(error, "errno", None)
                cause = os.strerror(code) if isinstance(code, int) else "connection lost"
                self._report(f"is not connected ({self._path}: {cause})")
            finally:
                self.is_open = False
            self._on_closed()
            self._stopping.wait(_RETRY_SECONDS)
