"""Credits, pulses, the meter, the lockout and the service menu, on the whole cabinet."""

import shutil

import pytest

from cabinet.blackjack.attract import Attract
from cabinet.devices.input.bindings import bindings_for
from cabinet.frame.bookkeeping import MONEY_TOPICS
from cabinet.frame.controls import Control as C
from cabinet.frame.events import NoticeRaised, Save
from cabinet.frame.inputs import Change, Money, Saved
from tests import games
from tests.coin_door import page, visit
from tests.games import chips, go_to_menu_item, open_menu_item, stack, text_of
from tests.rig import COIN_OP, credits, pulses
from tests.visits import collect

OUTPUTS = COIN_OP + "meter = true\nlockout = true\n"


def test_a_credit_buys_one_seat_a_stack(rig, audit):
    game = rig(COIN_OP)
    game.tap(C.P2_FIRE, C.P2_FIRE, C.SELECT, C.RESET)
    assert chips(game) == [0, 0, 0]
    pulses(game, 2)
    game.tap(C.P2_FIRE, C.P3_FIRE, C.P1_FIRE, C.SELECT, C.RESET)
    assert (chips(game), credits(game)) == ([0, 200, 200], 0)
    assert [(coin["units"], coin["credits"]) for coin in game.logged("coin")] == [(1, 1), (1, 2)]
    game.play_round()
    books = audit()
    assert (books["credits"], books["coin_units"], books["rounds"]) == (0, 2, 1)
    assert books["balanced"]


def test_merged_trains_and_short_pulses_all_count_through_a_stall(rig):
    game = rig(COIN_OP)
    pulses(game, 5 + 2, closed=0.02, gap=0.08)
    assert credits(game) == 7


def test_static_gives_no_credit(rig):
    game = rig(COIN_OP)
    pulses(game, 20, closed=0.009, gap=0.011)
    assert (credits(game), game.logged("coin")) == (0, [])


def test_a_coin_is_not_shown_before_it_is_on_disk():
    driver = games.machine(games.COIN_OP, has_store=True)
    driver.tap(C.COIN)
    driver.wait(1)
    driver.tap(C.P1_FIRE)
    driver.tap(C.P1_FIRE)
    assert (credits(driver), chips(driver)) == (0, [0, 0, 0])


@pytest.mark.parametrize(
    "price, bonus, coins, expected",
    [
        (1, [[4, 5]], [1] * 9, [1, 2, 3, 5, 6, 7, 8, 10, 11]),
        (2, [[3, 2]], [1] * 6, [0, 1, 2, 2, 3, 4]),
        (50, [[200, 5]], [25, 100, 5, 100], [0, 2, 2, 5]),
    ],
)
def test_prices(price, bonus, coins, expected):
    driver = games.machine(games.COIN_OP | {"coins.units_per_credit": price, "coins.bonus": bonus})
    for coin, total in zip(coins, expected, strict=True):
        driver.step(messages=[Money((coin,))])
        assert credits(driver) == total


def test_spare_units_outlast_a_restart_and_a_change_of_price(rig, audit):
    pulses(rig(COIN_OP + "units_per_credit = 4"), 7)
    game = rig(COIN_OP + "units_per_credit = 4")
    assert (credits(game), game.machine.cashier.shown_spare) == (1, 3)
    game = rig(COIN_OP + "units_per_credit = 2")
    assert (credits(game), game.machine.cashier.shown_spare) == (2, 1)
    assert audit()["balanced"] and audit()["coin_units"] == 7


def test_the_lockout_closes_at_99_and_a_coin_still_counts(rig):
    game = rig(OUTPUTS)
    pulses(game, 98)
    assert game.pin("lockout").state
    pulses(game, 1)
    assert not game.pin("lockout").state
    pulses(game, 1)
    assert credits(game) == 100


def clicks(game):
    states = game.pin("meter").states
    on_for = [
        after.timestamp for before, after in zip(states, states[1:], strict=False) if before.state
    ]
    assert all(0.06 <= seconds <= 0.11 for seconds in on_for)
    return len(on_for)


def test_meter_pulses_are_queued_and_survive_a_restart(rig):
    game = rig(OUTPUTS)
    pulses(game, 12)
    game.wait(0.5)
    game.until(lambda: not game.pin("meter").state)
    first = clicks(game)
    game = rig(OUTPUTS)
    game.wait(3)
    assert 0 < first < 12 and first + clicks(game) == 12


def test_a_stall_does_not_shorten_a_meter_pulse(rig):
    game = rig(OUTPUTS)
    flip = game.display.flip

    def stall_before_the_coil_is_driven():
        flip()
        if game.machine.cashier.meter.is_on and not game.pin("meter").state:
            game.clock.advance(0.2)

    game.display.flip = stall_before_the_coil_is_driven
    pulses(game, 2)
    game.wait(2)
    assert clicks(game) == 2


def test_a_deserted_table_keeps_its_stack_and_the_credits(rig):
    game = rig(COIN_OP + "[timeouts]\ntable = 10")
    pulses(game, 3)
    game.sit()
    game.wait(11)
    assert isinstance(game.machine.game.screen, Attract)
    assert (chips(game), credits(game)) == ([200, 0, 0], 2)


