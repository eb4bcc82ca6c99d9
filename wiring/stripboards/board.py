"""What goes where on a piece of stripboard, whose strips run from left to right."""

from dataclasses import dataclass, field
from typing import NamedTuple

from wiring.parts import Part


class Hole(NamedTuple):
    """A hole, counted from 1 at the top left as seen from the side with the parts."""

    strip: int
    column: int


@dataclass
class Board:
    title: str
    strips: int
    columns: int
    notes: tuple[str, ...] = ()
    cuts: list[Hole] = field(default_factory=list)
    links: list[tuple[Hole, Hole]] = field(default_factory=list)
    parts: list[tuple[Part, dict[str, Hole]]] = field(default_factory=list)
    wires: dict[str, Hole] = field(default_factory=dict)  # by where each goes

    def link(self, column: int, top: int, bottom: int) -> None:
        self.links.append((Hole(top, column), Hole(bottom, column)))

    def place(self, part: Part, *holes: tuple[int, int]) -> None:
        """Places a part, with the holes in the order of its leads."""
        leads = {lead: Hole(*hole) for lead, hole in zip(part.leads, holes, strict=True)}
        self.parts.append((part, leads))

    def in_line(self, part: Part, strip: int, column: int) -> None:
        """Places a part along a strip, and cuts the strip between its legs."""
        self.place(part, (strip, column), (strip, column + 6))
        self.cuts.append(Hole(strip, column + 4))

    def from_left(self, strip: int, name: str) -> None:
        self.wires[name] = Hole(strip, 1)

    def from_right(self, strip: int, name: str) -> None:
        self.wires[name] = Hole(strip, self.columns)
