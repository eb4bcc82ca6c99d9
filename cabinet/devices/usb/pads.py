"""Gives each device a number and a name, and reports its inputs as the settings spell them."""

from collections.abc import Callable, Mapping

import pygame

from cabinet.devices.input.bindings import bindings_for
from cabinet.devices.input.latch import Latch
from cabinet.devices.input.paddle import Paddle
from cabinet.devices.usb.identity import Identity, lasting_names
from cabinet.devices.usb.pad import Pad
from cabinet.frame.controls import MONEY_LINES, Control
from cabinet.frame.inputs import Choices, Notice, Reading
from cabinet.frame.sources import Source
from cabinet.language.notices import BAD_CONTROLLER
from cabinet.settings.controllers import USB, PaddlePlace
from cabinet.settings.harness import usb_names
from cabinet.settings.harness.usb_names import NUMBERS
from cabinet.settings.settings import Settings

_MISSING = "A USB controller is unplugged, or not in the port that it was taught in"
_MISSING_SHOWN_SECONDS = 10.0


class Pads:
    def __init__(self, latch: Latch, clock: Callable[[], float]) -> None:
        self._latch, self._clock = latch, clock
        self._plugged: dict[int, Pad] = {}
        self._last_holders: dict[str, Identity] = {}  # so that a device gets its number back
        self._controls: dict[str, Control] = {}
        self._taught: set[str] = set()
        self._missing: set[str] = set()
        self._paddles: Mapping[PaddlePlace, Paddle] = {}
        self._in_wizard = False
        pygame.joystick.init()

    def configure(
        self, settings: Settings, paddles: Mapping[PaddlePlace, Paddle], *, in_wizard: bool
    ) -> None:
        bound = bindings_for(settings).items()
        self._controls = {str(s.name): each.control for s, each in bound if s.device is USB}
        for pad in self._plugged.values() if in_wizard and not self._in_wizard else ():
            pad.take_as_resting()
            self._report(pad)
        self._paddles, self._in_wizard = paddles, in_wizard
        devices = {usb_names.split(name)[0] for name in self._controls}
        self._taught = (devices | {place.port for place in paddles}) - {*NUMBERS}
        self.rescan()

    def rescan(self) -> None:
        """Looks for devices that have come or gone, without relying on SDL's events."""
        try:
            found = map(pygame.joystick.Joystick, range(pygame.joystick.get_count()))
            present = {device.get_instance_id(): device for device in found}
        except pygame.error:
            return  # one has been pulled out again already, and that event follows
        for instance in self._plugged.keys() - present.keys():
            self._unplug(instance)
        for instance, device in present.items():
            if instance not in self._plugged:
                pad = self._plugged[instance] = Pad(device, self._clock())
                if not pad.identity.is_doubtful:
                    self._give_number(pad)
        self._give_names()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED):
            self.rescan()
        if pad := self._plugged.get(getattr(event, "instance_id", -1)):
            pad.hear(event, self._clock())
            if pad.closed and not pad.number:
                self._give_number(pad)
                self._give_names()
            self._report(pad)

    def sample_paddles(self) -> None:
        for place, paddle in self._paddles.items():
            pads = self._plugged.values()
            pad = next((each for each in pads if place.port in (each.number, each.name)), None)
            if pad and place.line < pad.device.get_numaxes():
                paddle.sample((pad.device.get_axis(place.line) + 1) / 2, self._clock())
            else:
                paddle.unplug()
        for pad in self._plugged.values() if self._in_wizard else ():
            for axis in range(pad.device.get_numaxes()):
                place = PaddlePlace(USB, self._called(pad), axis)
                value = round((pad.device.get_axis(axis) + 1) * 500)
                self._latch.post(Reading(str(place), value, pad.home(axis)))

    def close(self) -> None:
        for instance in list(self._plugged):
            self._unplug(instance)

    def _give_number(self, pad: Pad) -> None:
        def rank(number: str) -> tuple[bool, ...]:
            """Ranks the device's own old number first, then its model's, then an unused one."""
            last, own = self._last_holders.get(number, ())[:2], pad.identity[:2]
            return number not in NUMBERS[:4], last != own, last[:1] != own[:1], bool(last)

        taken = {each.number for each in self._plugged.values()}
        pad.number = min((each for each in NUMBERS if each not in taken), key=rank, default="")
        self._last_holders[pad.number] = pad.identity

    def _give_names(self) -> None:
        pads = list(self._plugged.values())
        names = lasting_names([pad.identity for pad in pads], self._taught)
        for pad, name in zip(pads, names, strict=True):
            pad.name = name
        by_number = {pad.number: pad.name for pad in pads}
        self._latch.post(Choices(usb_names.ON_OFFER, tuple(by_number.get(n, "") for n in NUMBERS)))
        missing = self._taught - {*names}
        for name in sorted(missing ^ self._missing):
            text = f"{_MISSING} ({name})" if name in missing else None
            self._latch.post(Notice(name, text, _MISSING_SHOWN_SECONDS, gist=BAD_CONTROLLER))
        self._missing = missing

    def _unplug(self, instance: int) -> None:
        pad = self._plugged.pop(instance)
        pad.device.quit()
        pad.closed.clear()
        self._report(pad)

    def _report(self, pad: Pad) -> None:
        """Sends the pad's changes to the latch. A release has the name that its press had."""
        before = set(pad.held.values())
        sources = {part: pad.held.get(part) or self._source(pad, part) for part in pad.closed}
        pad.held = {part: source for part, source in sources.items() if source}
        now = set(pad.held.values())
        for source in (*sorted(before - now), *sorted(now - before)):
            self._latch.edge(source, source in now)

    def _source(self, pad: Pad, part: str) -> Source | None:
        spellings = usb_names.spellings(part)
        knobs = [f"axis {p.line}" for p in self._paddles if p.port in (pad.number, pad.name)]
        if knobs and part.startswith("axis"):
            if part[:-1] in knobs and not self._in_wizard:
                return None
            spellings = spellings[:1]
        for name in (f"{device} {each}" for device in (pad.name, pad.number) for each in spellings):
            control = self._controls.get(name)
            # The wizard must hear each input apart, but a coin still has to count.
            is_heeded = control and (control in MONEY_LINES or not self._in_wizard)
            is_replaced = pad.name in self._taught and usb_names.is_factory(str(control), name)
            if is_heeded and not is_replaced:
                return Source(USB, name)
        if knobs and part.startswith("axis") and not self._in_wizard:
            return None  # a spare paddle
        return Source(USB, f"{self._called(pad)} {part}")

    def _called(self, pad: Pad) -> str:
        return pad.name if pad.name in self._taught or not pad.number else pad.number
