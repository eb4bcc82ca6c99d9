"""The transistors that switch the coin meter and the lockout coil."""

from cabinet.frame.outputs import Output
from wiring import parts as parts
from wiring.circuits.pi import Pi
from wiring.sheet import Point, Sheet

GROUND_PIN = 39  # a ground wire of its own, beside the two outputs
_PITCH = 7.5
_FEED = 21


def coil_ends(output: Output) -> tuple[str, str]:
    return f"{output.capitalize()}: −", f"{output.capitalize()}: +"


def draw(pins: dict[str, int]) -> Sheet:
    sheet = Sheet("Coin meter and lockout drivers")
    sheet.supply((9, 2), "+12 V", "left")
    sheet.part(parts.SUPPLY_DIODE, (9, 2), (12, 2))
    first = 8.2
    ground = first + (len(Output) - 1) * _PITCH + 4
    pi = Pi(sheet, 1.7, ground + 0.7, "left")
    feeds = [
        _driver(sheet, pi.gpio(first + index * _PITCH, pins[name]), name)
        for index, name in enumerate(Output)
    ]
    sheet.wire((12, 2), (_FEED, 2), *feeds)
    sheet.joint(feeds[0])
    sheet.wire(pi.ground(ground, GROUND_PIN), (10, ground))
    sheet.joint((8.5, ground))
    sheet.ground((8.5, ground))
    sheet.supply((10, ground), "0 V")
    sheet.notes(
        ground + 1.6,
        "+12 V and 0 V come from the 12 V supply. Join the ground marks.",
        "A coil may draw up to 200 mA. If it shorts, its fuse opens until the power has been off.",
        "IRLZ44N seen from its printed face, legs down: G, D, S. Its metal tab is D too.",
    )
    return sheet


def _driver(sheet: Sheet, gpio: Point, output: Output) -> Point:
    """Draws one coil's parts, and returns where they take their supply."""
    y = gpio[1]
    sheet.wire(gpio, (7, y))
    sheet.to_ground(parts.PULL, (7, y))
    sheet.part(parts.GATE, (7, y), (12, y))

    transistor = sheet.device(parts.TRANSISTOR, "gate", (12, y))
    x = transistor["drain"][0]
    sheet.text((x + 0.7, y), parts.TRANSISTOR.label, "left")
    for letter, at in (("G", (12, y - 0.3)), ("D", (x + 0.3, y - 0.8)), ("S", (x + 0.3, y + 0.8))):
        sheet.remark(at, letter)
    sheet.wire(transistor["source"], (x, y + 2))
    sheet.ground((x, y + 2))

    low, high = y - 1.3, y - 3.7
    sheet.wire(transistor["drain"], (x, low), (x + 2.5, low))
    sheet.joint((x, low))
    ends = dict(zip(coil_ends(output), ((x, low), (x, high)), strict=True))
    sheet.loose_part(parts.COILS[output], ends)
    sheet.part(parts.DIODE, (x + 2.5, low), (x + 2.5, high))
    sheet.wire((x, high), (x + 4, high))
    sheet.joint((x + 2.5, high))
    sheet.part(parts.FUSE, (x + 4, high), (_FEED, high))
    return _FEED, high
