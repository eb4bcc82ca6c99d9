"""No restore, copy or deleted file takes money back, counts it twice or mints a credit."""

import errno
import gzip
import json
import shutil
from decimal import Decimal

import pytest

from cabinet.frame.controls import Control as C
from cabinet.route import folders, restoring
from cabinet.store.disk.copies import MAIN, SECOND
from tests.coin_door import (
    dial,
    leave,
    on_screen,
    outcome,
    page,
    restore,
    set_clock,
    stalled_restore,
    use_drive,
    visit,
)
from tests.games import chips
from tests.processes import ROOT
from tests.rig import COIN_OP, DOLLARS, Computer, credits, pulses
from tests.route.test_usb_drives import repacked
from tests.sweeps import sized
from tests.tools import routes
from tests.visits import collect

PIN = '[operator]\npin = "7391"\n'


@pytest.fixture
def books(command):
    return lambda game: json.loads(command("audit", "--json", "--state-dir", game.state)[1])


@pytest.fixture
def dollars(report):
    """Returns each cabinet's takings, the most first."""

    def by_cabinet():
        totals = {}
        for row in report():
            totals[row["identity"]] = totals.get(row["identity"], 0) + Decimal(row["money"])
        return sorted(totals.values(), reverse=True)

    return by_cabinet


def pay(game, dollars):
    pulses(game, 4 * dollars)
    return game


def do(game, job):
    assert "SAFE TO PULL" in use_drive(game, job)
    leave(game)
    return game


def export(game):
    return do(game, "EXPORT THE BOOKS")


def back_up(game):
    return do(game, "BACK UP")


def restored(game):
    assert "RESTORED" in restore(game)
    leave(game)
    return game


def restored_by_command(switch_on, command, drive, card):
    (path,) = drive.rglob("*.backup")
    assert command("restore", path, "--state-dir", drive.parent.parent / card / "state")[0] == 0
    return switch_on(card)


def keep_the_newest(drive):
    for path in sorted(drive.rglob("*.export"), key=lambda path: path.name)[:-1]:
        path.unlink()


@pytest.mark.sweep
def test_a_short_route_agrees_with_its_ledger():
    checked = routes.wander(seed=1, operations=sized(short=50, long=100))
    assert checked["cabinets"] and checked["collections"] and checked["replace_card"]


def test_an_old_backup_takes_nothing_back_though_the_drive_is_full(
    switch_on, drive, books, dollars, monkeypatch
):
    def full(*args):
        raise OSError(errno.ENOSPC, "no")

    game = pay(back_up(pay(switch_on("card"), 1)), 10)
    with monkeypatch.context() as patched:
        patched.setattr(folders, "write", full)
        restored(game)
    assert (books(game)["money"], credits(game)) == ({"USD": 1100}, 44)
    export(game)
    assert dollars() == [11]


@pytest.mark.parametrize("by_menu", [True, False])
def test_the_newest_export_is_enough_after_a_restore(switch_on, drive, command, dollars, by_menu):
    export(pay(back_up(pay(switch_on("dead"), 1)), 10))
    if by_menu:
        game = restored(switch_on("new"))
    else:
        game = restored_by_command(switch_on, command, drive, "new")
    export(pay(game, 1))
    keep_the_newest(drive)
    assert dollars() == [12]


def test_a_collection_made_after_the_backup_is_known(switch_on, drive):
    collect(game := back_up(pay(switch_on("dead"), 10)))
    export(game)
    made = collect(game := pay(restored(switch_on("new")), 2), counted=200)
    assert made.number == 2 and "DIFFERENCE 0.00" in on_screen(game)


def test_the_report_sets_the_box_right_after_a_restore_that_saw_no_exports(
    switch_on, drive, command
):
    collect(game := back_up(pay(switch_on("dead"), 10)), counted=1000)
    leave(game)
    export(pay(game, 1))
    collect(game := pay(restored_by_command(switch_on, command, drive, "new"), 2), counted=300)
    export(game)
    html = command("report", drive)[1].partition("</style>")[2]
    assert html.count("even") == 3 and "short" not in html.replace("Over or short", "")


@pytest.mark.parametrize("is_running", [True, False])
def test_copies_of_a_card_part_into_two_cabinets(switch_on, drive, dollars, tmp_path, is_running):
    game = export(pay(switch_on("first"), 3))
    if not is_running:
        game.cut_power()
    shutil.copytree(tmp_path / "first", tmp_path / "second")
    pay(game, 1) if is_running else pay(switch_on("first"), 1)
    for week in range(1, 5):
        export(pay(switch_on("first"), 10))
        export(pay(switch_on("second"), 1))
        assert sum(dollars()) == 4 + 11 * week and len(dollars()) == min(week, 2)
    keep_the_newest(drive)
    assert dollars() == [44, 4] or (not is_running and dollars() == [41, 7])


