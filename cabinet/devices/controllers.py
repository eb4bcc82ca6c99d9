"""Every input device and output that the settings call for, wired to one latch."""

from collections.abc import Callable, Sequence
from typing import Any

import pygame

from cabinet.devices.acceptors.cctalk import CcTalk
from cabinet.devices.acceptors.cctalk.values import ValueSettings
from cabinet.devices.acceptors.dg600f import Dg600f
from cabinet.devices.board.board import Board
from cabinet.devices.buses import binder
from cabinet.devices.buses.kernel import Kernel
from cabinet.devices.buses.reader import Reader
from cabinet.devices.gpio.converter import Converter
from cabinet.devices.gpio.pins import Gpio
from cabinet.devices.input.bindings import bindings_for
from cabinet.devices.input.keyboard import Keyboard
from cabinet.devices.input.latch import Latch
from cabinet.devices.input.paddle import Paddle
from cabinet.devices.input.spinners import Spinners
from cabinet.devices.input.typist import Typist
from cabinet.devices.serial.firmata import Firmata
from cabinet.devices.serial.link import SerialLink
from cabinet.devices.usb.pads import Pads
from cabinet.errors import FaultError
from cabinet.frame.controls import Control
from cabinet.frame.inputs import PIN_DOUBT, Notice, Signal
from cabinet.frame.outputs import Output
from cabinet.frame.sources import Device, Source
from cabinet.machine.machine import Machine
from cabinet.pin_usage.account import PinUsage
from cabinet.settings.controllers import ARDUINO, BOARD, CONVERTER, MOUSE, USB, PaddlePlace
from cabinet.settings.settings import Settings

_RETRY_SECONDS = 2.0


