"""Reads the Gerber and drill files back with gerbonara, which shares no code with KiCad."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gerbonara import LayerStack
from gerbonara.graphic_objects import Flash

from wiring.pcb.saved import SavedBoard
from wiring.pcb.tools import BoardError

_LARGEST = 100  # mm each way, for the board houses' lowest price
_NEAR = 0.01


def check(folder: Path, board: SavedBoard) -> str:
    """Checks that the files have the board's outline, holes and pads, and says what was found."""
    with warnings.catch_warnings(action="ignore"):  # of harmless habits in KiCad's drill files
        stack = LayerStack.open(folder)

    def place(x: float, y: float) -> complex:
        return complex(x, board.outline.bottom - y)

    def flashes(objects: Iterable[Any]) -> list[complex]:
        return [place(each.x, each.y) for each in objects if isinstance(each, Flash)]

    xs, ys = zip(*((each.x1, each.y1) for each in stack.outline.objects), strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    if max(width, height) > _LARGEST + _NEAR:
        raise BoardError(f"The board is {width:g} by {height:g} mm, over {_LARGEST}.")

    pads = [pad for footprint in board.footprints.values() for pad in footprint.pads]
    holes = [pad.at for pad in pads if pad.drilled] + board.vias
    drilled = flashes(each for layer in stack.drill_layers for each in layer.objects)
    _compare("hole", holes, drilled)
    soldered = [pad for pad in pads if pad.number]
    for side, on_it in (("top", soldered), ("bottom", [pad for pad in soldered if pad.drilled])):
        for layer in ("copper", "mask"):
            found = flashes(stack[side, layer].objects)
            _compare(f"pad in the {side} {layer}", [pad.at for pad in on_it], found)
        if not stack[side, "silk"].objects:
            raise BoardError(f"The {side} silkscreen is empty.")
    return f"{width:g} by {height:g} mm, {len(soldered)} pads and {len(drilled)} holes"


def _compare(what: str, wanted: list[complex], found: list[complex]) -> None:
    for at in wanted:
        if all(abs(at - each) > _NEAR for each in found):
            raise BoardError(f"The files have no {what} at {at.real:.2f}, {at.imag:.2f} mm.")
