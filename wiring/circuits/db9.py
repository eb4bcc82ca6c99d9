"""A male DB9 port: its two faces, and its pins as a circuit's terminals."""

from collections.abc import Collection

from cabinet.frame.controls import Move
from cabinet.settings.harness.connectors import DB9_GROUND, DB9_PINS, WIRE_COLOURS
from wiring.sheet import Connector, Point, Sheet

CIRCUIT_TOP = 6.0
_ROWS = ((1, 2, 3, 4, 5), (6, 7, 8, 9))


class Db9:
    def __init__(self, sheet: Sheet, port: int, bottom: float, wired: Collection[int]) -> None:
        _face(sheet, 6, 1, "Seen from outside, where the plug goes in", wired)
        _face(sheet, 16, -1, "Seen from inside: the solder side", wired)
        sheet.parts["male DB9 connector, panel mount"] += 1
        self._connector = Connector(sheet, "left", f"Port {port}")
        self._connector.frame(
            CIRCUIT_TOP,
            bottom,
            "Male DB9 port",
            "Not in plug order: see it",
            "from both sides above.",
        )

    def pin(self, y: float, pin: int, use: str) -> Point:
        return self._connector.terminal(y, f"{use}, pin {pin}")

    def switch(self, y: float, move: Move) -> Point:
        return self.pin(y, DB9_PINS[move], f"{move}, {WIRE_COLOURS[DB9_PINS[move]]}")

    def ground(self, y: float) -> Point:
        return self.pin(y, DB9_GROUND, f"ground, {WIRE_COLOURS[DB9_GROUND]}")


def _face(sheet: Sheet, x: float, direction: int, view: str, wired: Collection[int]) -> None:
    sheet.text((x, 2), view)
    sheet.outline((x - 3.1, 2.6), (x + 3.1, 2.6), (x + 2.4, 5), (x - 2.4, 5))
    for y, row in zip((3.3, 4.3), _ROWS, strict=True):
        for index, pin in enumerate(row):
            at = (x + direction * (index - (len(row) - 1) / 2), y)
            sheet.ring(at, 0.34, "#ffe9a8" if pin in wired else "white")
            sheet.text(at, str(pin))
