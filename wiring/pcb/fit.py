"""Works out the room between the board, what plugs into it, and what stands on the Pi.

Sizes are in mm, and heights are from the top of the Pi's board.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import hypot

from wiring.pcb import catalogue
from wiring.pcb.circuit import Circuit
from wiring.pcb.layout.plan import PI_CORNER
from wiring.pcb.layout.shapes import Box
from wiring.pcb.saved import Footprint, SavedBoard

LEAST_ROOM = 1.0

_HEADER_BASE = 2.54
_THICKNESS = 1.6
_LEGS = 2.0  # below the board, once they are clipped
_HAND = 20  # how far a wire, a screwdriver or a finger needs to come straight in
_CELL_WIDTH = 12.5
_RIBBON_PLUG = Box(-1.9, -3.6, 4.4, 13.8)  # in its header's own frame
# From the Pi's corner by header pin 2: left, top, right, bottom and height. Each is drawn large
# enough for a Pi 3, 4 or 5, and the cooler is given the whole of the Pi below the header.
_ON_THE_PI = {
    "USB and Ethernet sockets": (65.5, 1, 88, 55, 16.0),
    "USB and Ethernet plugs": (88, -2, 130, 58, 19.0),
    "Active Cooler, or a heat sink": (0, 6.1, 65.5, 50, 13.7),
    "Pi 5's fan plug": (64.5, 0, 69, 8, 9.0),
    "PoE pins": (58.5, 6.1, 64.5, 50, 8.6),
    "power, HDMI and sound plugs": (3, 48, 60, 100, 9.0),
    "camera and display sockets": (1, 15, 57, 56, 6.0),
}


@dataclass(frozen=True)
class Solid:
    name: str
    outline: Box
    low: float
    high: float
    owner: str = ""  # the reference of the part that it is, or plugs into

    def gap(self, other: "Solid") -> float:
        above = max(self.low - other.high, other.low - self.high, 0)
        return hypot(max(self.outline.gap(other.outline), 0), above)


def clearances(board: SavedBoard, circuit: Circuit) -> list[tuple[str, str, float]]:
    """Returns each thing on the Pi and each plug, with what comes nearest to it and how near."""
    underside = _HEADER_BASE + catalogue.SOCKET.height
    top = underside + _THICKNESS
    parts, plugs = [Solid("the board", board.outline, underside, top)], []
    for name, component in circuit.items():
        placed, reference = board.footprints[component.reference], component.reference
        if component.kind is catalogue.SOCKET:
            continue  # it is no wider than the header that it stands on
        low = underside - _LEGS if any(pad.drilled for pad in placed.pads) else top
        high = top + component.kind.height
        parts.append(Solid(f"{reference} ({name})", placed.body, low, high, reference))
        for what, outline, height in _plugs(component.kind, placed):
            plugs.append(Solid(f"{what} {reference}", outline, top, top + height, reference))
    on_the_pi = [
        Solid(name, Box.around(PI_CORNER + complex(x, y), PI_CORNER + complex(right, bottom)), 0, z)
        for name, (x, y, right, bottom, z) in _ON_THE_PI.items()
    ]
    pairs = [*product(on_the_pi, parts + plugs), *product(plugs, parts[1:] + plugs + on_the_pi)]
    nearest: dict[str, tuple[str, str, float]] = {}
    for one, other in pairs:
        if one.owner and one.owner == other.owner:
            continue
        if one.name not in nearest or one.gap(other) < nearest[one.name][2]:
            nearest[one.name] = one.name, other.name, one.gap(other)
    return list(nearest.values())


def _plugs(kind: catalogue.Kind, placed: Footprint) -> Iterator[tuple[str, Box, float]]:
    """Yields the outline and height of the room that is needed to plug something into a part."""

    def on_board(box: Box) -> Box:
        return Box.around(*(placed.at + corner * placed.turn for corner in box.corners()))

    if kind is catalogue.RIBBON_HEADER:
        yield "the ribbon's plug in", on_board(_RIBBON_PLUG), _HAND
    elif kind is catalogue.JUMPER:
        yield "the jumper on", placed.body, _HAND
    elif kind is catalogue.CELL:
        lane = Box(-_CELL_WIDTH / 2, 0, _CELL_WIDTH / 2, _HAND)
        yield "the cell's way into", on_board(lane), kind.height
    elif "Screw_Terminal" in kind.symbol:
        last = abs(placed.pads[-1].at - placed.pads[0].at)
        yield "the wires into", on_board(Box(-1.5, 0, last + 1.5, _HAND)), kind.height
