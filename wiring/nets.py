"""What a drawing joins to what, worked out from where its lines and leads lie."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from math import dist, isclose

from wiring.parts import Part

Point = tuple[float, float]
Net = Hashable


@dataclass(frozen=True)
class Circuit:
    parts: list[tuple[Part, dict[str, Net]]]  # each with the net on each of its leads
    ends: dict[str, Net]  # where a wire leaves for a plug, a switch or a supply

    def across(self, net: Net) -> list[tuple[Part, Net]]:
        """Returns the parts on this net, each with the net at its other end."""
        return [
            (part, other)
            for part, leads in self.parts
            if net in leads.values()
            for other in leads.values()
            if other != net
        ]

    def end_on(self, net: Net, owner: str) -> str:
        (name,) = (name for name, on in self.ends.items() if on == net and name.startswith(owner))
        return name


@dataclass
class Tracing:
    """Everything on one sheet that carries current."""

    wires: list[tuple[Point, Point]] = field(default_factory=list)
    parts: list[tuple[Part, dict[str, Point]]] = field(default_factory=list)
    ends: list[tuple[str, Point]] = field(default_factory=list)
    marks: list[tuple[str, Point]] = field(default_factory=list)  # arrows and ground marks

    def points(self) -> list[Point]:
        return [
            *(point for wire in self.wires for point in wire),
            *(point for _, leads in self.parts for point in leads.values()),
            *(point for _, point in (*self.ends, *self.marks)),
        ]


def circuit_of(tracings: Iterable[Tracing]) -> Circuit:
    """Joins sheets into a circuit: by their wires, and by ends and marks of the same name."""
    sheets = dict(enumerate(tracings))
    joined: dict[Net, Net] = {}

    def net(node: Net) -> Net:
        while joined.get(node, node) != node:
            node = joined[node]
        return node

    def spot(page: int, point: Point) -> Net:
        return net((page, round(point[0], 3), round(point[1], 3)))

    for page, sheet in sheets.items():
        for start, end in sheet.wires:
            for point in sheet.points():
                if isclose(dist(start, point) + dist(point, end), dist(start, end)):
                    joined[spot(page, point)] = spot(page, start)
        for name, point in (*sheet.ends, *sheet.marks):
            joined[spot(page, point)] = net(name)
    return Circuit(
        [
            (part, {lead: spot(page, point) for lead, point in leads.items()})
            for page, sheet in sheets.items()
            for part, leads in sheet.parts
        ],
        {name: net(name) for sheet in sheets.values() for name, _ in sheet.ends},
    )
