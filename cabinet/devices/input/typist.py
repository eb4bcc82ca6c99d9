"""Takes typing out of the keyboard's events, while a page wants it.

SDL cannot tell a keyboard from an encoder. So a press of a key that a real slot is on could be
either a character or a coin, and is booked as test money: it is in the books, and buys nothing.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pygame

from cabinet.frame.controls import STICK_MOVES, Control
from cabinet.frame.inputs import Message, Typed
from cabinet.frame.sources import Source
from cabinet.machine.machine import Machine
from cabinet.settings.harness.presets import DEFAULT_KEYS

_EDITS = {"backspace": "\b", "return": "\n", "enter": "\n"}
_SHIFTS = ("left shift", "right shift", "right alt")
# The service key is a digit, so it can close the page with the rest of a number still to come.
_RUN_ON_SECONDS = 3.0


class Typist:
    def __init__(
        self, machine: Machine[Any], post: Callable[[Message], None], clock: Callable[[], float]
    ) -> None:
        self._machine, self._post, self._clock = machine, post, clock
        self._is_wanted = False
        self._runs_on_until = -math.inf
        self._working_key: int | None = None  # held as a control, so its text is not typing

    def follow_machine(self) -> None:
        is_wanted = self._machine.wants_typing
        if is_wanted and not self._is_wanted and pygame.display.get_init():
            pygame.key.start_text_input()
        self._is_wanted = is_wanted

    def takes_key(self, event: pygame.event.Event, key: Source) -> bool:
        """Returns whether a key that has gone down is typing, and so must work no control."""
        name, now = str(key.name), self._clock()
        is_character = len(name) == 1 or name == "space" or name.startswith("[")
        if self._is_wanted:
            is_typing = is_character or name in _EDITS or name in _SHIFTS
            if is_character:
                self._runs_on_until = now + _RUN_ON_SECONDS
        else:
            is_typing = is_character and now < self._runs_on_until and not self._machine.service
        if not is_typing or self._keeps_its_job(event, name):
            self._working_key = event.key if is_character else self._working_key
            return False
        self._working_key = None
        if line := self._machine.coin_inputs.slot_keys().get(key):
            self._post(replace(self._machine.pulse_on(line), may_be_typed=True))
        if name in _EDITS:
            self._post(Typed(_EDITS[name]))
        return True

    def hear(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYUP and event.key == self._working_key:
            self._working_key = None
        elif event.type == pygame.TEXTINPUT and self._is_wanted and self._working_key is None:
            self._post(Typed(event.text))

    def _keeps_its_job(self, event: pygame.event.Event, name: str) -> bool:
        keys = self._machine.settings.keys
        if name in keys[Control.SERVICE]:
            return name in _SHIFTS or not getattr(event, "mod", 0) & pygame.KMOD_SHIFT
        # An encoder that was taught with letters must still be able to work the page.
        first_stick = (control for control, (seat, _) in STICK_MOVES.items() if seat == 1)
        return any(name in keys[each] and name not in DEFAULT_KEYS[each] for each in first_stick)
