"""Paddles on the Pi's own header, through an MCP3008, read on a thread of its own."""

import contextlib
import threading
import time
import warnings
from collections.abc import Callable, Mapping
from typing import Any

from gpiozero import MCP3008, Device

from cabinet.devices.input.paddle import Paddle
from cabinet.frame.inputs import Message, Notice, Reading
from cabinet.settings.controllers import CONVERTER, PaddlePlace
from cabinet.settings.harness.converter import CHANNELS, CONVERTER_PINS

_LONGEST_WAIT = 0.025  # between readings, while the loop dozes
_RETRY_SECONDS = 2.0
_SILENT = "No paddle is plugged in, or the MCP3008 is not wired"


class Converter:
    def __init__(
        self, factory: Any, clock: Callable[[], float], post: Callable[[Message], None]
    ) -> None:
        self._factory, self._clock, self._post = factory, clock, post
        self._paddles: dict[int, Paddle] = {}
        self._in_wizard = False
        self._fault: str | None = None
        self._due, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name=CONVERTER.name, daemon=True)
        self._thread.start()

    def use_paddles(self, paddles: Mapping[PaddlePlace, Paddle], *, in_wizard: bool) -> None:
        self._paddles = {place.line: paddle for place, paddle in paddles.items()}
        self._in_wizard = in_wizard

    def frame_shown(self) -> None:
        """Starts a reading now, furthest from the next poll: without the SPI bus it is slow."""
        self._due.set()

    def close(self) -> None:
        self._stopping.set()
        self._due.set()
        self._thread.join(1.0)
        self._report(None)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                with contextlib.ExitStack() as stack:
                    self._keep_reading([stack.enter_context(self._open(each)) for each in CHANNELS])
            except Exception as error:  # each pin factory has errors of its own
                self._report(f"The paddles' MCP3008 cannot be read ({error})")
            for paddle in self._paddles.values():
                paddle.unplug()
            self._stopping.wait(_RETRY_SECONDS)

    def _open(self, channel: int) -> MCP3008:
        pins = {f"{name}_pin": pin for name, pin in CONVERTER_PINS.items()}
        # gpiozero's software bus is not handed our factory, and looks for the default one.
        default, Device.pin_factory = Device.pin_factory, self._factory
        try:
            with warnings.catch_warnings(action="ignore"):  # that the bus is off
                return MCP3008(channel, pin_factory=self._factory, **pins)
        finally:
            Device.pin_factory = default

    def _keep_reading(self, channels: list[MCP3008]) -> None:
        heard_at = time.monotonic()
        while not self._stopping.is_set():
            self._due.clear()
            paddles, in_wizard = self._paddles, self._in_wizard
            for line in CHANNELS if in_wizard else paddles:
                value = channels[line].raw_value / 1023
                if line in paddles:
                    paddles[line].sample(value, self._clock())
                if in_wizard:
                    self._post(Reading(str(PaddlePlace(CONVERTER, "", line)), round(value * 1000)))
            if any(paddle.is_there for paddle in paddles.values()):
                heard_at = time.monotonic()
            is_silent = time.monotonic() - heard_at > _RETRY_SECONDS
            self._report(_SILENT if is_silent else None)
            self._due.wait(_LONGEST_WAIT)

    def _report(self, fault: str | None) -> None:
        if fault != self._fault:
            self._fault = fault
            self._post(Notice("converter", fault))
