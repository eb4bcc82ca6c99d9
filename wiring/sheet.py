"""A white page to draw a circuit on with schemdraw. Its y runs down from the top."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal
from xml.etree import ElementTree

import schemdraw
from schemdraw import elements

from wiring.nets import Point as Point
from wiring.nets import Tracing
from wiring.parts import Part

Side = Literal["left", "right"]

WIDTH = 22
_POINTS_PER_UNIT = 36
_FONT = "Helvetica, Arial, sans-serif"
_GREY = "#555555"
_LINE = 0.5
_FROM_THE_SUPPLY = ("+12 V", "0 V")


def _flipped(point: Point) -> Point:
    return point[0], -point[1]


class Sheet:
    def __init__(self, title: str) -> None:
        self.parts: Counter[str] = Counter()
        self.tracing = Tracing()
        self._height = 0.0
        # With ziamath installed, schemdraw would turn the words into outlines.
        schemdraw.svgconfig.text = "text"
        self._drawing = schemdraw.Drawing(canvas="svg", show=False)
        self._drawing.config(font=_FONT, lw=1.5)
        self.text((0.5, 0.8), title, "left", size=18)

    def text(
        self,
        at: Point,
        words: str,
        align: Side | Literal["center"] = "center",
        size: float = 12,
        colour: str = "black",
    ) -> None:
        # Set by the baseline, the one alignment on which SVG viewers agree.
        baseline = at[0], at[1] + 0.35 * size / _POINTS_PER_UNIT
        # A schemdraw label would shift itself off the spot.
        label = elements.Element().right().at(_flipped(baseline))
        label.segments.append(
            schemdraw.SegmentText((0, 0), words, align=(align, "base"), fontsize=size, color=colour)
        )
        self._drawing.add(label)
        self._height = max(self._height, at[1] + 0.7)

    def remark(self, at: Point, words: str, align: Side | Literal["center"] = "center") -> None:
        self.text(at, words, align, size=10, colour=_GREY)

    def notes(self, top: float, *lines: str) -> None:
        for index, line in enumerate(lines):
            self.text((0.5, top + index * _LINE), line, "left")

    def wire(self, *points: Point) -> None:
        self.tracing.wires += pairwise(points)
        self._lines(points, "black")

    def _lines(self, points: tuple[Point, ...], colour: str) -> None:
        for start, end in pairwise(points):
            self._drawing.add(elements.Line(color=colour).endpoints(_flipped(start), _flipped(end)))

    def outline(self, *corners: Point) -> None:
        self._lines((*corners, corners[0]), "#8899aa")

    def joint(self, at: Point) -> None:
        self._drawing.add(elements.Dot(radius=0.09).at(_flipped(at)))

    def ring(self, at: Point, radius: float = 0.11, fill: str = "white") -> None:
        self._drawing.add(elements.Dot(radius=radius, fill=fill, zorder=3).at(_flipped(at)))

    def ground(self, at: Point) -> None:
        self._drawing.add(elements.Ground().right().at(_flipped(at)))
        self.tracing.marks.append(("ground", at))

    def to_ground(self, part: Part, on_wire: Point) -> None:
        x, y = on_wire
        self.joint(on_wire)
        ends = on_wire, (x, y + 2)
        # A diode to ground is a clamp, so its anode is at the bottom.
        self.part(part, *(ends[::-1] if "anode" in part.leads else ends))
        self.ground((x, y + 2))

    def tap(self, on_wire: Point, drop: float, name: str) -> None:
        x, y = on_wire
        self.joint(on_wire)
        self.wire(on_wire, (x, y + drop))
        self.supply((x, y + drop), name)

    def end(self, at: Point, name: str) -> None:
        """Marks where a wire leaves a board, under the name that the board's picture gives it."""
        self.tracing.ends.append((name, at))

    def supply(self, at: Point, name: str, side: Side = "right") -> None:
        """Draws an arrow out to one side. Arrows of the same name are joined."""
        if name in _FROM_THE_SUPPLY:
            self.end(at, f"Supply: {name}")
        self.tracing.marks.append((name, at))
        x, y = at
        step = 1 if side == "right" else -1
        self._drawing.add(elements.Arrow().endpoints(_flipped(at), _flipped((x + step * 0.7, y))))
        self.text((x + step * 0.85, y), name, "left" if side == "right" else "right")

    def part(self, part: Part, start: Point, end: Point) -> None:
        """Draws a part with two leads, level or upright. A diode starts at its anode."""
        self.tracing.parts.append((part, dict(zip(part.leads, (start, end), strict=True))))
        self._symbol(part, start, end, "right")

    def loose_part(self, part: Part, ends: dict[str, Point]) -> None:
        """Draws a switch or a coil, which is on two wires and not on a board."""
        self.tracing.ends += ends.items()
        start, end = ends.values()
        self._symbol(part, start, end, "left")

    def _symbol(self, part: Part, start: Point, end: Point, label_side: Side) -> None:
        symbol = part.symbol()
        assert isinstance(symbol, elements.Element2Term)
        self._drawing.add(symbol.endpoints(_flipped(start), _flipped(end)))
        self.parts[str(part)] += 1
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        if start[1] == end[1]:
            self.text((x, y - 0.55), part.label)
        elif label_side == "right":
            self.text((x + 0.5, y), part.label, "left")
        else:
            self.text((x - 0.6, y), part.label, "right")

    def device(self, part: Part, lead: str, at: Point) -> dict[str, Point]:
        """Places a part with more leads by one of them. Returns where they all are."""
        placed = self._drawing.add(part.symbol().right().at(_flipped(at)).anchor(lead))
        self.parts[str(part)] += 1
        anchors = placed.absanchors
        leads = {name: (anchors[name][0], -anchors[name][1]) for name in part.leads}
        self.tracing.parts.append((part, leads))
        return leads

    def svg(self) -> str:
        width, height = WIDTH * _POINTS_PER_UNIT, round(self._height * _POINTS_PER_UNIT)
        size = f'width="{width}" height="{height}"'
        drawn = ElementTree.fromstring(self._drawing.get_imagedata("svg"))
        namespace = ' xmlns="http://www.w3.org/2000/svg"'
        lines = [
            f'<svg{namespace} {size} viewBox="0 0 {width} {height}">',
            f'<rect {size} fill="white" />',
            *(ElementTree.tostring(each, "unicode").replace(namespace, "") for each in drawn),
            "</svg>\n",
        ]
        # The last digits of a sine differ between machines, and the files must not.
        return re.sub(r"-?\d+\.\d+(e-\d+)?", _rounded, "\n".join(lines))


