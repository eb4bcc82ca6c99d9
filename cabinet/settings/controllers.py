"""The kinds of input device, and the settings that say what is wired to each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from cabinet.frame.controls import SEATS, Control
from cabinet.frame.outputs import Output
from cabinet.frame.sources import Device, Edges, Source
from cabinet.settings import kinds
from cabinet.settings.declare import setting
from cabinet.settings.harness import presets
from cabinet.settings.harness.board import POT_CHANNELS
from cabinet.settings.harness.connectors import ARDUINO_PORTS, ARDUINO_POTS, PADDLE_BUTTONS
from cabinet.settings.harness.presets import Preset
from cabinet.settings.kinds import NONE, Kind

GPIO = Device("GPIO", Edges.TIMED)
KEYBOARD = Device("key", Edges.CLEAN)
USB = Device("usb", Edges.CLEAN)
ARDUINO = Device("arduino", Edges.RELAYED)
CONVERTER = Device("mcp3008", Edges.CLEAN)  # which has only knobs
BOARD = Device("board", Edges.RELAYED)  # its knobs, and the switches on its expander
MOUSE = Device("mouse", Edges.CLEAN)  # which is what a spinner passes for
MOUSE_AXES = ("x", "y")


class ControlMap(NamedTuple):
    """A section with a key for each control: its one wire, or a list of keys or buttons."""

    device: Device
    noun: str  # for one of its inputs, in messages
    kind: Kind
    about: str
    default: Callable[[Preset, str], object]
    names: tuple[str, ...] = tuple(Control)


CONTROL_MAPS = {
    "pins": ControlMap(
        GPIO,
        "GPIO",
        kinds.GPIO_PIN,
        "BCM numbers. Inputs close to ground.",
        lambda preset, name: preset.pins.get(name, NONE),
        names=(*Control, *Output),
    ),
    "keys": ControlMap(
        KEYBOARD,
        "key",
        kinds.KEYS,
        "The keyboard, or a keyboard encoder.",
        lambda preset, name: preset.keys_for(Control(name)),
    ),
    "usb": ControlMap(
        USB,
        "input",
        kinds.USB_INPUTS,
        "USB devices, numbered as they are plugged in.",
        lambda _, name: presets.DEFAULT_USB.get(Control(name), ()),
    ),
    "arduino_pins": ControlMap(
        ARDUINO,
        "pin",
        kinds.ARDUINO_PIN,
        "The Arduino's digital pins.",
        lambda _, name: presets.DEFAULT_ARDUINO_PINS.get(name, NONE),
    ),
}


def is_wiring(key: str) -> bool:
    """Returns whether a setting is one that the wiring wizard may change."""
    return key.partition(".")[0] in (*CONTROL_MAPS, "paddles") or key == "controls.sticks"


class PaddlePlace(NamedTuple):
    device: Device
    port: str  # the USB device, the mouse's axis, or a DB9 port of the Arduino or the board
    line: int  # the axis, or the analogue input
    side: str = ""  # of a paddle whose button is known: "a" and "b" share a port

    @classmethod
    def named(cls, name: str) -> "PaddlePlace":
        match name.split():
            case [CONVERTER.name, channel]:
                return cls(CONVERTER, "", int(channel))
            case [MOUSE.name, axis]:
                return cls(MOUSE, axis, MOUSE_AXES.index(axis))
            case [USB.name, port, "axis", axis]:
                return cls(USB, port, int(axis))
            case [USB.name, port, side]:
                return cls(USB, port, "abcd".index(side), side)
            case [BOARD.name, port, side]:
                return cls.on_board(int(port), side)
        _, port, side = name.split()
        return cls(ARDUINO, port, ARDUINO_POTS[int(port), side], side)

    @classmethod
    def on_board(cls, port: int, side: str) -> "PaddlePlace":
        return cls(BOARD, str(port), POT_CHANNELS[port, side], side)

    def __str__(self) -> str:
        if self.device is MOUSE:
            return f"{MOUSE.name} {self.port}"
        line = self.side or (f"axis {self.line}" if self.device is USB else str(self.line))
        return " ".join(filter(None, (self.device.name, self.port, line)))

    @property
    def button(self) -> Source | None:
        """The paddle's own button, or None if it is whatever is set as the seat's fire."""
        if not self.side:
            return None
        if self.device is USB:
            return Source(USB, f"{self.port} button {self.line}")
        if self.device is BOARD:
            return Source(GPIO, presets.board_pin(int(self.port), PADDLE_BUTTONS[self.side]))
        return Source(ARDUINO, ARDUINO_PORTS[int(self.port)][PADDLE_BUTTONS[self.side]])


@dataclass(frozen=True)
class Arduino:
    port: str = setting("", kinds.PORT, "The device of an Arduino running StandardFirmata.")


@dataclass(frozen=True)
class Paddles:
    p1: str = setting(NONE, kinds.PADDLE, "The paddle for seat 1.")
    p2: str = setting(NONE, kinds.PADDLE, "The paddle for seat 2.")
    p3: str = setting(NONE, kinds.PADDLE, "The paddle for seat 3.")
    p1_ends: tuple[int, ...] = setting((), kinds.ENDS, "Readings at the left and right stops.")
    p2_ends: tuple[int, ...] = setting((), kinds.ENDS, "The same for seat 2.")
    p3_ends: tuple[int, ...] = setting((), kinds.ENDS, "The same for seat 3.")
    p1_travel: int = setting(1200, kinds.TRAVEL, "A spinner's counts from one end to the other.")
    p2_travel: int = setting(1200, kinds.TRAVEL, "The same for seat 2.")
    p3_travel: int = setting(1200, kinds.TRAVEL, "The same for seat 3.")

    def fitted(self) -> dict[int, PaddlePlace]:
        named = zip(SEATS, (self.p1, self.p2, self.p3), strict=True)
        return {seat: PaddlePlace.named(name) for seat, name in named if name != NONE}

    def with_preset(self, preset: str) -> dict[int, PaddlePlace]:
        """Returns those fitted. On the board, any other seat has paddle A of its own port."""
        named = self.fitted()
        if not presets.PRESETS[preset].is_board:
            return named
        own = {seat: PaddlePlace.on_board(seat, "a") for seat in SEATS}
        free = {seat: place for seat, place in own.items() if place not in named.values()}
        return dict(sorted((free | named).items()))

    @property
    def use_converter(self) -> bool:
        return any(place.device is CONVERTER for place in self.fitted().values())

    def ends(self, seat: int) -> tuple[int, ...]:
        return (self.p1_ends, self.p2_ends, self.p3_ends)[seat - 1]

    def travel(self, seat: int) -> int:
        return (self.p1_travel, self.p2_travel, self.p3_travel)[seat - 1]


SECTIONS = {"arduino": Arduino, "paddles": Paddles}
