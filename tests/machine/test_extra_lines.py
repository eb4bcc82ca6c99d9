"""Notes, cards and a second coin slot."""

from collections import Counter

import pytest

from cabinet.coins.books import in_the_box
from cabinet.frame.bookkeeping import Topic
from cabinet.frame.controls import EXTRA_LINES
from cabinet.frame.controls import Control as C
from cabinet.frame.events import Noted, Save
from cabinet.frame.inputs import Change, Inputs, Money, Picture, Saved
from cabinet.route import restoring
from cabinet.store.books import archive
from cabinet.store.salvage import reading
from cabinet.store.store import Store
from tests.coin_door import leave, on_screen, restore, use_drive, visit
from tests.games import COIN_OP, machine, text_of
from tests.machine.test_coin_inputs import pays
from tests.money_lines import ALL_LINES, PINS, WORTHS, pay, start_paying
from tests.processes import wait_for
from tests.rig import DOLLARS, credits
from tests.serial_devices import PtyDevice

each_line = pytest.mark.parametrize("line", EXTRA_LINES)
UNITS = {C.COIN2: 2, C.NOTE: 4, C.CARD: 8}


@pytest.fixture
def record(monkeypatch):
    """The entries about money, as amended."""
    entries, note = [], Store.note

    def watched(store, noted):
        if noted.topic is Topic.COIN:
            entries[len(entries) - noted.amends :] = [text_of(noted)]
        note(store, noted)

    monkeypatch.setattr(Store, "note", watched)
    return entries


def by_kind(game):
    books = lifetime(game)
    return tuple(books.get(f"{kind}_units", 0) for kind in ("coin", "note", "card"))


def lifetime(game):
    return archive.account(reading.read(game.state).contents).total()


def test_pulses_on_all_lines_at_once_are_each_booked_to_their_kind(rig, record):
    pay(rig(ALL_LINES), coin=3, coin2=2, note=5, card=4)
    game = rig(ALL_LINES)
    assert by_kind(game) == (59, 20, 32) and credits(game) == 59
    assert in_the_box(lifetime(game), "USD", 25) == {"USD": 675}
    assert record == [
        "14.75 USD in (1.75 USD by coin, 5.00 USD by note, 8.00 USD by card), bought 59."
        " In hand: 59 credits"
    ]


def test_a_note_is_one_entry_and_earns_its_bonus_though_a_player_sits_down(rig, record):
    game = rig(DOLLARS + "units_per_credit = 4\nbonus = [[80, 30]]\n" + PINS, hertz=30)
    seconds = start_paying(game, note=80)
    game.wait(2)
    game.sit()
    game.wait(seconds)
    pay(game, card=4)
    assert credits(game) == 30 and game.notices() == ""
    assert [each.partition(". ")[0] for each in record] == [
        "20.00 USD in by note, bought 30",
        "1.00 USD in by card, bought 1",
    ]


def test_they_work_beside_a_serial_acceptor(rig, record, tmp_path):
    with PtyDevice(tmp_path / "acceptor") as acceptor:
        serial = f'acceptor = "dg600f"\nport = "{tmp_path / "acceptor"}"\n'
        game = rig(DOLLARS + WORTHS + serial + PINS)
        wait_for(lambda: game.parts.controllers.acceptor.is_open)
        pay(game, coin=2, note=5, card=1)
        acceptor.send(bytes([10]))
        game.until(lambda: credits(game) == 38)
    assert by_kind(game) == (38, 20, 8) and len(record) == 2


def test_a_serial_coin_does_not_cut_a_notes_entry_in_two():
    serial = {"coins.acceptor": "dg600f", "coins.port": "/none"}
    driver = machine(COIN_OP | serial, has_store=True)
    driver.tap(C.NOTE)
    driver.step(messages=[Money((5,))])
    driver.tap(C.NOTE)
    notes = [each for each in driver.events if isinstance(each, Noted)]
    assert [each.amends for each in notes] == [False, True, True]
    assert text_of(notes[-1]).startswith("7 units in (5 units by coin, 2 units by note)")


def test_power_cuts_and_restores_book_each_pulse_once(rig, tmp_path):
    (tmp_path / "sticks/sda1").mkdir(parents=True)
    game = pay(rig(ALL_LINES, hertz=30), coin=1, note=1, card=1)
    assert "SAFE TO PULL" in use_drive(game, "BACK UP")
    for _ in range(2):
        start_paying(game, coin=9, coin2=9, note=9, card=9)
        game.wait(0.41)  # three pulses of each
        game = rig(ALL_LINES, hertz=30)
    assert by_kind(game) == (103, 28, 56)
    for _ in range(2):
        assert "RESTORED" in restore(game)
        leave(game)
        pay(game, coin2=1, note=1, card=1)
    game = rig(ALL_LINES, hertz=30)
    assert by_kind(game) == (131, 36, 72) and credits(game) == 131


