"""Works the board's three chips, each as seldom as will do: the kernel clocks every bit itself."""

import contextlib
from collections.abc import Callable

from cabinet.devices.board import ads7828, ds3231, faults, mcp23008
from cabinet.devices.board.faults import Chip
from cabinet.devices.board.ports import PLACES, Ports
from cabinet.devices.buses.binder import Binder, Bus
from cabinet.devices.buses.i2c import I2c
from cabinet.devices.buses.kernel import Kernel
from cabinet.devices.buses.reader import RETRY_SECONDS, Reader
from cabinet.devices.input.latch import Latch
from cabinet.errors import FaultError
from cabinet.frame.outputs import Lamp
from cabinet.frame.sources import Source
from cabinet.settings.controllers import BOARD

_SCAN_SECONDS = 0.1  # for empty ports and the switches
_PERIODS = {Chip.CONVERTER: 0.0, Chip.EXPANDER: _SCAN_SECONDS, Chip.CLOCK: 10.0}
_TRIES = 3  # in a row, since a spark can spoil a transfer


class Board(Reader):
    name = BOARD.name
    hung = str(faults.HUNG)
    shown_for = 0.0  # sticks and coins go on, so only the operator need know

    def __init__(self, kernel: Kernel, latch: Latch, clock: Callable[[], float]) -> None:
        super().__init__(clock, latch.post)
        self._kernel, self._latch = kernel, latch
        self._binder = Binder(kernel, Bus.I2C)
        self.ports = Ports()
        self.lamps: frozenset[Lamp] = frozenset()  # those that are to be lit
        self._lit = self.lamps
        self._switches: dict[int, bool] = {}
        self._due_at = dict.fromkeys(Chip, 0.0)
        self._scan_at = 0.0
        self._failures = dict.fromkeys(Chip, 0)
        self._errors: dict[Chip, OSError] = {}
        self._work = {
            Chip.CONVERTER: self._read_pots,
            Chip.EXPANDER: self._exchange,
            Chip.CLOCK: self._check_clock,
        }

    def _open(self) -> None:
        if not self._binder.bind(self._clock()):
            raise FaultError(*faults.will_not_open(self._binder.refusal or "it has gone"))
        try:
            self._bus = I2c(self._kernel)
        except OSError as error:
            raise FaultError(*faults.will_not_open(str(error.strerror))) from error

    def _close(self) -> None:
        with contextlib.suppress(OSError):
            mcp23008.put_lamps_out(self._bus)
        self._bus.close()

    def _unplug_all(self) -> None:
        self.ports.forget_paddles()
        super()._unplug_all()

    def _read(self) -> None:
        if self.lamps != self._lit and Chip.EXPANDER not in self._errors:
            self._due_at[Chip.EXPANDER] = 0.0
        for chip in Chip:
            if self._clock() >= self._due_at[chip] and not self._stopping.is_set():
                self._try(chip)
        # A chip that is still being tried may yet show that the whole bus is at fault.
        if not any(0 < failures < _TRIES for failures in self._failures.values()):
            found = faults.of_chips(self._errors)
            for chip in Chip:
                self._report(chip.name, str(found[chip]) if chip in found else None)

    def _try(self, chip: Chip) -> None:
        try:
            self._work[chip]()
        except OSError as error:
            self._note_failure(chip, error)
            return
        self._failures[chip], self._due_at[chip] = 0, self._clock() + _PERIODS[chip]
        if self._errors.pop(chip, None):
            self._try_the_others(chip)

    def _note_failure(self, chip: Chip, error: OSError) -> None:
        self._failures[chip] += 1
        if self._failures[chip] == 1:
            self._try_the_others(chip)
        if self._failures[chip] >= _TRIES:
            self._errors[chip], self._due_at[chip] = error, self._clock() + RETRY_SECONDS
            if chip is Chip.CONVERTER:
                self._unplug_all()

    def _try_the_others(self, chip: Chip) -> None:
        """Has them tried afresh, since chips on one bus often fail and recover together."""
        self._scan_at = 0.0
        for other in Chip:
            if other is not chip:
                self._due_at[other] = 0.0
                self._failures[other] = min(self._failures[other], _TRIES - 1)

    def _read_pots(self) -> None:
        is_scan = self._in_wizard or self._clock() >= self._scan_at
        in_play = [place for place in self._paddles if place in self.ports.plugged]
        # A failing chip is always asked something, or silence would pass for an answer.
        for place in PLACES if is_scan or self._failures[Chip.CONVERTER] else in_play:
            level = ads7828.read(self._bus, place.line)
            self.ports.sample(place, level, self._clock())
            if place in self.ports.plugged:
                self._sample(place, level)
            elif paddle := self._paddles.get(place):
                with self._lock:
                    paddle.unplug()
        if is_scan:
            self._scan_at = self._clock() + _SCAN_SECONDS

    def _exchange(self) -> None:
        self._lit = self.lamps
        # While the chip is away the switches stay as they were, so that the rules do too.
        for bit, closed in (mcp23008.exchange(self._bus, self._lit) or {}).items():
            if bit not in self._switches:
                self._latch.watch(Source(BOARD, bit), closed)
            elif closed != self._switches[bit]:
                self._latch.edge(Source(BOARD, bit), closed)
            self._switches[bit] = closed

    def _check_clock(self) -> None:
        ds3231.check(self._bus)
        if not ds3231.is_in_use(self._kernel.root):
            self._binder.bind_again(self._clock())
