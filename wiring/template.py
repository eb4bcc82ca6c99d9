"""The drilling template, in millimetres. It fits A4 and Letter paper inside their margins."""

from math import radians, tan
from typing import Any

from cabinet.frame.controls import SEATS
from wiring.nets import Point
from wiring.page import Page

_WIDTH, _HEIGHT = 180, 240
_RULER = 100
# The smaller of a D-sub's two usual cut-outs, which its flange covers. Then its screws and flange.
_CUT_OUT, _SLOPE = (20.5, 11.4), tan(radians(10))
_SCREWS_APART, _SCREW_HOLE = 25.0, 3.2
_FLANGE = (30.8, 12.5)
_WASTE_HOLE, _WASTE_APART = 8, 9
_BUTTON, _LARGER_BUTTONS, _TOGGLE = 12, (16, 24), 6.5
_CUT: dict[str, Any] = {"fill": "none", "stroke": "black", "stroke_width": 0.25}
_GUIDE: dict[str, Any] = _CUT | {
    "stroke": "#777777",
    "stroke_width": 0.15,
    "stroke_dasharray": "1 0.7",
}


def draw() -> Page:
    page = Page(_WIDTH, _HEIGHT, "mm")
    page.text((4, 6), "Drilling template, full size, seen from outside the cabinet", 5, "start")
    _words(page, 13, "Print at 100%, not 'fit to page', and measure both rulers before you drill.")
    _rulers(page)

    _panel(page, 34, 40, "Joystick or paddle ports")
    for index, seat in enumerate(SEATS):
        _port(page, (33 + 50 * index, 56), f"Port {seat}")
    _words(
        page,
        79,
        f"Drill the screw holes {_SCREW_HOLE} mm, {_SCREWS_APART:g} mm apart."
        f" Drill the two dashed holes {_WASTE_HOLE} mm,",
        f"and file out to the solid line: {_CUT_OUT[0]} by {_CUT_OUT[1]} mm, wide side up.",
        "Use a thin plate. The flange (dashed) goes outside it, so that a plug can go right home.",
    )

    _panel(page, 96, 50, "Console switches")
    names = ("Left difficulty", "Right difficulty", "Select", "Reset")
    for index, name in enumerate(names):
        _switch(page, (26 + 38 * index, 120), name, is_toggle="difficulty" in name)
    _panel(page, 152, 50, "Inside the locked cabinet")
    for x, name in ((64, "Service"), (102, "Power")):
        _switch(page, (x, 176), name, is_toggle=False)
    _words(
        page,
        208,
        f"The solid rings are {_TOGGLE} mm for a toggle switch and {_BUTTON} mm for a button.",
        f"The dashed rings are for buttons of {' and '.join(map(str, _LARGER_BUTTONS))} mm.",
        "Makers differ: measure your own parts, and try each hole in scrap first.",
        "Nothing has been drilled from this template.",
    )
    return page


def _words(page: Page, top: float, *lines: str) -> None:
    for index, line in enumerate(lines):
        page.text((4, top + 4.6 * index), line, 3.4, "start")


def _rulers(page: Page) -> None:
    """Draws a ruler across and another down, since a printer can scale just one way."""
    page.line((4, 22), (4 + _RULER, 22), class_="ruler", **_CUT)
    page.line((172, 34), (172, 34 + _RULER), class_="ruler", **_CUT)
    for mark in range(0, _RULER + 1, 10):
        page.line((4 + mark, 20), (4 + mark, 22), **_CUT)
        page.line((172, 34 + mark), (174, 34 + mark), **_CUT)
    page.text((4 + _RULER / 2, 25.5), f"{_RULER} mm", 3.4)
    page.text((172, 30), f"{_RULER} mm", 3.4)


def _panel(page: Page, top: float, height: float, name: str) -> None:
    page.add("rect", x=4, y=top, width=158, height=height, **_GUIDE)
    page.text((7, top + 4.5), name, 4, "start")


def _hole(page: Page, at: Point, diameter: float, kind: str, *, dashed: bool = False) -> None:
    x, y = at
    page.circle(at, diameter / 2, class_=kind, **(_GUIDE if dashed else _CUT))
    page.add("path", d=f"M {x - 1.2:g} {y:g} h 2.4 M {x:g} {y - 1.2:g} v 2.4", **_CUT)


def _port(page: Page, at: Point, name: str) -> None:
    (x, y), (width, height) = at, _CUT_OUT
    wide, narrow = width / 2, width / 2 - height * _SLOPE
    top, bottom = y - height / 2, y + height / 2
    corners = ((x - wide, top), (x + wide, top), (x + narrow, bottom), (x - narrow, bottom))
    points = " ".join(f"{across:.2f},{down:.2f}" for across, down in corners)
    page.add("polygon", class_="cut-out", points=points, **_CUT)
    width, height = _FLANGE
    page.add("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, **_GUIDE)
    for side in (-0.5, 0.5):
        _hole(page, (x + side * _SCREWS_APART, y), _SCREW_HOLE, "screw")
        _hole(page, (x + side * _WASTE_APART, y), _WASTE_HOLE, "waste", dashed=True)
    page.text((x, y + 12), name, 3.4)


def _switch(page: Page, at: Point, name: str, *, is_toggle: bool) -> None:
    _hole(page, at, _TOGGLE if is_toggle else _BUTTON, "switch")
    for diameter in () if is_toggle else _LARGER_BUTTONS:
        page.circle(at, diameter / 2, **_GUIDE)
    page.text((at[0], at[1] + 18), name, 3.4)