def test_pulses_that_get_in_during_a_restore_keep_their_kind(rig, tmp_path, monkeypatch):
    def with_money(*args, **more):
        game.clock.advance(start_paying(game, coin=1, coin2=1, note=2, card=1))
        return real(*args, **more)

    (tmp_path / "sticks/sda1").mkdir(parents=True)
    game, real = rig(ALL_LINES, hertz=30), restoring.restore
    assert "SAFE TO PULL" in use_drive(game, "BACK UP")
    monkeypatch.setattr(restoring, "restore", with_money)
    assert "RESTORED" in restore(game)
    leave(game)
    assert by_kind(game) == (19, 8, 8)


@each_line
def test_a_spark_is_no_pulse_and_a_stalled_loop_loses_none(rig, line):
    game = rig(ALL_LINES)
    game.pin(line).drive_low()
    game.clock.advance(0.005)
    game.pin(line).drive_high()
    game.clock.advance(0.1)
    game.clock.advance(start_paying(game, **{line: 5}))
    game.wait(0.2)
    assert credits(game) == 5 * UNITS[line]


@pytest.mark.parametrize(
    "line, said", [(C.COIN2, "Coin jam"), (C.NOTE, "Note jam"), (C.CARD, "Card reader fault")]
)
def test_a_line_that_stays_closed_is_a_jam_and_opens_no_wizard(rig, line, said):
    game = rig(PINS, hertz=30)
    game.set(line, True)
    game.wait(6)
    assert said in game.notices() and game.machine.service is None


def after_a_train(line, count, **more):
    driver, serial = machine(COIN_OP, has_store=True, **more), 0
    for _ in range(count):
        events = driver.step(Change(line, True), Change(line, False), messages=[Saved(serial)])
        serial = max([serial, *(each.serial for each in events if isinstance(each, Save))])
    return driver


@each_line
def test_a_long_train_is_neither_ignored_nor_slowed_as_a_faulty_switch(line):
    driver = after_a_train(line, 900)
    assert driver.machine.cashier.credits == 900
    assert driver.machine.notices.for_operator() == []


@each_line
def test_a_line_that_never_stops_is_reported_and_still_counted(line):
    driver = after_a_train(line, 4500, frame_seconds=0.4)
    assert driver.machine.cashier.credits == 4500
    assert f"The {line} switch may be faulty" in driver.machine.notices.for_operator()[0]


def test_they_count_in_the_menu_with_no_picture_and_at_the_last_step():
    driver = machine(COIN_OP | {"coins.units_per_card_pulse": 3}, has_store=True)
    driver.tap(C.SERVICE)
    driver.tap(C.CARD)
    driver.step(Change(C.CARD, True), messages=[Picture(False)])
    events = driver.events + driver.machine.last_step(Inputs(0.0, (Change(C.CARD, True),)))
    books = sum((Counter(each.counts) for each in events if isinstance(each, Save)), Counter())
    assert books["card_units"] == books["credits_bought"] == 9


def test_in_the_input_test_they_are_test_money_and_a_card_is_not_due(rig, record):
    visit(game := rig(ALL_LINES), "INPUT TEST")
    pay(game, note=2, card=1)
    assert "TEST MONEY: $4" in on_screen(game) and "NOTE 2" in on_screen(game)
    assert by_kind(game) == (0, 0, 0) and credits(game) == 0
    assert in_the_box(lifetime(game), "USD", 25) == {"USD": 200}
    assert record == ["4.00 USD in (2.00 USD by note, 2.00 USD by card), as a test"]


def test_the_meter_counts_their_units(rig):
    game = pay(rig(DOLLARS + WORTHS + "meter = true\n" + PINS), note=1, card=1)
    game.wait(2)
    assert sum(each.state for each in game.pin("meter").states) == 12


def test_a_card_reader_alone_is_a_way_in_for_money(rig):
    game = rig(DOLLARS + 'lockout = true\n[pins]\ncoin = "none"\ncard = 15', appliance=True)
    assert game.notices() == "" and game.pin("lockout").state


@pytest.mark.parametrize("has_slot_on_key", [False, True])
def test_a_note_stops_the_default_keys_unless_a_slot_is_on_one(rig, has_slot_on_key):
    game = rig(ALL_LINES, appliance=True)
    if has_slot_on_key:
        assert pays(game, "5")
    assert pays(pay(game, note=1), "5") is has_slot_on_key


def test_a_default_coin_key_gives_way_to_the_line_that_names_it(rig):
    game = rig(DOLLARS + WORTHS + '[keys]\ncoin2 = ["6"]')
    assert pays(game, "5") and pays(game, "6") and credits(game) == 3


def test_a_usb_button_is_a_line_too(rig, usb):
    game = rig(DOLLARS + WORTHS + '[usb]\nnote = ["1 button 7"]')
    usb.plug(game).click("Button", 7)
    assert by_kind(game) == (4, 4, 0)


def test_wiring_and_doctor_say_what_a_pulse_is_worth(command, tmp_path):
    (path := tmp_path / "c.toml").write_text(
        DOLLARS + WORTHS + "[pins]\nnote = 14\n[arduino_pins]\ncard = 12"
    )
    wiring, doctor = (
        command(name, "--config", path, "--state-dir", tmp_path)[1] for name in ("wiring", "doctor")
    )
    assert all("from the note acceptor is worth 1.00 USD" in each for each in (wiring, doctor))
    assert "\nnote " in wiring and "coin2" not in wiring
    assert "the card reader is on an Arduino that has no port" in doctor
