"""The room between the board, its plugs and the Pi."""

from dataclasses import replace

import pytest

from wiring.pcb import catalogue, fit


def cramped(board, circuit):
    return [one for one, _, gap in fit.clearances(board, circuit) if gap < fit.LEAST_ROOM]


def test_the_board_is_at_most_100_mm_square_and_holds_every_part(board):
    outline = board.outline
    assert max(outline.right - outline.left, outline.bottom - outline.top) < 100.001
    for part in board.footprints.values():
        assert all(outline.distance(corner) == 0 for corner in part.body.corners())


def test_every_plug_and_everything_on_the_pi_has_room(board, circuit):
    assert cramped(board, circuit) == []


@pytest.mark.parametrize(
    ("name", "plug"), [("cell", "the cell's way into"), ("switch terminals", "the wires into")]
)
def test_a_part_that_faced_inward_would_show(board, circuit, name, plug):
    reference = circuit[name].reference
    part = board.footprints[reference]
    turned = replace(part, turn=-part.turn, at=2 * part.body.middle - part.at)
    wrong = replace(board, footprints=board.footprints | {reference: turned})
    assert f"{plug} {reference}" in cramped(wrong, circuit)


def test_an_ordinary_hats_socket_would_be_too_short_for_the_cooler(board, circuit, monkeypatch):
    monkeypatch.setattr(catalogue, "SOCKET", replace(catalogue.SOCKET, height=8.5))
    assert "Active Cooler, or a heat sink" in cramped(board, circuit)
