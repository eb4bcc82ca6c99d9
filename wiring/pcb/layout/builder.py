"""Makes the board from its circuit and its plan: parts, then tracks, then pours."""

from cmath import rect, tau
from dataclasses import replace
from pathlib import Path

from wiring.pcb import catalogue, rules
from wiring.pcb.circuit import GROUND, ZERO, Circuit
from wiring.pcb.layout import plan
from wiring.pcb.layout.kicad_board import KicadBoard
from wiring.pcb.layout.router import Router
from wiring.pcb.layout.shapes import BOTH, TOP, Box
from wiring.pcb.netlist import Netlist

_EDGE = 1.2  # from the outline to the middle of any track or via


def build(circuit: Circuit, netlist: Netlist, libraries: Path, path: Path) -> None:
    board = KicadBoard(path)
    for name, spot in plan.spots(circuit).items():
        board.add_part(circuit[name], spot, netlist, libraries)
    for legend in plan.legends(circuit):
        board.add_legend(legend)

    router = Router(replace(plan.OUTLINE, radius=-_EDGE))
    _keep_out(circuit, board, router)
    _route(circuit, netlist.names(circuit), board, router)

    board.pour(ZERO, replace(plan.OUTLINE, right=plan.BARRIER.left))
    board.pour(GROUND, replace(plan.OUTLINE, left=plan.BARRIER.right))
    board.fill()
    for via in list(board.stitches()):
        board.add_via(via)
    board.fill()
    board.save()


def _keep_out(circuit: Circuit, board: KicadBoard, router: Router) -> None:
    board.keep_out("under the optocouplers", plan.BARRIER.corners(), BOTH)
    router.reserve(plan.BARRIER, BOTH)
    router.reserve(plan.PI_5_V, BOTH)
    board.keep_out(rules.CELL_AREA, plan.UNDER_CELL.corners(), [TOP], tracks=False)
    router.reserve(plan.UNDER_CELL, [TOP], GROUND)
    for name, spot in plan.spots(circuit).items():
        if circuit[name].kind is catalogue.HOLE:
            ring = [spot.at + rect(plan.SPACER_RADIUS, tau * step / 24) for step in range(24)]
            board.keep_out("under a spacer", ring, BOTH)
            router.reserve(Box.around(spot.at, radius=plan.SPACER_RADIUS), BOTH)


def _route(circuit: Circuit, names: dict[str, str], board: KicadBoard, router: Router) -> None:
    wide_tracks, wide_vias = plan.wide_copper(circuit)
    wide_tracks = [replace(track, net=names[track.net]) for track in wide_tracks]
    for box, layers, net in board.pads():
        router.join(box, layers, net)
    for track in wide_tracks:
        shape = Box.around(track.start, track.end, radius=track.width / 2)
        router.join(shape, [track.layer], track.net)
    for via in wide_vias:
        router.join(Box.around(via.at, radius=rules.VIA / 2), BOTH, via.net)
    tracks, vias = router.route()
    for track in (*wide_tracks, *tracks):
        board.add_track(track)
    for via in (*wide_vias, *vias):
        board.add_via(via)
