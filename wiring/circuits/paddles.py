"""Paddles straight on the Pi: their ports, their buffers, and the MCP3008 that reads them."""

from collections.abc import Callable

from cabinet.frame.controls import Move, stick
from cabinet.settings.harness import connectors
from cabinet.settings.harness.converter import CONVERTER_PINS, PADDLE_CHANNELS, PADDLE_PLUGS
from wiring import parts as parts
from wiring.circuits.db9 import CIRCUIT_TOP, Db9
from wiring.circuits.pi import INPUT_PITCH, Pi
from wiring.sheet import Connector, Point, Sheet

# From pin 1.
_LEGS = (
    *(f"CH{channel}" for channel in range(8)),
    *("DGND", "CS", "DIN", "DOUT", "CLK", "AGND", "VREF", "VDD"),
)
_BUFFER_LEGS = (
    *("OUT A", "− A", "+ A", "VDD", "+ B", "− B", "OUT B"),
    *("OUT C", "− C", "+ C", "VSS", "+ D", "− D", "OUT D"),
)
_BUS_LEGS = {"clock": "CLK", "miso": "DOUT", "mosi": "DIN", "select": "CS"}
_POT_PITCH = 3.6
_TOP, _BOTTOM = 7.2, 24.3  # of a chip's circuit


def bus_pins() -> dict[str, int]:
    """Returns the GPIO that each of the chip's legs goes to."""
    return {f"MCP3008 {name}": CONVERTER_PINS[line] for line, name in _BUS_LEGS.items()}


def draw_port(pins: dict[str, int], port: int) -> Sheet:
    seats = {side: seat for seat, (plug, side) in PADDLE_PLUGS.items() if plug == port}
    buttons = {side: connectors.DB9_PINS[connectors.PADDLE_BUTTONS[side]] for side in seats}
    pots = {side: connectors.DB9_PADDLE_POTS[side] for side in seats}
    wired = {*buttons.values(), *pots.values(), connectors.DB9_PADDLE_SUPPLY, connectors.DB9_GROUND}
    whose = ", ".join(f"paddle {side.upper()} is seat {seat}" for side, seat in seats.items())
    sheet = Sheet(f"Paddle port {port}: {whose}")
    y = CIRCUIT_TOP + 2.8
    bottom = y + 4.4 + len(seats) * (INPUT_PITCH + _POT_PITCH)
    db9, pi = Db9(sheet, port, bottom, wired), Pi(sheet, CIRCUIT_TOP, bottom)

    supply = pi.guarded(db9.pin(y, connectors.DB9_PADDLE_SUPPLY, "supply"))
    sheet.part(parts.SUPPLY_LIMIT, supply, (14.2, y))
    sheet.wire((14.2, y), pi.supply(y))
    sheet.tap((14.5, y), -1.2, "3.3 V")
    for side, seat in seats.items():
        y += INPUT_PITCH
        button = db9.pin(y, buttons[side], f"button {side.upper()}")
        pi.protected_input(button, pins[stick(seat, Move.FIRE)])
    y += _POT_PITCH
    for side, seat in seats.items():
        sheet.wire(db9.pin(y, pots[side], f"pot {side.upper()}"), (11, y))
        sheet.part(parts.INPUT_SERIES, (11, y), (14, y))
        sheet.supply((14, y), f"POT{seat}")
        for x, part in ((7.4, parts.FILTER), (9.6, parts.DIVIDER)):
            sheet.to_ground(part, (x, y))
        y += _POT_PITCH
    pi.return_wire(db9.ground(y))
    sheet.notes(
        bottom + 0.8,
        "Wire only the shaded pins. This port carries 3.3 V: never bring 5 V to it.",
        "Join the arrows of the same name, here and on the chips' sheets, and the ground marks.",
    )
    return sheet


