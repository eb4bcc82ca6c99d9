"""The event log, and messages for standard error, written on a thread of their own."""

import contextlib
import errno
import json
import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from cabinet.errors import CabinetError
from cabinet.frame.inputs import Message, Notice

MAX_BYTES = 32 * 1024 * 1024
_MOST_WAITING = 100_000
_READER_SECONDS = 2.0  # for the reader of a pipe that was started just after us


def _opened(path: Path) -> BinaryIO:
    """Opens the log, without waiting for ever on a pipe that has no reader."""
    if not path.is_fifo():
        return path.open("ab", buffering=0)
    deadline = time.monotonic() + _READER_SECONDS
    while True:
        try:
            pipe = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
        except OSError as error:
            if error.errno != errno.ENXIO or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
        else:
            os.set_blocking(pipe, True)
            return os.fdopen(pipe, "ab", buffering=0)


class EventLog:
    def __init__(self, path: Path | None, post: Callable[[Message], None]) -> None:
        self._path = path
        self._post = post
        self._file: BinaryIO | None = None
        try:
            self._file = _opened(path) if path else None
        except OSError as error:
            cause = "nothing is reading it" if error.errno == errno.ENXIO else error.strerror
            raise CabinetError(f"{path}: cannot be written: {cause}") from None
        self._lines: queue.SimpleQueue[dict[str, Any] | str | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="log", daemon=True)
        self._thread.start()

    def event(self, frame: int, event: str, **keys: Any) -> None:
        if self._file and self._lines.qsize() < _MOST_WAITING:
            self._lines.put({"frame": frame, "event": event, **keys})

    def say(self, text: str) -> None:
        if self._lines.qsize() < _MOST_WAITING:
            self._lines.put(text)

    def close(self) -> None:
        self._lines.put(None)
        self._thread.join(0.5)

    def _run(self) -> None:
        while (line := self._lines.get()) is not None:
            if isinstance(line, str):
                with contextlib.suppress(OSError):
                    print(f"cabinet: {line}", file=sys.stderr, flush=True)
                continue
            try:
                self._append(json.dumps(line).encode() + b"\n")
            except OSError as error:
                self._post(Notice("log", f"The log cannot be written ({error.strerror})", 10.0))
        if self._file:
            self._file.close()

    def _append(self, line: bytes) -> None:
        assert self._file and self._path
        if self._file.seekable() and self._file.tell() >= MAX_BYTES and not self._path.is_symlink():
            self._path.replace(f"{self._path}.1")
            full, self._file = self._file, self._path.open("ab", buffering=0)
            full.close()
        self._file.write(line)
