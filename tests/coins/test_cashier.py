"""The cashier and its meter by themselves, with the test standing in for the store."""

from collections import Counter

import pytest

from cabinet.coins.cashier import Cashier, Till
from cabinet.coins.price import Offer, Price
from cabinet.coins.saved_coins import SavedCoins
from cabinet.frame.bookkeeping import Topic
from cabinet.frame.events import CoinCounted, Noted, Save
from cabinet.frame.inputs import Money
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Beep
from cabinet.saved_form import DamagedError
from tests.games import text_of

# 50 cents a game, and three for a dollar.
PULSES = Price(2, ((4, 3),), currency="USD", unit_value=25)
SERIAL = PULSES._replace(in_pulses=False)


class Desk:
    """A cashier, and all that it has sent out."""

    def __init__(self, price=SERIAL, saved=None, units_per_click=0):
        self.outbox = Outbox(has_store=True)
        self.cashier = Cashier(self.outbox, price)
        self.meter = self.cashier.meter
        if units_per_click:
            self.meter.units_per_click = units_per_click
        self.books, self.record, self.events, self.sent = Counter(), [], [], 0
        if saved:
            saved.put_in(self.cashier)

    def frame(self, seconds=0.01, *, is_written=True):
        self.outbox.send_save()
        for event in self.outbox.take():
            self.events.append(event)
            if isinstance(event, Save):
                self.books.update(event.counts)
                self.sent = event.serial
            elif isinstance(event, Noted):
                if event.amends:
                    self.record.pop()
                self.record.append((event.topic, text_of(event)))
        if is_written:
            self.outbox.confirm(self.sent)
        self.cashier.tick(seconds, drives_meter=True)

    def pay(self, *coins, is_written=True):
        for units in coins:
            self.cashier.take(Money((units,)))
            self.frame(is_written=is_written)
        return self

    def shown(self):
        return self.cashier.offer.credits, self.cashier.offer.spare_units

    def texts(self):
        self.frame(0)
        return [text for _, text in self.record]

    def after_a_power_cut(self, price=None):
        saved = SavedCoins.read(SavedCoins.of(self.cashier, 0).document())
        return Desk(price or self.cashier.price, saved, self.meter.units_per_click)


def test_a_new_cashier_has_nothing():
    desk = Desk()
    assert SavedCoins.of(desk.cashier, 0) == SavedCoins()
    assert desk.cashier.offer == Offer(SERIAL, 0, 0, False)
    assert not desk.cashier.spend() and desk.texts() == [] and not desk.events


def test_each_coin_is_booked_recorded_and_announced():
    desk = Desk().pay(1, 4)
    assert desk.texts() == [
        "0.25 USD in, bought 0. In hand: 0 credits and 0.25 USD",
        "1.00 USD in, bought 3. In hand: 3 credits and 0.25 USD",
    ]
    counts = {"coins": 2, "coin_units": 5, "valued_units": 5, "money_USD": 125}
    assert desk.books == counts | {"credits_bought": 3}
    announced = [each for each in desk.events if not isinstance(each, Save | Noted)]
    assert announced == [Beep.COIN, CoinCounted(1, 0), Beep.COIN, CoinCounted(4, 3)]
    assert {topic for topic, _ in desk.record} == {Topic.COIN}


def test_a_credit_is_neither_shown_nor_spent_until_it_is_on_disk():
    desk = Desk().pay(3, is_written=False)
    till = Till(desk.cashier)
    assert (desk.shown(), till.credits, till.spend()) == ((0, 0), 0, False)
    desk.frame()
    assert (desk.shown(), till.credits, till.spend(), till.spend()) == ((1, 1), 1, 1, 0)


def test_service_credits_add_to_those_in_hand_and_are_no_takings():
    desk = Desk().pay(3)
    desk.books.clear()
    desk.cashier.give_service_credits()
    desk.cashier.give_service_credits(2)
    assert desk.shown() == (1, 1)
    assert desk.texts()[1:] == [
        "1 service credit given. In hand: 2 credits and 0.25 USD",
        "2 service credits given. In hand: 4 credits and 0.25 USD",
    ]
    desk.frame()
    assert (desk.shown(), desk.books) == ((4, 1), {"service_credits": 3})
    assert [each for each in desk.events if isinstance(each, CoinCounted)] == [CoinCounted(3, 1)]
    assert desk.record[-1][0] is Topic.CREDIT


