"""Tells systemd that the game is ready, and that its frames are still turning."""

import contextlib
import os
import socket

_LONGEST_SILENCE = 1.0
_RESTART_SECONDS = 120


class Notifier:
    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) if address else None
        if self._socket:
            self._socket.setblocking(False)
        watchdog = os.environ.get("WATCHDOG_USEC", "")
        limit = int(watchdog) / 1e6 if watchdog.isdigit() else 0.0
        self._interval = min(limit / 4 or _LONGEST_SILENCE, _LONGEST_SILENCE)
        self._next_beat = 0.0
        self._is_ready = False
        self._watchdog = watchdog if limit else ""
        self._has_taken_over = False

    def ready(self) -> None:
        self._is_ready, self._next_beat = True, 0.0
        self._send("READY=1")
        if self._has_taken_over and self._watchdog:
            self._send(f"WATCHDOG_USEC={self._watchdog}")

    def prepare_restart(self) -> None:
        """Lengthens the watchdog for a restart within this process, and closes the socket."""
        if self._watchdog:
            self._send(f"WATCHDOG_USEC={_RESTART_SECONDS * 10**6}")
        if self._socket:
            self._socket.close()  # and so it does not say that it is stopping

    def after_restart(self) -> None:
        """Notes that an earlier notifier made way for this one, so the watchdog is armed."""
        self._has_taken_over = True

    def status(self, text: str) -> None:
        self._send(f"STATUS={text}")

    def beat(self, now: float) -> None:
        if self._socket and now >= self._next_beat:
            self._next_beat = now + self._interval
            # A first WATCHDOG=1 would arm it, and opening the display can outlast it.
            is_armed = self._is_ready or self._has_taken_over
            self._send("WATCHDOG=1" if is_armed else "EXTEND_TIMEOUT_USEC=60000000")

    def close(self) -> None:
        self._send("STOPPING=1")
        if self._socket:
            self._socket.close()

    def _send(self, message: str) -> None:
        if self._socket:
            with contextlib.suppress(OSError):
                self._socket.sendto(message.encode(), self._address)
