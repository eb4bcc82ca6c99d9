"""The Pi's end of a circuit: its header, and the protection on each input."""

from cabinet.settings.harness.connectors import HEADER, has_fixed_pull_up, header_pin
from wiring import parts as parts
from wiring.sheet import Connector, Point, Sheet, Side

PI = "Pi"
INPUT_PITCH = 2.0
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

    def protected_input(self, source: Point, gpio: int) -> None:
        sheet, y = self._sheet, source[1]
        joint = (11.8, y)
        sheet.wire(source, joint)
        if has_fixed_pull_up(gpio):
            sheet.part(parts.SERIES_AGAINST_FIXED_PULL_UP, joint, (15, y))
        else:
            sheet.part(parts.SERIES, joint, (15, y))
            sheet.joint(joint)
            sheet.wire(joint, (11.8, y - 0.9))
            sheet.part(parts.PULL, (11.8, y - 0.9), (9.8, y - 0.9))
            sheet.supply((9.8, y - 0.9), "3.3 V", "left")
        sheet.wire((15, y), self.gpio(y, gpio))
