"""Reads a stripboard's saved picture as its builder would, and works out what it joins."""

from dataclasses import dataclass
from xml.etree import ElementTree

from wiring.files import FOLDER


@dataclass(frozen=True)
class Stripboard:
    """A hole is (strip, column), from 1 at the top left of the picture."""

    size: tuple
    cuts: list
    links: list  # pairs of holes
    parts: list  # each a label, and the hole of each lead
    wires: dict  # holes, by where their wires go

    def copper(self, hole):
        """Returns a key that is the same for all holes on one unbroken length of strip."""
        strip, column = hole
        return strip, sum(cut[0] == strip and cut[1] < column for cut in self.cuts)

    def soldered(self):
        legs = [hole for _, leads in self.parts for hole in leads.values()]
        return [*legs, *(hole for link in self.links for hole in link), *self.wires.values()]


def side_of(name, side="parts-side"):
    return ElementTree.parse(FOLDER / f"drawings/{name}.svg").find(f"{{*}}g[@id='{side}']")


def of_class(element, name):
    return [each for each in element.iter() if name in each.get("class", "").split()]


def numbers(element, *names):
    return tuple(float(element.get(name)) for name in names)


def read(name, side="parts-side"):
    group = side_of(name, side)
    strips = [numbers(each, "x1", "x2", "y1") for each in of_class(group, "strip")]
    (*ends, top), pitch = strips[0], strips[1][2] - strips[0][2]

    def hole(x, y):
        return round((y - top) / pitch) + 1, round((x - min(ends)) / pitch + 0.5)

    def crossing(cut):
        x1, x2, y1, y2 = numbers(cut[0], "x1", "x2", "y1", "y2")
        return hole((x1 + x2) / 2, (y1 + y2) / 2)

    def joints(thing):
        return [hole(*numbers(each, "cx", "cy")) for each in of_class(thing, "joint")]

    def leads(part):
        names = [each.get("class").split()[1] for each in of_class(part, "joint")]
        return dict(zip(names, joints(part), strict=True))

    return Stripboard(
        (len(strips), round((max(ends) - min(ends)) / pitch)),
        [crossing(cut) for cut in of_class(group, "cut")],
        [tuple(joints(link)) for link in of_class(group, "link")],
        [(part.findtext(".//{*}text"), leads(part)) for part in of_class(group, "part")],
        {wire.findtext("{*}text"): joints(wire)[0] for wire in of_class(group, "wire")},
    )


def netlist(*boards):
    """Returns the net on each lead and on each wire. Wires of one name join their boards."""
    nets = {}

    def net(node):
        return nets.get(node, frozenset([node]))

    def join(one, other):
        both = net(one) | net(other)
        nets.update(dict.fromkeys(both, both))

    for index, board in enumerate(boards):
        for one, other in board.links:
            join((index, board.copper(one)), (index, board.copper(other)))
        for name, hole in board.wires.items():
            join(name, (index, board.copper(hole)))
    parts = [
        (label, {lead: net((index, board.copper(hole))) for lead, hole in leads.items()})
        for index, board in enumerate(boards)
        for label, leads in board.parts
    ]
    return parts, {name: net(name) for board in boards for name in board.wires}
