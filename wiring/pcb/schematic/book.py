"""Gathers the sheets into one schematic."""

from cabinet.frame.controls import SEATS
from wiring.pcb.circuit import Circuit
from wiring.pcb.schematic import chip_sheets, connector_sheets, isolated_sheets
from wiring.pcb.schematic.sheet import ROOT, Sheet, file_of
from wiring.pcb.schematic.symbols import Symbols

_CONTENTS = {
    **{f"Port {port}": "A joystick or a pair of paddles" for port in SEATS},
    "Switches": "The console's switches, service, power and a coin switch",
    "Paddles": "Buffers and the converter",
    "Chips": "The bus, the expander, the clock and the ID EEPROM",
    "Money": "The 12 V supply and three pulse inputs",
    "Outputs": "The meter, the lockout and six lamps",
}


def draw(circuit: Circuit, symbols: Symbols) -> dict[str, str]:
    """Returns the text of each sheet, by its file's name."""
    sheets = {
        name: Sheet(name, circuit, symbols, "A3" if name == "Outputs" else "A4")
        for name in (ROOT, *_CONTENTS)
    }
    connector_sheets.draw_header(sheets[ROOT], _CONTENTS)
    for port in SEATS:
        connector_sheets.draw_port(sheets[f"Port {port}"], port)
    connector_sheets.draw_switches(sheets["Switches"])
    chip_sheets.draw_paddles(sheets["Paddles"])
    chip_sheets.draw_chips(sheets["Chips"])
    isolated_sheets.draw_money(sheets["Money"])
    isolated_sheets.draw_outputs(sheets["Outputs"])
    return {file_of(name): sheet.finish() for name, sheet in sheets.items()}
