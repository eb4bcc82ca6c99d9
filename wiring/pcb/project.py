"""Remakes the KiCad project from the circuit and the plan."""

from pathlib import Path
from tempfile import TemporaryDirectory

from wiring.pcb import rules, tools
from wiring.pcb.circuit import Circuit
from wiring.pcb.files import BOARD, NAME, PICTURE, PROJECT, SCHEMATIC
from wiring.pcb.netlist import Netlist
from wiring.pcb.schematic import book, symbols


def remake(circuit: Circuit) -> None:
    if missing := tools.missing_kicad():
        raise tools.BoardError(*missing)
    python, footprints = tools.kicads_python(), tools.library_folder("footprint")
    _write(book.draw(circuit, symbols.from_libraries(tools.library_folder("symbol"))))
    _write(rules.library_tables(circuit) | {f"{NAME}.kicad_dru": rules.CUSTOM_RULES})
    with TemporaryDirectory() as folder:
        netlist = Path(folder) / "netlist"
        tools.kicad("sch export netlist --output", netlist, SCHEMATIC)
        names = Netlist.read(netlist.read_text(encoding="utf-8")).names(circuit)
        isolated = (names[net] for net in circuit.isolated_nets())
        _write({f"{NAME}.kicad_pro": rules.project(isolated)})
        tools.run(python, "-m", "wiring.pcb.layout", netlist, footprints)
    view = "--width 1100 --height 1100 --zoom 0.95 --background opaque"
    tools.kicad(f"pcb render {view} --output", PICTURE, BOARD)


def _write(texts: dict[str, str]) -> None:
    for name, text in texts.items():
        (PROJECT / name).write_text(text, encoding="utf-8", newline="\n")
