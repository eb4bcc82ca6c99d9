"""The Pi's end of a circuit: its header, and the protection on each input."""

from cabinet.settings.harness.connectors import HEADER, has_fixed_pull_up, header_pin
from wiring import parts as parts
from wiring.sheet import Connector, Point, Sheet, Side

PI = "Pi"
INPUT_PITCH = 5.0
_SUPPLY_PIN, _GROUND_PIN = 1, 6


def _terminal(pin: int) -> str:
    on_it = HEADER[pin - 1]
    return f"{f'GPIO {on_it}' if isinstance(on_it, int) else on_it}, header pin {pin}"


def rail_end(pin: int) -> str:
    return f"{PI}: {_terminal(pin)}"


def gpio_end(gpio: int) -> str:
    return rail_end(header_pin(gpio))


class Pi:
    def __init__(self, sheet: Sheet, top: float, bottom: float, side: Side = "right") -> None:
        self._sheet = sheet
        self._header = Connector(sheet, side, PI)
        self._header.frame(
            top,
            bottom,
            "Raspberry Pi header",
            "Not in header order: see it",
            "in the header's drawing.",
        )

    def gpio(self, y: float, gpio: int) -> Point:
        return self._header.terminal(y, _terminal(header_pin(gpio)))

    def ground(self, y: float, pin: int = _GROUND_PIN) -> Point:
        return self._header.terminal(y, _terminal(pin))

    def supply(self, y: float) -> Point:
        return self._header.terminal(y, _terminal(_SUPPLY_PIN))

    def feed_pull_ups(self, y: float) -> None:
        self._sheet.supply(self.supply(y), "3.3 V", "left")

    def return_wire(self, source: Point) -> None:
        """Wires a place to the Pi's ground, with the mark that the guards are joined to."""
        y = source[1]
        self._sheet.wire(source, self.ground(y))
        self._sheet.joint((13, y))
        self._sheet.ground((13, y))

    def guarded(self, source: Point) -> Point:
        """Draws what takes static where a wire comes in. Returns where the wire goes on."""
        y = source[1]
        self._sheet.wire(source, (11.8, y))
        self._sheet.to_ground(parts.FILTER, (7.4, y))
        self._sheet.to_ground(parts.STATIC_CLAMP, (9.6, y))
        return 11.8, y

    def protected_input(self, source: Point, gpio: int) -> None:
        sheet, y = self._sheet, source[1]
        joint = self.guarded(source)
        if has_fixed_pull_up(gpio):
            sheet.part(parts.SERIES_AGAINST_FIXED_PULL_UP, joint, (14.4, y))
            self._to_supply(parts.SCHOTTKY, (15.6, y), 1.3)
            sheet.to_ground(parts.SCHOTTKY, (14.6, y))
        else:
            sheet.part(parts.INPUT_SERIES, joint, (14.4, y))
            self._to_supply(parts.PULL, joint, 0.9)
        sheet.wire((14.4, y), self.gpio(y, gpio))

    def _to_supply(self, part: parts.Part, on_wire: Point, rise: float) -> None:
        x, y = on_wire[0], on_wire[1] - rise
        self._sheet.joint(on_wire)
        self._sheet.wire(on_wire, (x, y))
        self._sheet.part(part, (x, y), (x - 2, y))
        self._sheet.supply((x - 2, y), "3.3 V", "left")
