"""People push early, lean on sticks, fiddle with knobs, press together and walk off."""

import itertools

import pytest

from cabinet.blackjack.attract import Attract
from cabinet.blackjack.events import Ask, Prompt
from cabinet.blackjack.how_to_play import HowToPlay
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.table.scores.best_runs import Contest
from cabinet.blackjack.table.table import Table
from cabinet.frame.controls import SEATS, Move, stick
from cabinet.frame.controls import Control as C
from cabinet.frame.inputs import Knob
from tests.games import (
    COIN_OP,
    Plays,
    at_table,
    chips,
    deal_next,
    follow_until,
    hold,
    in_play,
    machine,
    paid_table,
    restarted,
    seen,
    sign_all,
    taps,
    until,
    until_asked,
    win_a_round,
    words,
)

FIRES = [stick(seat, Move.FIRE) for seat in SEATS]
ONE_STICK = {"controls.sticks": 1}


def bet_on(hand, draws="", *, knob=None, **game):
    driver = at_table(1, **game)
    if knob is not None:
        turn(driver, knob)
    deal_next(driver.table, "10 8", hand, draws=draws)
    return driver


def turn(driver, position, seat=1):
    driver.step(messages=[Knob(seat, position)])


def screen(driver):
    return type(driver.machine.game.screen)


def in_hand(driver):
    return driver.machine.cashier.credits


@pytest.mark.parametrize(
    "held, lit",
    [
        ([C.P1_UP], "HIT"),
        ([C.P1_RIGHT], "DBLE"),
        ([C.P1_LEFT], "STAY"),  # which the rules refuse
        ([C.P1_UP, C.P1_RIGHT], "STAY"),
    ],
)
def test_a_stick_that_is_held_early_lights_its_choice(held, lit):
    driver = bet_on("2 3", "K", rules="standard")
    driver.tap(C.P1_FIRE)
    driver.wait(0.9)
    for control in held:
        driver.press(control)
    until_asked(driver, 1)
    driver.step()
    driver.tap(C.P1_FIRE)
    assert driver.table.dealer.round.players[0].actions == [lit]


def test_a_diagonal_that_settles_on_one_way_lights_it():
    driver = bet_on("2 3")
    driver.tap(C.P1_FIRE)
    driver.press(C.P1_UP)
    driver.press(C.P1_LEFT)
    until_asked(driver, 1)
    driver.release(C.P1_LEFT)
    driver.wait(0.4)
    assert driver.table.dealer.lit is Action.HIT


@pytest.mark.parametrize("is_still_held", [False, True])
@pytest.mark.parametrize(
    "hand, card, lit", [("K 6", "5", "STAY"), ("K 6", "4", "HIT"), ("A 5", "5", "HIT")]
)
def test_a_hit_to_a_hard_21_lights_stay(hand, card, lit, is_still_held):
    driver = bet_on(hand, card)
    driver.tap(C.P1_FIRE)
    until_asked(driver, 1)
    (driver.press if is_still_held else driver.tap)(C.P1_UP)
    driver.tap(C.P1_FIRE)
    until_asked(driver, 1)
    driver.wait(1)
    assert driver.table.dealer.lit == lit
    driver.release(C.P1_UP)
    driver.tap(C.P1_UP)
    assert driver.table.dealer.lit is Action.HIT


def test_left_and_right_go_by_fives_and_a_match_starts_at_10():
    driver, bets = at_table(1, hands=3), []
    for control in (None, C.P1_UP, C.P1_RIGHT, C.P1_UP, C.P1_LEFT, *[C.P1_LEFT] * 3, C.P1_RIGHT):
        driver.tap(control) if control else None
        bets.append(driver.table.seats[1].bet)
    assert bets == [10, 11, 15, 16, 15, 10, 5, 1, 5]


@pytest.mark.parametrize("seconds", [1.5, 6])
def test_holding_left_says_what_it_opens_and_changes_no_bet(seconds):
    driver = at_table(1, hands=3)
    taps(driver, C.P1_RIGHT, C.P1_UP)
    assert "SET YOUR BET, THEN FIRE. HOLD ←: RULES" in words(driver)
    driver.press(C.P1_LEFT)
    driver.wait(seconds)
    assert screen(driver) is HowToPlay
    driver.tap(C.P1_FIRE)
    driver.wait(1)
    assert (screen(driver), driver.table.seats[1].bet, driver.table.seats[1].placed) == (
        Table,
        16,
        0,
    )


def test_a_shorter_hold_still_runs_the_bet_down():
    driver = at_table(1, hands=3)
    hold(driver, C.P1_LEFT, 0.8)
    assert (screen(driver), driver.table.seats[1].bet) == (Table, 1)


