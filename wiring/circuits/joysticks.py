"""A joystick's port, wired to the Pi's GPIO."""

from cabinet.frame.controls import Move, stick
from cabinet.settings.harness.connectors import DB9_GROUND, DB9_PINS
from wiring.circuits.db9 import CIRCUIT_TOP, Db9
from wiring.circuits.pi import INPUT_PITCH, Pi
from wiring.sheet import Sheet


def draw_port(pins: dict[str, int], seat: int) -> Sheet:
    sheet = Sheet(f"Joystick port for seat {seat}")
    first = CIRCUIT_TOP + 3.4
    ground = first + (len(Move) - 1) * INPUT_PITCH + 3.4
    port = Db9(sheet, seat, ground + 0.7, wired={*DB9_PINS.values(), DB9_GROUND})
    pi = Pi(sheet, CIRCUIT_TOP, ground + 0.7)
    pi.feed_pull_ups(CIRCUIT_TOP + 2.1)
    for index, move in enumerate(Move):
        pi.protected_input(port.switch(first + index * INPUT_PITCH, move), pins[stick(seat, move)])
    pi.return_wire(port.ground(ground))
    sheet.notes(
        ground + 1.5,
        "Wire the shaded pins. Leave pins 5, 7 and 9 open. Never bring 5 V to this port.",
        "Join all the 3.3 V arrows, and the ground marks. The colours are a CX40's.",
    )
    return sheet
