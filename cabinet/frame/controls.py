"""The named controls, which every device is turned into."""

from enum import StrEnum

SEATS = (1, 2, 3)


class Move(StrEnum):
    """One of a joystick's five switches."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    FIRE = "fire"


class Control(StrEnum):
    P1_UP = "p1.up"
    P1_DOWN = "p1.down"
    P1_LEFT = "p1.left"
    P1_RIGHT = "p1.right"
    P1_FIRE = "p1.fire"
    P2_UP = "p2.up"
    P2_DOWN = "p2.down"
    P2_LEFT = "p2.left"
    P2_RIGHT = "p2.right"
    P2_FIRE = "p2.fire"
    P3_UP = "p3.up"
    P3_DOWN = "p3.down"
    P3_LEFT = "p3.left"
    P3_RIGHT = "p3.right"
    P3_FIRE = "p3.fire"
    SELECT = "select"
    RESET = "reset"
    LEFT_DIFFICULTY = "left_difficulty"
    RIGHT_DIFFICULTY = "right_difficulty"
    COIN = "coin"
    SERVICE = "service"
    COIN2 = "coin2"
    NOTE = "note"
    CARD = "card"


DIRECTIONS = (Move.UP, Move.DOWN, Move.LEFT, Move.RIGHT)
DIFFICULTY_SWITCHES = (Control.LEFT_DIFFICULTY, Control.RIGHT_DIFFICULTY)
# The pulse inputs that few cabinets have. A setting says what a pulse is worth on each.
EXTRA_LINES = {
    Control.COIN2: "second coin slot",
    Control.NOTE: "note acceptor",
    Control.CARD: "card reader",
}
MONEY_LINES = (Control.COIN, *EXTRA_LINES)


def stick(seat: int, move: Move) -> Control:
    return Control(f"p{seat}.{move}")


STICK_MOVES = {stick(seat, move): (seat, move) for seat in SEATS for move in Move}
