"""One device that is plugged in, and which of its inputs are closed."""

import pygame

from cabinet.devices import sdl
from cabinet.devices.usb.identity import Identity
from cabinet.frame.sources import Source

_PUSHED, _LET_GO = 0.5, 0.3
_CENTRED_SECONDS = 0.8
_WAKING_SECONDS = 0.05  # some devices say where their axes are only just after they are opened
_HAT_WAYS = ({-1: "left", 1: "right"}, {-1: "down", 1: "up"})


class Pad:
    def __init__(self, device: pygame.joystick.JoystickType, now: float) -> None:
        self._awake_at = now + _WAKING_SECONDS
        self.device = device
        self.identity = Identity.of(device)
        self.number = ""
        self.name = ""  # its lasting one
        self.closed: set[str] = set()
        self.held: dict[str, Source] = {}  # what each of those was reported as
        self._rests: dict[int, str] = {}  # the end at which an axis rests, if it is at one
        self._centred_at: dict[int, float] = {}

    def hear(self, event: pygame.event.Event, now: float) -> None:
        if event.type == pygame.JOYBUTTONDOWN:
            self.closed.add(f"button {event.button}")
            stayed = now - _CENTRED_SECONDS
            self._centred_at = {axis: at for axis, at in self._centred_at.items() if at <= stayed}
        elif event.type == pygame.JOYBUTTONUP:
            self.closed.discard(f"button {event.button}")
        elif event.type == pygame.JOYHATMOTION:
            for lean, ways in zip(event.value, _HAT_WAYS, strict=True):
                self.closed -= {f"hat {event.hat} {way}" for way in ways.values()}
                self.closed |= {f"hat {event.hat} {ways[lean]}"} if lean else set()
        elif event.type == pygame.JOYAXISMOTION:
            self._move(event.axis, event.value, now)

    def take_as_resting(self) -> None:
        """Takes every axis that is at an end just now to be resting there, like a trigger."""
        for axis, rest in self._rests.items():
            if rest and self._has_a_button_down:
                continue  # a pressure button that is being held will go back
            for end in self.closed & {_end(axis, -1), _end(axis, 1)}:
                self._rests[axis] = end
                self.closed.remove(end)

    def home(self, axis: int) -> int | None:
        """Returns the reading at the end where an axis rests, or None if it rests at neither."""
        return {_end(axis, -1): 0, _end(axis, 1): 1000}.get(self._rests.get(axis, ""))

    @property
    def _has_a_button_down(self) -> bool:
        return any(part.startswith("button") for part in self.closed)

    def _move(self, axis: int, value: float, now: float) -> None:
        if axis not in self._rests or now < self._awake_at:
            first = sdl.first_position(self.device.get_instance_id(), axis)
            first = value if now < self._awake_at else first
            self._rests[axis] = _end(axis, first) if abs(first) > _PUSHED else ""
        # A trigger only passes the middle. What stays there was a stick, held as it was plugged in.
        if now - self._centred_at.get(axis, now) >= _CENTRED_SECONDS:
            self._rests[axis] = ""
        # A pressure button can stay there too, but only while it is down.
        if abs(value) < _LET_GO and not self._has_a_button_down:
            self._centred_at.setdefault(axis, now)
        else:
            self._centred_at.pop(axis, None)
        end = _end(axis, value)
        is_pushed = abs(value) > (_LET_GO if end in self.closed else _PUSHED)
        self.closed -= {_end(axis, -1), _end(axis, 1)}
        if is_pushed and end != self._rests[axis]:
            self.closed.add(end)


def _end(axis: int, value: float) -> str:
    return f"axis {axis}{'+' if value > 0 else '-'}"