def test_spending_takes_one_credit_and_ends_the_bonus_but_keeps_spare_units():
    desk = Desk().pay(7)
    assert desk.cashier.spend()
    assert desk.texts()[-1] == "Game started. In hand: 3 credits and 0.25 USD"
    assert (desk.shown(), desk.books["credits_spent"]) == ((3, 1), 1)
    assert [desk.pay(1).shown() for _ in range(3)] == [(4, 0), (4, 1), (6, 0)]


def test_a_bonus_under_way_outlasts_a_power_cut():
    assert Desk(PULSES).pay(1, 1, 1).after_a_power_cut().pay(1).shown() == (3, 0)


def test_a_bonus_that_was_ended_stays_ended_after_a_power_cut():
    desk = Desk(PULSES).pay(1, 1, 1)
    assert desk.cashier.spend()  # while more pulses might still have come
    assert desk.after_a_power_cut().pay(1).shown() == (1, 0)


def test_a_bonus_begun_after_a_game_outlasts_a_power_cut():
    desk = Desk().pay(2)
    desk.cashier.spend()
    assert desk.pay(2).after_a_power_cut().pay(2).shown() == (3, 0)


@pytest.mark.parametrize("pause, credits, entries", [(0.5, 2, 2), (0.6, 1, 3)])
def test_pulses_half_a_second_apart_are_one_payment(pause, credits, entries):
    desk = Desk(PULSES).pay(1, 1)
    desk.cashier.spend()
    for _ in range(2):
        desk.frame(pause / 2)
    desk.pay(1, 1).frame(1)
    assert (desk.shown(), len(desk.texts())) == ((credits, 0), entries)


def test_the_wait_for_the_next_pulse_runs_from_the_end_of_the_last():
    desk = Desk(PULSES).pay(1)
    assert not desk.cashier.is_in_a_pulse_train
    desk.frame(0.4)
    desk.cashier.end_pulse()
    desk.frame(5)  # a stall, which came before the line opened
    desk.frame(0.4)
    assert desk.pay(1).cashier.is_in_a_pulse_train
    desk.frame(0.6)
    assert not desk.cashier.is_in_a_pulse_train


def test_a_pulse_after_a_pause_begins_a_new_payment():
    desk = Desk(PULSES).pay(1)
    desk.frame(0.6)
    assert len(desk.pay(1).texts()) == 2 and not desk.cashier.is_in_a_pulse_train


def test_games_started_during_a_payment_get_their_own_entries_when_it_ends():
    desk = Desk(PULSES).pay(1, 1, 1, 1)
    desk.cashier.spend()
    assert desk.texts() == ["1.00 USD in, bought 3. Game started. In hand: 2 credits"]
    desk.cashier.spend()
    assert desk.texts() == ["1.00 USD in, bought 3. 2 games started. In hand: 1 credit"]
    desk.frame(1)
    assert desk.texts() == [
        "1.00 USD in, bought 3. In hand: 3 credits",
        "Game started. In hand: 2 credits",
        "Game started. In hand: 1 credit",
    ]


@pytest.mark.parametrize("price, entries", [(PULSES, 1), (SERIAL, 2)])
def test_only_pulses_share_an_entry_for_being_in_one_save(price, entries):
    desk = Desk(price)
    desk.cashier.take(Money((1,)))
    desk.cashier.tick(0, drives_meter=False)
    desk.cashier.tick(1, drives_meter=False)
    desk.cashier.take(Money((1,)))
    assert len(desk.texts()) == entries


def test_test_coins_are_booked_apart_and_buy_nothing():
    desk = Desk(PULSES, units_per_click=1)
    for _ in range(2):
        desk.cashier.take_as_test(Money((2,), 9, lost_events=1, faults=3))
        desk.frame()
    counts = {"test_coins": 2, "test_units": 4, "test_valued_units": 4, "test_money_USD": 100}
    assert desk.books == counts | {"lost_events": 2, "acceptor_faults": 6}
    assert SavedCoins.of(desk.cashier, 0) == SavedCoins(acceptor_counter=9)
    assert desk.pay(2).texts() == [
        "1.00 USD in, as a test",
        "0.50 USD in, bought 1. In hand: 1 credit",
    ]


