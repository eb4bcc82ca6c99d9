"""One of the Arduino's ports, for a joystick, a pair of paddles or a 5 V controller."""

from cabinet.frame.controls import Move
from cabinet.settings.harness import connectors
from wiring import parts as parts
from wiring.circuits.db9 import CIRCUIT_TOP, Db9
from wiring.sheet import Connector, Point, Sheet


def draw_port(port: int) -> Sheet:
    sheet = Sheet(f"Arduino adapter, port {port}")
    bottom = CIRCUIT_TOP + 18.3
    db9 = Db9(sheet, port, bottom, wired=range(1, 10))
    board = Connector(sheet, "right", "Arduino")
    board.frame(
        CIRCUIT_TOP,
        bottom,
        "Arduino Uno or Nano",
        "By the names on the board,",
        "seen from above.",
    )

    y = CIRCUIT_TOP + 2.4
    supply = db9.pin(y, connectors.DB9_PADDLE_SUPPLY, "supply")
    _through(sheet, parts.SUPPLY_LIMIT, supply, board.terminal(y, "5V"))
    for move in Move:
        y += 1.3
        digital = board.terminal(y, f"D{connectors.ARDUINO_PORTS[port][move]}")
        _through(sheet, parts.SERIES, db9.switch(y, move), digital)
    y += 1.3
    for paddle, pin in connectors.DB9_PADDLE_POTS.items():
        analogue = board.terminal(y, f"A{connectors.ARDUINO_POTS[port, paddle]}")
        _through(sheet, parts.SERIES, db9.pin(y, pin, f"pot {paddle.upper()}"), analogue)
        for x, part in ((11, parts.DIVIDER), (14, parts.FILTER)):
            sheet.to_ground(part, (x, y))
        y += 3.6
    sheet.wire(db9.ground(y), board.terminal(y, "GND"))
    sheet.joint((11, y))
    sheet.ground((11, y))

    buttons = " and ".join(
        f"{paddle.upper()}'s on pin {connectors.DB9_PINS[move]}"
        for paddle, move in connectors.PADDLE_BUTTONS.items()
    )
    sheet.notes(
        bottom + 0.8,
        "This port carries 5 V. Only the Arduino's USB cable goes to the Pi.",
        f"Join the ground marks. The paddles' buttons are {buttons}.",
    )
    return sheet


def _through(sheet: Sheet, part: parts.Part, start: Point, end: Point) -> None:
    sheet.part(part, start, (10, start[1]))
    sheet.wire((10, start[1]), end)
