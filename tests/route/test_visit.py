"""The weekly visit: its pushes, its date, and what is left if it is cut short."""

import itertools
import shutil
import threading
from datetime import datetime

import pytest

from cabinet.frame.bookkeeping import NO_TIME, Collection, Site, Stamp
from cabinet.frame.controls import Control as C
from cabinet.route import backing_up
from cabinet.service.books.collection_page import ReceiptPage
from cabinet.service.books.count_page import CountPage
from cabinet.service.visit import todays_date
from cabinet.service.visit.date_pages import TodayPage
from cabinet.store.books import archive
from cabinet.store.salvage import reading
from tests.coin_door import dial, leave, on_screen, outcome, page, visit
from tests.rig import DOLLARS, Computer, pulses
from tests.visits import begin, collect, count, finish, knob_of, reach, receipt

AT_THE_LION = DOLLARS + '[operator]\nname = "Den"\nvenue = "Red Lion"\nvenue_share = 40\n'
HOUR = 3600


def collections(game):
    return archive.account(reading.read(game.state).contents).collections


def files(drive):
    return [len(list(drive.rglob(f"*.{kind}"))) for kind in ("export", "backup")]


@pytest.fixture
def with_no_battery(switch_on):
    """Starts a cabinet that has forgotten the date, and runs it for some hours."""

    def start(card, hours=0):
        game = switch_on(card, AT_THE_LION, computer=Computer("2026-01-01T00:00", kept_by=None))
        game.clock.advance(hours * HOUR)
        pulses(game, 4)
        return game

    return start


def first_visit(game, date):
    visit(game, "VISIT")
    begin(game)
    dial(game, date.split())
    count(game, 100)
    finish(game)


def pushes_of_a_visit(game, at_the_date):
    """Returns how many it takes, from the game and back to it, without the count's digits."""
    made = []

    def push(*controls):
        made.extend(controls)
        game.tap(*controls)

    push(C.SERVICE, C.P1_FIRE)
    game.until(lambda: page(game).books)
    push(C.P1_FIRE)
    if at_the_date:
        reach(game, TodayPage)
        push(*at_the_date)
    reach(game, CountPage)
    game.tap(*[C.P1_RIGHT] * 3, C.P1_UP)
    push(C.P1_FIRE)
    receipt(game)
    push(C.P1_FIRE)
    assert "THE BACKUP IS MADE" in outcome(game)
    push(C.SERVICE)
    assert game.machine.service is None
    return len(made)


def test_with_a_clock_a_visit_is_six_pushes(switch_on, drive):
    game = switch_on("card", AT_THE_LION)
    pulses(game, 5)
    assert pushes_of_a_visit(game, ()) == 6
    (made,) = collections(game)
    assert (made.counted, made.closed.day) == (100, "2031-05-01")
    assert made.site == Site("Den", "Red Lion", 40) and files(drive) == [1, 1]


def test_the_days_first_cabinet_offers_a_guess_and_the_second_needs_one_push(
    with_no_battery, drive
):
    first_visit(with_no_battery("one"), "2031 05 05 10 00")
    first_visit(with_no_battery("two"), "2031 05 05 11 00")
    game = with_no_battery("one", hours=62)
    assert pushes_of_a_visit(game, (C.P1_UP, C.P1_FIRE)) == 8
    assert collections(game)[-1].closed.day == "2031-05-12"
    game = with_no_battery("two", hours=80)
    assert pushes_of_a_visit(game, (C.P1_FIRE,)) == 7
    assert collections(game)[-1].closed.day == "2031-05-12" and files(drive) == [4, 4]


def test_a_habit_of_pressing_fire_accepts_no_guess(with_no_battery, drive):
    first_visit(with_no_battery("one"), "2031 05 05 10 00")
    game = with_no_battery("one", hours=70)
    visit(game, "VISIT")
    begin(game)
    game.tap(*[C.P1_FIRE] * 11)
    assert "IS TODAY MONDAY 12 MAY 2031?" in on_screen(game) and len(collections(game)) == 1
    game.tap(C.P1_RIGHT)
    reach(game, CountPage)
    assert count(game, None).closed.day == "2031-05-12"


