"""The keyboard, encoders that pass for one, and the mouse buttons beside a spinner.

An encoder knows nothing of layouts, so the factory keys go by their place on a US keyboard. A key
that the settings name goes by what it types.
"""

from string import ascii_lowercase

import pygame

from cabinet.devices.input.latch import Latch
from cabinet.devices.input.typist import Typist
from cabinet.frame.controls import MONEY_LINES
from cabinet.frame.sources import Source
from cabinet.settings.controllers import KEYBOARD
from cabinet.settings.harness.presets import DEFAULT_KEYS, PRESETS
from cabinet.settings.kinds import MOUSE_BUTTONS
from cabinet.settings.settings import Settings

_PLACES = dict(enumerate(f"{ascii_lowercase}1234567890", pygame.KSCAN_A))
_MOUSE_BUTTONS = dict(enumerate(MOUSE_BUTTONS, pygame.BUTTON_LEFT))


class Keyboard:
    def __init__(self, latch: Latch, typist: Typist) -> None:
        self._latch, self._typist = latch, typist
        self._down: dict[int | str, Source] = {}
        self._by_place: set[str | int] = set()
        self._by_name: set[str | int] = set()
        self.was_used = False

    def configure(self, settings: Settings, *, in_wizard: bool) -> None:
        """Sorts the keys into those known by place and by name. The wizard hears only names."""
        factory = DEFAULT_KEYS | PRESETS[settings.controls.preset].keys
        keys = list(settings.inputs_in("keys"))
        self._by_name = {name for control, name in keys if name not in factory[control]}
        heeded = {name for control, name in keys if not in_wizard or control in MONEY_LINES}
        self._by_place = heeded - self._by_name

    def handle(self, event: pygame.event.Event) -> None:
        self._typist.hear(event)
        if event.type == pygame.KEYDOWN and event.key not in self._down:
            source = self._source(event)
            if self._typist.takes_key(event, source):
                return
            if source not in self._down.values():
                self._latch.edge(source, True)
            self._down[event.key], self.was_used = source, True
        elif event.type == pygame.KEYUP and event.key in self._down:
            source = self._down.pop(event.key)
            if source not in self._down.values():
                self._latch.edge(source, False)
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._click(event)

    def release_all(self) -> None:
        while self._down:
            self._latch.edge(self._down.popitem()[1], False)

    def _click(self, event: pygame.event.Event) -> None:
        name = _MOUSE_BUTTONS.get(event.button)
        if name is None or getattr(event, "touch", False):
            return
        if event.type == pygame.MOUSEBUTTONUP:
            if name in self._down:
                self._latch.edge(self._down.pop(name), False)
        else:
            self._down[name] = Source(KEYBOARD, name)
            self._latch.edge(self._down[name], True)

    def _source(self, event: pygame.event.Event) -> Source:
        name = pygame.key.name(event.key) or pygame.key.name(event.key, use_compat=False).lower()
        place = _PLACES.get(getattr(event, "scancode", 0), name)
        goes_by_place = place in self._by_place and name not in self._by_name
        return Source(KEYBOARD, place if goes_by_place else name)
