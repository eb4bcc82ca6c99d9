"""Works a machine by its controls, on a clock of its own."""

from collections.abc import Iterable
from typing import Any

from cabinet.frame.controls import Control
from cabinet.frame.events import Event
from cabinet.frame.inputs import Change, Inputs, Message
from cabinet.machine.machine import Machine


class Driver:
    def __init__(self, machine: Machine[Any], frame_seconds: float = 1 / 60) -> None:
        self.machine = machine
        self.frame_seconds = frame_seconds
        self.events: list[Event] = []
        self._held: frozenset[Control] = frozenset()

    def step(self, *changes: Change, messages: Iterable[Message] = ()) -> list[Event]:
        for control, pressed, *_ in changes:
            self._held = self._held | {control} if pressed else self._held - {control}
        inputs = Inputs(self.frame_seconds, changes, self._held, messages=tuple(messages))
        events = self.machine.step(inputs)
        self.events += events
        return events

    def press(self, control: Control) -> list[Event]:
        return self.step(Change(control, True))

    def release(self, control: Control) -> list[Event]:
        return self.step(Change(control, False))

    def tap(self, control: Control) -> list[Event]:
        return self.step(Change(control, True), Change(control, False))

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / self.frame_seconds)):
            self.step()
