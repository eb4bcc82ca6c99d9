"""The sheets of the 12 V side: its supply, the pulse inputs and the outputs."""

from cabinet.settings.harness import board
from wiring.pcb.circuit import FIVE, LAMP_BITS, OUTPUTS, SWITCHES, TWELVE, ZERO, net_of
from wiring.pcb.schematic.connector_sheets import draw_input
from wiring.pcb.schematic.sheet import DOWN, LEFT, RIGHT, UP, Sheet


def draw_money(sheet: Sheet) -> None:
    _supply(sheet)
    sheet.block(
        6 + 27j,
        57.5 + 64j,
        "Pulse inputs: the 12 V side",
        "A pulse pulls its line to 0V. A line that rests at 5 V or more leaves the LED dark.",
    )
    sheet.block(62.5 + 27j, 111 + 64j, "The Pi's side")
    terminals = sheet.place("pulse terminals", 10 + 47j, mirrored=True)
    starts = [complex(22, 38 + 10 * index) for index in range(len(board.PULSE_PINS))]
    sheet.fan([terminals[pin] for pin in sorted(terminals)[1:]], starts, RIGHT)
    for line, start in zip(board.PULSE_PINS, starts, strict=True):
        sheet.mark(start, RIGHT, net_of(f"{line} pulse"))
        sheet.wire(start, start + 16)
        sheet.lay(f"{line} pulse filter", start + 9, DOWN)
        opto = sheet.place(f"{line} opto", start + 38 - 1j)
        sheet.wire(sheet.lay(f"{line} diode", start + 16, RIGHT), opto[2])
        sheet.wire(opto[1], opto[1] - 3)
        sheet.lay(f"{line} limit", opto[1] - 3, LEFT)
        end = opto[4] + 10
        sheet.wire(opto[4], end)
        if line in SWITCHES:
            sheet.mark(end, RIGHT, net_of(line))
            sheet.text(end + 6 - 0.3j, "Its resistors are on the Switches sheet.")
        else:
            sheet.mark(end - 6, RIGHT, net_of(line))
            draw_input(sheet, line, end)


def _supply(sheet: Sheet) -> None:
    sheet.block(6 + 6j, 111 + 26j, "The 12 V supply", "The diode blocks a reversed supply.")
    terminals = sheet.place("supply terminals", 10 + 16j, mirrored=True)
    sheet.wire(terminals[1], 22 + 16j)
    sheet.wire(sheet.lay("fuse", 22 + 16j, RIGHT), 30 + 16j)
    regulator = sheet.place("regulator", 64 + 16j)
    sheet.wire(sheet.lay("supply diode", 30 + 16j, RIGHT, pin=2), regulator[3])
    sheet.wire(regulator[1], 86 + 16j)
    sheet.wire(terminals[2], 15 + 17j, 15 + 22j, 74 + 22j)
    sheet.wire(regulator[2], 64 + 22j)
    for name, x in (("surge clamp", 42), ("12 V bypass", 52), ("5 V bypass", 74)):
        sheet.wire(complex(x, 16), complex(x, 17.5))
        sheet.wire(sheet.lay(name, complex(x, 17.5), DOWN), complex(x, 22))
    sheet.place("5 V test point", 86 + 16j)
    for at, way, rail in ((42 + 16j, UP, TWELVE), (74 + 16j, UP, FIVE), (42 + 22j, DOWN, ZERO)):
        sheet.mark(at, way, rail)
    sheet.flag(37 + 16j)
    sheet.flag(37 + 22j)


def draw_outputs(sheet: Sheet) -> None:
    sheet.block(
        6 + 6j,
        47.5 + 99j,
        "Outputs: the Pi's side",
        "A high pin turns a load on. A pin that is not driven leaves it off.",
    )
    sheet.block(
        52.5 + 6j,
        158 + 99j,
        "The 12 V side",
        "Each load goes from +12V to its terminal. A switch limits its own current and heat.",
    )
    terminals = sheet.place("output terminals", 140 + 52j)
    pins = {net: terminals[pin] for pin, net in sheet.circuit["output terminals"].nets.items()}
    ends = []
    for index, name in enumerate(OUTPUTS):
        opto = sheet.place(f"{name} opto", complex(50, 17 + 10.5 * index))
        start = opto[1] - 30
        sheet.mark(start, LEFT, sheet.circuit[f"{name} limit"].nets[1])
        sheet.wire(start, start + 14)
        sheet.wire(sheet.lay(f"{name} limit", start + 14, RIGHT), opto[1])
        switch = sheet.place(f"{name} switch", opto[3] + 22)
        sheet.wire(opto[3], switch[1])
        sheet.lay(f"{name} gate", opto[3] + 12, DOWN)
        ends.append(switch[3] + 30)
        sheet.wire(switch[3], ends[-1])
        sheet.mark(switch[3] + 22, RIGHT, net_of(name))
        if name not in LAMP_BITS:
            sheet.lay(f"{name} pull", start + 6, DOWN)
            sheet.lay(f"{name} flyback", switch[3] + 14, UP, pin=2)
    sheet.fan([pins[net_of(name)] for name in OUTPUTS], ends, LEFT)
