"""Pins and pinouts, written out afresh so that the tests do not take the program's word."""

MOVES = ("up", "down", "left", "right", "fire")
CX40 = dict(
    zip(MOVES, [(1, "white"), (2, "blue"), (3, "green"), (4, "brown"), (6, "orange")], strict=True)
)


def sticks(*seats):
    return {
        f"p{seat}.{move}": pin
        for seat, pins in enumerate(seats, start=1)
        for move, pin in zip(MOVES, pins, strict=True)
    }


STICKS = sticks((4, 7, 8, 9, 10), (27, 17, 18, 22, 23), (5, 6, 12, 13, 19))
CONSOLE = {"select": 25, "reset": 26, "left_difficulty": 11, "right_difficulty": 24, "service": 2}
DEFAULT_PINS = STICKS | CONSOLE | {"coin": 16, "meter": 20, "lockout": 21}
# The header pin of GPIO 0, 1, 2 and so on.
HEADER_PIN = (
    *(27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33),
    *(8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13),
)
RAILS = {"3.3 V": [1, 17], "5 V": [2, 4], "GND": [6, 9, 14, 20, 25, 30, 34, 39]}
# The paddles preset.
PADDLE_BUTTONS = {"p1.fire": 17, "p2.fire": 27, "p3.fire": 22}
PADDLE_CONSOLE = CONSOLE | {"left_difficulty": 23}
SPI = {"CLK": 11, "DOUT": 9, "DIN": 10, "CS": 8}
# The +, − and output legs of each op-amp in an MCP6004.
OP_AMPS = ((3, 2, 1), (5, 6, 7), (10, 9, 8), (12, 13, 14))


def terminal(gpio):
    return f"GPIO {gpio}, header pin {HEADER_PIN[gpio]}"