def test_a_broke_seat_needs_another_credit(rig):
    game = rig(COIN_OP)
    pulses(game, 1)
    stack(game.table, "K K 9 K")
    game.sit()
    game.table.seats[1].chips = 3
    game.play_round()
    game.tap(C.P1_FIRE, C.RESET, C.SELECT, C.P1_FIRE)
    assert chips(game) == [0, 0, 0]
    pulses(game, 1)
    game.tap(C.P1_FIRE)
    assert chips(game) == [200, 0, 0]


def test_select_buys_the_next_seat_of_a_shared_stick(rig):
    game = rig(COIN_OP + "[controls]\nsticks = 1")
    pulses(game, 2)
    game.sit()
    game.tap(C.SELECT, C.SELECT)
    assert chips(game) == [200, 200, 0]


def test_spending_a_credit_ends_the_bonus_but_not_in_the_middle_of_a_coin(rig):
    for pause, bought in ((0.5, 2), (0.0, 3)):
        game = rig(COIN_OP + "units_per_credit = 2\nbonus = [[4, 3]]", before=forget_all)
        game.tap(C.P1_FIRE)
        pulses(game, 2, gap=0.05)
        game.wait(pause)
        game.tap(C.P1_FIRE)
        pulses(game, 2, gap=0.05)
        assert (credits(game) + 1, chips(game)[0]) == (bought, 200)
    game.wait(0.5)
    assert game.machine.cashier.streak_units == 0


def money_record(game):
    visit(game, "RECORD")
    return [text_of(entry) for entry in page(game).books.record if entry.topic in MONEY_TOPICS]


@pytest.mark.parametrize("gap", [0.3, 0.48])
@pytest.mark.parametrize("fires", [False, True])
def test_a_note_on_slow_pulses_is_one_payment(rig, audit, gap, fires):
    game = rig(
        COIN_OP + 'currency = "USD"\nunit_value = 25\nunits_per_credit = 2\nbonus = [[20, 20]]'
    )
    game.tap(C.P1_FIRE)
    for pulse in range(1, 21):
        game.pin(C.COIN).drive_low()
        game.wait(0.05)
        game.pin(C.COIN).drive_high()
        next_pulse = game.clock.time + gap
        if fires and pulse == 7:
            game.tap(C.P1_FIRE)
        game.wait(next_pulse - game.clock.time)
        assert len(game.logged("coin")) == pulse
        assert game.machine.cashier.shown_spare == pulse % 2
    assert audit()["coin_units"] == 20
    game.wait(1)
    entries = ["5.00 USD in, bought 20. In hand: 20 credits", "Game started. In hand: 19 credits"]
    assert (credits(game), money_record(game)) == (20 - fires, entries[: 1 + fires])


def test_coins_further_apart_are_two_entries(rig):
    pulses(game := rig(COIN_OP), 2, gap=0.7, each_in_a_frame=True)
    assert len(money_record(game)) == 2


def test_a_game_started_during_a_payment_is_in_the_record_through_a_power_cut(rig):
    game = rig(COIN_OP)
    game.tap(C.P1_FIRE, C.COIN, C.P1_FIRE)
    assert money_record(rig(COIN_OP)) == ["1 unit in, bought 1. Game started. In hand: 0 credits"]


@pytest.mark.parametrize("dollars", [10, 100])
def test_a_note_at_a_hundred_pulses_a_dollar_is_no_fault(dollars):
    price = {"coins.units_per_credit": 100, "coins.meter": True}
    driver = games.machine(games.COIN_OP | price, frame_seconds=0.05, has_store=True)
    messages, saves = [], 0
    for frame in range(dollars * 200 + 80):
        changes = [Change(C.COIN, frame % 2 == 0)] if frame < dollars * 200 else []
        sent = [each for each in driver.step(*changes, messages=messages) if isinstance(each, Save)]
        messages = [Saved(save.serial) for save in sent]
        saves += sum("coins" in save.counts for save in sent)
    assert credits(driver) == dollars and not games.seen(driver, NoticeRaised)
    assert 1000 <= saves <= 1400


def test_a_train_that_never_ends_is_reported_and_slowed():
    driver, messages = games.machine(games.COIN_OP, frame_seconds=0.25, has_store=True), []
    for _ in range(4 * 3600):
        events = driver.step(Change(C.COIN, True), Change(C.COIN, False), messages=messages)
        messages = [Saved(each.serial) for each in events if isinstance(each, Save)]
    assert "may be faulty" in games.seen(driver, NoticeRaised)[0].text
    assert len(games.seen(driver, Save)) < 1500


def forget_all(game):
    shutil.rmtree(game.state, ignore_errors=True)


def test_the_meter_clicks_once_for_so_many_units(rig):
    game = rig(OUTPUTS + "units_per_meter_pulse = 5")
    pulses(game, 14)
    game.wait(3)
    assert (clicks(game), game.machine.cashier.meter.units_owed) == (2, 4)


