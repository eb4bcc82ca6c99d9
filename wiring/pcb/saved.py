"""Reads the saved board's parts and pads, with no KiCad."""

from cmath import pi, rect
from collections import defaultdict
from dataclasses import dataclass

from wiring.pcb.circuit import Circuit
from wiring.pcb.layout.plan import PAGE_CORNER
from wiring.pcb.layout.shapes import Box
from wiring.pcb.sexpr import Node, child, children, numbers, parse, properties


@dataclass(frozen=True)
class Pad:
    number: int  # 0 for a bare hole
    at: complex
    net: str
    drilled: bool


@dataclass(frozen=True)
class Footprint:
    name: str
    value: str
    part_number: str
    at: complex
    turn: complex  # multiplies a place in the footprint to give its place on the board
    underside: bool
    pads: list[Pad]
    body: Box
    courtyard: Box


@dataclass(frozen=True)
class SavedBoard:
    footprints: dict[str, Footprint]  # by reference
    vias: list[complex]
    legends: list[tuple[str, complex]]  # the words on the top silkscreen
    outline: Box

    @classmethod
    def read(cls, text: str) -> "SavedBoard":
        root = parse(text)
        return cls(
            {
                properties(each)["Reference"]: _footprint(each)
                for each in children(root, "footprint")
            },
            [_point(via, "at") - PAGE_CORNER for via in children(root, "via")],
            [
                (each[1], _point(each, "at") - PAGE_CORNER)
                for each in children(root, "gr_text")
                if child(each, "layer")[1] == "F.SilkS"
            ],
            Box.around(*(point - PAGE_CORNER for point in _drawn(root, "Edge.Cuts"))),
        )

    def differences(self, circuit: Circuit) -> list[str]:
        """Returns each way in which the board's parts or nets are not the circuit's."""
        wanted = {
            each.reference: (each.kind.footprint, each.kind.value, each.kind.number)
            for each in circuit.values()
        }
        fitted = {
            reference: (each.name, each.value, each.part_number)
            for reference, each in self.footprints.items()
        }
        nets = defaultdict(set)
        for reference, footprint in self.footprints.items():
            for pad in footprint.pads:
                if pad.number:
                    nets[pad.net].add((reference, pad.number))
        joined = circuit.pins_by_net()
        return [
            *(
                f"{each} differs"
                for each in wanted | fitted
                if wanted.get(each) != fitted.get(each)
            ),
            *(f"{net} differs" for net, pins in joined.items() if pins not in nets.values()),
            *(
                f"{net} is not in the circuit"
                for net, pins in nets.items()
                if len(pins) > 1 and pins not in joined.values()
            ),
        ]


def _point(node: Node, name: str) -> complex:
    x, y, *_ = numbers(node, name)
    return complex(x, y)


def _drawn(node: Node, layer: str) -> list[complex]:
    """Returns the points that bound the lines, arcs and circles on a layer."""
    points = []
    for shape in (each for each in node if isinstance(each, list) and children(each, "stroke")):
        if not child(shape, "layer")[1].endswith(layer):
            continue
        if children(shape, "center"):
            middle = _point(shape, "center")
            points += [middle + (_point(shape, "end") - middle) * 1j**turn for turn in range(4)]
        else:
            points += [
                _point(shape, end) for end in ("start", "mid", "end") if children(shape, end)
            ]
            points += [
                complex(float(x), float(y)) for _, x, y in children(child(shape, "pts"), "xy")
            ]
    return points


def _footprint(node: Node) -> Footprint:
    at = _point(node, "at") - PAGE_CORNER
    turn = rect(1, -sum(numbers(node, "at")[2:]) * pi / 180)
    pads = [
        Pad(
            int(pad[1] or 0),
            at + _point(pad, "at") * turn,
            child(pad, "net")[-1] if children(pad, "net") else "",
            bool(children(pad, "drill")),
        )
        for pad in children(node, "pad")
    ]
    fields, courtyard = properties(node), _drawn(node, ".CrtYd")
    return Footprint(
        node[1],
        fields["Value"],
        fields.get("MPN", ""),
        at,
        turn,
        child(node, "layer")[1] == "B.Cu",
        pads,
        Box.around(*(at + point * turn for point in _drawn(node, ".Fab") or courtyard)),
        Box.around(*(at + point * turn for point in courtyard)),
    )