def _rounded(number: re.Match[str]) -> str:
    # The nudge settles ties one way, and adding 0 turns -0 into 0.
    return f"{round(float(number[0]) + 1e-7, 2) + 0:g}"


@dataclass(frozen=True)
class Connector:
    """A box at one side of the sheet, with its terminals facing the middle."""

    sheet: Sheet
    side: Side
    owner: str

    @property
    def _edges(self) -> tuple[float, float]:
        return (0.5, 5.5) if self.side == "left" else (WIDTH - 5.5, WIDTH - 0.5)

    def frame(self, top: float, bottom: float, name: str, *view: str) -> None:
        left, right = self._edges
        self.sheet.outline((left, top), (right, top), (right, bottom), (left, bottom))
        self.sheet.text(((left + right) / 2, top + 0.45), name, size=13)
        for index, line in enumerate(view):
            self.sheet.remark(((left + right) / 2, top + 0.95 + index * 0.38), line)

    def terminal(self, y: float, name: str) -> Point:
        left, right = self._edges
        x, inward = (right, -0.3) if self.side == "left" else (left, 0.3)
        self.sheet.ring((x, y))
        self.sheet.end((x, y), f"{self.owner}: {name}")
        self.sheet.text((x + inward, y), name, "right" if self.side == "left" else "left")
        return x, y
