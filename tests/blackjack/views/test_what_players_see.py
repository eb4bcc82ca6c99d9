"""What the screen says, at the moments when it could mislead."""

import pytest

from cabinet.blackjack.attract import Attract
from cabinet.blackjack.how_to_play import HowToPlay
from cabinet.blackjack.views.modern.columns import columns
from cabinet.blackjack.views.modern.hands import layout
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
    words,
)


def paid_in(coins, **settings):
    given = {key.replace("_", ".", 1): each for key, each in settings.items()}
    driver = machine(COIN_OP | {"game.hands": 0} | given)
    for control in (*[C.COIN] * coins, C.P1_FIRE, C.P1_FIRE):
        driver.tap(control)
    driver.wait(0.5)
    return driver


def go_broke(driver):
    driver.table.seats[1].chips = 10
    deal_next(driver.table, "10 8", "K 6", draws="K")
    driver.play_round(Plays(10, "HIT"))
    driver.wait(3)


def test_a_new_stack_gets_a_clean_seat():
    driver = paid_in(2, game_hands=0)
    go_broke(driver)
    assert {"26", "BUST -10", "OUT OF CHIPS"} <= set(words(driver))
    driver.tap(C.P1_FIRE)
    driver.step()
    assert "SET YOUR BET" in words(driver) and not {"26", "BUST -10"} & set(words(driver))


def test_so_does_reset():
    driver = at_table(1)
    deal_next(driver.table, "10 8", "K 7")
    driver.play_round(Plays())
    driver.wait(1)
    assert "LOSE -10" in words(driver)
    driver.tap(C.RESET)
    assert "LOSE -10" not in words(driver)


def test_every_bet_is_asked_for_in_words():
    driver = at_table(1, 2, 3)
    for _ in range(2):
        assert all("BET" in words(driver, seat) for seat in (1, 2, 3))
        assert any(text.startswith("SET YOUR BET, THEN FIRE") for text in words(driver))
        driver.play_round(Plays())
        driver.wait(1)


def test_a_bust_hand_is_offered_no_choice():
    driver = at_table(1)
    deal_next(driver.table, "10 8", "K 6", draws="K")
    follow_until(driver, Plays(10, "HIT"), lambda: driver.table.moments.all)
    assert "BUST -10" in words(driver) and "YOUR TURN" not in words(driver)


def test_credits_are_on_every_screen():
    driver = machine(COIN_OP)
    driver.tap(C.COIN)
    for _ in range(15):  # a whole lap of attract mode
        lately = []
        for _ in range(4):
            driver.wait(1)
            lately += words(driver)
        assert any("CREDITS 1" in text for text in lately), driver.machine.game.screen.page
    driver.tap(C.P1_FIRE)
    driver.tap(C.COIN)
    assert isinstance(driver.machine.game.screen, HowToPlay) and "CREDITS 2" in words(driver)


@pytest.mark.parametrize("coin_op", [False, True])
@pytest.mark.parametrize("sticks", [1, 2])
def test_select_to_join_throws_nobody_out(sticks, coin_op):
    driver = paid_in(3, controls_sticks=sticks, coins_free_play=not coin_op)
    if sticks == 2:
        driver.tap(C.P2_FIRE)
    for joiner in range(sticks + 1, 4):
        assert words(driver).count("HOLD ←") == 1
        driver.tap(C.SELECT)
        assert in_play(driver) == tuple(range(1, joiner + 1))


def test_a_bet_that_waits_for_ever_does_not_keep_the_table_open():
    driver = machine({"timeouts.player": 0, "timeouts.table": 30})
    driver.sit(1, 2)
    driver.wait(0.5)
    driver.tap(C.P1_FIRE)
    driver.wait(29)
    assert driver.table.is_open
    driver.wait(2)
    assert isinstance(driver.machine.game.screen, Attract)


def test_the_rules_can_be_picked_again_after_a_paid_game():
    driver = paid_in(2)
    go_broke(driver)
    assert "HOLD ← TO SEE HOW TO PLAY" in words(driver)
    hold(driver, C.P1_LEFT)
    for control in (C.P1_RIGHT, C.P1_FIRE):
        driver.tap(control)
    assert driver.machine.cashier.credits == 1
    driver.tap(C.P1_FIRE)
    deal_next(driver.table, "10 8", "K Q")
    assert driver.play_round(Plays())["rules"] == "standard"


def test_how_to_play_opens_from_the_table_and_costs_nothing():
    driver = paid_in(1)
    hold(driver, C.P1_LEFT)
    assert "TAKE A CARD" in words(driver)
    driver.tap(C.P1_FIRE)
    driver.wait(0.2)
    assert "SET YOUR BET" in words(driver) and chips(driver)[0] == 200


def test_a_match_under_way_cannot_be_given_other_rules_from_there():
    driver = at_table(1, hands=3)
    driver.play_round(Plays(1))
    driver.wait(1)
    hold(driver, C.P1_LEFT)
    driver.tap(C.P1_RIGHT)
    assert isinstance(driver.machine.game.screen, HowToPlay)
    assert driver.table.in_force.rules.name == "casino"


@pytest.mark.parametrize("width", [288, 320, 384])
def test_fewer_players_get_larger_cards_and_keep_their_sides(width):
    sizes = []
    for taken in ((False, True, False), (True, True, False), (True, True, True)):
        first, second, third = columns(width, 216, taken)
        assert first.whole.left < second.whole.left < third.whole.left
        sizes.append(layout(2, second.cards)[0])
    solo, two, three = (size.width * size.height for size in sizes)
    assert solo > two >= three
    assert two > three or width == 384  # where three have room for the broad cards too


def asked_about(hand, **game):
    driver = at_table(1, 2, 3, **{"rules": "standard"} | game)
    deal_next(driver.table, "10 8", *[hand] * 3)
    follow_until(driver, Plays(), lambda: driver.table.dealer.asked_seat)
    driver.step()
    return driver


def test_a_newcomer_reads_bet_and_double():
    assert "BET 10" in words(at_table(1, hands=5))
    shown = words(asked_about("5 6"))
    assert "DOUBLE→" in shown and not any("DBLE" in text or "?" in text for text in shown)


def test_every_seat_of_a_match_has_its_number():
    driver = at_table(1, 2, 3, hands=5)
    assert all(str(seat) in words(driver, seat) for seat in (1, 2, 3))


def test_a_paddles_turn_shows_every_zone_in_order():
    driver = asked_about("8 8", surrender=True)
    driver.step(messages=[Knob(3, 0.95)])
    zones = ["HIT", "DOUBLE", "SPLIT", "SURRENDER", "STAND"]
    assert [text for text in words(driver, 3) if text in zones][-5:] == zones


def test_the_large_word_says_what_fire_will_do():
    driver = asked_about("K 6", surrender=True)
    hold(driver, C.P3_LEFT)
    assert "PLAY ON" in words(driver, 3)
    driver.tap(C.P3_RIGHT)
    assert "SURRENDER" in words(driver, 3) and "STAND" not in words(driver, 3)


@pytest.mark.parametrize("hand, is_soft", [("A 7", True), ("K 8", False)])
def test_a_soft_total_is_marked(hand, is_soft):
    shown = words(asked_about(hand), 3)
    assert "18" in shown and ("SOFT" in shown) == is_soft