def test_the_date_can_be_left_out_and_a_day_that_does_not_exist_is_refused(with_no_battery):
    game = with_no_battery("one")
    visit(game, "VISIT")
    begin(game)
    dial(game, ["2031", "02", "30"])
    assert "NO SUCH DAY" in on_screen(game)
    assert collect(game).closed == NO_TIME


def noon(day):
    return Stamp(f"2031-05-{day:02}T12:00:00+01:00", True)


WEEK_OF_70_HOURS = Collection(2, noon(1), noon(8), {"seconds_on": 70 * HOUR}, "USD")


@pytest.mark.parametrize(
    "hours, on_drive, day, fits",
    [
        (70, [noon(15)], 15, True),
        (85, [noon(8), noon(15), noon(9)], 15, True),
        (2, [noon(15)], 15, True),  # mostly unplugged
        (70, [noon(8)], 15, False),  # nobody has been visited since
        (0, [Stamp("2031-05-08T16:00:00+01:00", True)], 9, False),
        (70, [noon(12)], 15, False),  # last week's round took two days
        (140, [noon(15)], 22, False),  # a week was missed
        (70, [Stamp("2032-05-15T12:00:00", True), noon(15)], 15, True),
        (70, [Stamp("2032-05-15T12:00:00", True)], 15, False),
        (70, [], 15, False),
    ],
)
def test_a_date_fits_the_last_visit_and_the_hours_on_since(hours, on_drive, day, fits):
    offer = todays_date.offer([WEEK_OF_70_HOURS], {"seconds_on": hours * HOUR}, on_drive, NO_TIME)
    assert offer == (datetime(2031, 5, day, 12), fits)


def test_hours_before_an_undated_visit_count_and_with_no_dated_visit_nothing_fits():
    undated = Collection(3, noon(8), NO_TIME, {"seconds_on": 70 * HOUR}, "USD")
    period = {"seconds_on": 70 * HOUR}
    offer = todays_date.offer([WEEK_OF_70_HOURS, undated], period, [noon(15)], NO_TIME)
    assert offer == (datetime(2031, 5, 22, 12), False)
    assert todays_date.offer([undated], period, [noon(15)], NO_TIME) == (
        datetime(2031, 5, 15, 12),
        False,
    )


def test_the_count_comes_before_the_sum_and_the_menu_waits_for_it(switch_on):
    game = switch_on("card", AT_THE_LION)
    pulses(game, 37)
    visit(game, "VISIT")
    shown = on_screen(game)
    begin(game)
    for _ in range(200 * 10):
        game.clock.advance(0.1)
        game.frame()
    assert "9.25" not in shown + on_screen(game) and not collections(game)
    count(game, 900)
    for line in ("TAKEN 9.25", "REFUNDS 0.00", "VENUE 40% 3.70", "OPERATOR 5.55", "SHORT 0.25"):
        assert line in on_screen(game)


def test_it_begins_with_what_is_wrong_and_has_been_since_the_last(switch_on):
    game = switch_on("card", AT_THE_LION)
    game.set(C.COIN, True)
    game.wait(3)
    game.set(C.COIN, False)
    game = switch_on("card", AT_THE_LION.replace("false", "true"))
    game.clock.advance(50 * HOUR)
    game.frame()
    visit(game, "VISIT")
    assert "EARLIER: COIN JAM" in on_screen(game) and "FREE PLAY FOR 50.0 HOURS" in on_screen(game)
    collect(game)
    game = switch_on("card", AT_THE_LION)
    game.clock.advance(50 * HOUR)
    game.frame()
    visit(game, "VISIT")
    assert "NOTHING IS WRONG" in on_screen(game)


