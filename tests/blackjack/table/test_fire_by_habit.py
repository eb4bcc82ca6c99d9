"""A rhythm of presses that is kept up from the last hand neither signs a score nor spends."""

import itertools

import pytest

from cabinet.frame.controls import Control as C
from cabinet.frame.inputs import Knob
from tests.games import Plays, deal_next, in_play, paid_table, restarted, taps, words

# The hands in a match, and the chips and cards with which its last is played.
ENDINGS = {
    "broke": (0, 1, "K 7"),
    "broke in a match": (5, 1, "K 7"),
    "bank": (0, 999, "K Q"),
    "bank in a match": (5, 999, "K Q"),
    "end of a match": (3, 200, "K Q"),
}
RHYTHMS = {
    "three a second": [0.33],
    "slow": [1.2],
    "slower": [2.5],
    "uneven": [0.2, 1.3, 0.6, 0.9],
}


def on_the_last_hand(ending, coins=4, seats=(1,), sticks=3):
    hands, chips, cards = ENDINGS[ending]
    driver = paid_table(coins, *seats, settings={"game.hands": hands, "controls.sticks": sticks})
    for seat in seats:
        driver.table.seats[seat].chips = chips
        driver.table.seats[seat].rounds = 2
    deal_next(driver.table, "10 8", *[cards] * len(seats))
    return driver


def drum(driver, gaps, seconds, controls=(C.P1_FIRE,)):
    end = driver.machine.now + seconds
    for gap in itertools.cycle(gaps):
        taps(driver, *controls)
        driver.wait(gap)
        if driver.machine.now > end:
            return


def initials(driver):
    return {run.initials for runs in driver.table.seats.rankings.lists.values() for run in runs}


def in_hand(driver):
    return driver.machine.cashier.credits


@pytest.mark.parametrize("controller", ["stick", "shared stick", "paddle"])
@pytest.mark.parametrize("rhythm", RHYTHMS)
@pytest.mark.parametrize("ending", ENDINGS)
def test_a_rhythm_neither_spends_nor_signs_and_a_pause_ends_it(ending, rhythm, controller):
    seats, sticks = ((1, 2), 1) if controller == "shared stick" else ((1,), 3)
    driver = on_the_last_hand(ending, 3 + len(seats), seats, sticks)
    if controller == "paddle":
        driver.step(messages=[Knob(1, 1.0)])
    drum(driver, RHYTHMS[rhythm], 82)
    assert (driver.table.rounds, in_play(driver), in_hand(driver)) == (1, (), 3)
    assert initials(driver) == (set() if "broke" in ending else {"---"})
    driver.wait(1.5)
    driver.tap(C.P1_FIRE)
    assert (in_play(driver), in_hand(driver)) == ((1,), 2)


@pytest.mark.parametrize("ending", ENDINGS)
def test_nor_does_one_with_a_push_in_it(ending):
    driver = on_the_last_hand(ending)
    drum(driver, [0.4], 40, (C.P1_DOWN, C.P1_FIRE))
    assert (in_play(driver), in_hand(driver)) == ((), 3) and initials(driver) <= {"---"}


def test_the_press_for_the_next_bet_spends_nothing_and_the_screen_says_when_one_would():
    driver = on_the_last_hand("broke")
    driver.play_round(Plays(1))
    driver.wait(0.45)
    driver.tap(C.P1_FIRE)
    assert in_hand(driver) == 3 and "LET GO OF FIRE" in words(driver)
    driver.wait(2.5)
    assert "FIRE TO PLAY" in words(driver)
    driver.tap(C.P1_FIRE)
    assert in_hand(driver) == 2


@pytest.mark.parametrize("ending", ["bank", "end of a match"])
def test_presses_that_run_on_from_the_initials_spend_nothing(ending):
    driver = on_the_last_hand(ending)
    driver.play_round(Plays(1))
    driver.wait(6)
    driver.tap(C.P1_UP)
    drum(driver, [0.5], 10)
    assert (initials(driver), in_hand(driver)) == ({"BAA"}, 3)


def test_nor_do_they_sign_for_the_next_seat_of_a_shared_stick():
    driver = on_the_last_hand("bank", seats=(1, 2), sticks=1)
    driver.play_round(Plays(1))
    driver.wait(6)
    drum(driver, [0.5], 10)
    assert initials(driver) == {"AAA", "---"}


def test_a_friends_coin_is_not_taken_by_the_drumming():
    driver = on_the_last_hand("broke", coins=1)
    drum(driver, [0.33], 10)
    driver.tap(C.COIN)
    drum(driver, [0.33], 10)
    assert in_hand(driver) == 1
    driver.tap(C.P2_FIRE)
    assert in_play(driver) == (2,)


def test_a_coin_for_another_go_needs_no_pause():
    driver = on_the_last_hand("broke", coins=1)
    driver.play_round(Plays(1))
    driver.wait(1.5)
    taps(driver, C.COIN, C.P1_FIRE)
    assert in_play(driver) == (1,)


def test_drumming_through_a_restart_spends_nothing():
    driver = on_the_last_hand("broke")
    shoe = paid_table(1, 1).table.dealer.shoe
    drum(driver, [0.33], 10)
    driver.table.dealer.shoe = shoe
    driver = restarted(driver)
    drum(driver, [0.33], 10)
    assert in_hand(driver) == 3
