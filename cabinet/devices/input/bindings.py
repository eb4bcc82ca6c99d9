"""Which control each wire, key and button works, and how."""

from enum import Enum, auto
from typing import NamedTuple

from cabinet.devices.input import debounce
from cabinet.frame.controls import DIFFICULTY_SWITCHES, MONEY_LINES, Control, Move, stick
from cabinet.frame.sources import Edges, Source
from cabinet.settings.controllers import CONTROL_MAPS
from cabinet.settings.settings import Settings


class BindingMode(Enum):
    BUTTON = auto()
    LATCHING = auto()  # a toggle on which every flip is one press
    POSITION = auto()  # a difficulty switch
    FLIPS = auto()  # a key or button that stands in for a difficulty switch


class Binding(NamedTuple):
    control: Control
    mode: BindingMode = BindingMode.BUTTON


def bindings_for(settings: Settings) -> dict[Source, Binding]:
    bindings: dict[Source, Binding] = {}
    for section, controls in CONTROL_MAPS.items():
        device = controls.device
        for control, name in settings.inputs_in(section):
            if control in DIFFICULTY_SWITCHES:
                mode = BindingMode.POSITION if device.has_wires else BindingMode.FLIPS
            else:
                latches = device.has_wires and control in settings.latching()
                mode = BindingMode.LATCHING if latches else BindingMode.BUTTON
            bindings[Source(device, name)] = Binding(control, mode)
    for seat, place in settings.paddles.fitted().items():
        if place.button:
            bindings[place.button] = Binding(stick(seat, Move.FIRE))
    return bindings


def filter_for(source: Source, binding: Binding | None) -> debounce.Filter:
    control = binding.control if binding else None
    if source.device.edges is Edges.TIMED:
        is_guarded = control in (*MONEY_LINES, Control.SERVICE)
        return debounce.GUARDED if is_guarded else debounce.CONTACT
    if source.device.edges is Edges.RELAYED:
        # Not a money line: both edges of a real pulse may arrive together.
        return debounce.RELAYED_AND_GUARDED if control is Control.SERVICE else debounce.RELAYED
    return debounce.CLEAN
