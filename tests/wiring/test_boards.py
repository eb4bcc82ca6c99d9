"""Each stripboard's picture, against the circuit that it stands for."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache
from math import dist, radians, sin

import pytest

from tests.wiring.facts import DEFAULT_PINS
from tests.wiring.stripboard import netlist, numbers, of_class, read, side_of
from wiring.files import circuits
from wiring.nets import circuit_of

BOARDS = ["board-main", "board-pulse", "board-drivers"]
CONTROLS = ["db9-port-1", "db9-port-2", "db9-port-3", "console-switches"]
# The last board of each is the one on trial. The pulse board's resistors are on the main one.
BUILDS = {
    "main": (["board-main"], [*CONTROLS, "coin-switch"]),
    "pulse": (["board-main", "board-pulse"], [*CONTROLS, "coin-switch", "coin-pulse"]),
    "drivers": (["board-drivers"], ["meter-and-lockout"]),
}


def described(parts, ends):
    """Describes each net by its wires and by what lies two parts away, which reaches a wire."""
    wires = defaultdict(list)
    for name, net in sorted(ends.items()):
        wires[net].append(name)

    def role(lead):
        return "either" if lead in ("one", "other") else lead

    @cache
    def around(net, depth):
        beyond = [
            (label, role(lead), role(far_lead), around(far_net, depth - 1))
            for label, leads in (parts if depth else ())
            if net in leads.values()
            for lead, near_net in leads.items()
            for far_lead, far_net in leads.items()
            if near_net == net and far_lead != lead
        ]
        return wires[net], sorted(beyond)

    nets = {*ends.values(), *(net for _, leads in parts for net in leads.values())}
    return sorted(around(net, 2) for net in nets)


@pytest.fixture(scope="module")
def sheets():
    return circuits(DEFAULT_PINS)


@pytest.fixture(params=BUILDS)
def build(request, sheets):
    """Returns some boards, and the circuit that they should make."""
    boards, drawn_from = BUILDS[request.param]
    circuit = circuit_of(sheets[name].tracing for name in drawn_from)
    parts = [(part.label, leads) for part, leads in circuit.parts]
    return [read(name) for name in boards], described(parts, circuit.ends)


def slips(board):
    """Yields the board as it would be with one thing out of place."""
    for index, ((strip, column), other) in enumerate(board.links):
        links = [*board.links[:index], ((strip + 1, column), other), *board.links[index + 1 :]]
        yield f"the link at {strip, column} a strip down", replace(board, links=links)
    for index, (label, leads) in enumerate(board.parts):
        holes = list(leads.values())
        # Only a cut between a part's legs is needed for the circuit to work.
        for strip in {strip for strip, _ in holes if [each for each, _ in holes].count(strip) > 1}:
            cuts = [(strip + 1, cut[1]) if cut[0] == strip else cut for cut in board.cuts]
            yield f"the cut in strip {strip} a strip down", replace(board, cuts=cuts)
        if "one" not in leads:
            turned = label, dict(zip(leads, holes[::-1], strict=True))
            parts = [*board.parts[:index], turned, *board.parts[index + 1 :]]
            yield f"{label} turned round", replace(board, parts=parts)
    for name, (strip, column) in board.wires.items():
        wires = board.wires | {name: (strip + 2, column)}
        yield f"{name} two strips down", replace(board, wires=wires)


def test_the_boards_make_their_circuit(build):
    boards, circuit = build
    assert described(*netlist(*boards)) == circuit


def test_one_thing_out_of_place_would_show(build):
    (*others, board), circuit = build
    outcomes = {slip: described(*netlist(*others, wrong)) for slip, wrong in slips(board)}
    assert len(outcomes) > len(board.wires) + len(board.links)
    assert [slip for slip, made in outcomes.items() if made == circuit] == []


@pytest.mark.parametrize("name", BOARDS)
def test_each_leg_wire_and_cut_has_a_hole_to_itself(name):
    board = read(name)
    holes, (strips, columns) = board.soldered() + board.cuts, board.size
    assert len(set(holes)) == len(holes)
    assert all(1 <= strip <= strips and 1 <= column <= columns for strip, column in holes)


@pytest.mark.parametrize("name", BOARDS)
def test_the_copper_side_mirrors_the_cuts(name):
    top, copper = read(name), read(name, "copper-side")
    assert copper.size == top.size
    assert copper.cuts == [(strip, top.size[1] + 1 - column) for strip, column in top.cuts]


@pytest.mark.parametrize("name", ["board-pulse", "board-drivers"])
def test_no_strip_with_12_v_runs_beside_a_wire_to_the_pi_or_beside_0_v(name):
    board = read(name)
    _, ends = netlist(board)

    def holes_on(pattern):
        nets = [net for end, net in ends.items() if re.match(pattern, end)]
        strips, columns = (range(1, each + 1) for each in board.size)
        holes = {(strip, column) for strip in strips for column in columns} - set(board.cuts)
        return {hole for hole in holes if any((0, board.copper(hole)) in net for net in nets)}

    # A coil at rest has 12 V at both ends.
    live = holes_on("Supply: [+]12 V|Meter|Lockout|Acceptor: COIN")
    at_risk = holes_on("Pi|Coin|Supply: 0 V")
    assert live and at_risk
    assert not at_risk & {(strip + step, column) for strip, column in live for step in (-1, 1)}


def parts_marked(name, label):
    """Finds each such part's group, and the place of each of its leads."""
    for part in of_class(side_of(name), "part"):
        if part.findtext(".//{*}text") == label:
            joints = of_class(part, "joint")
            yield part, {each.get("class").split()[1]: numbers(each, "cx", "cy") for each in joints}


@pytest.mark.parametrize(
    ("name", "label"),
    [("board-main", "6.2 V"), ("board-main", "BAT85"), ("board-drivers", "1N4004")],
)
def test_a_diodes_band_is_drawn_at_its_cathode(name, label):
    (part, leads), *_ = parts_marked(name, label)
    turn, x, y = map(float, re.findall(r"-?[\d.]+", part.find("{*}g").get("transform")))
    (band,) = of_class(part, "band")
    band_at = x, y + (float(band.get("x")) - x) * sin(radians(turn))
    assert dist(band_at, leads["cathode"]) < dist(band_at, leads["anode"])


def test_the_optocouplers_legs_run_anticlockwise_from_its_dot():
    ((part, leads),) = parts_marked("board-pulse", "PC817")
    dot = numbers(part.find("{*}circle[@fill='white']"), "cx", "cy")
    assert min(leads, key=lambda lead: dist(dot, leads[lead])) == "anode"
    # Down the left side, and then down the right.
    assert sorted(leads, key=leads.get) == ["anode", "cathode", "collector", "emitter"]


@pytest.mark.parametrize(
    ("name", "label", "legs"),
    [("board-drivers", "IRLZ44N", "gate drain source"), ("board-pulse", "78L05", "out gnd in")],
)
def test_a_part_with_its_printed_face_to_the_left_has_its_left_leg_at_the_top(name, label, legs):
    assert {" ".join(sorted(at, key=at.get)) for _, at in parts_marked(name, label)} == {legs}
