"""The transistors that switch the coin meter and the lockout coil."""

from cabinet.frame.outputs import Output
from wiring import parts as parts
from wiring.circuits.pi import Pi
from wiring.sheet import Point, Sheet

GROUND_PIN = 39  # a ground wire of its own, beside the two outputs
_PITCH = 7.5


def coil_ends(output: Output) -> tuple[str, str]:
    return f"{output.capitalize()}: −", f"{output.capitalize()}: +"


def draw(pins: dict[str, int]) -> Sheet:
    sheet = Sheet("Coin meter and lockout drivers")
    first = 5.7
    ground = first + (len(Output) - 1) * _PITCH + 4
    pi = Pi(sheet, 1.7, ground + 0.7, "left")
    for index, name in enumerate(Output):
        _driver(sheet, pi.gpio(first + index * _PITCH, pins[name]), name)
    sheet.wire(pi.ground(ground, GROUND_PIN), (10, ground))
    sheet.joint((8.5, ground))
    sheet.ground((8.5, ground))
    sheet.supply((10, ground), "0 V")
    sheet.notes(
        ground + 1.6,
        "+12 V and 0 V come from the 12 V supply. Join the ground marks.",
        "Each diode's band faces +12 V. A coil may draw up to 200 mA.",
        "BC337 seen from its flat face, legs down: C, B, E. Check your maker's data sheet.",
    )
    return sheet


def _driver(sheet: Sheet, gpio: Point, output: Output) -> None:
    y = gpio[1]
    sheet.wire(gpio, (7, y))
    sheet.to_ground(parts.PULL, (7, y))
    sheet.part(parts.BASE, (7, y), (13, y))

    transistor = sheet.device(parts.TRANSISTOR, "base", (13, y))
    x = transistor["collector"][0]
    sheet.text((x + 0.7, y), parts.TRANSISTOR.label, "left")
    for letter, at in (
        ("B", (12.7, y - 0.3)),
        ("C", (x + 0.3, y - 0.8)),
        ("E", (x + 0.3, y + 0.8)),
    ):
        sheet.remark(at, letter)
    sheet.wire(transistor["emitter"], (x, y + 2))
    sheet.ground((x, y + 2))

    low, high = y - 1.3, y - 3.7
    sheet.wire(transistor["collector"], (x, low), (x + 2.5, low))
    sheet.joint((x, low))
    ends = dict(zip(coil_ends(output), ((x, low), (x, high)), strict=True))
    sheet.loose_part(parts.COILS[output], ends)
    sheet.part(parts.FLYBACK, (x + 2.5, low), (x + 2.5, high))
    sheet.wire((x, high), (x + 4, high))
    sheet.joint((x + 2.5, high))
    sheet.supply((x + 4, high), "+12 V")
