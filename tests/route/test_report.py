"""What the report says of a route, with or without dates."""

import html
import os
import re
import subprocess
import sys
from decimal import Decimal

import pytest

from cabinet.route.formats import checked_file
from tests.coin_door import leave, set_clock, use_drive
from tests.rig import COIN_OP, DOLLARS, Computer, pulses
from tests.route import four_weeks
from tests.sweeps import sized
from tests.visits import collect

HOUR = 3600


@pytest.fixture
def part(command, drive):
    """Returns the words in the page's element with that id, or all of them."""

    def words(id_=None):
        page = command("report", drive)[1].partition("</style>")[2]
        if id_:
            page = "".join(re.findall(rf'id="{id_}[^>]*>(.*?)</section>', page, re.DOTALL))
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())

    return words


def run_for(game, hours, coins):
    game.clock.advance(hours * HOUR)
    pulses(game, coins)
    game.wait(0.1)


def visit(game, *, collects=True):
    if collects:
        collect(game)
    use_drive(game, "EXPORT THE BOOKS")
    leave(game)


@pytest.mark.sweep
@pytest.mark.parametrize("sets_the_clock", [True, False])
def test_four_weeks_with_no_battery(switch_on, drive, part, report, sets_the_clock):
    nights = sized(short=3, long=7)
    taken = four_weeks.play(switch_on, sets_the_clock=sets_the_clock, nights_a_week=nights)
    flags = part("visits")
    assert re.findall(r"(\w+) [0-9a-f]{8} (was switched on far less|took nothing)", flags) == [
        ("Harbour", "was switched on far less"),
        ("Laundry", "took nothing"),
    ]
    assert "Lion" not in flags and "Diner" not in flags
    collections = re.findall(r"No\. (\d)[^.]*? (\d+\.\d\d) USD \d+\.\d\d USD an hour", part("c"))
    in_order = [
        (str(4 - back), f"{n / 4:.2f}")
        for c in sorted(taken)
        for back, n in enumerate(taken[c][::-1])
    ]
    assert collections == in_order
    assert sum(Decimal(row["money"]) for row in report()) * 4 == sum(map(sum, taken.values()))
    assert "By week" not in part() and "0.50 USD short" in part("latest")


def test_one_power_cut_raises_no_flag_and_understates_no_week(switch_on, drive, part):
    game = switch_on("card", computer=Computer(kept_by=None))
    set_clock(game, "2031 05 05 00 30")
    leave(game)
    for day in range(28):
        if day == 22:
            game = switch_on("card")
        run_for(game, 23, 4)
        run_for(game, 1, 0)
        if day % 7 == 6:
            visit(game)
    assert part("visits") == "" and "No. 4 7.00 USD" in part("c")
    weeks = part("c").partition("By week")[2]
    assert "26 May 2031 at least 1.00 USD 19 May 2031 7.00 USD" in weeks
    assert "With no date 6.00 USD" in weeks


@pytest.mark.parametrize("has_dates", [True, False])
@pytest.mark.parametrize("last_week, has_dropped", [(10, False), (7, False), (5, True)])
def test_a_cabinet_that_is_never_collected_goes_by_its_weeks(
    switch_on, drive, part, has_dates, last_week, has_dropped
):
    game = switch_on("card", computer=Computer("2031-05-05T00:30", kept_by=has_dates and "network"))
    for day in range(28):
        run_for(game, 23, 10 if day < 21 else last_week)
        run_for(game, 1, 0)
    visit(game, collects=False)
    assert ("took far less" in part("visits")) == has_dropped


def test_a_second_collection_at_one_visit_raises_no_flag(switch_on, drive, part):
    for _ in range(4):
        run_for(game := switch_on("card", computer=Computer(kept_by=None)), 80, 8)
        visit(game)
    visit(game)
    assert part("visits") == ""


def test_an_early_visit_raises_no_flag_where_it_is_dated(switch_on, drive, part):
    game = switch_on("card")
    for days in (14, 14, 14, 3):
        run_for(game, 24 * days, 2 * days)
        visit(game)
    assert part("visits") == ""


def test_takings_since_the_last_collection_are_flagged_too(switch_on, drive, part):
    for week in range(4):
        run_for(game := switch_on("card", computer=Computer(kept_by=None)), 80, 8 * (week < 3))
        visit(game, collects=week < 3)
    assert "took nothing . Since collection 3 it took 0.00 USD in 80 hours" in part("visits")


def test_a_new_currency_raises_no_flag(switch_on, drive, part):
    for price in (COIN_OP, DOLLARS, DOLLARS, DOLLARS.replace("USD", "EUR")):
        run_for(game := switch_on("card", price), 80, 8)
        game.computer.skip(88 * HOUR)
        visit(game)
    assert part("visits") == ""


def test_exports_are_found_at_any_depth_and_a_closed_folder_is_named(
    switch_on, drive, command, monkeypatch
):
    def scandir(place):
        if str(place).endswith("private"):
            raise PermissionError(13, "Permission denied")
        return real(place)

    pulses(game := switch_on("card"), 1)
    assert command("export", drive / "a/b/c/d/e/f/g", "--state-dir", game.state)[0] == 0
    (drive / "private").mkdir()
    real = os.scandir
    monkeypatch.setattr(os, "scandir", scandir)
    status, out, errors = command("report", "--csv", drive)
    assert (status, ",0.25," in out) == (0, True) and "private: it cannot be read" in errors


def test_only_the_newest_export_is_unpacked_even_from_many_drives(
    switch_on, drive, command, monkeypatch
):
    for week in range(3):
        pulses(game := switch_on("card"), 1)
        command("export", drive / str(week), "--state-dir", game.state)
    unpacked, read = [], checked_file.read
    monkeypatch.setattr(checked_file, "read", lambda *args: unpacked.append(args) or read(*args))
    assert ",0.75," in command("report", "--csv", drive)[1] and len(unpacked) == 1


def test_the_game_starts_without_the_reports_libraries():
    modules = "sys, cabinet.app.cabinet, cabinet.commands.play"
    check = f"import {modules}; sys.exit(bool({{'jinja2', 'xlsxwriter'}} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True).returncode == 0
