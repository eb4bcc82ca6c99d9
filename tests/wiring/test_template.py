"""The drilling template, measured as it would be on paper."""

from math import atan2, degrees, dist
from xml.etree import ElementTree

import pytest

from tests.wiring.stripboard import numbers, of_class
from wiring.files import FOLDER


@pytest.fixture
def page():
    return ElementTree.parse(FOLDER / "drawings/drilling-template.svg").getroot()


def holes(page, kind):
    return [(numbers(each, "cx", "cy"), 2 * float(each.get("r"))) for each in of_class(page, kind)]


def test_a_unit_is_a_millimetre_and_the_page_fits_a4_and_letter(page):
    _, _, width, height = page.get("viewBox").split()
    assert (page.get("width"), page.get("height")) == (f"{width}mm", f"{height}mm")
    assert not [each for each in page.iter() if each.get("transform")]
    # A4 is the narrower and Letter the shorter, each with margins of half an inch.
    assert float(width) <= 210 - 25.4 and float(height) <= 279.4 - 25.4


def test_a_ruler_runs_each_way_and_is_as_long_as_it_says(page):
    rulers = [numbers(each, "x1", "y1", "x2", "y2") for each in of_class(page, "ruler")]
    assert [(x2 - x1, y2 - y1) for x1, y1, x2, y2 in rulers] == [(100, 0), (0, 100)]
    assert list(page.itertext()).count("100 mm") == 2


@pytest.mark.parametrize("port", range(3))
def test_each_port_has_a_nine_pin_d_subs_cut_out_and_screws(page, port):
    points = of_class(page, "cut-out")[port].get("points").split()
    (left, top), (right, _), (low_right, bottom), (low_left, _) = (
        map(float, point.split(",")) for point in points
    )
    # The makers give 20.47 by 11.41 mm with sides at 10°, and screws 24.99 mm apart.
    assert (right - left, bottom - top) == pytest.approx((20.47, 11.41), abs=0.05)
    for inset in (low_left - left, right - low_right):
        assert degrees(atan2(inset, bottom - top)) == pytest.approx(10, abs=0.1)
    x, y = (left + right) / 2, (top + bottom) / 2
    for side, (at, diameter) in zip((-1, 1), holes(page, "screw")[2 * port :], strict=False):
        assert dist(at, (x + side * 24.99 / 2, y)) < 0.05
        assert 3.05 <= diameter <= 3.4  # clears an M3 screw
    for (across, down), diameter in holes(page, "waste")[2 * port : 2 * port + 2]:
        assert abs(across - x) + diameter / 2 < (right - left + low_right - low_left) / 4 - 0.2
        assert abs(down - y) + diameter / 2 < (bottom - top) / 2


def test_there_is_a_hole_for_each_switch_with_room_for_the_largest_button(page):
    switches = holes(page, "switch")
    assert sorted(diameter for _, diameter in switches) == [6.5, 6.5, 12, 12, 12, 12]
    # A 24 mm arcade button's rim and nut are about 30 mm across.
    assert min(dist(a, b) for a, _ in switches for b, _ in switches if a != b) > 32
