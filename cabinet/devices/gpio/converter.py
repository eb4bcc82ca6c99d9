"""Paddles on the Pi's own header, through an MCP3008."""

import warnings
from collections.abc import Callable
from typing import Any

from gpiozero import Device

from cabinet.devices.buses.binder import Binder, Bus
from cabinet.devices.buses.kernel import Kernel
from cabinet.devices.buses.reader import RETRY_SECONDS, Reader
from cabinet.devices.buses.spi import Spi
from cabinet.errors import FaultError
from cabinet.frame.inputs import Message, Notice
from cabinet.settings.controllers import CONVERTER, PaddlePlace
from cabinet.settings.harness.converter import CHANNELS, CONVERTER_PINS

# It samples for a clock and a half, and a megohm needs that to be long.
_HERTZ = 100_000
_START, _SINGLE_ENDED = 0x01, 0x80
_PLACES = [PaddlePlace(CONVERTER, "", channel) for channel in CHANNELS]
_SILENT = "No paddle is plugged in, or the MCP3008 is not wired"
_SLOW = "The paddles are read without the kernel's SPI bus, which can cost frames"


class Converter(Reader):
    name = CONVERTER.name
    hung = "The paddles' SPI bus has hung. Switch off and on"

    def __init__(
        self,
        kernel: Kernel,
        factory: Any,
        clock: Callable[[], float],
        post: Callable[[Message], None],
    ) -> None:
        super().__init__(clock, post)
        self._kernel, self._factory = kernel, factory
        self._binder = Binder(kernel, Bus.SPI)
        self._heard_at = 0.0

    def _open(self) -> None:
        is_bound = self._binder.bind(self._clock())
        try:
            self._bus = Spi(self._kernel, _HERTZ) if is_bound else self._software_bus()
        except Exception as error:  # each pin factory has errors of its own
            raise _unreadable(error) from error
        slow = None if is_bound else f"{_SLOW} ({self._binder.refusal})"
        self._post(Notice("software spi", slow, 0.0, is_audited=False))
        self._heard_at = self._clock()

    def _software_bus(self) -> Any:
        pins = {f"{name}_pin": pin for name, pin in CONVERTER_PINS.items()}
        # gpiozero's software bus is not handed our factory, and looks for the default one.
        default, Device.pin_factory = Device.pin_factory, self._factory
        try:
            with warnings.catch_warnings(action="ignore"):  # that the bus is off
                return self._factory.spi(**pins)
        finally:
            Device.pin_factory = default

    def _read(self) -> None:
        paddles = self._paddles
        for place in _PLACES if self._in_wizard else paddles:
            try:
                _, high, low = self._bus.transfer([_START, _SINGLE_ENDED | place.line << 4, 0])
            except Exception as error:
                raise _unreadable(error) from error
            self._sample(place, ((high & 0x03) << 8 | low) / 1023)
        if any(paddle.is_there for paddle in paddles.values()):
            self._heard_at = self._clock()
        is_silent = self._clock() - self._heard_at > RETRY_SECONDS
        self._report("silence", _SILENT if is_silent else None)

    def _close(self) -> None:
        self._post(Notice("software spi"))
        self._bus.close()


def _unreadable(error: Exception) -> FaultError:
    return FaultError(f"The paddles' MCP3008 cannot be read ({error})")
