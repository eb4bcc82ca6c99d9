"""The few system calls that the buses need. Each lets other threads run while it waits."""

import ctypes
import os
import socket
import sys
from pathlib import Path

if sys.platform != "win32":
    import fcntl


class Kernel:
    def __init__(self, root: Path = Path("/")) -> None:
        self.root = root

    def open(self, name: str) -> int:
        return os.open(self.root / name, os.O_RDWR)

    def ioctl(self, handle: int, request: int, argument: ctypes.Structure | int) -> None:
        # CPython gives up the GIL only for an argument of at most 1,024 bytes, as ours are.
        fcntl.ioctl(handle, request, argument)

    def close(self, handle: int) -> None:
        os.close(handle)

    def ask(self, name: str, line: str, seconds: float) -> str:
        """Sends a line to a local socket, and returns the line that comes back."""
        with socket.socket(socket.AF_UNIX) as link:
            link.settimeout(seconds)
            link.connect(str(self.root / name))
            link.sendall(f"{line}\n".encode())
            with link.makefile(errors="replace") as answer:
                return answer.readline().strip()
