"""Draws a stripboard from the side with the parts, and from the copper side for its cuts."""

from dataclasses import dataclass
from statistics import fmean
from xml.etree.ElementTree import Element

from wiring import parts as parts
from wiring.nets import Point
from wiring.page import Page
from wiring.stripboards.board import Board, Hole

_PITCH, _COPPER_PITCH = 22, 16
_MARGIN = 240  # for the wires' names
_TOP = 100
_LINE = 20
_RED, _BLUE, _GREY = "#d00000", "#1560bd", "#555555"
_BODIES = {
    parts.PULL: "#bfe3ff",
    parts.SERIES_AGAINST_FIXED_PULL_UP: "#c8f0b8",
    parts.FILTER: "#ffd2c2",
}
_KEY = (
    "A black dot is a soldered leg or wire. Between its dots, a part touches no strip.",
    "A blue line is a link of insulated wire. A red cross is a cut in the strip.",
)


@dataclass(frozen=True)
class _View:
    page: Page
    group: Element
    board: Board
    corner: Point
    pitch: float
    mirrored: bool = False

    def at(self, strip: float, column: float) -> Point:
        across = self.board.columns + 1 - column if self.mirrored else column
        return self.corner[0] + across * self.pitch, self.corner[1] + strip * self.pitch


def draw(board: Board) -> Page:
    notes = (*_KEY, *board.notes)
    notes_top = _TOP + (board.strips + 2) * _PITCH
    copper_top = notes_top + len(notes) * _LINE + 70
    width = 2 * _MARGIN + (board.columns + 1) * _PITCH
    page = Page(width, copper_top + (board.strips + 2) * _COPPER_PITCH)
    title = f"{board.title}: {board.strips} strips of {board.columns} holes"
    page.text((18, 28), title, 20, "start")
    page.text((18, 62), "From the side with the parts. The copper is underneath.", 15, "start")
    top = _View(page, page.add("g", id="parts-side"), board, (_MARGIN, _TOP), _PITCH)
    _bare_board(top, "#f7e3cd")
    _wires(top)
    for part, leads in board.parts:
        _part(top, part, leads)
    _cuts(top)
    _numbers(top)
    for index, note in enumerate(notes):
        page.text((18, notes_top + index * _LINE), note, 13, "start")

    heading = f"From the copper side, turned over left to right. Make {len(board.cuts)} cuts."
    page.text((18, copper_top - 36), heading, 15, "start")
    group = page.add("g", id="copper-side")
    copper = _View(page, group, board, (_MARGIN, copper_top), _COPPER_PITCH, mirrored=True)
    _bare_board(copper, "#e8b27d")
    _cuts(copper)
    _numbers(copper)
    return page


def _bare_board(view: _View, colour: str) -> None:
    page, board, pitch = view.page, view.board, view.pitch
    for strip in range(1, board.strips + 1):
        ends = view.at(strip, 0.5), view.at(strip, board.columns + 0.5)
        page.line(*ends, view.group, class_="strip", stroke=colour, stroke_width=pitch * 0.8)
        # Dashes of no length, with round ends, are a row of holes.
        page.line(
            view.at(strip, 1),
            view.at(strip, board.columns + 0.1),
            view.group,
            stroke="white",
            stroke_width=pitch * 0.3,
            stroke_linecap="round",
            stroke_dasharray=f"0 {pitch:g}",
        )


def _numbers(view: _View) -> None:
    page, board = view.page, view.board
    for strip in range(1, board.strips + 1):
        x, y = view.at(strip, 0)
        page.add("rect", x=x - 7, y=y - 5, width=14, height=10, fill="white")
        page.text((x, y), str(strip), 9, fill=_GREY)
    for column in range(1, board.columns + 1):
        page.text(view.at(0, column), str(column), 9, fill=_GREY)


