"""Cuts one input or output out of the board's circuit, or out of the guide's drawings.

A rig's nodes are `line` (its terminal), `pin` (the chip's), `rail` (3.3 V), `supply` (12 V),
`feed` (where a load or a pot takes its supply) and 0. Both grounds are 0.
"""

from dataclasses import dataclass
from functools import cache

from cabinet.settings.harness.presets import PRESETS
from tests.wiring.facts import DEFAULT_PINS, OP_AMPS, terminal
from wiring.files import circuits
from wiring.nets import circuit_of
from wiring.pcb import catalogue
from wiring.pcb.circuit import Circuit


@dataclass(frozen=True)
class Element:
    label: str
    nodes: tuple  # in the order of its model's
    ohms: float = 0
    farads: float = 0


@dataclass(frozen=True)
class Rig:
    elements: list
    tolerance: float  # of its resistors

    def without(self, *labels):
        return Rig([each for each in self.elements if each.label not in labels], self.tolerance)


def _cut_out(elements, names, shared, tolerance):
    """Keeps what can be reached from the named nets without passing along a shared one."""
    shared = {*shared, *(net for net, name in names.items() if name in ("0", "rail"))}
    found = set(names) - shared
    while more := {n for e in elements if found & {*e.nodes} for n in e.nodes} - found - shared:
        found |= more
    kept = [each for each in elements if {*each.nodes} <= found | shared]
    nodes = dict(names)
    for each in kept:
        for net in each.nodes:
            nodes.setdefault(net, f"n{len(nodes)}")
    return Rig(
        [Element(e.label, tuple(nodes[net] for net in e.nodes), e.ohms, e.farads) for e in kept],
        tolerance,
    )


def _board_elements():
    # The pins of each model in a package. Connectors and digital chips have none.
    diode = [(2, 1)]
    units = {
        catalogue.STATIC_CLAMP: [(2, pin) for pin in (1, 3, 4, 5, 6)],
        catalogue.BUFFERS: [(*pins, 4, 11) for pins in OP_AMPS],
        catalogue.DIODE: diode,
        catalogue.SUPPLY_DIODE: diode,
        catalogue.SURGE_CLAMP: diode,
        catalogue.RAIL_CLAMP: [(1, 2, 3)],
        catalogue.REGULATOR: [(1, 2, 3)],
        catalogue.SWITCH: [(1, 3, 2)],
        catalogue.OPTOCOUPLER: [(1, 2, 3, 4)],
        catalogue.FUSE: [(1, 2)],
    }
    for component in Circuit(PRESETS["board"].pins).values():
        kind, nets = component.kind, component.nets
        if kind.amount:
            amount = {"ohms" if kind.prefix == "R" else "farads": kind.amount}
            yield Element(kind.value, (nets[1], nets[2]), **amount)
        for pins in units.get(kind, ()):
            if {*pins} <= nets.keys():
                yield Element(kind.value, tuple(nets[pin] for pin in pins))


def board(line, pin, feed=None):
    names = {"GND": "0", "0V": "0", "+3V3": "rail", "SUPPLY_IN": "supply", line: "line", pin: "pin"}
    names |= {feed: "feed"} if feed else {}
    return _cut_out(list(_board_elements()), names, {"+12V", "+5V_ISO"}, 0.01)


@cache
def _sheets():
    return circuits(DEFAULT_PINS)


def stripboard(drawings, line, pin, feed=None):
    """`line`, `pin` and `feed` are ends in the drawings. `pin` may be a GPIO's number."""
    circuit = circuit_of(_sheets()[name].tracing for name in drawings)
    elements = []
    for part, leads in circuit.parts:
        amount = {"ohms" if part.kind == "resistor" else "farads": part.amount}
        elements.append(Element(part.label, tuple(leads.values()), **amount))
    legs = {int(end.split()[-1]): net for end, net in circuit.ends.items() if "MCP6004" in end}
    if legs:
        elements += [Element("MCP6004", tuple(legs[n] for n in (*op, 4, 11))) for op in OP_AMPS]
    ends = {
        **dict.fromkeys(("Pi: GND, header pin 6", "Pi: GND, header pin 39", "Supply: 0 V"), "0"),
        "Pi: 3.3 V, header pin 1": "rail",
        "Supply: +12 V": "supply",
        feed: "feed",
    }
    names = {circuit.ends[end]: name for end, name in ends.items() if end in circuit.ends}
    pin = f"Pi: {terminal(pin)}" if isinstance(pin, int) else pin
    return _cut_out(
        elements, names | {circuit.ends[line]: "line", circuit.ends[pin]: "pin"}, (), 0.05
    )
