"""Spinners, which pass for a mouse. Each is made into a knob with a stop at either end.

A mouse's movement is heard only if the settings name it, or while the wiring wizard listens.
"""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from cabinet.devices import sdl
from cabinet.frame.inputs import Knob, Message, Reading
from cabinet.settings.controllers import MOUSE, MOUSE_AXES, Paddles


@dataclass
class _Spinner:
    seat: int
    travel: int
    position: float = 0.0
    counts: int = 0

    def turn(self, counts: int) -> None:
        self.counts += counts
        # What is spun beyond an end is forgotten, so that the way back begins at once.
        self.position = min(max(self.position + counts / self.travel, 0.0), 1.0)

    def knob(self) -> Knob:
        return Knob(
            self.seat, self.position, round(self.position * 1000), self.counts / self.travel
        )


class Spinners:
    def __init__(self, post: Callable[[Message], None]) -> None:
        self._post = post
        self._spinners: dict[int, _Spinner] = {}  # by axis
        self._moved = [0, 0]  # since the last frame
        self._counts = [0, 0]  # for the wizard
        self._in_wizard = self._holds_pointer = False

    def configure(self, paddles: Paddles, *, in_wizard: bool) -> None:
        self._in_wizard = in_wizard
        places = paddles.fitted().items()
        plan = {p.line: (seat, paddles.travel(seat)) for seat, p in places if p.device is MOUSE}
        for axis, spinner in list(self._spinners.items()):
            if plan.get(axis) != (spinner.seat, spinner.travel):
                del self._spinners[axis]
                self._post(Knob(spinner.seat, None))
        for axis in plan.keys() - self._spinners.keys():
            self._spinners[axis] = _Spinner(*plan[axis])
            self._post(self._spinners[axis].knob())

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEMOTION and not getattr(event, "touch", False):
            self._moved = [sum(pair) for pair in zip(self._moved, event.rel, strict=True)]

    def sample(self) -> None:
        """Passes on a frame's movement."""
        moved, self._moved = self._moved, [0, 0]
        is_listening = self._in_wizard or bool(self._spinners)
        # At every frame, since a window that is opened again has let go.
        if (is_listening or self._holds_pointer) and pygame.display.get_surface():
            sdl.hold_pointer(is_listening)
            self._holds_pointer = is_listening
        for axis, spinner in self._spinners.items():
            if moved[axis]:
                spinner.turn(moved[axis])
                self._post(spinner.knob())
        for axis, name in enumerate(MOUSE_AXES) if self._in_wizard else ():
            self._counts[axis] += moved[axis]
            self._post(Reading(f"{MOUSE.name} {name}", self._counts[axis]))
