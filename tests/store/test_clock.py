"""Dates: when they are believed, and how they are corrected."""

import json

import pytest

from cabinet.frame.controls import Control as C
from cabinet.store.clock.system_clock import BATTERY, NETWORK, SYSTEM, SystemClock
from tests.coin_door import leave, on_screen, page, pick_zone, restore, set_clock, use_drive, visit
from tests.games import text_of
from tests.rig import DOLLARS, Computer, pulses
from tests.service.test_books import record
from tests.visits import collect


@pytest.fixture
def days(audit):
    return lambda: {day: books["coins"] for day, books in audit()["days"].items() if books["coins"]}


def now(game):
    visit(game, "CLOCK")
    game.wait(0.6)
    words = page(game).reading.now.words()
    leave(game)
    return words


def test_without_a_battery_money_is_undated_until_the_clock_is_set(rig, audit):
    game = rig(DOLLARS, computer=Computer("2026-01-01T00:00", kept_by=None))
    pulses(game, 1)
    visit(game, "CLOCK")
    assert "UNSURE" in on_screen(game)
    game.tap(C.P1_FIRE)
    pick_zone(game, "Asia/Tokyo")
    set_clock(game, "2031 02 28 23 59")
    leave(game)
    pulses(game, 2)
    game.clock.advance(120)
    game.wait(1)
    pulses(game, 3)
    game.computer.set("2026-01-01T00:00")
    pulses(game := rig(DOLLARS), 4)
    days = {day: books["coins"] for day, books in audit()["days"].items()}
    assert days == {"undated": 5, "2031-02-28": 2, "2031-03-01": 3}
    coins = [each for each in record(game) if each.topic == "coin"]
    assert [(text_of(each)[:4], each.stamp.is_sure) for each in coins] == [
        ("0.25", False),
        ("0.50", True),
        ("0.75", True),
        ("1.00", False),
    ]
    assert coins[1].stamp.time.endswith("+09:00") and game.notices() == ""


@pytest.mark.parametrize("fraction", [0, 0.25, 0.5, 0.75])
def test_a_clock_that_is_set_to_midnight_is_on_the_new_day(rig, fraction):
    game = rig(DOLLARS)
    game.computer.skip(fraction)
    set_clock(game, "2031 05 02 00 00")
    assert text_of(record(game)[-1]).endswith("→ 2031-05-02 00:00")


def test_with_a_battery_a_setting_of_the_clock_lasts(rig):
    set_clock(game := rig(DOLLARS, computer=Computer(kept_by=BATTERY)), "2040 07 04 10 00")
    game.computer.skip(86400)
    pulses(game := rig(DOLLARS), 1)
    assert record(game)[-1].stamp.words() == "2040-07-05 10:00"
    game.computer.set("2021-01-01T00:00")  # and now it is flat
    pulses(game := rig(DOLLARS), 1)
    assert not record(game)[-1].stamp.is_sure
    game.computer.set("2041-01-01T00:00")  # another one, which nobody has set
    assert now(rig(DOLLARS)).endswith("?")


def test_a_new_battery_clock_is_unsure_until_a_person_confirms_it(rig, days):
    pulses(game := rig(DOLLARS, computer=Computer(kept_by=BATTERY)), 1)
    set_clock(game, "2031 05 01 12 00")
    pulses(rig(DOLLARS), 2)
    assert days() == {"undated": 1, "2031-05-01": 2}


@pytest.mark.parametrize("was_fitted", [True, False])
def test_the_network_confirms_only_a_battery_clock_that_it_has_set(rig, was_fitted):
    computer = Computer(kept_by=NETWORK)
    computer.has_battery = was_fitted
    pulses(rig(DOLLARS, computer=computer), 1)
    computer.kept_by, computer.has_battery = BATTERY, True
    for _ in range(2):
        pulses(game := rig(DOLLARS), 1)
        assert now(game).endswith("?") != was_fitted


def test_a_card_in_another_computer_does_not_believe_its_battery(rig):
    set_clock(rig(DOLLARS, computer=Computer(kept_by=BATTERY)), "2031 06 01 12 00")
    other = Computer("2031-05-02T12:00", kept_by=BATTERY, serial="00000002")
    assert now(rig(DOLLARS, computer=other)).endswith("?")


def test_a_backup_does_not_bring_its_clock_to_a_new_card(rig, tmp_path, days):
    (tmp_path / "sticks/sda1").mkdir(parents=True)
    game = rig(DOLLARS, computer=Computer("2026-11-03T12:00", kept_by=BATTERY))
    set_clock(game, "2027 02 15 12 00")
    use_drive(game, "BACK UP")
    game.stop()
    game.state.rename(tmp_path / "dead")
    restore(game := rig(DOLLARS))
    leave(game)
    pulses(game, 1)
    assert now(game).endswith("?") and days() == {"undated": 1}


@pytest.mark.parametrize("kept_by", [None, BATTERY, NETWORK])
def test_the_time_stays_as_it_was_set_when_the_zone_is_chosen(rig, kept_by):
    set_clock(game := rig(DOLLARS, computer=Computer(kept_by=kept_by)), "2031 05 01 14 00")
    visit(game, "CLOCK")
    game.tap(C.P1_FIRE)
    pick_zone(game, "America/Chicago")
    assert now(game) == "2031-05-01 14:00"


