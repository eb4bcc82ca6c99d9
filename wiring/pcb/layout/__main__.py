"""Writes the board's file from a netlist. It runs on KiCad's own Python, which has pcbnew."""

import sys
from pathlib import Path

from cabinet.settings.harness.presets import PRESETS
from wiring.pcb.circuit import Circuit
from wiring.pcb.files import BOARD
from wiring.pcb.layout.builder import build
from wiring.pcb.netlist import Netlist

netlist, footprints = map(Path, sys.argv[1:])
circuit = Circuit(PRESETS["board"].pins)
build(circuit, Netlist.read(netlist.read_text(encoding="utf-8")), footprints, BOARD)