def draw_buffers() -> Sheet:
    sheet = Sheet("The MCP6004, which buffers the pots")
    leg, pi = _chip(sheet, "MCP6004", "op-amps", _BUFFER_LEGS)

    def follow(y: float, letter: str) -> None:
        sheet.wire(leg(y, f"− {letter}"), (7, y), (7, y + 0.8), leg(y + 0.8, f"OUT {letter}"))

    y = _TOP + 2.4
    sheet.wire(leg(y, "VDD"), pi.supply(y))
    sheet.to_ground(parts.BYPASS, (12, y))
    y += 1.4
    for seat, (letter, channel) in enumerate(zip("ABC", PADDLE_CHANNELS, strict=True), start=1):
        sheet.supply(leg(y, f"+ {letter}"), f"POT{seat}")
        follow(y + 0.8, letter)
        sheet.joint((7, y + 1.6))
        sheet.supply((7, y + 1.6), f"CH{channel}")
        y += 3
    follow(y, "D")
    sheet.wire(leg(y + 2, "+ D"), (7, y + 2), (7, y + 3))
    sheet.joint((7, y + 3))
    pi.return_wire(leg(y + 3, "VSS"))
    sheet.notes(
        _BOTTOM + 0.8,
        "The POT arrows come from the paddle ports, and the CH arrows go to the MCP3008.",
        "Put the capacitor close to pin 4.",
    )
    return sheet


def draw_converter() -> Sheet:
    sheet = Sheet("The MCP3008, which reads the paddles")
    leg, pi = _chip(sheet, "MCP3008", "converter", _LEGS)
    y = _TOP + 2.4
    sheet.wire(leg(y, "VDD"), pi.supply(y))
    sheet.wire(leg(y + 1, "VREF"), (7, y + 1), (7, y))
    sheet.joint((7, y))
    sheet.to_ground(parts.DECOUPLING, (10, y))
    sheet.tap((13, y), -0.8, "3.3 V")
    y += 2.4
    for line, name in _BUS_LEGS.items():
        y += 0.9
        sheet.wire(leg(y, name), pi.gpio(y, CONVERTER_PINS[line]))
    used = [f"CH{channel}" for channel in PADDLE_CHANNELS]
    y += 0.2
    for name in used:
        y += 0.8
        sheet.supply(leg(y, name), name)
    first = y + 0.8
    for name in (*(each for each in _LEGS[:8] if each not in used), "AGND", "DGND"):
        y += 0.8
        sheet.wire(leg(y, name), (7, y))
        if y != first:
            sheet.joint((7, y))
    sheet.wire((7, first), (7, y), pi.ground(y))
    sheet.joint((10, y))
    sheet.ground((10, y))
    sheet.notes(
        _BOTTOM + 0.8,
        "VDD and VREF take 3.3 V. On 5 V, DOUT would destroy the Pi.",
        "The CH arrows come from the MCP6004. Put the capacitor close to pin 16.",
    )
    return sheet


def _chip(
    sheet: Sheet, name: str, kind: str, legs: tuple[str, ...]
) -> tuple[Callable[[float, str], Point], Pi]:
    """Draws a chip and the Pi's header. Returns what draws one of its legs, and the header."""
    _outline(sheet, legs)
    chip, pi = Connector(sheet, "left", name), Pi(sheet, _TOP, _BOTTOM)
    chip.frame(_TOP, _BOTTOM, name, "Not in leg order: see", "the chip drawn above.")
    sheet.parts.update((f"{name} {kind}, {len(legs)}-pin DIP", f"{len(legs)}-pin DIP socket"))
    return lambda y, leg: chip.terminal(y, f"{leg}, pin {legs.index(leg) + 1}"), pi


def _outline(sheet: Sheet, legs: tuple[str, ...]) -> None:
    sheet.text((11, 1.8), "Seen from above, with the notch on the left")
    sheet.outline((5, 3.3), (17, 3.3), (17, 5.3), (5, 5.3))
    sheet.outline((5, 4), (5.4, 4.1), (5.4, 4.5), (5, 4.6))
    for index, name in enumerate(legs):
        is_lower = index < len(legs) / 2
        along = index if is_lower else len(legs) - 1 - index
        x, y = 6.1 + 9.8 * along / (len(legs) / 2 - 1), 5.3 if is_lower else 3.3
        sheet.ring((x, y), 0.34)
        sheet.text((x, y), str(index + 1), size=11)
        sheet.text((x, y + (0.7 if is_lower else -0.7)), name, size=11)
