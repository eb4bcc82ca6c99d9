"""The chips on one bus, read once a frame on a thread that no frame ever waits for."""

import threading
from collections.abc import Callable, Mapping

from cabinet.devices.input.paddle import Paddle
from cabinet.errors import FaultError
from cabinet.frame.inputs import Message, Notice, Reading
from cabinet.language.notices import BAD_CONTROLLER
from cabinet.settings.controllers import PaddlePlace

RETRY_SECONDS = 2.0
_LONGEST_WAIT = 0.025  # between rounds, while the loop dozes
_CLOSING_SECONDS = 1.0


class Reader:
    """A subclass opens its bus and reads a round, and raises FaultError if the bus is no use."""

    name = ""
    hung = ""  # what to say when a transfer does not end
    shown_for: float | None = None  # how long players see its faults

    def __init__(self, clock: Callable[[], float], post: Callable[[Message], None]) -> None:
        self._clock, self._post = clock, post
        self._paddles: Mapping[PaddlePlace, Paddle] = {}
        self._in_wizard = False
        # For the knobs and faults, which the frame's thread changes too. No transfer holds it.
        self._lock = threading.RLock()
        self._faults: dict[str, str] = {}
        self.rounds = 0
        self._reading: int | None = None  # the round that is under way
        self._reading_when_checked: int | None = None
        self._is_open, self._open_at = False, 0.0
        self._due, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name=self.name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def use_paddles(self, paddles: Mapping[PaddlePlace, Paddle], *, in_wizard: bool) -> None:
        self._paddles, self._in_wizard = paddles, in_wizard

    def frame_shown(self) -> None:
        """Starts a round now, furthest from the next poll."""
        self._due.set()

    def check_for_hang(self) -> None:
        """Reports a round that was already under way at the last check, some seconds ago."""
        with self._lock:
            if self._reading is not None and self._reading == self._reading_when_checked:
                self._report("hang", self.hung)
                self._unplug_all()
            self._reading_when_checked = self._reading

    def stop(self) -> None:
        """Withdraws its faults and tells the thread to end, without waiting for it."""
        with self._lock:
            for topic in list(self._faults):
                self._report(topic, None)
            self._stopping.set()
        self._due.set()

    def join(self) -> None:
        self._thread.join(_CLOSING_SECONDS)

    def _open(self) -> None:
        raise NotImplementedError

    def _read(self) -> None:
        raise NotImplementedError

    def _close(self) -> None:
        raise NotImplementedError

    def _sample(self, place: PaddlePlace, value: float) -> None:
        """Passes on a reading from 0 to 1."""
        with self._lock:
            if paddle := self._paddles.get(place):
                paddle.sample(value, self._clock())
        if self._in_wizard:
            self._post(Reading(str(place), round(value * 1000)))

    def _unplug_all(self) -> None:
        with self._lock:
            for paddle in self._paddles.values():
                paddle.unplug()

    def _report(self, topic: str, fault: str | None) -> None:
        with self._lock:
            if fault == self._faults.get(topic) or self._stopping.is_set():
                return
            self._faults.pop(topic, None)
            if fault:
                self._faults[topic] = fault
            self._post(Notice(f"{self.name} {topic}", fault, self.shown_for, gist=BAD_CONTROLLER))

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._round()
            self.rounds += 1
            self._due.wait(_LONGEST_WAIT)
            self._due.clear()
        if self._is_open:
            self._close()

    def _round(self) -> None:
        try:
            if not self._is_open and self._clock() >= self._open_at:
                self._open()
                self._is_open = True
            if self._is_open:
                self._reading = self.rounds
                self._read()
                self._report("bus", None)
        except FaultError as error:
            self._report("bus", str(error))
            self._unplug_all()
            if self._is_open:
                self._close()
            self._is_open, self._open_at = False, self._clock() + RETRY_SECONDS
        self._reading = None
        self._report("hang", None)