def test_the_count_and_the_drive_can_be_skipped_and_added_later(switch_on, drive):
    drive.rmdir()
    game = switch_on("card", AT_THE_LION)
    pulses(game, 4)
    assert collect(game).counted is None
    game.tap(C.P1_FIRE)
    game.until(lambda: "PLUG IN" in on_screen(game))
    game.tap(C.P1_FIRE)
    leave(game)
    drive.mkdir()
    game.clock.advance(24 * HOUR)
    pulses(game, 1)
    visit(game, "VISIT")
    game.tap(C.P1_RIGHT)
    assert (count(game, 100).number, "SAFE TO PULL" in finish(game)) == (1, True)
    assert [each.counted for each in collections(game)] == [100] and files(drive) == [1, 1]


def test_an_empty_box_is_a_count_too(switch_on):
    game = switch_on("card", AT_THE_LION)
    pulses(game, 4)
    assert collect(game, counted=0).counted == 0 and "SHORT 1.00" in on_screen(game)


def steps(game):
    """Makes a visit by pressing fire, and yields after every push and every change of page."""
    for control in (C.SERVICE, C.P1_FIRE):
        game.tap(control)
        yield
    game.until(lambda: page(game).books)
    game.tap(C.P1_FIRE)
    yield
    if isinstance(reach(game, TodayPage, CountPage, ReceiptPage), TodayPage):
        game.tap(C.P1_UP, C.P1_FIRE)
        yield
    if isinstance(page(game), CountPage):
        game.disk_keeps_up = False
        game.tap(*[C.P1_RIGHT] * 3, C.P1_UP, C.P1_FIRE)
        yield
        game.disk_keeps_up = True
    receipt(game)
    yield
    game.tap(C.P1_FIRE)
    yield
    assert "SAFE TO PULL" in outcome(game)


@pytest.mark.parametrize("done", range(1, 8))
def test_a_power_cut_at_any_step_leaves_one_collection_or_none(with_no_battery, drive, done):
    game = with_no_battery("card", hours=70)
    assert len(list(itertools.islice(steps(game), done))) == done
    for thread in threading.enumerate():
        if thread.name == "usb":
            thread.join()
    game = with_no_battery("card")
    was_made = len(collections(game))
    assert was_made == (done > 5)
    list(steps(game))
    taken = [(each.counts["coin_units"], each.counted) for each in collections(game)]
    assert taken == [(4 if was_made else 8, 100)] and min(files(drive)) >= 1


def test_a_drive_that_is_pulled_before_the_backup_is_said_and_the_visit_can_be_finished(
    switch_on, drive, monkeypatch
):
    game, add = switch_on("card", AT_THE_LION), backing_up.add
    pulses(game, 4)
    collect(game, counted=100)
    with monkeypatch.context() as patched:
        patched.setattr(backing_up, "add", lambda *args: shutil.rmtree(drive) or add(*args))
        assert "THE BACKUP IS NOT MADE" in finish(game)
    leave(game)
    drive.mkdir(exist_ok=True)
    list(steps(game))
    assert len(collections(game)) == 1 and files(drive) == [1, 1]


def test_a_visit_by_paddle(with_no_battery, drive):
    game = with_no_battery("card")
    turn = knob_of(game)
    game.tap(C.SERVICE, C.P1_FIRE)
    begin(game)
    turn(1)
    game.tap(C.P1_FIRE)
    turn(3, held=True)
    turn(1)
    game.tap(C.P1_FIRE)
    made = receipt(game)
    assert (made.counted, made.closed.day) == (100, "2026-01-02")
    assert "SAFE TO PULL" in finish(game) and files(drive) == [1, 1]


def test_each_collection_keeps_the_name_and_venue_that_it_had(switch_on):
    collect(switch_on("card", AT_THE_LION))
    game = switch_on("card", DOLLARS + '[operator]\nname = "Hall"\nvenue = "Ship"\n')
    collect(game)
    sites = [each.site for each in collections(game)]
    assert sites == [Site("Den", "Red Lion", 40), Site("Hall", "Ship", 0)]