def test_a_lower_price_turns_spare_units_into_credits_and_books_no_coin():
    desk = Desk(Price(4, in_pulses=False)).pay(7).after_a_power_cut(Price(2))
    assert desk.texts() == ["1 credit from the new price. In hand: 2 credits and 1 unit"]
    assert (desk.shown(), +desk.books) == ((2, 1), {"credits_bought": 1})


def test_a_higher_price_takes_no_credit_back():
    desk = Desk().pay(5)
    desk.cashier.set_price(Price(10))
    assert (desk.pay(8).shown(), desk.pay(1).shown()) == ((3, 9), (4, 0))


def test_credits_are_held_back_until_the_store_works_and_then_come_back_once():
    desk = Desk(saved=SavedCoins(2, 1, 1))
    desk.cashier.hold_back()
    desk.frame(is_written=False)
    assert (desk.shown(), desk.cashier.spend()) == ((0, 1), False)
    desk.frame()
    desk.frame()
    assert desk.shown() == (2, 1)
    assert not any(isinstance(each, CoinCounted) for each in desk.events)


def test_money_is_refused_in_free_play_at_99_credits_and_with_a_failing_store():
    assert Desk(saved=SavedCoins(98)).cashier.wants_money
    assert not Desk(saved=SavedCoins(99)).cashier.wants_money
    assert not Desk(Price(free_play=True)).cashier.wants_money
    (desk := Desk()).outbox.store_is_failing = True
    assert not desk.cashier.wants_money and desk.cashier.offer.refuses_coins


def test_the_acceptors_counter_counts_as_saved_only_once_it_is_on_disk():
    desk = Desk(saved=SavedCoins(acceptor_counter=4))
    assert desk.pay(1).cashier.counter == 4
    desk.cashier.take(Money((1,), 5))
    desk.frame(is_written=False)
    assert (desk.cashier.counter, desk.cashier.saved_counter) == (5, 4)
    desk.frame()
    assert desk.cashier.saved_counter == 5


def test_a_game_is_booked_with_its_length():
    desk = Desk()
    for seconds in (61.6, -3):
        Till(desk.cashier).game_over(seconds)
    desk.frame()
    assert desk.books == {"games": 2, "game_seconds": 62}


def coil(desk, frames, **how):
    """Returns a 1 for each frame of 40 ms in which the meter is driven, and a 0 for the others."""
    states = ""
    for _ in range(frames):
        desk.frame(0.04, **how)
        states += str(int(desk.meter.is_on))
    return states


def test_the_meter_clicks_for_whole_steps_once_they_are_on_disk():
    desk = Desk(units_per_click=2).pay(1, 3, is_written=False)
    assert coil(desk, 3, is_written=False) == "000"
    assert (coil(desk, 14), desk.meter.units_owed) == ("11100011100000", 0)
    assert (coil(desk.pay(1), 3), desk.meter.units_owed) == ("000", 1)


def test_a_click_is_owed_until_it_has_ended_and_that_is_saved():
    desk = Desk(units_per_click=1).pay(1)
    assert desk.meter.is_on and coil(desk.after_a_power_cut(), 8) == "11100000"
    sent = desk.sent
    assert coil(desk, 4) == "1100" and desk.sent == sent + 1
    assert coil(desk.after_a_power_cut(), 3) == "000"


def test_a_test_click_pays_off_nothing_and_no_meter_is_owed_nothing():
    desk = Desk(units_per_click=2).pay(1)
    desk.meter.test()
    assert (coil(desk, 9), desk.meter.units_owed) == ("111000000", 1)
    assert Desk().pay(3).meter.units_owed == 0


def test_the_saved_form_keeps_its_keys_and_each_figure():
    document = {"credits": 1, "spare_units": 2, "streak_units": 12, "streak_credits": 1}
    document |= {"meter_units": 5, "acceptor_counter": 255, "paid_games": 3}
    desk = Desk(Price(10), SavedCoins.read(document))
    assert SavedCoins.of(desk.cashier, 3).document() == document
    assert SavedCoins.read(document).document() == document
    with pytest.raises(DamagedError):
        SavedCoins.read(document | {"acceptor_counter": 256})
