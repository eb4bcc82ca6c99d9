"""Tells which of the board's DB9 ports have paddles in them.

A stick leaves the pots' pins open. A Sega pad or a powered stick holds them at some level, as a
paddle at rest does, but gives itself away by closing up, down or fire, which paddles lack.
"""

import threading
from collections.abc import Iterable

from cabinet.devices.input.paddle import GONE_SECONDS, OPEN_CIRCUIT
from cabinet.frame.controls import Move
from cabinet.frame.inputs import Signal
from cabinet.frame.sources import Source
from cabinet.settings.controllers import GPIO, PaddlePlace
from cabinet.settings.harness.board import POT_CHANNELS
from cabinet.settings.harness.connectors import PADDLE_BUTTONS
from cabinet.settings.harness.presets import board_pin

PLACES = [PaddlePlace.on_board(port, side) for port, side in POT_CHANNELS]
_STICK_LINES = {
    Source(GPIO, board_pin(int(place.port), move)): place.port
    for place in PLACES
    for move in Move
    if move not in PADDLE_BUTTONS.values()
}
_SAMPLES = 3  # in a row, so that a plug on its way in or a spark is no paddle
_TURN = 0.06  # more than a pot's jitter


class _Pot:
    def __init__(self) -> None:
        self.is_paddle = False
        self.level = 0.0  # the last that was not an open circuit
        self.closed_at = -GONE_SECONDS  # and when that was
        self.pads_level: float | None = None
        self.samples = 0


class Ports:
    """The reader's thread gives it levels, and the frame's thread switches."""

    def __init__(self) -> None:
        self._pots = {place: _Pot() for place in PLACES}
        self._lock = threading.Lock()
        self.plugged: frozenset[PaddlePlace] = frozenset()

    def sample(self, place: PaddlePlace, level: float, now: float) -> None:
        with self._lock:
            pot = self._pots[place]
            if level >= OPEN_CIRCUIT:
                is_pads = pot.pads_level is not None and abs(level - pot.pads_level) < _TURN
                pot.level, pot.closed_at = level, now
                pot.samples = 0 if is_pads else pot.samples + 1
                pot.is_paddle |= pot.samples >= _SAMPLES
            else:
                pot.samples = 0
                pot.is_paddle &= now - pot.closed_at <= GONE_SECONDS
                # One open pin is not enough: a pad's third button grounds it.
                if all(now - each.closed_at > GONE_SECONDS for each in self._pair(place.port)):
                    pot.level, pot.pads_level = 0.0, None
            if pot.is_paddle != (place in self.plugged):
                self.plugged ^= {place}

    def hear(self, signals: Iterable[Signal]) -> None:
        for source, closed, _ in signals:
            if closed and (port := _STICK_LINES.get(source)):
                with self._lock:
                    for pot in self._pair(port):
                        pot.is_paddle, pot.samples, pot.pads_level = False, 0, pot.level
                    self.plugged = frozenset(each for each in self.plugged if each.port != port)

    def forget_paddles(self) -> None:
        with self._lock:
            for pot in self._pots.values():
                pot.is_paddle, pot.samples = False, 0
            self.plugged = frozenset()

    def _pair(self, port: str) -> list[_Pot]:
        return [pot for place, pot in self._pots.items() if place.port == port]
