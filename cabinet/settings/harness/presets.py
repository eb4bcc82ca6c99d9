"""Default pins and keys, for our harness and for those that people already own."""

from dataclasses import dataclass, field

from cabinet.frame.controls import (
    DIFFICULTY_SWITCHES,
    EXTRA_LINES,
    SEATS,
    STICK_MOVES,
    Control,
    Move,
    stick,
)
from cabinet.frame.outputs import Output
from cabinet.settings.harness.board import BUS_PINS, PULSE_PINS
from cabinet.settings.harness.connectors import ARDUINO_PORTS
from cabinet.settings.harness.converter import PADDLE_CHANNELS
from cabinet.settings.kinds import DEFAULT_KEY


def _sticks(*pins: tuple[int, ...]) -> dict[str, int]:
    """Pins in the order up, down, left, right, fire, for seats 1 onward."""
    return {
        stick(seat, move): pin
        for seat, five in zip(SEATS, pins, strict=False)
        for move, pin in zip(Move, five, strict=True)
    }


@dataclass(frozen=True)
class Preset:
    pins: dict[str, int]  # by control or output
    sticks: int = 3
    # Pins that the harness can ground or drive, which must never be our outputs.
    unsafe_to_drive: frozenset[int] = frozenset()
    keys: dict[Control, tuple[str, ...]] = field(default_factory=dict)
    # A HAT with a driver of its own, from which the wizard must not take pins to listen on.
    owns_header: bool = False
    paddle_channels: tuple[int, ...] = ()  # of an MCP3008, for seats 1 onward
    is_board: bool = False  # our circuit board, with its bus, paddle inputs and lamps

    @property
    def bus_pins(self) -> dict[str, int]:
        pins = BUS_PINS.items() if self.is_board else ()
        return {f"board {name.upper()}": pin for name, pin in pins}

    def keys_for(self, control: Control) -> tuple[str, ...]:
        """Returns the control's keys as the settings hold them, with default coin keys marked."""
        if control is Control.COIN and control not in self.keys:
            return tuple(DEFAULT_KEY + name for name in DEFAULT_KEYS[control])
        return (DEFAULT_KEYS | self.keys)[control]


_CONSOLE: dict[str, int] = {
    Control.SELECT: 25,
    Control.RESET: 26,
    Control.LEFT_DIFFICULTY: 11,
    Control.RIGHT_DIFFICULTY: 24,
    Control.COIN: 16,
    Control.SERVICE: 2,
    Output.METER: 20,
    Output.LOCKOUT: 21,
}

_STICKS = _sticks((4, 7, 8, 9, 10), (27, 17, 18, 22, 23), (5, 6, 12, 13, 19))
# The board's difficulty switches are on its expander, which frees their pins for money.
_BOARD = (
    _STICKS
    | {name: pin for name, pin in _CONSOLE.items() if name not in DIFFICULTY_SWITCHES}
    | {str(line): pin for line, pin in PULSE_PINS.items()}
)

PRESETS = {
    "default": Preset(_STICKS | _CONSOLE),
    "board": Preset(
        _BOARD,
        unsafe_to_drive=frozenset(_BOARD[name] for name in Control if name in _BOARD),
        is_board=True,
    ),
    "paddles": Preset(
        # The converter's clock takes 11, so one switch moves.
        {Control.P1_FIRE: 17, Control.P2_FIRE: 27, Control.P3_FIRE: 22}
        | _CONSOLE
        | {Control.LEFT_DIFFICULTY: 23},
        paddle_channels=PADDLE_CHANNELS,
    ),
    "db9_gpio_rpi": Preset(
        # Its second and third fire lines take 11, 14, 24 and 25, so three switches move.
        _sticks((4, 7, 8, 9, 10), (15, 17, 18, 22, 23))
        | _CONSOLE
        | {Control.SELECT: 5, Control.LEFT_DIFFICULTY: 12, Control.RIGHT_DIFFICULTY: 13},
        sticks=2,
        unsafe_to_drive=frozenset({4, 7, 8, 9, 10, 11, 14, 15, 17, 18, 22, 23, 24, 25, 27}),
    ),
    "mk_arcade_joystick_rpi": Preset(
        # Players can reach every button of this harness, so none is a coin or the service menu.
        _sticks((4, 17, 27, 22, 25), (11, 5, 6, 13, 21)) | {Control.SELECT: 9, Control.RESET: 10},
        sticks=2,
        unsafe_to_drive=frozenset(range(2, 28)),
    ),
    "picade_hat": Preset(
        {},
        sticks=1,
        unsafe_to_drive=frozenset({0, 4, 5, 6, 8, 9, 10, 11, 12, 13, *range(16, 26), 27}),
        keys={Control.COIN: ("i", "5"), Control.SELECT: ("o", "1"), Control.P3_UP: ("u",)},
        owns_header=True,
    ),
    "none": Preset({}),
}


def board_pin(port: int, move: Move) -> int:
    """Returns the GPIO that a line of one of the board's DB9 ports is wired to."""
    return _BOARD[stick(port, move)]


# These include an I-PAC's factory keys. The first of each is the one shown on screen.
DEFAULT_KEYS: dict[Control, tuple[str, ...]] = {
    Control.P1_UP: ("up",),
    Control.P1_DOWN: ("down",),
    Control.P1_LEFT: ("left",),
    Control.P1_RIGHT: ("right",),
    Control.P1_FIRE: ("return", "space", "left ctrl", "enter"),
    Control.P2_UP: ("r",),
    Control.P2_DOWN: ("f",),
    Control.P2_LEFT: ("d",),
    Control.P2_RIGHT: ("g",),
    Control.P2_FIRE: ("a",),
    Control.P3_UP: ("i",),
    Control.P3_DOWN: ("k",),
    Control.P3_LEFT: ("j",),
    Control.P3_RIGHT: ("l",),
    Control.P3_FIRE: ("h", "right ctrl", "right shift"),
    Control.SELECT: ("1", "f1"),
    Control.RESET: ("2", "f2"),
    Control.LEFT_DIFFICULTY: ("3", "f3"),
    Control.RIGHT_DIFFICULTY: ("4", "f4"),
    Control.COIN: ("5", "6", "7"),
    Control.SERVICE: ("9",),
    **dict.fromkeys(EXTRA_LINES, ()),
}

# On an I-PAC 4 these are the third buttons of players 3 and 4.
OTHER_PLAYERS_KEYS = {Control.P1_FIRE: "return", Control.P3_FIRE: "h"}
# An encoder's four slots. Only the first three are money unasked.
SLOT_KEYS = ("5", "6", "7", "8")

DEFAULT_USB: dict[Control, tuple[str, ...]] = {
    control: tuple(f"{seat} button {button}" for button in range(4))
    if move is Move.FIRE
    else (f"{seat} {move}",)
    for control, (seat, move) in STICK_MOVES.items()
}

DEFAULT_ARDUINO_PINS: dict[str, int] = {
    stick(port, move): pin for port, lines in ARDUINO_PORTS.items() for move, pin in lines.items()
}
