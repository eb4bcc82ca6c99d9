"""Switches to ground, and the outputs, through gpiozero."""

from collections.abc import Callable, Mapping
from typing import Any

from gpiozero import InputDevice, OutputDevice
from gpiozero.pins.pi import PiFactory

from cabinet.devices.gpio.chip import busy_fault, kernel_holder
from cabinet.devices.input.latch import Latch
from cabinet.frame.controls import Control
from cabinet.frame.inputs import Notice
from cabinet.frame.outputs import Output
from cabinet.frame.sources import Source
from cabinet.settings.controllers import GPIO


class _Input:
    def __init__(self, factory: PiFactory, pin: int, latch: Latch, clock: Callable[[], float]):
        self._source = Source(GPIO, pin)
        self._latch = latch
        self._clock = clock
        # Not a Button, which starts a thread, and no bounce_time, which delays every press.
        self._device = InputDevice(pin, pull_up=True, pin_factory=factory)
        self._device.pin.edges = "both"
        latch.watch(self._source, self._is_closed(), self._is_closed)
        # gpiozero holds this weakly: it lives only as long as we do.
        self._device.pin.when_changed = self._on_edge

    def close(self) -> None:
        self._device.pin.when_changed = None
        self._device.close()
        self._latch.drop(self._source)

    def _is_closed(self) -> bool:
        return not self._device.closed and not self._device.pin.state

    def _on_edge(self, ticks: float, level: int) -> None:
        # The kernel's stamp is on our clock. Any other is replaced by the time of arrival.
        now = self._clock()
        self._latch.edge(self._source, not level, ticks if now - 3600 < ticks <= now else now)


class Gpio:
    def __init__(self, factory: PiFactory, latch: Latch, clock: Callable[[], float]) -> None:
        self._factory = factory
        self._latch = latch
        self._clock = clock
        self._inputs: dict[int, _Input] = {}
        self._outputs: dict[Output, OutputDevice] = {}
        self._driven: dict[Output, int] = {}
        self._on: set[Output] | None = None
        self._wanted: Mapping[int, Control | None] = {}
        self._faults: dict[int, str] = {}

    def use(self, inputs: Mapping[int, Control | None], outputs: dict[Output, int]) -> None:
        """Claims exactly these pins, and reports any that has a job and cannot be had."""
        self._wanted = inputs
        for pin in set(self._faults) - {*filter(inputs.get, inputs), *outputs.values()}:
            self._report(pin, None)
        for pin in set(self._inputs) - set(inputs):
            self._inputs.pop(pin).close()
        if outputs != self._driven:
            while self._outputs:
                self._outputs.popitem()[1].close()
            self._driven, self._on = outputs, None
        self._claim_all()

    def retry(self) -> None:
        if self._faults:
            self._claim_all()

    def _claim_all(self) -> None:
        for name, pin in self._driven.items():
            if name not in self._outputs and (output := self._claim(pin, name, self._output)):
                self._outputs[name], self._on = output, None
        for pin, control in self._wanted.items():
            if pin not in self._inputs and (line := self._claim(pin, control, self._input)):
                self._inputs[pin] = line

    def drive(self, on: set[Output]) -> None:
        if on != self._on:
            self._on = on
            for name, output in self._outputs.items():
                output.value = name in on

    def close(self) -> None:
        self.drive(set())
        self.use({}, {})

    def _input(self, pin: int) -> _Input:
        return _Input(self._factory, pin, self._latch, self._clock)

    def _output(self, pin: int) -> OutputDevice:
        return OutputDevice(pin, initial_value=False, pin_factory=self._factory)

    def _claim(self, pin: int, name: str | None, make: Callable[[int], Any]) -> Any:
        try:
            claimed = make(pin)
        except Exception:  # each pin factory has errors of its own
            if name:
                self._report(pin, str(busy_fault(pin, name, kernel_holder(self._factory, pin))))
            return None
        self._report(pin, None)
        return claimed

    def _report(self, pin: int, fault: str | None) -> None:
        if fault != self._faults.pop(pin, None):
            self._latch.post(Notice(f"gpio {pin}", fault))
        if fault:
            self._faults[pin] = fault
