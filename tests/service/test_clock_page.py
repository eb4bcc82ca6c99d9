"""Choosing the zone, and entering the date and time."""

from random import Random

import pytest

from cabinet.frame.bookkeeping import Stamp
from cabinet.frame.controls import Control as C
from cabinet.frame.requests import Answer
from cabinet.graphics import font
from cabinet.service.books.clock_page import ClockReading, ClockRequest
from cabinet.service.widgets.views import TEXT_WIDTH
from cabinet.store.clock.wall_clock import zone_names
from tests.coin_door import on_screen, page, pick, pick_time, pick_zone, visit
from tests.games import machine
from tests.hands import Counted, Paddle
from tests.rig import DOLLARS, Computer

JOBS = [
    ("America/New_York", "2031 09 17 19 42"),
    ("Europe/London", "2031 11 23 09 15"),
    ("Europe/Berlin", "2032 02 08 16 37"),
    ("America/Sao_Paulo", "2031 08 29 21 08"),
    ("Australia/Sydney", "2031 12 12 07 55"),
    ("America/Argentina/Cordoba", "2031 10 20 14 26"),
]


@pytest.fixture
def orders(monkeypatch):
    """The zones and times that the page asks the store for."""
    made = []
    monkeypatch.setattr("cabinet.frame.outbox.Outbox.order", lambda _, it: made.append(it) or 0)
    return made


def read(driver, zone="", time="2031-05-01T12:00:00+00:00"):
    reading = ClockReading(Stamp(time, False), zone, "", zone_names())
    driver.step(messages=[Answer(ClockRequest(), reading)])


def at_the_clock(*reading):
    visit(driver := machine(), "CLOCK")
    read(driver, *reading)
    return driver


@pytest.mark.parametrize("zone, time", JOBS)
def test_the_zone_and_time_take_under_35_pushes_from_the_closed_menu(rig, zone, time):
    stick = Counted(rig(DOLLARS, computer=Computer("2031-05-01T12:00+00:00", kept_by=None)))
    visit(stick, "CLOCK")
    stick.tap(C.P1_FIRE)
    pick_zone(stick, zone)
    stick.wait(0.6)
    stick.tap(C.P1_FIRE)
    pick_time(stick, time)
    stick.wait(0.6)
    reading = page(stick).reading
    assert (reading.zone, reading.now.words()) == (zone, "{}-{}-{} {}:{}".format(*time.split()))
    assert stick.pushes < 35


def test_so_do_nine_in_ten_of_all_zones_and_times_and_each_zone_can_be_reached(orders):
    random, counts = Random(1), []
    for zone in zone_names()[1:]:
        year, month = divmod(2031 * 12 + 4 + random.randrange(7), 12)
        time = (year, month + 1, random.randint(1, 30), random.randrange(24), random.randrange(60))
        visit(stick := Counted(machine(frame_seconds=0.1)), "CLOCK")
        read(stick)
        stick.tap(C.P1_FIRE)
        pick_zone(stick, zone, pick_what_fits)
        read(stick, zone)
        stick.tap(C.P1_FIRE)
        pick_time(stick, " ".join(map(str, time)), pick_what_fits)
        assert (orders[-1].zone, orders[-1].local) == (zone, time)
        counts.append(stick.pushes)
    assert sorted(counts)[len(counts) * 9 // 10] < 35


def pick_what_fits(driver, cell):
    grid = page(driver).grid
    assert len(grid.cells) <= 8 * grid.columns
    assert font.width(cell) < TEXT_WIDTH // grid.columns
    pick(driver, cell)


def test_the_zone_and_time_are_set_by_paddle(orders):
    paddle = Paddle(driver := machine())
    paddle.tap(C.SERVICE)
    paddle.open("CLOCK")
    read(driver)
    paddle.tap(C.P1_FIRE)
    pick_zone(paddle, "America/Argentina/Cordoba", Paddle.pick)
    read(driver, orders[0].zone)
    paddle.tap(C.P1_FIRE)
    pick_time(paddle, "2034 02 28 23 59", Paddle.pick)
    assert (orders[1].zone, orders[1].local) == ("America/Argentina/Cordoba", (2034, 2, 28, 23, 59))


@pytest.mark.parametrize("cell, zone", [("UTC", "UTC"), ("COMPUTER'S OWN", "")])
def test_a_zone_with_no_city_is_taken_at_once(orders, cell, zone):
    (driver := at_the_clock("Europe/Paris")).tap(C.P1_FIRE)
    pick(driver, cell)
    assert [order.zone for order in orders] == [zone]


def test_a_fire_that_comes_before_the_zone_is_saved_opens_the_date_when_it_is(orders):
    (driver := at_the_clock()).tap(C.P1_FIRE)
    pick_zone(driver, "Asia/Tokyo")
    driver.tap(C.P1_FIRE)
    read(driver, "Asia/Tokyo")
    pick_time(driver, "2031 06")
    assert (orders[-1].zone, orders[-1].local) == ("Asia/Tokyo", (2031, 6, 1, 12, 0))


def test_fire_alone_keeps_the_zone_and_confirms_the_time(orders):
    driver = at_the_clock("Europe/Paris")
    for _ in range(9):
        driver.tap(C.P1_FIRE)
    assert [(each.zone, each.local) for each in orders] == [("Europe/Paris", (2031, 5, 1, 12, 0))]


@pytest.mark.parametrize("down, cells", [(0, ["Europe", "L"]), (1, ["JUN 2031", "02", "03"])])
def test_back_goes_a_step_at_a_time_and_sets_nothing(orders, down, cells):
    driver = at_the_clock()
    for control in [C.P1_DOWN] * down + [C.P1_FIRE]:
        driver.tap(control)
    for cell in cells:
        pick(driver, cell)
    for cell in reversed(cells):
        pick(driver, "BACK")
        assert page(driver).grid.lit == cell
    pick(driver, "BACK")
    assert page(driver).title == "CLOCK" and not orders


@pytest.mark.parametrize("month, last", [("FEB 2031", "28"), ("FEB 2032", "29")])
def test_a_month_offers_only_its_own_days(month, last):
    driver = at_the_clock("", "2031-01-31T12:00:00+00:00")
    driver.tap(C.P1_DOWN)
    driver.tap(C.P1_FIRE)
    pick(driver, month)
    assert page(driver).grid.cells[-2] == last and f"{last} {month}" in on_screen(driver)


@pytest.mark.parametrize("year, further, kept", [(1970, "EARLIER", 2025), (2200, "LATER", 2099)])
def test_the_years_have_ends(year, further, kept):
    driver = at_the_clock("", f"{year}-01-01T00:00:00+00:00")
    driver.tap(C.P1_DOWN)
    driver.tap(C.P1_FIRE)
    before = page(driver).grid
    assert before.lit == f"JAN {kept}"
    pick(driver, further)
    assert page(driver).grid.cells == before.cells