@pytest.mark.parametrize("has_played", [False, True])
def test_a_paddles_hold_neither_places_the_bet_nor_deals(has_played):
    driver = at_table(1)
    if has_played:
        win_a_round(driver)
        driver.wait(1)
    turn(driver, 0.62)
    rounds = driver.table.rounds
    hold(driver, C.P1_FIRE, 3)
    assert {"BACK", "RULES", "STAND UP"} <= set(words(driver)) or not has_played
    assert screen(driver) is (Table if has_played else HowToPlay)
    driver.tap(C.P1_FIRE)
    driver.wait(3)
    seat = driver.table.seats[1]
    assert (seat.bet, driver.table.asked(seat), driver.table.rounds) == (16, Ask.BET, rounds)
    hold(driver, C.P1_FIRE, 0.3)
    assert driver.table.dealer.is_dealing


@pytest.mark.parametrize("hands", [0, 3])
@pytest.mark.parametrize("coin_op", [False, True])
def test_a_broken_bank_is_seen_whatever_is_pressed(hands, coin_op):
    driver = paid_table(2, 1, settings={"game.hands": hands, "coins.free_play": not coin_op})
    credits, driver.table.seats[1].chips = in_hand(driver), 990
    deal_next(driver.table, "10 8", "K Q")
    driver.play_round(Plays(25))
    for press in range(45):
        assert "WIN +25" in words(driver) or press >= 12
        driver.tap(C.P1_FIRE)
        driver.wait(0.3)
    seat = driver.table.seats[1]
    assert (seat.chips, seat.run.initials, in_hand(driver)) == (1015, "---", credits)


@pytest.mark.parametrize("order", list(itertools.permutations(SEATS)))
@pytest.mark.parametrize("presses", [1, 2])
def test_three_friends_a_quarter_of_a_second_apart_all_sit(order, presses):
    driver = machine(COIN_OP, frame_seconds=0.05)
    taps(driver, *[C.COIN] * 3)
    for press in range(presses):
        for seat in order:
            driver.tap(stick(seat, Move.FIRE))
            driver.wait(0.2)
        assert press or "SEATS 1+2+3 ARE IN. STARTING IN 6" in words(driver)
    driver.wait(7)
    assert (in_play(driver), in_hand(driver)) == (SEATS, 0)
    assert not driver.table.seats.placed() and len(seen(driver, Prompt)) == 3


def test_with_two_credits_the_first_two_to_press_sit():
    driver = machine(COIN_OP)
    taps(driver, C.COIN, C.COIN, C.P3_FIRE, C.P1_FIRE, C.P2_FIRE)
    driver.wait(7)
    assert in_play(driver) == (1, 3)


def test_a_press_before_the_coins_buys_nothing_later():
    driver = machine(COIN_OP)
    taps(driver, C.P1_FIRE, C.COIN, C.COIN, C.P2_FIRE)
    assert (in_play(driver), in_hand(driver)) == ((2,), 1)


@pytest.mark.parametrize("coins, is_held_back", [(1, False), (2, True)])
def test_the_first_deal_waits_a_moment_if_a_friend_could_join(coins, is_held_back):
    driver = paid_table(coins, 1)
    driver.tap(C.P1_FIRE)
    driver.wait(0.8)
    assert driver.table.dealer.is_dealing != is_held_back
    driver.wait(1)
    assert driver.table.dealer.is_dealing


@pytest.mark.parametrize("is_cut", [False, True])
@pytest.mark.parametrize("rounds_before", [0, 1])
def test_a_match_keeps_its_rules_and_says_so(rounds_before, is_cut):
    driver = paid_table(2, 1, settings={"game.hands": 3})
    for _ in range(rounds_before):
        win_a_round(driver)
    driver.table.dealer.shoe.cards.sort(key=lambda card: card.value != 9)
    follow_until(driver, Plays(), lambda: driver.table.dealer.asked_seat)
    driver.press(C.RIGHT_DIFFICULTY)
    assert "THE MATCH KEEPS CASINO RULES" in words(driver)
    if is_cut:
        driver = restarted(driver)
        driver.press(C.RIGHT_DIFFICULTY)
    while in_play(driver):
        assert driver.play_round(Plays(1))["rules"] == "casino"
    assert len(driver.table.seats.rankings[Contest(3, "casino")]) == 1
    sign_all(driver)
    driver.tap(C.P1_FIRE)
    assert driver.play_round(Plays(1))["rules"] == "private"


def finished_by_one_stick(coins):
    driver = paid_table(coins, 1, 2, settings=ONE_STICK | {"game.hands": 3})
    for _ in range(3):
        win_a_round(driver)
    sign_all(driver)
    return driver


def test_the_second_player_at_one_stick_gets_a_rematch_by_it():
    driver = finished_by_one_stick(4)
    assert not any("SELECT" in text for text in words(driver))
    taps(driver, C.P1_FIRE, C.P1_RIGHT, C.P1_FIRE)
    assert (in_play(driver), in_hand(driver)) == ((1, 2), 0)