def _cuts(view: _View) -> None:
    for strip, column in view.board.cuts:
        cut = view.page.add("g", view.group, class_="cut", stroke=_RED, stroke_width=2.5)
        for lean in (-0.36, 0.36):
            ends = view.at(strip - 0.36, column - lean), view.at(strip + 0.36, column + lean)
            view.page.line(*ends, cut)


def _joint(view: _View, hole: Hole, group: Element, lead: str = "") -> None:
    view.page.circle(view.at(*hole), 4, group, class_=f"joint {lead}".strip())


def _wires(view: _View) -> None:
    page = view.page
    for start, end in view.board.links:
        link = page.add("g", view.group, class_="link")
        page.line(view.at(*start), view.at(*end), link, stroke=_BLUE, stroke_width=4)
        _joint(view, start, link)
        _joint(view, end, link)
    for name, hole in view.board.wires.items():
        wire = page.add("g", view.group, class_="wire")
        way, anchor = (-1, "end") if hole.column == 1 else (1, "start")
        away = view.at(hole.strip, hole.column + way * 1.9)
        page.line(view.at(*hole), away, wire, stroke="black", stroke_width=1.5)
        page.text((away[0] + way * 5, away[1]), name, 12, anchor, wire)
        _joint(view, hole, wire)


def _part(view: _View, part: parts.Part, leads: dict[str, Hole]) -> None:
    group = view.page.add("g", view.group, class_="part")
    points = [view.at(*hole) for hole in leads.values()]
    middle = fmean(x for x, _ in points), fmean(y for _, y in points)
    if part in (parts.TRANSISTOR, parts.REGULATOR, parts.FUSE):
        _upright(view.page, group, part, points)
    elif part is parts.OPTOCOUPLER:
        _optocoupler(view.page, group, middle, points[0])
    else:
        _axial(view.page, group, middle, part, points)
    for lead, hole in leads.items():
        _joint(view, hole, group, lead)


def _axial(page: Page, group: Element, middle: Point, part: parts.Part, ends: list[Point]) -> None:
    (x, y), (first, second) = middle, ends
    page.line(first, second, group, stroke=_GREY, stroke_width=2)
    turn = 0 if first[1] == second[1] else 90 if second[1] > first[1] else -90
    if not turn:
        x = first[0] + 1.8 * _PITCH  # clear of the cut
    body = page.add("g", group, transform=f"rotate({turn} {x:g} {y:g})")
    fill = _BODIES.get(part, "#fff3b0")
    page.add("rect", body, x=x - 27, y=y - 8, width=54, height=16, rx=5, fill=fill, stroke=_GREY)
    if "cathode" in part.leads:
        page.add("rect", body, class_="band", x=x + 19, y=y - 8, width=5, height=16)
    page.text((x - 3, y), part.label, 11, inside=body)


def _upright(page: Page, group: Element, part: parts.Part, legs: list[Point]) -> None:
    """Draws a part that stands on legs in a column, and its printed face to the left."""
    (x, top), (_, bottom) = legs[0], legs[-1]
    back = "h 4 a 31 31 0 0 0 0 -62" if part is parts.REGULATOR else f"h 30 V {top - 9:g}"
    outline = f"M {x - 10:g} {top - 9:g} V {bottom + 9:g} {back} z"
    page.add("path", group, d=outline, fill="#dddddd", stroke=_GREY)
    page.text((x, top - 22), part.label, 11, inside=group)
    for lead, leg in zip(part.leads, legs, strict=True):
        if part is not parts.FUSE:
            page.text((leg[0] - 19, leg[1]), lead[0].upper(), 11)


def _optocoupler(page: Page, group: Element, middle: Point, pin_1: Point) -> None:
    x, y = middle
    page.add("rect", group, x=x - 29, y=y - 21, width=58, height=42, fill="#dddddd", stroke=_GREY)
    page.circle((pin_1[0] + 10, pin_1[1] - 4), 3, group, fill="white", stroke="black")
    page.text((x, y - 33), parts.OPTOCOUPLER.label, 11, inside=group)
