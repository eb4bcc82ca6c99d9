"""An Arduino running the stock StandardFirmata, as a DB9 adapter for sticks and paddles."""

import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from serial import Serial

from cabinet.devices.input.latch import Latch
from cabinet.devices.input.paddle import Paddle
from cabinet.devices.serial.link import SerialLink
from cabinet.frame.inputs import Reading
from cabinet.frame.sources import Source
from cabinet.settings.controllers import ARDUINO, PaddlePlace
from cabinet.settings.harness.connectors import ARDUINO_DIGITAL_PINS, ARDUINO_POTS

DIGITAL, ANALOGUE, VERSION = 0x90, 0xE0, 0xF9
_REPORT_ANALOGUE, _REPORT_DIGITAL, _PIN_MODE, _PULL_UP = 0xC0, 0xD0, 0xF4, 0x0B
_SYSEX, _END_SYSEX = 0xF0, 0xF7
_PULL_UPS_ON = b"".join(bytes([_PIN_MODE, pin, _PULL_UP]) for pin in ARDUINO_DIGITAL_PINS)
_PORTS = (0, 1)
_PLACES = {line: f"{ARDUINO.name} {port} {side}" for (port, side), line in ARDUINO_POTS.items()}
_BOOT_SECONDS = 4.0  # opening the port resets the board, which then says nothing
_SILENCE_SECONDS = 3.0
_REFRESH_SECONDS = 0.5
_SETTLE_SECONDS = 0.1  # for the pull-ups to come on, and for older answers to run out


class FirmataMessage(NamedTuple):
    kind: int
    channel: int
    value: int


class Parser:
    """Splits bytes into messages. Only a command has its top bit set, so each is a fresh start."""

    def __init__(self) -> None:
        self.noise = 0
        self._frame: list[int] = []

    def feed(self, data: bytes) -> Iterator[FirmataMessage]:
        for byte in data:
            if byte & 0x80:
                in_sysex = self._frame == [_SYSEX]
                self.noise += bool(self._frame) and not (in_sysex and byte == _END_SYSEX)
                self._frame = [] if byte == _END_SYSEX else [byte]
            elif not self._frame:
                self.noise += 1
            elif self._frame != [_SYSEX]:
                self._frame.append(byte)
                if len(self._frame) == 3 and (message := self._finish()):
                    yield message

    def _finish(self) -> FirmataMessage | None:
        (command, low, high), self._frame = self._frame, []
        kind, channel, value = command & 0xF0, command & 0x0F, low | high << 7
        if command == VERSION and low == 2:
            return FirmataMessage(VERSION, 0, value)
        # Pins 0, 1, 14 and 15 are not inputs, so a true report has zeros for them.
        is_digital = kind == DIGITAL and channel in _PORTS and not value & ~(0xFC, 0x3F)[channel]
        if is_digital or (kind == ANALOGUE and channel < 8 and value < 1024):
            return FirmataMessage(kind, channel, value)
        self.noise += 1
        return None


class Firmata(SerialLink):
    name = "Arduino"
    baud = 57600
    read_timeout = 0.05

    def __init__(self, path: str, latch: Latch) -> None:
        super().__init__(path, latch)
        self._paddles: dict[int, Paddle] = {}
        self._in_wizard = False
        self._closed: dict[int, bool] = {}

    def use_paddles(self, paddles: Mapping[PaddlePlace, Paddle], *, in_wizard: bool) -> None:
        self._paddles = {place.line: paddle for place, paddle in paddles.items()}
        self._in_wizard = in_wizard

    def _talk(self, port: Serial) -> None:
        """Sets the board up, and passes on its reports until it falls silent.

        A board that has just started answers old requests with no pull-up on, so that every
        switch reads closed. Its pins are therefore believed only a moment after each set-up.
        """
        parser, is_set_up, is_settled = Parser(), False, False
        give_up_at = time.monotonic() + _BOOT_SECONDS + _SILENCE_SECONDS
        ask_at = time.monotonic() + _BOOT_SECONDS
        while not self._stopping.is_set():
            messages, now = list(parser.feed(self._read(port))), time.monotonic()
            if parser.noise and is_settled:
                self._report_noise()
                # Amid noise a frame may be chance, so have the board say it again.
                messages, ask_at = [each for each in messages if each.kind == VERSION], now
            parser.noise = 0
            for message in messages:
                # No hand closes a whole port. The word that the board has started was lost.
                is_blank = is_settled and message.kind == DIGITAL and not message.value
                if message.kind == VERSION or is_blank:
                    self._let_go()
                    port.write(_PULL_UPS_ON)
                    is_set_up, is_settled, ask_at = True, False, time.monotonic() + _SETTLE_SECONDS
                    self._report(None)
                elif is_settled:
                    self._take(message, now)
                if is_set_up:
                    give_up_at = now + _SILENCE_SECONDS
            if now >= give_up_at:
                self._report("is not answering. Is StandardFirmata on it?")
                return
            if now >= ask_at and (is_settled or not port.in_waiting):
                # Asking for reports again makes it send the pins' levels, in case one was lost.
                port.write(self._reports() if is_set_up else bytes([VERSION]))
                is_settled, ask_at = is_set_up, now + _REFRESH_SECONDS

    def _reports(self) -> bytes:
        pots = ARDUINO_POTS.values() if self._in_wizard else self._paddles
        commands = [_REPORT_DIGITAL | port for port in _PORTS]
        commands += [_REPORT_ANALOGUE | line for line in pots]
        return b"".join(bytes([command, 1]) for command in commands)

    def _take(self, message: FirmataMessage, now: float) -> None:
        if message.kind == ANALOGUE and (paddle := self._paddles.get(message.channel)):
            paddle.sample(message.value / 1023, now)
        if message.kind == ANALOGUE and self._in_wizard and message.channel in _PLACES:
            self._latch.post(Reading(_PLACES[message.channel], round(message.value / 1.023)))
        if message.kind != DIGITAL:
            return
        for pin in ARDUINO_DIGITAL_PINS:
            if pin // 8 == message.channel:
                closed = not message.value >> pin % 8 & 1
                if pin not in self._closed:
                    self._latch.watch(Source(ARDUINO, pin), closed)
                elif closed != self._closed[pin]:
                    self._latch.edge(Source(ARDUINO, pin), closed)
                self._closed[pin] = closed

    def _let_go(self) -> None:
        while self._closed:
            self._latch.drop(Source(ARDUINO, self._closed.popitem()[0]))

    def _on_closed(self) -> None:
        self._let_go()
        for paddle in self._paddles.values():
            paddle.unplug()
