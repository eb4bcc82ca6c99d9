"""The sheets of the Pi's side that wires plug into: the header, the ports and the switches."""

from collections.abc import Sequence

from cabinet.settings.harness import connectors
from wiring.pcb.circuit import (
    CLAMP_PINS,
    GROUND,
    HOLES,
    RIBBON,
    SUPPLY,
    SWITCHES,
    net_of,
    port_lines,
)
from wiring.pcb.schematic.sheet import DOWN, LEFT, RIGHT, UP, Sheet

_ROW = 6


def draw_header(sheet: Sheet, contents: dict[str, str]) -> None:
    sheet.block(
        6 + 6j,
        54 + 50j,
        "The Pi's header",
        "The socket is on the underside. The Pi's 5 V is not used.",
    )
    sheet.place("socket", 29 + 26j)
    sheet.wire(14 + 43j, 20 + 43j)
    sheet.wire(14 + 45j, 20 + 45j)
    sheet.lay("socket bypass", 20 + 43j, DOWN)
    for at, rail in ((14 + 43j, SUPPLY), (14 + 45j, GROUND)):
        sheet.mark(at, LEFT, rail)
        sheet.flag(at + 2)

    sheet.block(6 + 52j, 54 + 62j, "Mounting holes", "Four go to the Pi, and two to the cabinet.")
    for index in range(HOLES):
        sheet.place(f"hole {index}", 12 + 7 * index + 59j)

    for index, (name, summary) in enumerate(contents.items()):
        at = complex(62, 8 + 7 * index)
        sheet.subsheet(name, at, index + 2)
        sheet.text(at + 1 + 1.2j, summary)
    sheet.text(
        6 + 65j,
        "No board has been made yet.",
        "GND is the Pi's ground and 0V is the 12 V supply's. Only light passes between them.",
        "A script draws this project: change wiring/pcb/, and run make board-project.",
    )


def draw_port(sheet: Sheet, port: int) -> None:
    lines = port_lines(port)
    wires = {wire: pin for wire, pin in enumerate(RIBBON, start=1) if pin in lines}
    rows = {lines[pin]: 14 + _ROW * index for index, pin in enumerate(wires.values())}
    sheet.block(6 + 6j, 36 + 64j, f"Port {port}", "In the order of a crimped-on DB9's ribbon.")
    pins = sheet.place(f"port {port}", 10 + 38j, mirrored=True)
    sheet.fan([pins[wire] for wire in wires], [complex(24, y) for y in rows.values()], RIGHT)
    for pin, line in lines.items():
        sheet.text(complex(23, rows[line] + 0.4), f"DB9 pin {pin}")
    _lines(sheet, f"port {port}", list(lines.values()), rows)

    supply = rows[lines[connectors.DB9_PADDLE_SUPPLY]]
    pad_supply = rows[lines[connectors.DB9_PADDLE_POTS["a"]]]
    end = sheet.lay(f"port {port} jumper", 30 + 60j, RIGHT)
    sheet.wire(complex(30, supply), 30 + 60j)
    sheet.wire(end, complex(end.real, pad_supply))
    sheet.text(13 + 59.5j, "Fit the jumper for a Sega pad only.")


def draw_switches(sheet: Sheet) -> None:
    rows = {name: 18 + _ROW * index for index, name in enumerate(SWITCHES)}
    sheet.block(6 + 6j, 36 + 64j, "Switches", "Each closes to GND. COIN is for a coin switch.")
    pins = sheet.place("switch terminals", 10 + 35j, mirrored=True)
    signals = [pins[pin] for pin in sorted(pins)[1:]]
    sheet.fan(signals, [complex(24, y) for y in rows.values()], RIGHT)
    _lines(sheet, "switch", SWITCHES, rows)


def draw_input(sheet: Sheet, name: str, start: complex) -> None:
    """Draws a line's resistors, from a place on its wire to the pin that reads it."""
    circuit = sheet.circuit
    if pull := circuit.get(f"{name} pull"):
        sheet.lay(f"{name} pull", start, UP if pull.nets[2] == SUPPLY else DOWN)
    sheet.wire(start, start + 7)
    end = sheet.lay(f"{name} series", start + 7, RIGHT)
    sheet.wire(end, end + 13)
    sheet.mark(end + 13, RIGHT, circuit[f"{name} series"].nets[2])
    if f"{name} rail clamp" in circuit:
        sheet.place(f"{name} rail clamp", end + 8 - 2j)


def _lines(sheet: Sheet, owner: str, lines: Sequence[str], rows: dict[str, int]) -> None:
    sheet.block(37 + 6j, 69 + 71j, "Static guards", "Beside the connector.")
    sheet.block(70 + 6j, 111 + 64j, "Resistors", "Those in series limit a fault's current.")
    clamps = [sheet.place(f"{owner} clamp {index}", 42 + 11 * index + 64j) for index in range(2)]
    for index, line in enumerate(lines):
        y = rows[line]
        clamp, channel = divmod(index, len(CLAMP_PINS))
        pin = clamps[clamp][CLAMP_PINS[channel]]
        sheet.wire(complex(24, y), complex(76, y))
        sheet.mark(complex(23, y), RIGHT, net_of(line))
        sheet.wire(pin, complex(pin.real, y))
        sheet.lay(f"{line} filter", complex(61, y), DOWN)
        draw_input(sheet, line, complex(76, y))