def test_a_copy_that_takes_nothing_in_another_computer_is_another_cabinet(
    switch_on, dollars, drive, tmp_path
):
    computers = {"first": Computer(kept_by=None), "second": Computer(kept_by=None, serial="2")}
    pay(switch_on("first", computer=computers["first"]), 3).cut_power()
    shutil.copytree(tmp_path / "first", tmp_path / "second")
    for card in list(computers) * 2:
        game = switch_on(card, computer=computers[card])
        game.clock.advance(3600)
        export(pay(game, card == "first"))
    assert dollars() == [5, 0]


def test_copies_that_never_met_on_a_drive_part_by_their_days(switch_on, dollars, drive, tmp_path):
    computers = {"first": Computer(), "second": Computer(serial="2")}
    pay(switch_on("first", computer=computers["first"]), 1).cut_power()
    shutil.copytree(tmp_path / "first", tmp_path / "second")
    for amount, card in enumerate(computers, 1):
        for _ in range(3):
            computers[card].skip(86400)
            game = pay(switch_on(card, computer=computers[card]), amount)
        export(game)
        (drive / "cabinet-exports").rename(tmp_path / f"drive {card}")
    for card in computers:
        (tmp_path / f"drive {card}").rename(drive / card)
    assert dollars() == [6, 4]


def test_a_dead_card_that_hands_in_its_last_coins_is_no_second_cabinet(switch_on, drive, dollars):
    pay(export(pay(back_up(switch_on("dead")), 1)), 2)
    export(pay(restored(switch_on("new")), 4))
    export(switch_on("dead"))
    export(pay(switch_on("new"), 8))
    assert dollars() == [15]


def test_a_twin_gets_only_its_own_books_from_the_drive(switch_on, drive, dollars, books, tmp_path):
    switch_on("first").cut_power()
    shutil.copytree(tmp_path / "first", tmp_path / "second")
    for _ in range(2):
        export(pay(switch_on("first"), 5))
        game = export(pay(switch_on("second"), 1))
    back_up(game)
    game = export(pay(restored(switch_on("new")), 1))
    assert (books(game)["money"], dollars()) == ({"USD": 300}, [10, 3])


def test_an_image_that_is_written_back_takes_nothing_back(switch_on, drive, dollars, tmp_path):
    switch_on("card").cut_power()
    shutil.copytree(tmp_path / "card", tmp_path / "image")
    export(pay(switch_on("card"), 10)).cut_power()
    shutil.copytree(tmp_path / "image", tmp_path / "card", dirs_exist_ok=True)
    export(pay(switch_on("card"), 8))
    assert dollars() == [18]


def test_no_restore_lands_behind_a_running_game(switch_on, drive, books, monkeypatch):
    game = back_up(pay(switch_on("card"), 1))
    cabinet = game.cabinet
    with stalled_restore(game, monkeypatch):
        pay(game, 2)
    assert game.cabinet is cabinet and credits(game) == books(game)["credits"] == 12


def test_a_coin_that_gets_in_during_a_restore_is_kept(switch_on, drive, books, monkeypatch):
    def with_a_coin(*args, **more):
        game.pin(C.COIN).drive_low()
        game.clock.advance(0.05)
        game.pin(C.COIN).drive_high()
        game.clock.advance(0.05)
        return real(*args, **more)

    game, real = back_up(switch_on("card")), restoring.restore
    monkeypatch.setattr(restoring, "restore", with_a_coin)
    restored(game)
    assert credits(game) == books(game)["coins"] == 1


def test_a_backups_credits_and_stack_are_added_once(switch_on, drive, books):
    game = pay(switch_on("dead"), 1)
    game.sit()
    back_up(game)
    game = pay(switch_on("spare"), 2)
    for _ in range(2):
        restored(game)
        assert (credits(game), chips(game), books(game)["credits"]) == (11, [200, 0, 0], 11)
    assert books(game)["credits_carried_in"] == 8
    export(game)
    game = restored(switch_on("another"))
    assert (credits(game), chips(game), books(game)["balanced"]) == (0, [0, 0, 0], True)
    assert credits(switch_on("another")) == 0