class Controllers:
    def __init__(
        self,
        machine: Machine[Any],
        latch: Latch,
        clock: Callable[[], float],
        open_pins: Callable[[], Any],
        header: PinUsage,
        kernel: Kernel,
    ) -> None:
        """Opens the devices. `open_pins` gives gpiozero's factory, or None if there are no pins."""
        self._machine = machine
        self._latch = latch
        self._clock = clock
        self._header = header
        self._factory: Any = None
        self._kernel = kernel
        self._buses: set[binder.Bus] | None = None
        self.converter: Converter | None = None
        self.board: Board | None = None
        self._plugged: frozenset[PaddlePlace] = frozenset()
        settings = machine.settings
        self._typist = Typist(machine, latch.post, clock)
        self.keyboard = Keyboard(latch, self._typist)
        self.usb = Pads(latch, clock)
        self._spinners = Spinners(latch.post)
        self.gpio: Gpio | None = None
        self.has_pins = True  # or ought to have
        self._open_pins = open_pins
        self._retry_due = 0.0
        self.arduino = Firmata(settings.arduino.port, latch) if settings.arduino.port else None
        self.acceptor: CcTalk | Dg600f | None = None
        coins = settings.coins
        if coins.acceptor == "cctalk":
            self.acceptor = CcTalk(coins, latch, machine.cashier.counter)
        elif coins.acceptor == "dg600f":
            checked_only = coins.dg600f_frames == "checked"
            self.acceptor = Dg600f(coins.port, latch, checked_only=checked_only)
        self._links: list[SerialLink] = [link for link in (self.arduino, self.acceptor) if link]
        self._settings: Settings | None = None
        self._paddle_plan: dict[PaddlePlace, tuple[int, tuple[int, ...]]] = {}  # seat and ends
        self._paddles: dict[PaddlePlace, Paddle] = {}
        self._wiring: tuple[bool, bool, frozenset[Source]] | None = None
        self.look_for_pins()
        self.follow_machine()
        for link in self._links:
            link.start()

    @property
    def readers(self) -> list[Reader]:
        return [each for each in (self.converter, self.board) if each]

    def look_for_pins(self) -> None:
        """Every few seconds, tries again for the chip or held pins, and looks for a hung bus."""
        if not self.has_pins or self._clock() < self._retry_due:
            return
        self._retry_due = self._clock() + _RETRY_SECONDS
        for reader in self.readers:
            reader.check_for_hang()
        if self.gpio:
            self.gpio.retry()
            return
        try:
            factory = self._open_pins()
        except FaultError as error:
            self._latch.post(Notice("gpio", str(error)))
            return
        self._latch.post(Notice("gpio"))
        self.has_pins = factory is not None
        if factory:
            self._factory = factory
            self.gpio, self._settings = Gpio(factory, self._latch, self._clock), None

    def pump(self, ignores_escape: bool) -> bool:
        """Hands SDL's events to the devices. Returns whether one of them asks the game to quit."""
        quits = False
        self._typist.follow_machine()
        ignores_escape |= self._machine.is_rewiring or self._machine.wants_typing
        for event in pygame.event.get() if pygame.display.get_init() else ():
            self.keyboard.handle(event)
            self.usb.handle(event)
            self._spinners.handle(event)
            is_escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            if is_escape and not ignores_escape:
                keys = self._machine.settings.keys.values()
                quits |= not any("escape" in names for names in keys)
            quits |= event.type == pygame.QUIT
        self.usb.sample_paddles()
        self._spinners.sample()
        return quits

    def hear(self, signals: Sequence[Signal]) -> None:
        if self.board and signals:
            self.board.ports.hear(signals)

    def follow_machine(self) -> None:
        machine = self._machine
        settings = machine.settings
        wiring = (machine.is_rewiring, machine.awaits_any_pin, machine.jobless_keys)
        if settings is not self._settings or wiring != self._wiring:
            self._settings, self._wiring = settings, wiring
            self._configure(settings, *wiring)
        if self.board and self.board.ports.plugged != self._plugged:
            self._bind(settings, machine.jobless_keys)
        self._latch.reports_bounce = machine.service is not None
        outputs = machine.outputs()
        if self.gpio:
            self.gpio.drive(outputs)
        if self.board:
            self.board.lamps = frozenset(machine.lamps())
        for reader in self.readers:
            reader.frame_shown()
        if isinstance(self.acceptor, CcTalk):
            self.acceptor.allow(Output.LOCKOUT in outputs, machine.cashier.saved_counter)

    def stop_threads(self) -> None:
        """Waits for them now, while the pins are still heard, since a bus may have hung."""
        if self.gpio:
            self.gpio.drive(set())
        for reader in self.readers:
            reader.stop()
        for link in self._links:
            link.close()
        for reader in self.readers:
            reader.join()

    def close(self) -> None:
        self.usb.close()
        for reader in self.readers:
            reader.stop()
        if self.gpio:
            self.gpio.close()

    def _configure(
        self, settings: Settings, in_wizard: bool, awaits_any_pin: bool, ignored: frozenset[Source]
    ) -> None:
        self._bind(settings, ignored)
        if isinstance(self.acceptor, CcTalk):
            self.acceptor.terms = ValueSettings.of(settings.coins)
        if self.gpio:
            self._claim_pins(self.gpio, settings, in_wizard, awaits_any_pin)
            self._use_buses(binder.wanted_by(settings))
        self._make_paddles(settings)
        self._spinners.configure(settings.paddles, in_wizard=in_wizard)
        self.keyboard.configure(settings, in_wizard=in_wizard)
        self.usb.configure(settings, self._paddles_on(USB), in_wizard=in_wizard)
        adapters = {ARDUINO: self.arduino, CONVERTER: self.converter, BOARD: self.board}
        for device, adapter in adapters.items():
            if adapter:
                adapter.use_paddles(self._paddles_on(device), in_wizard=in_wizard)

    def _bind(self, settings: Settings, ignored: frozenset[Source]) -> None:
        self._plugged = self.board.ports.plugged if self.board else frozenset()
        bindings = bindings_for(settings, self._plugged).items()
        self._latch.bind({source: each for source, each in bindings if source not in ignored})

    def _use_buses(self, buses: set[binder.Bus]) -> None:
        """Has a reader on each of these buses, and gives back the pins of any other."""
        if buses == self._buses:
            return
        self._buses = buses
        for reader in self.readers:
            reader.stop()
        self.converter = self.board = None
        binder.release_others(self._kernel, buses)
        if binder.Bus.SPI in buses:
            self.converter = Converter(self._kernel, self._factory, self._clock, self._latch.post)
        if binder.Bus.I2C in buses:
            self.board = Board(self._kernel, self._latch, self._clock)
        for reader in self.readers:
            reader.start()

    def _claim_pins(
        self, gpio: Gpio, settings: Settings, in_wizard: bool, awaits_any_pin: bool
    ) -> None:
        """Claims the settings' pins, and any to listen on that no bus can be using."""
        is_listening, header = in_wizard or awaits_any_pin, self._header
        spare = header.spare(settings) if is_listening else []
        inputs: dict[int, Control | None] = dict.fromkeys(spare)
        for control, pin in settings.input_pins().items():
            if settings.is_fitted(control) or pin not in header.holders:
                inputs[pin] = control
        gpio.use(inputs, {} if in_wizard else settings.output_pins())
        said = f"Only pins in the settings are listened to: {header.doubt}"
        self._latch.post(Notice(PIN_DOUBT, said if is_listening and header.doubt else None))

    def _make_paddles(self, settings: Settings) -> None:
        """Makes the paddles, but keeps any that is unchanged: another thread may be reading it."""
        before, old = self._paddle_plan, self._paddles
        places = settings.paddles.with_preset(settings.controls.preset).items()
        pots = ((seat, place) for seat, place in places if place.device is not MOUSE)
        self._paddle_plan = {place: (seat, settings.paddles.ends(seat)) for seat, place in pots}
        self._paddles = {}
        for place, (seat, ends) in self._paddle_plan.items():
            if before.get(place) == (seat, ends):
                self._paddles[place] = old.pop(place)
            else:
                in_divider = place.device is not USB
                self._paddles[place] = Paddle(seat, ends, in_divider, self._latch.post)
        for paddle in old.values():
            paddle.retire()

    def _paddles_on(self, device: Device) -> dict[PaddlePlace, Paddle]:
        return {place: each for place, each in self._paddles.items() if place.device is device}
