"""The coils and lamps that the cabinet can drive."""

from enum import StrEnum

from cabinet.frame.controls import Control


class Output(StrEnum):
    """A coil. Each has a switch under [coins] and a pin under [pins], by this name."""

    METER = "meter"
    LOCKOUT = "lockout"


class Lamp(StrEnum):
    """A lamp, which only the circuit board has."""

    P1 = "player 1 lamp"
    P2 = "player 2 lamp"
    P3 = "player 3 lamp"
    COIN = "coin lamp"
    NOTE = "note lamp"
    CARD = "card lamp"


TURN_LAMPS = {1: Lamp.P1, 2: Lamp.P2, 3: Lamp.P3}
WELCOME_LAMPS = {Control.COIN: Lamp.COIN, Control.NOTE: Lamp.NOTE, Control.CARD: Lamp.CARD}