def test_an_older_image_gets_its_backups_credits_in_place_of_its_own(switch_on, drive, tmp_path):
    pay(switch_on("card"), 1).cut_power()
    shutil.copytree(tmp_path / "card", tmp_path / "image")
    back_up(pay(switch_on("card"), 1))
    assert credits(restored(switch_on("image"))) == 8


def test_an_export_with_only_more_hours_does_not_cost_the_backup_its_credits(switch_on, drive):
    game = back_up(pay(switch_on("dead"), 1))
    game.clock.advance(3600)
    export(game)
    assert credits(restored(switch_on("new"))) == 4


def test_a_spare_cards_takings_stay_its_own_and_are_due_in_the_box(
    switch_on, drive, dollars, command, books
):
    collect(game := pay(switch_on("dead"), 10))
    back_up(game)
    game = pay(restored(pay(switch_on("spare"), 3)), 2)
    assert books(game)["money"] == {"USD": 1200}
    collect(game, counted=500)
    assert "DIFFERENCE 0.00" in on_screen(game)
    export(game)
    html = command("report", drive)[1]
    assert dollars() == [12, 3] and "Needs a visit" not in html and "1 cabinet." in html
    assert "3.00 USD</data> was taken on another" in html and "Handed on to another" in html


def test_a_cloned_card_takes_no_money_from_the_cabinet_that_it_came_from(
    switch_on, drive, command, tmp_path
):
    back_up(switch_on("dead"))
    pay(switch_on("first"), 3).cut_power()
    shutil.copytree(tmp_path / "first", tmp_path / "clone")
    collect(game := pay(restored(switch_on("clone")), 1), counted=100)
    export(game)
    collect(game := switch_on("first"), counted=300)
    export(game)
    assert command("report", drive)[1].count("even") == 4


@pytest.mark.parametrize(
    "down, is_free, name", [(0, False, "Den"), (1, True, "Den"), (2, False, "")]
)
def test_a_restore_asks_before_it_turns_free_play_on(switch_on, drive, down, is_free, name):
    back_up(switch_on("free", '[operator]\nname = "Den"'))
    game = switch_on("card", DOLLARS + "units_per_credit = 2")
    assert "MADE ON FREE PLAY" in restore(game)
    game.tap(*[C.P1_DOWN] * down, C.P1_FIRE)
    game.wait(0.2)
    settings = switch_on("card", DOLLARS + "units_per_credit = 2").machine.settings
    assert (settings.coins.free_play, settings.operator.name) == (is_free, name)
    assert settings.coins.units_per_credit == (1 if is_free else 2)


def test_the_command_goes_on_charging_with_nobody_to_ask(switch_on, drive, command):
    back_up(switch_on("free", ""))
    (game := switch_on("card")).stop()
    (path,) = drive.rglob("*.backup")
    assert "goes on charging" in command("restore", path, "--replace", "--state-dir", game.state)[1]
    assert not switch_on("card").machine.settings.coins.free_play


def test_a_backup_has_no_pin_and_a_restore_asks_for_a_new_one(switch_on, drive, command):
    game = switch_on("dead", DOLLARS + PIN)
    assert command("backup", path := drive / "a.backup", "--state-dir", game.state)[0] == 0
    body = json.loads(gzip.decompress(path.read_bytes().split(b"\n", 2)[2]))
    assert "operator.pin" not in body["settings"] and '"7391' not in json.dumps(body)
    restore(game := switch_on("new", ""))
    game.tap(C.P1_FIRE)
    assert "SET A NEW ONE" in on_screen(game)
    dial(game, "1234")
    assert switch_on("new", "").machine.settings.operator.pin == "1234"


@pytest.mark.parametrize("in_the_menu", [True, False])
def test_a_restore_never_clears_the_cards_own_pin(switch_on, drive, command, in_the_menu):
    back_up(switch_on("dead"))
    game = switch_on("card", settings := DOLLARS if in_the_menu else DOLLARS + PIN)
    if in_the_menu:
        visit(game, "PIN")
        dial(game, "7391")
    game.stop()
    (path,) = drive.rglob("*.backup")
    assert command("restore", path, "--replace", "--state-dir", game.state)[0] == 0
    assert switch_on("card", settings).machine.settings.operator.pin == "7391"


def test_a_restore_takes_the_cards_own_acceptor_counter_and_meter_debt(switch_on, drive):
    game = switch_on("dead")
    game.machine.cashier.counter, game.machine.cashier.meter.units_owed = 77, 5
    back_up(game)
    game = switch_on("card")
    game.machine.cashier.counter = 12
    cashier = restored(game).machine.cashier
    assert (cashier.counter, cashier.meter.units_owed) == (12, 0)


