"""Which control each wire, key and button works, and how."""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from cabinet.devices.input import debounce
from cabinet.frame.controls import (
    DIFFICULTY_SWITCHES,
    MONEY_LINES,
    STICK_MOVES,
    Control,
    Move,
    stick,
)
from cabinet.frame.sources import Edges, Source
from cabinet.settings.controllers import BOARD, CONTROL_MAPS, PaddlePlace
from cabinet.settings.harness.board import SWITCH_BITS
from cabinet.settings.harness.presets import PRESETS
from cabinet.settings.settings import Settings


class BindingMode(Enum):
    BUTTON = auto()
    LATCHING = auto()  # a toggle on which every flip is one press
    POSITION = auto()  # a difficulty switch
    FLIPS = auto()  # a key or button that stands in for a difficulty switch


class Binding(NamedTuple):
    control: Control
    mode: BindingMode = BindingMode.BUTTON


def bindings_for(
    settings: Settings, plugged: Collection[PaddlePlace] = ()
) -> dict[Source, Binding]:
    """Returns each source's job. `plugged` are the paddles that are in the board's ports now."""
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
        if place.button and place.device is not BOARD:
            bindings[place.button] = Binding(stick(seat, Move.FIRE))
    if PRESETS[settings.controls.preset].is_board:
        _add_board(bindings, settings, plugged)
    return bindings


def _add_board(
    bindings: dict[Source, Binding], settings: Settings, plugged: Collection[PaddlePlace]
) -> None:
    for control, bit in SWITCH_BITS.items():
        if control not in settings.pins:
            bindings[Source(BOARD, bit)] = Binding(control, BindingMode.POSITION)
    places = settings.paddles.with_preset(settings.controls.preset)
    seats = {place: seat for seat, place in places.items()}
    for place in plugged:
        button = place.button
        # A line that has been given another job, such as coins, keeps it.
        if button and button in bindings and bindings[button].control in STICK_MOVES:
            del bindings[button]
        if button and place in seats:
            bindings.setdefault(button, Binding(stick(seats[place], Move.FIRE)))


def filter_for(source: Source, binding: Binding | None) -> debounce.Filter:
    control = binding.control if binding else None
    if source.device.edges is Edges.TIMED:
        is_guarded = control in (*MONEY_LINES, Control.SERVICE)
        return debounce.GUARDED if is_guarded else debounce.CONTACT
    if source.device.edges is Edges.RELAYED:
        # Not a money line: both edges of a real pulse may arrive together.
        return debounce.RELAYED_AND_GUARDED if control is Control.SERVICE else debounce.RELAYED
    return debounce.CLEAN
