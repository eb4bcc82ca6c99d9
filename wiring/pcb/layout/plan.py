"""Where each part, each name on the silkscreen and each wide track goes.

The 12 V side is a strip on the left, clear of the Pi. The Pi lies under the rest, with its USB
sockets beyond the right edge. Nearly every place is on the router's grid.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from cabinet.frame.controls import SEATS, Control
from cabinet.frame.outputs import Output
from cabinet.settings.harness import board
from wiring.pcb.catalogue import STATIC_CLAMP
from wiring.pcb.circuit import (
    GROUND,
    LAMP_BITS,
    OUTPUTS,
    SWITCHES,
    TWELVE,
    ZERO,
    Circuit,
    net_of,
    port_lines,
)
from wiring.pcb.files import REVISION, TITLE
from wiring.pcb.layout.shapes import BOTTOM, TOP, Box, Track, Via

OUTLINE = Box(0, 0, 100, 100)
PAGE_CORNER = 50.8 + 50.8j  # where the board lies on KiCad's page
BARRIER = Box(28.4, 0, 32.56, 100)  # under the optocouplers, with no copper on either layer
PI_CORNER = 34.81 + 35.87j  # the one by header pin 2
PI_PIN_1 = PI_CORNER + 8.37 + 4.77j
PI_HOLES = [PI_CORNER + complex(x, y) for y in (3.5, 52.5) for x in (3.5, 61.5)]
SPACER_RADIUS = 3.0
# Header pins 2 and 4. No track goes between them, where stray solder could give it 5 V.
PI_5_V = Box.around(PI_PIN_1 - 2.54j, PI_PIN_1 + 2.54 - 2.54j, radius=0.9)
CELL = 92.075 + 68.58j
UNDER_CELL = Box.around(CELL - 7.3 - 5.9j, CELL + 7.9 + 5.9j)

_PITCH = 5.08
_TERMINALS_X, _OPTO_X = 5.715, 30.48
# Pin 1 of each row of terminals.
_TERMINALS = {
    "supply terminals": complex(_TERMINALS_X, 10.16),
    "pulse terminals": complex(_TERMINALS_X, 21.59),
    "output terminals": complex(_TERMINALS_X, 43.18),
    "switch terminals": 46.99 + 93.98j,
}
_WORDS = {
    "SUPPLY_IN": "+12V IN",
    GROUND: "GND",
    net_of(Control.LEFT_DIFFICULTY): "L DIFF",
    net_of(Control.RIGHT_DIFFICULTY): "R DIFF",
    net_of(Control.COIN): "COIN SW",
    **{net_of(f"{line} pulse"): line.upper() for line in board.PULSE_PINS},
}
# A port's DB9 pins, in the order of their columns of parts.
_COLUMNS = (6, 1, 2, 3, 4, 7, 9, 5)


@dataclass(frozen=True)
class Spot:
    at: complex
    angle: int = 0  # anticlockwise
    underside: bool = False


@dataclass(frozen=True)
class Legend:
    words: str
    at: complex
    from_left: bool = False
    size: float = 1.0
    angle: int = 0
    underside: bool = False


def spots(circuit: Circuit) -> dict[str, Spot]:
    found = {"socket": Spot(PI_PIN_1, 270, underside=True)}
    for index, at in enumerate((*PI_HOLES, 3.81 + 3.81j, 3.81 + 96.19j)):
        found[f"hole {index}"] = Spot(at)
    for name, at in _TERMINALS.items():
        found[name] = Spot(at, 270 if at.real == _TERMINALS_X else 0)
    for port in SEATS:
        found |= _port(port)
    found |= _switches(circuit) | _chips() | _money(circuit) | _outputs(circuit)
    return {name: found[name] for name in circuit}


def _terminals(circuit: Circuit) -> Iterator[tuple[str, complex]]:
    """Yields the net and the place of every screw terminal."""
    for name, first in _TERMINALS.items():
        way = 1j if first.real == _TERMINALS_X else 1
        for pin, net in circuit[name].nets.items():
            yield net, first + way * _PITCH * (pin - 1)


def _terminal(circuit: Circuit, name: str) -> complex:
    return dict(_terminals(circuit))[net_of(name)]


def _port_corner(port: int) -> complex:
    return complex(40.64 + 21.59 * (port - 1), 0)


def _port(port: int) -> dict[str, Spot]:
    corner = _port_corner(port)
    found = {
        f"port {port}": Spot(corner + 9.525j, 90),
        f"port {port} clamp 0": Spot(corner + 1.27 + 16.51j, 90),
        f"port {port} clamp 1": Spot(corner + 10.16 + 16.51j, 90),
        f"port {port} jumper": Spot(corner + 3.81 + 34.29j, 90),
    }
    for column, pin in enumerate(_COLUMNS):
        line, top = port_lines(port)[pin], corner - 3.81 + 2.54 * column
        found[f"{line} filter"] = Spot(top + 21.59j, 270)
        found[f"{line} pull"] = Spot(top + 26.035j, 270)
        found[f"{line} series"] = Spot(top + (26.67j if "supply" in line else 30.48j), 270)
    return found


def _switches(circuit: Circuit) -> dict[str, Spot]:
    found = {"switch clamp 0": Spot(62.23 + 82.55j, 90), "switch clamp 1": Spot(80.01 + 82.55j, 90)}
    for name in SWITCHES:
        x = _terminal(circuit, name).real
        found[f"{name} filter"] = Spot(x - 1.27 + 78.105j, 90)
        beside, above = Spot(x + 1.27 + 78.105j, 90), Spot(x + 73.66j, 90)
        if f"{name} rail clamp" in circuit:
            found |= {f"{name} series": beside, f"{name} rail clamp": Spot(above.at, 270)}
        else:
            found |= {f"{name} pull": beside, f"{name} series": above}
    return found


def _chips() -> dict[str, Spot]:
    return {
        "socket bypass": Spot(43.815 + 44.45j, 270),
        "sda series": Spot(48.26 + 44.45j, 270),
        "scl series": Spot(50.8 + 44.45j, 270),
        "sda pull": Spot(60.96 + 60.325j, 90),
        "scl pull": Spot(63.5 + 60.325j, 90),
        "note series": Spot(43.815 + 48.895j),
        "note pull": Spot(43.815 + 51.435j),
        "card series": Spot(43.815 + 53.975j),
        "card pull": Spot(43.815 + 56.515j),
        "buffers 0": Spot(55.245 + 52.07j),
        "buffers 0 bypass": Spot(49.53 + 52.705j, 270),
        # Half a step down, which puts its legs on the grid.
        "converter": Spot(65.405 + 52.3875j),
        "converter bypass": Spot(66.675 + 47.625j, 180),
        "reference series": Spot(67.945 + 56.515j, 180),
        "reference bypass": Spot(67.945 + 59.055j, 180),
        "buffers 1": Spot(77.47 + 52.07j),
        "buffers 1 bypass": Spot(71.755 + 50.8j, 270),
        "eeprom": Spot(87.63 + 50.8j, 180),
        "eeprom bypass": Spot(85.725 + 55.245j),
        "id sda pull": Spot(81.28 + 44.45j),
        "id scl pull": Spot(85.725 + 44.45j),
        "protect pull": Spot(90.805 + 55.245j),
        "write jumper": Spot(95.885 + 48.895j),
        "expander": Spot(52.07 + 64.77j, 180),
        "expander bypass": Spot(43.815 + 69.85j, 90),
        "clock": Spot(76.835 + 65.405j),
        "clock bypass": Spot(69.215 + 62.865j, 270),
        "cell": Spot(CELL, 90),
    }


def _money(circuit: Circuit) -> dict[str, Spot]:
    found = {
        "fuse": Spot(14.605 + 4.445j),
        "supply diode": Spot(22.225 + 4.445j, 180),
        "surge clamp": Spot(22.225 + 8.89j, 180),
        "regulator": Spot(21.59 + 17.145j),
        "12 V bypass": Spot(20.955 + 21.59j),
        "5 V bypass": Spot(26.035 + 15.875j, 270),
        "5 V test point": Spot(26.035 + 20.32j),
    }
    for line in board.PULSE_PINS:
        row = _terminal(circuit, f"{line} pulse").imag * 1j
        found |= {
            f"{line} pulse filter": Spot(17.145 + row, 90),
            f"{line} diode": Spot(20.955 + row + 1.27j),
            f"{line} limit": Spot(23.495 + row - 1.27j, 180),
            f"{line} opto": Spot(_OPTO_X + row),
        }
    return found


def _outputs(circuit: Circuit) -> dict[str, Spot]:
    found: dict[str, Spot] = {}
    for index, name in enumerate(OUTPUTS):
        row = _terminal(circuit, name).imag * 1j
        found |= {
            f"{name} switch": Spot(20.955 + row, 180),
            f"{name} gate": Spot(24.765 + row, 90),
            f"{name} opto": Spot(_OPTO_X + row, 180),
            f"{name} limit": Spot(38.1 + 48.26j + 5.08j * index, 180),
        }
    # The Pi's spacer is in the last row's way.
    found[f"{OUTPUTS[-1]} limit"] = Spot(43.18 + 83.82j, 180)
    for name, diode_y, pull_y in ((Output.METER, 43.815, 50.8), (Output.LOCKOUT, 57.785, 55.88)):
        found[f"{name} flyback"] = Spot(complex(20.32, diode_y))
        found[f"{name} pull"] = Spot(complex(38.1, pull_y), 180)
    return found


def legends(circuit: Circuit) -> Iterator[Legend]:
    for index, (net, at) in enumerate(_terminals(circuit)):
        words = _WORDS.get(net, net.replace("_", " "))
        if at.real == _TERMINALS_X:
            yield Legend(words, at + 5.6, from_left=True)
        else:
            yield Legend(words, at - (6.4j if index % 2 else 7.9j))
    for port in SEATS:
        yield Legend(f"PORT {port}", _port_corner(port) + 5.08 + 2j, size=1.5)
        yield Legend("SEGA PAD", _port_corner(port) - 1.7 + 34.29j)
    yield Legend("ID WRITE", 95.3 + 46.2j)
    yield Legend("5V", 26 + 22.3j)
    yield Legend("CR1220, + UP", 92.1 + 80.3j)
    yield Legend("12 V SIDE", 18 + 96j, size=1.5)
    yield Legend("ISOLATED", _OPTO_X + 12j, size=1.5, angle=90)
    yield Legend(f"REV {REVISION}", 38.5 + 96j)
    yield Legend(TITLE, 66 + 64j, size=2, underside=True)
    yield Legend("SOCKET ON THIS SIDE", 67 + 44j, size=1.5, underside=True)


def wide_copper(circuit: Circuit) -> tuple[list[Track], list[Via]]:
    """Returns the tracks that carry the loads' current or a spark's, and their vias."""
    tracks: list[Track] = []

    def lay(net: str, layer: int, width: float, *points: complex) -> None:
        tracks.extend(Track(net, layer, start, end, width) for start, end in pairwise(points))

    supply = _TERMINALS["supply terminals"]
    lay("SUPPLY_IN", TOP, 1.5, supply, 12.47 + 10.16j, 12.47 + 4.445j)
    lay("FUSED", TOP, 1.5, 16.75 + 4.445j, 20.225 + 4.445j)
    lay(TWELVE, TOP, 1.5, 24.225 + 4.445j, 24.225 + 12.065j, 17.145 + 12.065j, 17.145 + 19.05j)
    vias = [Via(TWELVE, 17.145 + 17.78j), Via(TWELVE, 17.145 + 19.05j)]
    lay(TWELVE, BOTTOM, 1.5, 17.145 + 17.78j, 17.145 + 19.05j, 13.335 + 19.05j)
    feeds = [13.335 + 19.05j]
    for net, at in _terminals(circuit):
        if net == TWELVE:
            feeds.append(complex(13.335, at.imag))
            lay(TWELVE, BOTTOM, 1.5, feeds[-1], at)
    lay(TWELVE, BOTTOM, 1.5, *feeds)

    returns = []
    for name in (*Output, *LAMP_BITS):
        at = _terminal(circuit, name)
        lay(net_of(name), TOP, 0.8, at, complex(19.8, at.imag))
        returns.append(complex(23.495, at.imag - 0.95))
        lay(ZERO, TOP, 0.6, returns[-1] - 1.6, returns[-1])
    lay(ZERO, BOTTOM, 1.5, supply + _PITCH * 1j, 23.495 + 15.24j, *returns)
    vias += [Via(ZERO, at) for at in returns]

    for name, spot in spots(circuit).items():
        if circuit[name].kind is STATIC_CLAMP:
            vias.append(Via(GROUND, spot.at + 2.54j))
            lay(GROUND, TOP, 0.5, spot.at + 1.27j, vias[-1].at)
    # Without these, tracks would cut the pour off from the chips above it.
    chips = ("buffers 0", "converter", "buffers 1", "expander", "clock")
    vias += [Via(GROUND, _chips()[name].at) for name in chips]
    return tracks, vias