def test_damaged_books_are_kept_aside_by_a_restore(switch_on, drive, command):
    back_up(pay(switch_on("dead"), 1))
    (game := switch_on("card")).stop()
    for name in (MAIN, SECOND):
        (game.state / name).write_bytes(b"rubbish")
    (path,) = drive.rglob("*.backup")
    assert "before-restore-1" in command("restore", path, "--replace", "--state-dir", game.state)[1]
    assert (game.state / "before-restore-1" / MAIN).read_bytes() == b"rubbish"
    assert credits(switch_on("card")) == 4


def test_backups_are_listed_by_what_happened_and_not_by_their_dates(switch_on, drive, tmp_path):
    game = pay(switch_on("card", computer=Computer(kept_by=None)), 1)
    set_clock(game, "2032 05 01 12 00")
    back_up(game).cut_power()
    shutil.copytree(tmp_path / "card", tmp_path / "image")
    collect(game := pay(switch_on("card"), 10))
    back_up(game)
    back_up(pay(switch_on("image"), 2))  # written back, so its own count of writes is lower
    said = use_drive(switch_on("new"), "RESTORE A BACKUP")
    assert (
        "NEWEST NO COLLECTION YET TAKEN: 3.00 USD OLDER AFTER COLLECTION 1 TAKEN: 11.00 USD"
        " OLDER 2032-05-01 NO COLLECTION YET TAKEN: 1.00 USD"
    ) in said


def test_coins_from_before_the_currency_was_set_are_in_the_count(switch_on):
    pulses(switch_on("card", COIN_OP), 40)
    collect(game := pay(switch_on("card"), 1), counted=1100)
    assert "DIFFERENCE 0.00" in on_screen(game)


def test_test_coins_are_due_in_the_box(switch_on):
    visit(game := pay(switch_on("card"), 1), "INPUT TEST")
    pulses(game, 2)
    game = switch_on("card")
    collect(game, counted=150)
    assert "TEST 0.50" in on_screen(game) and "DIFFERENCE 0.00" in on_screen(game)


def test_new_columns_go_last(switch_on, command):
    headings = []
    for currency in ("USD", "EUR"):
        pulses(game := switch_on("card", DOLLARS.replace("USD", currency)), 1)
        headings.append(command("audit", "--csv", "--state-dir", game.state)[1].splitlines()[0])
    assert headings[0].endswith(",money_USD") and headings[1] == f"{headings[0]},money_EUR"


def values_in(document, path=()):
    """Yields the path to every value, but only to the first two items of a list."""
    if isinstance(document, dict | list):
        keys = document if isinstance(document, dict) else range(min(len(document), 2))
        for key in keys:
            yield (*path, key)
            yield from values_in(document[key], (*path, key))


@pytest.mark.parametrize("is_old", [True, False])
def test_a_value_of_the_wrong_type_is_refused_or_does_no_harm(
    switch_on, drive, command, tmp_path, is_old
):
    path = ROOT / "tests/data/release-1.1/den.backup"
    if not is_old:
        command("restore", path, "--state-dir", tmp_path / "card/state")
        command("backup", path := tmp_path / "a.backup", "--state-dir", tmp_path / "card/state")
    intact = path.read_bytes()
    body = json.loads(gzip.decompress(intact.split(b"\n", 2)[2]))
    places = [at for at in values_in(body) if at[0] != "settings" or len(at) == 1]
    state, refused = tmp_path / "new/state", 0
    for number, (*outer, key) in enumerate(places):
        damaged = part = json.loads(json.dumps(body))
        for each in outer:
            part = part[each]
        others = [each for each in (7, "x", [7], {"x": 7}) if type(each) is not type(part[key])]
        part[key] = others[number % len(others)]
        text = json.dumps(damaged).encode()
        (bad := tmp_path / "bad.backup").write_bytes(repacked(intact, lambda _, text=text: text))
        shutil.rmtree(state, ignore_errors=True)
        status, _, error = command("restore", bad, "--state-dir", state)
        if status:
            assert (status, error.count("\n"), state.exists()) == (2, 1, False)
            refused += 1
            continue
        game = switch_on("new", "")
        game.machine._settings.change({"operator.pin": ""})
        game.machine._pin_guard.wants_pin = False
        pulses(game, 1)
        for label in ("PAST COLLECTIONS", "BOOKS", "RECORD", "LAST TEN ROUNDS"):
            visit(game, label)
            assert page(game).books and on_screen(game)
        visit(game, "BACK UP")
        assert "IS MADE" in outcome(game) and credits(game) == 15
        game.stop()
    assert refused > 0.85 * len(places)