def test_the_networks_time_follows_the_zone(rig):
    game = rig(DOLLARS, computer=Computer("2031-05-01T14:00+00:00"))
    visit(game, "CLOCK")
    game.tap(C.P1_FIRE)
    pick_zone(game, "America/Chicago")
    assert now(game) == "2031-05-01 09:00"


@pytest.mark.parametrize("year", [2032, 2025])
@pytest.mark.parametrize("kept_by", [None, BATTERY])
def test_correcting_the_clock_corrects_what_it_dated(rig, days, command, kept_by, year):
    game = rig(DOLLARS, computer=Computer(kept_by=kept_by))
    set_clock(game, "2027 05 01 12 00")
    pulses(game, 1)
    game.computer.skip(86400)
    set_clock(game := rig(DOLLARS), f"{year} 05 02 12 00")
    leave(game)
    pulses(game, 2)
    game.wait(2)
    game.sit()
    game.play_round()
    collect(game)
    set_clock(game, "2027 05 02 12 00")
    pulses(game, 4)
    visit(game, "PAST COLLECTIONS")
    assert page(game).collection.closed.day == "2027-05-02"
    assert days() == {"2027-05-01": 1, "2027-05-02": 6}
    assert [each.stamp.day for each in record(game) if each.topic == "coin"][1:] == [
        "2027-05-02"
    ] * 2
    assert json.loads(command("history", "--state-dir", game.state)[1])["time"][:10] == "2027-05-02"


def test_a_year_that_was_mistyped_before_a_switch_off_becomes_undated(rig, days):
    game = rig(DOLLARS, computer=Computer(kept_by=None))
    for count, day in ((1, "2027 05 01"), (2, "2032 05 08"), (4, "2027 05 15")):
        set_clock(game := rig(DOLLARS), f"{day} 12 00")
        pulses(game, count)
    assert days() == {"2027-05-01": 1, "undated": 2, "2027-05-15": 4}


def test_the_network_s_dates_do_not_move_with_a_persons_mistake(rig, days):
    pulses(game := rig(DOLLARS), 1)
    set_clock(game, "2032 05 01 12 00")
    pulses(game, 2)
    assert days() == {"2031-05-01": 1, "2032-05-01": 2}


def test_a_collection_shows_only_the_dates_that_are_known(rig, audit):
    collect(game := rig(DOLLARS, computer=Computer(kept_by=None)))
    assert "NO DATE" in on_screen(game) and "2031" not in on_screen(game)
    set_clock(game := rig(DOLLARS), "2031 05 08 12 00")
    assert audit()["period"]["since"] == "undated"
    collect(game)
    assert "2031-05-08 USD" in on_screen(game) and "FROM" not in on_screen(game)


def test_a_switch_off_is_a_start_and_a_crash_is_told_apart(rig, monkeypatch):
    rig(DOLLARS)
    game = rig(DOLLARS)
    game.store.has_crashed = True
    game.stop()
    game = rig(DOLLARS)
    boot = game.computer.boot_id()
    with monkeypatch.context() as patched:
        patched.setattr(game.computer, "boot_id", lambda: boot)
        rig(DOLLARS).stop()  # killed, and then stopped in good order, all in one boot
        game = rig(DOLLARS)
    crash = "Started again after a crash"
    assert [text_of(each) for each in record(game)] == [
        "Started",
        "Started",
        crash,
        crash,
        "Started",
    ]


def test_what_keeps_a_computers_time(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    clock = SystemClock(tmp_path)
    keepers = [clock.keeper()]
    write("proc/device-tree/model", "Raspberry Pi 5")
    write("proc/sys/kernel/random/boot_id", "this boot\n")
    for name, text in (
        ("sys/class/rtc/rtc0/since_epoch", "12"),
        ("sys/class/rtc/rtc0/since_epoch", str(int(clock.time()))),
        ("run/systemd/timesync/synchronized", ""),
    ):
        write(name, text)
        keepers.append(clock.keeper())
    assert keepers == [SYSTEM, "this boot", BATTERY, NETWORK]
    ids = []
    for serial in ("10000000aaaa", "10000000bbbb"):
        write("sys/firmware/devicetree/base/serial-number", serial)
        ids.append(clock.computer_id())
    assert ids[0] != ids[1]


def test_a_battery_that_ran_down_is_doubted_though_the_time_did_not_go_back(rig):
    set_clock(game := rig(DOLLARS, computer=Computer(kept_by=BATTERY)), "2040 07 04 10 00")
    game.computer.skip(60)
    game.computer.battery_started = int(game.computer.time())
    assert now(game := rig(DOLLARS)).endswith("?")
    set_clock(game, "2040 07 09 10 00")
    assert now(game) == "2040-07-09 10:00"
    game.computer.battery_started = 0
    assert now(rig(DOLLARS)) == "2040-07-09 10:00"


def test_the_time_stays_the_batterys_when_its_bus_fails(tmp_path, monkeypatch):
    clock, chip = SystemClock(tmp_path), tmp_path / "sys/class/rtc/rtc0/since_epoch"
    chip.parent.mkdir(parents=True)
    chip.write_text(str(int(clock.time())))
    assert clock.has_battery_clock()
    chip.unlink()
    assert clock.has_battery_clock()
    later = clock.time() + 3600
    monkeypatch.setattr(clock, "time", lambda: later)
    assert not clock.has_battery_clock()
