"""Write the circuit board's files to order, or remake its KiCad project."""

import argparse
import sys
from pathlib import Path

from cabinet.settings.harness.presets import PRESETS
from wiring.pcb import order, project
from wiring.pcb.circuit import Circuit
from wiring.pcb.tools import BoardError

parser = argparse.ArgumentParser(prog="python -m wiring.pcb", description=__doc__)
parser.add_argument("job", choices=("order", "project"))
circuit = Circuit(PRESETS["board"].pins)
try:
    if parser.parse_args().job == "order":
        order.write(circuit, Path("build/board"))
        print("wrote build/board/")
    else:
        project.remake(circuit)
        print("wrote wiring/board/")
except BoardError as error:
    sys.exit(str(error))
