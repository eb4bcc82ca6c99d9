"""Checks the KiCad project, and writes the files that a board house and a builder need."""

import shutil
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from wiring.pcb import eeprom, fit, tools
from wiring.pcb.circuit import Circuit
from wiring.pcb.files import BOARD, SCHEMATIC
from wiring.pcb.saved import SavedBoard
from wiring.pcb.tools import BoardError, kicad

_LAYERS = "F.Cu,B.Cu,F.Mask,B.Mask,F.SilkS,B.SilkS,F.Paste,Edge.Cuts"
_COLUMNS = {
    "Reference": "Designator",
    "${QUANTITY}": "Quantity",
    "Value": "Comment",
    "Footprint": "Footprint",
    "Maker": "Manufacturer",
    "MPN": "MPN",
}


def write(circuit: Circuit, folder: Path) -> None:
    """Fills the folder only if every check passes, so that a bad board cannot be ordered."""
    missing = tools.missing_kicad()
    if not find_spec("gerbonara"):
        missing.append("gerbonara is not installed. Run: pip install gerbonara")
    if missing:
        raise BoardError("\n".join(missing))
    shutil.rmtree(folder, ignore_errors=True)
    board = SavedBoard.read(BOARD.read_text(encoding="utf-8"))
    if differences := board.differences(circuit):
        raise BoardError(f"The board is stale: {', '.join(differences)}. Run make board-project.")
    with TemporaryDirectory() as temporary:
        draft = Path(temporary) / "board"
        (draft / "checks").mkdir(parents=True)
        _check_rules(draft / "checks")
        _check_fit(board, circuit, draft / "checks")
        _for_the_board_house(board, draft)
        _for_the_builder(draft)
        shutil.copytree(draft, folder)


def _check_rules(folder: Path) -> None:
    for check, source in (("sch erc", SCHEMATIC), ("pcb drc --schematic-parity", BOARD)):
        report = folder / f"{check.split()[1]}.txt"
        try:
            kicad(f"{check} --severity-all --exit-code-violations --output", report, source)
        except BoardError as error:
            details = report.read_text(encoding="utf-8") if report.exists() else ""
            raise BoardError(f"{error}{details}") from None
    print("KiCad's electrical and design rule checks pass, with the schematic in step.")


def _check_fit(board: SavedBoard, circuit: Circuit, folder: Path) -> None:
    found = fit.clearances(board, circuit)
    lines = "".join(f"{gap:5.1f} mm from {one} to {other}\n" for one, other, gap in found)
    least = min(gap for _, _, gap in found)
    if least < fit.LEAST_ROOM:
        raise BoardError(f"Something has less than {fit.LEAST_ROOM:g} mm of room:\n{lines}")
    (folder / "clearances.txt").write_text(lines, encoding="utf-8")
    print(f"The plugs, the cell and the Pi's own parts all have {least:.1f} mm of room or more.")


def _for_the_board_house(board: SavedBoard, folder: Path) -> None:
    from wiring.pcb import gerbers  # only once gerbonara is known to be there

    plots = folder / "gerbers"
    options = f"--layers {_LAYERS} --use-drill-file-origin --subtract-soldermask"
    kicad(f"pcb export gerbers {options} --output", f"{plots}/", BOARD)
    kicad(
        "pcb export drill --drill-origin plot --excellon-separate-th --output", f"{plots}/", BOARD
    )
    print(f"gerbonara reads the files back: {gerbers.check(plots, board)}.")
    shutil.make_archive(str(plots), "zip", plots)

    columns = f"--fields {','.join(_COLUMNS)} --labels {','.join(_COLUMNS.values())}"
    parts = folder / "parts.csv"
    kicad(
        f"sch export bom {columns} --group-by MPN --ref-range-delimiter", "", "-o", parts, SCHEMATIC
    )
    options = "--format csv --units mm --use-drill-file-origin"
    kicad(f"pcb export pos {options} --output", folder / "placements.csv", BOARD)


def _for_the_builder(folder: Path) -> None:
    kicad("sch export pdf --output", folder / "schematic.pdf", SCHEMATIC)
    options = "--layers F.Fab,Edge.Cuts --page-size-mode 2 --exclude-drawing-sheet"
    kicad(
        f"pcb export svg --mode-single --black-and-white {options} -o",
        folder / "assembly.svg",
        BOARD,
    )
    (folder / "eeprom.eep").write_bytes(eeprom.image(uuid4()))