def test_the_meter_waits_for_its_coin_to_be_on_disk(rig):
    game = rig(OUTPUTS)
    game.disk_keeps_up = False
    pulses(game, 1)
    game.wait(1)
    assert not any(each.state for each in game.pin("meter").states)
    game.disk_keeps_up = True
    game.wait(0.5)
    assert clicks(game) == 1


@pytest.mark.parametrize("label", [None, "BOOKS", "OUTPUT TEST", "WIRING WIZARD"])
def test_coins_on_the_operators_screens_are_credited_and_hold_none_open(rig, audit, label):
    game = rig(OUTPUTS, hertz=30)
    game.tap(C.SERVICE)
    assert not game.pin("lockout").state
    if label:
        open_menu_item(game, label)
    pulses(game, 2)
    assert (credits(game), audit()["coins"]) == (2, 2)
    game.wait(170 if label != "WIRING WIZARD" else 90)
    pulses(game, 1)
    game.wait(15 if label != "WIRING WIZARD" else 130)
    assert (game.machine.service, credits(game), game.machine.cashier.meter.units_owed) == (
        None,
        3,
        0,
    )


def test_the_meter_owes_its_clicks_while_the_wizard_has_let_go_of_it(rig):
    game = rig(OUTPUTS)
    game.tap(C.SERVICE)
    open_menu_item(game, "WIRING WIZARD")
    pulses(game, 2)
    game.wait(1)
    assert game.machine.cashier.meter.units_owed == 2


def test_the_input_tests_coins_are_booked_apart_and_buy_nothing(rig, audit):
    game = rig(OUTPUTS)
    game.tap(C.SERVICE)
    open_menu_item(game, "INPUT TEST")
    pulses(game, 2)
    game.parts.latch.post(Money((25,), counter=9, lost_events=1, faults=2))
    game.wait(0.5)
    assert game.machine.service.opened.test_units == 27 and game.pin("lockout").state
    books = audit()
    assert (credits(game), books["coin_units"], clicks(game)) == (0, 0, 0)
    names = ("test_coins", "test_units", "lost_events", "acceptor_faults")
    assert [books[name] for name in names] == [3, 27, 1, 2]
    assert rig(OUTPUTS).machine.cashier.counter == 9


def test_a_coin_that_is_dropping_as_the_wiring_changes_still_counts(rig):
    game = rig(COIN_OP)
    game.pin(C.COIN).drive_low()
    game.cabinet.work.poll(0.0)
    game.parts.latch.bind(bindings_for(games.settings_from({"pins.p1.up": 14})))
    game.wait(0.1)
    assert credits(game) == 1


def test_the_input_test_shows_bounce(rig):
    game = rig()
    game.tap(C.SERVICE)
    open_menu_item(game, "INPUT TEST")
    for _ in range(4):
        game.pin(C.P2_UP).drive_low()
        game.clock.advance(0.001)
        game.pin(C.P2_UP).drive_high()
        game.clock.advance(0.001)
    game.set(C.P2_UP, True)
    assert game.machine.service.opened.bounce_of(C.P2_UP) == pytest.approx(0.008)


def test_service_credits_are_apart_and_only_the_period_clears(rig, audit):
    game = rig(COIN_OP)
    pulses(game, 2)
    assert audit()["period"]["coin_units"] == 2
    collect(game)
    visit(game, "SERVICE CREDIT")
    books = audit()
    assert (books["credits"], books["coin_units"], books["service_credits"]) == (3, 2, 1)
    assert (books["period"]["coin_units"], books["period"]["service_credits"]) == (0, 1)
    open_menu_item(game, "BOOKS")
    game.tap(C.P1_RIGHT)
    assert ("coin units", "2", "0", "2") in game.machine.service.opened.rows()


def test_the_output_test_and_the_last_rounds(rig, audit):
    game = rig("[coins]\nmeter = true\nlockout = true")
    stack(game.table, "K 9 Q 8")
    game.sit()
    game.play_round()
    game.tap(C.SERVICE)
    open_menu_item(game, "OUTPUT TEST")
    game.tap(C.P1_RIGHT, C.P1_DOWN, C.P1_RIGHT)
    game.wait(0.3)
    assert (clicks(game), game.pin("lockout").state) == (1, True)
    game.tap(C.P1_FIRE)
    open_menu_item(game, "LAST TEN ROUNDS")
    assert (" WIN  K Q",) in game.machine.service.opened.rows()


def test_switching_to_coin_op_ends_free_stacks_and_is_remembered(rig):
    game = rig()
    game.sit()
    game.tap(C.SERVICE)
    for label in ("FREE PLAY", "A GAME COSTS", "VOLUME", "ROTATION"):
        go_to_menu_item(game, label)
        game.tap(C.P1_RIGHT)
    game.tap(C.SERVICE)
    assert chips(game) == [0, 0, 0]
    values = rig().machine.settings.values
    keys = ("coins.free_play", "coins.units_per_credit", "sound.volume", "display.rotation")
    assert [values[key] for key in keys] == [False, 2, 75, 90]
