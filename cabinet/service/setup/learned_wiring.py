"""Turns what the wiring wizard has learned into changes of the settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cabinet.frame.controls import EXTRA_LINES, SEATS, STICK_MOVES, Control, Move, stick
from cabinet.frame.sources import Source
from cabinet.settings.controllers import BOARD, CONTROL_MAPS, KEYBOARD, MOUSE, USB, PaddlePlace
from cabinet.settings.harness import usb_names
from cabinet.settings.harness.presets import OTHER_PLAYERS_KEYS
from cabinet.settings.kinds import DEFAULT_KEY, MOST_ITEMS, MOUSE_BUTTONS, NONE
from cabinet.settings.settings import Settings

_SECTIONS = {controls.device: section for section, controls in CONTROL_MAPS.items()}


@dataclass
class LearnedWiring:
    controls: dict[Control, Source] = field(default_factory=dict)
    paddles: dict[int, tuple[str, tuple[int, int]]] = field(default_factory=dict)  # and their ends
    usb_devices: dict[str, str] = field(default_factory=dict)  # lasting names, by number
    echoes: dict[Source, Control] = field(default_factory=dict)  # a pad's other reports of a push
    slots: list[Source] = field(default_factory=list)  # an encoder's coin keys, the first included

    def owners(self) -> dict[Source, Control]:
        return self.echoes | {source: control for control, source in self._learned()}

    def changes(self, settings: Settings) -> dict[str, object]:
        """Returns the changes that give each control its source, and take it from any other."""
        values = dict(settings.values)
        self._keep_factory_jobs(values)
        for device_name, part in (usb_names.split(echo.name) for echo in self.echoes):
            for spelling in usb_names.spellings(part):
                self._free_usb(values, device_name, spelling)
        self._drop_other_players_keys(values)
        for control, (device, name) in self._movable():
            if device is USB:
                self._give_usb(values, control, str(name))
                continue
            own = f"{_SECTIONS[device]}.{control}"
            for key in (f"{_SECTIONS[device]}.{each}" for each in Control):
                if not device.has_wires:
                    values[key] = tuple(
                        each for each in values[key] if each.removeprefix(DEFAULT_KEY) != name
                    )
                elif values[key] == name:
                    values[key] = NONE
            values[own] = name if device.has_wires else (name, *values[own])[:MOST_ITEMS]
        self._give_paddles(values, settings.paddles.fitted())
        values["controls.sticks"] = max(STICK_MOVES.get(each, (1,))[0] for each in self.controls)
        return {key: value for key, value in values.items() if value != settings.values[key]}

    def in_steps(
        self, settings: Settings
    ) -> tuple[dict[str, object], dict[Control, dict[str, object]]]:
        """Returns the changes to make at once, and those that wait for each extra line's worth."""
        at_once = self.changes(settings)
        later: dict[Control, dict[str, object]] = {}
        for line in filter(self.controls.__contains__, EXTRA_LINES):
            key = f"{_SECTIONS[self.controls[line].device]}.{line}"
            later[line] = {key: at_once[key]} if key in at_once else {}
            if isinstance(names := at_once.get(key), tuple):
                at_once[key] = tuple(name for name in names if name in settings.values[key])
            elif key in at_once:
                at_once[key] = NONE
        return at_once, later

    def _learned(self) -> list[tuple[Control, Source]]:
        return [*((Control.COIN, key) for key in self.slots), *self.controls.items()]

    def _drop_other_players_keys(self, values: dict[str, Any]) -> None:
        """Takes from each taught fire the key that an encoder gives to another player."""
        keys = {name for device, name in self.controls.values() if device is KEYBOARD}
        if keys - {*MOUSE_BUTTONS}:
            for control in self.controls.keys() & OTHER_PLAYERS_KEYS.keys():
                key, name = f"keys.{control}", OTHER_PLAYERS_KEYS[control]
                values[key] = tuple(each for each in values[key] if each != name)

    def _movable(self) -> list[tuple[Control, Source]]:
        """Returns the controls, less the board's own switches and its paddles' own buttons."""
        places = {seat: PaddlePlace.named(name) for seat, (name, _) in self.paddles.items()}
        # Such a button is a stick's left or right too, and must stay so.
        buttons = {stick(s, Move.FIRE): p.button for s, p in places.items() if p.device is BOARD}
        return [
            (control, source)
            for control, source in self._learned()
            if source.device is not BOARD and source != buttons.get(control)
        ]

    def _lasting(self, device: str) -> str:
        return self.usb_devices.get(device, device)

    def _keep_factory_jobs(self, values: dict[str, Any]) -> None:
        """Keeps what was skipped on a newly taught device, unless it has gone to another seat."""
        seats: dict[str, set[int]] = {}
        for control, source in self.controls.items():
            if source.device is USB:
                own = seats.setdefault(usb_names.split(source.name)[0], set())
                own |= {STICK_MOVES[control][0]} if control in STICK_MOVES else set()
        for control, (seat, _) in STICK_MOVES.items():
            if (number := str(seat)) in seats and seats[number] <= {seat}:
                names = values[f"usb.{control}"]
                parts = [usb_names.split(n)[1] for n in names if usb_names.is_factory(control, n)]
                copies = [f"{self._lasting(number)} {part}" for part in parts]
                values[f"usb.{control}"] = tuple(dict.fromkeys((*names, *copies)))[:MOST_ITEMS]

    def _free_usb(self, values: dict[str, Any], device: str, part: str) -> None:
        """Takes an input from every control."""
        device = self._lasting(device)
        name = f"{device} {part}"
        numbers = [number for number, each in self.usb_devices.items() if each == device]
        by_number = {f"{n} {each}" for n in numbers for each in usb_names.spellings(part)}
        for other in Control:
            values[f"usb.{other}"] = tuple(
                each
                for each in values[f"usb.{other}"]
                if each != name and (each not in by_number or usb_names.is_factory(other, each))
            )

    def _give_usb(self, values: dict[str, Any], control: Control, name: str) -> None:
        device, part = usb_names.split(name)
        self._free_usb(values, device, part)
        name = f"{self._lasting(device)} {part}"
        # What it had on a device that has gone would be missed at every start.
        present = {*usb_names.NUMBERS, *self.usb_devices.values()}
        kept = [each for each in values[f"usb.{control}"] if usb_names.split(each)[0] in present]
        values[f"usb.{control}"] = (name, *kept)[:MOST_ITEMS]

    def _give_paddles(self, values: dict[str, Any], fitted: Mapping[int, PaddlePlace]) -> None:
        def line(place: PaddlePlace) -> PaddlePlace:
            is_usb = place.device is USB
            return place._replace(port=self._lasting(place.port), side="") if is_usb else place

        places = {seat: line(PaddlePlace.named(name)) for seat, (name, _) in self.paddles.items()}
        for seat in SEATS:
            key = f"paddles.p{seat}"
            if seat in places and places[seat].device is MOUSE:
                left, right = self.paddles[seat][1]
                values[key], values[f"{key}_travel"] = str(places[seat]), right - left
            elif seat in places:
                values[key], values[f"{key}_ends"] = str(places[seat]), self.paddles[seat][1]
            elif seat in fitted and line(fitted[seat]) in places.values():
                values[key], values[f"{key}_ends"] = NONE, ()