def test_fire_alone_declines_it_and_a_hold_still_adds_a_player():
    driver = finished_by_one_stick(4)
    taps(driver, C.P1_FIRE, C.P1_FIRE)
    driver.wait(1)
    assert (in_play(driver), in_hand(driver)) == ((1,), 1)
    hold(driver, C.P1_LEFT, 1.5)
    taps(driver, C.P1_UP, C.P1_FIRE)
    assert (in_play(driver), in_hand(driver), driver.table.seats[1].bet) == ((1, 2), 0, 10)


def test_a_coin_that_comes_late_brings_the_question():
    driver = finished_by_one_stick(3)
    driver.tap(C.P1_FIRE)
    assert "YES→" not in words(driver)
    taps(driver, C.COIN, C.P1_RIGHT, C.P1_FIRE)
    assert in_play(driver) == (1, 2)


def test_attract_mode_returns_soon_after_the_last_match():
    driver = finished_by_one_stick(2)
    driver.wait(14)
    assert any(text.startswith("ANOTHER GO? ") for text in words(driver))
    driver.wait(5)
    assert screen(driver) is Attract


def test_but_an_open_stack_that_broke_the_bank_stays_on_show():
    driver = at_table(1)
    driver.table.seats[1].chips = 990
    win_a_round(driver)
    sign_all(driver)
    driver.wait(60)
    assert chips(driver)[0] == 1000


@pytest.mark.parametrize("switch", [C.RESET, C.SELECT])
@pytest.mark.parametrize("fires", [0, 1])
@pytest.mark.parametrize("coin_op", [False, True])
def test_the_consoles_switches_start_a_game_in_free_play_only(switch, fires, coin_op):
    driver = machine({"coins.free_play": not coin_op})
    taps(driver, *[C.COIN] * coin_op, *[C.P1_FIRE] * fires, switch)
    driver.wait(1)
    assert (chips(driver), in_hand(driver)) == ([0 if coin_op else 200, 0, 0], coin_op)
    assert seen(driver, Prompt) == ([] if coin_op else [Prompt(1, Ask.BET)])


def test_a_knob_that_is_fiddled_with_picks_no_rules_and_buys_no_seats():
    driver = machine(COIN_OP | ONE_STICK)
    turn(driver, 0.1)
    taps(driver, *[C.COIN] * 3, C.P1_FIRE)
    for position in (0.5, 0.0, 1.0):
        turn(driver, position)
        driver.wait(2)
    hold(driver, C.P1_FIRE, 0.2)
    assert (driver.table.in_force.rules.name, in_play(driver)) == ("casino", (1,))


def test_a_paddle_picks_the_rules_by_a_hold_and_the_switch_takes_them_back():
    driver = machine()
    turn(driver, 0.1)
    hold(driver, C.P1_FIRE, 3)  # from the title
    assert "CASINO RULES (HOLD FIRE TO CHANGE)" in words(driver)
    hold(driver, C.P1_FIRE, 2)
    assert (screen(driver), driver.table.in_force.rules.name) == (HowToPlay, "standard")
    driver.press(C.RIGHT_DIFFICULTY)
    assert driver.table.in_force.rules.name == "private"


def test_of_a_stick_and_a_paddle_the_one_last_moved_leads():
    driver = bet_on("K Q", knob=0.0)
    taps(driver, C.P1_RIGHT, C.P1_RIGHT)
    turn(driver, 0.02)  # a dirty pot
    driver.tap(C.P1_FIRE)
    until_asked(driver, 1)
    assert driver.table.dealer.lit is Action.STAY
    driver.tap(C.P1_FIRE)
    until_asked(driver, 1, Ask.BET)
    assert (chips(driver)[0], driver.table.seats[1].bet) == (210, 10)
    turn(driver, 1.0)
    assert driver.table.seats[1].bet == 25


def test_one_who_walks_off_keeps_a_stack_and_holds_up_no_verdict():
    driver = paid_table(3, *SEATS, settings={"timeouts.player": 10})
    table = driver.table
    win_a_round(driver)
    while table.seats[1].in_play:
        deal_next(table, "10 8", "K Q", "K 7")
        until_asked(driver, 1, Ask.BET)
        taps(driver, *FIRES[:2])
        until(driver, lambda: table.dealer.is_dealing)
        driver.play_round(Plays())
    sign_all(driver)
    assert "YOU WIN BY 80" in words(driver, 1) and table.seats.rivals.wins == {1: 1, 2: 0}
    until(driver, lambda: not table.is_open, 130)
    assert (table.seats[3].waiting, chips(driver)[2], table.seats[3].rounds) == (True, 210, 1)


def test_the_lamps_follow_whoever_is_waited_for():
    driver = at_table(1, 3)
    game = driver.machine.game
    deal_next(driver.table, "10 8", "K Q", "K Q")
    assert game.seats_asked == {1, 3}
    driver.tap(C.P1_FIRE)
    assert game.seats_asked == {3}
    driver.tap(C.P3_FIRE)
    assert game.seats_asked == set()
    until_asked(driver, 3)
    assert game.seats_asked == {3}
