"""One run of the guest, from power on to power off."""

import contextlib
import json
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tests.tools.virtual.card import Card
from tests.tools.virtual.places import VirtualError

_PATIENCE = 1800  # seconds; the installer and the Pi's card slot are slow under emulation
_QUICKER = ("mitigations=off", "kpti=0", "cryptomgr.notests", "init_on_alloc=0")
_PANIC = re.compile(r"(?m)^.*(Kernel panic|Oops\b).*$")


class _Channel:
    """Lines of JSON on a socket that QEMU connects to."""

    def __init__(self, path: Path, expect_alive: Callable[[], None]) -> None:
        self.path = path
        self._expect_alive = expect_alive
        self._unread = b""
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(str(path))
        self._listener.listen()
        self._listener.settimeout(1)

    def accept(self) -> None:
        with self._listener:
            self._connection = self._patiently(self._listener.accept)[0]
        self._connection.settimeout(1)

    def send(self, message: object) -> None:
        self._expect_alive()
        self._connection.sendall(json.dumps(message).encode() + b"\n")

    def receive(self) -> Any:
        return json.loads(self.read_up_to(b"\n"))

    def read_up_to(self, end: bytes) -> bytes:
        while end not in self._unread:
            self._unread += self._patiently(lambda: self._connection.recv(65536))
        before, _, self._unread = self._unread.partition(end)
        return before

    def _patiently(self, wait: Callable[[], Any]) -> Any:
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            with contextlib.suppress(TimeoutError, ConnectionError):
                if found := wait():
                    return found
            self._expect_alive()
        raise VirtualError(f"the guest has said nothing for {_PATIENCE} s")


class Qemu:
    def __init__(self, card: Card, kernel: Sequence[str] = (), options: Sequence[str] = ()) -> None:
        self._console = card.console
        self._console.write_bytes(b"")
        # A guest that goes on from a saved state has greeted us before.
        self._has_greeted = "-incoming" in options
        with tempfile.TemporaryDirectory() as sockets:
            self._monitor, self._agent = (
                _Channel(Path(sockets, name), self.expect_alive) for name in "ma"
            )
            command = [
                *card.command([*_QUICKER, *kernel]),
                *("-accel", "tcg", "-nic", "none", "-no-reboot", "-display", "none"),
                *("-qmp", f"unix:{self._monitor.path}"),
                *("-chardev", f"socket,id=agent,path={self._agent.path}", *options),
            ]
            self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
            try:
                for channel in (self._monitor, self._agent):
                    channel.accept()
                self._monitor.receive()
                self.monitor("qmp_capabilities")
            except BaseException:
                self.kill()
                raise

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def expect_alive(self) -> None:
        if panic := _PANIC.search(self._console.read_text(errors="replace")):
            raise VirtualError(f"the guest's kernel crashed: {panic[0].strip()}")
        if not self.is_running:
            raise VirtualError(f"the guest has stopped: see {self._console}")

    def monitor(self, command: str, **arguments: object) -> Any:
        self._monitor.send({"execute": command, "arguments": arguments})
        while "return" not in (reply := self._monitor.receive()):
            if "error" in reply:
                raise VirtualError(f"QEMU refused {command}: {reply['error']['desc']}")
        return reply["return"]

    def wait_for_agent(self) -> None:
        if not self._has_greeted:
            self._agent.read_up_to(b'"listening"\n')  # a UART has noise before it
            self._has_greeted = True

    def agent(self, *request: object) -> Any:
        self.wait_for_agent()
        self._agent.send(request)
        return self._agent.receive()

    def kill(self) -> None:
        """Cuts the power: whatever the guest has not written to its disks is lost."""
        self._process.kill()
        self._process.wait(_PATIENCE)
