"""Matches, their finish, and the lists of best runs."""

import pytest

from cabinet.blackjack.attract import Attract
from cabinet.blackjack.autoplay import next_control
from cabinet.blackjack.rules.cards import DECK, parse_card
from cabinet.blackjack.sounds import Cue
from cabinet.blackjack.table.scores.best_runs import KEPT_LISTS, OPEN_ENDED, BestRuns, Contest, Run
from cabinet.frame.controls import Control as C
from tests.games import (
    COIN_OP,
    Plays,
    at_table,
    chips,
    deal_next,
    hold,
    in_play,
    machine,
    open_menu_item,
    until,
    words,
)
from tests.rig import credits, pulses

THREE_HANDS = Contest(3, "casino")
MATCH = "[coins]\nfree_play = false\n[game]\nhands = 3\n[timeouts]\nplayer = 10\n"


def win(driver, bet=10):
    deal_next(driver.table, "10 8", *["K Q"] * len(in_play(driver)))
    driver.play_round(Plays(bet))


def listed(table, contest=THREE_HANDS):
    return [(run.initials, run.chips) for run in table.seats.rankings[contest]]


def on_top(table, cards):
    """Stacks these cards on a whole deck, which the store needs in order to restore it."""
    first = [parse_card(card) for card in cards.split()]
    table.dealer.shoe.cards = first + [card for card in DECK if card not in first]
    table.dealer.shoe.dealt = 0


def press_until(game, plan, condition):
    for _ in range(3000):
        if condition():
            return
        control = next_control(game.table, plan)
        game.tap(control) if control else game.frame()
    raise AssertionError("it never happened")


def test_three_seats_by_the_pins_with_a_late_joiner_a_timeout_and_two_power_cuts(rig, audit):
    game = rig(MATCH)
    pulses(game, 4)
    game.sit()
    game.tap(C.P2_FIRE)
    game.wait(0.5)
    on_top(game.table, "9S KS 10S 8S QS 8H")  # seat 1 wins, and seat 2 loses
    game.play_round(Plays(10))

    game.tap(C.P3_FIRE)
    assert (in_play(game), credits(game)) == ((1, 2, 3), 1)
    assert [words(game, seat).count(f"HAND {n} OF 3") for seat, n in ((1, 2), (3, 1))] == [1, 1]
    on_top(game.table, "KH 9S KS 10S QH 8S QS 8H")
    press_until(game, Plays(10), lambda: game.table.dealer.asked_seat == 2)
    game.wait(10.5)  # seat 2 says nothing, and is made to stay
    assert game.play_round(Plays(10))["seats"][1]["actions"] == ["STAY"]
    assert chips(game) == [220, 180, 210] and game.table.seats[2].away

    game.tap(C.P2_UP, C.P2_DOWN)
    assert "LAST HAND! SET YOUR BET, THEN FIRE" in words(game)
    on_top(game.table, "KH 9S KS 10S QH 8S QS 8H")
    press_until(game, Plays(10), lambda: game.table.dealer.asked_seat == 1)
    game = rig(MATCH)
    assert game.logged("prompt")[0]["cards"] == ["KS", "QS"]
    game.play_round(Plays(10))
    game.wait(2)
    assert (chips(game), in_play(game)) == ([230, 170, 220], (3,))
    assert {"SCORE 230", "1ST", "SEAT 3 PLAYS ON"} <= set(words(game, 1))

    game.tap(C.P1_UP, C.P1_FIRE, C.P1_UP, C.P1_UP, C.P1_FIRE)
    game = rig(MATCH)
    assert game.table.seats[1].signing.cursor == 2
    game.tap(C.P1_DOWN, C.P1_FIRE)
    on_top(game.table, "KH 10S QH 8H")
    game.play_round(Plays(25))
    game.wait(22)  # the others do not sign
    assert listed(game.table) == [("---", 245), ("BC-", 230), ("---", 170)]
    assert "YOU WIN BY 15" in words(game, 3) and "SEAT 3 WINS" in words(game, 1)
    assert {"2ND", "2  BC-", "ANOTHER GO?", "FIRE TO PLAY"} <= set(words(game, 1))

    game.tap(C.P1_FIRE, C.P2_FIRE)
    assert (in_play(game), chips(game)[0], credits(game)) == ((1,), 200, 0)
    assert "INSERT COIN" in words(game, 2)
    assert audit()["credits_spent"] == 4
    assert listed(rig(MATCH).table) == listed(game.table)


def test_the_last_hand_is_announced_once():
    driver = at_table(1, hands=3)
    for announced in (0, 1, 1):
        win(driver)
        driver.wait(1)
        assert driver.events.count(Cue.LAST_HAND) == announced
    driver.wait(2)
    assert (in_play(driver), driver.events.count(Cue.FINISH)) == ((), 1)


@pytest.mark.parametrize("stack, hand, score", [(10, "K 7", []), (990, "K Q", [("---", 1000)])])
def test_going_broke_or_breaking_the_bank_ends_a_match_sooner(stack, hand, score):
    driver = at_table(1, hands=3)
    driver.table.seats[1].chips = stack
    deal_next(driver.table, "10 8", hand)
    driver.play_round(Plays(10))
    assert (in_play(driver), listed(driver.table)) == ((), score)


def test_hammering_fire_through_the_end_neither_signs_nor_spends():
    driver = machine(COIN_OP | {"game.hands": 3})
    for control in (C.COIN, C.COIN, C.P1_FIRE, C.P1_FIRE):
        driver.tap(control)
    for _ in range(3):
        win(driver)
    for _ in range(20):
        driver.tap(C.P1_FIRE)
        driver.wait(0.1)
    signing = driver.table.seats[1].signing
    assert signing.cursor == 0
    driver.wait(1.5)
    for _ in range(6):
        driver.tap(C.P1_FIRE)
        driver.wait(0.1)
    assert (signing.finished, driver.machine.cashier.credits) == (True, 1)


@pytest.mark.parametrize(
    "game, contest",
    [
        ({"hands": 4}, Contest(4, "casino")),
        ({"rules": "private"}, Contest(3, "private")),
        ({"rules": "standard", "decks": 2}, Contest(3, "standard decks=2")),
        ({"coach": "hint"}, Contest(3, "casino", hinted=True)),
        ({"coach": "grade"}, THREE_HANDS),
    ],
)
def test_each_kind_of_match_has_its_own_list(game, contest):
    driver = at_table(1, **{"hands": 3} | game)
    assert driver.table.contest == contest
    while in_play(driver):
        win(driver)
    lists = driver.table.seats.rankings.lists
    assert [each for each, runs in lists.items() if runs] == [contest]


def test_a_match_that_is_walked_away_from_has_no_score():
    driver = at_table(1, hands=10)
    for _ in range(5):
        win(driver, 25)
    until(driver, lambda: isinstance(driver.machine.game.screen, Attract), 200)
    assert not any(driver.table.seats.rankings.lists.values())


def test_the_oldest_list_makes_way_but_never_the_open_ended_one():
    best = BestRuns()
    best.enter(OPEN_ENDED, Run(500, 9))
    for hands in range(3, 3 + KEPT_LISTS):
        best.enter(Contest(hands, "casino"), Run(200, hands))
    assert len(best.lists) == KEPT_LISTS and best[OPEN_ENDED] and not best[THREE_HANDS]


def stand_up(driver):
    hold(driver, C.P1_LEFT, 2)
    for control in (C.P1_LEFT, C.P1_FIRE, C.P1_RIGHT, C.P1_FIRE):
        driver.tap(control)


def test_an_open_ended_run_can_be_ended_and_signed():
    driver = at_table(1)
    win(driver)
    driver.wait(1)
    stand_up(driver)
    driver.wait(1.6)
    for control in (C.P1_UP, C.P1_FIRE, C.P1_FIRE, C.P1_FIRE):
        driver.tap(control)
    assert (in_play(driver), listed(driver.table, OPEN_ENDED)) == ((), [("BAA", 210)])
    assert {"TOP STACK 210", "1ST EVER"} <= set(words(driver))


@pytest.mark.parametrize(
    "after_the_hold",
    [[C.P1_FIRE], [C.P1_LEFT, C.P1_FIRE, C.P1_FIRE, C.P1_FIRE], [C.P1_RIGHT, C.P1_FIRE]],
)
def test_nobody_stands_up_by_leaning_on_the_stick_and_firing(after_the_hold):
    driver = at_table(1)
    win(driver)
    driver.wait(1)
    deal_next(driver.table, "10 8", "K Q")
    hold(driver, C.P1_LEFT, 5)
    for control in after_the_hold:
        driver.tap(control)
    assert in_play(driver) == (1,) and driver.table.dealer.is_dealing


def test_nobody_stands_up_from_a_match():
    driver = at_table(1, hands=3)
    win(driver)
    driver.wait(1)
    deal_next(driver.table, "10 8", "K Q")
    stand_up(driver)
    assert in_play(driver) == (1,)


def test_the_operator_removes_one_entry_or_all(rig):
    game = rig()
    rankings = game.table.seats.rankings
    rankings.enter(OPEN_ENDED, Run(400, 9, "ONE"))
    for run in (Run(250, 3, "BAD"), Run(240, 3, "TWO")):
        rankings.enter(THREE_HANDS, run)
    game.tap(C.SERVICE)
    open_menu_item(game, "REMOVE A BEST RUN")
    game.tap(C.P1_RIGHT, C.P1_DOWN, C.P1_RIGHT)
    assert len(listed(game.table)) == 2
    game.tap(C.P1_RIGHT)

    game = rig()
    assert (listed(game.table), listed(game.table, OPEN_ENDED)) == ([("TWO", 240)], [("ONE", 400)])
    game.tap(C.SERVICE)
    open_menu_item(game, "CLEAR THE BEST RUNS")
    game.tap(C.P1_RIGHT)
    assert not any(rig().table.seats.rankings.lists.values())


def test_a_finish_that_has_been_seen_gives_its_room_to_the_next_match():
    driver = at_table(1, 2, hands=3)
    table = driver.table
    for _ in range(3):
        driver.play_round(Plays(1))
    driver.wait(38)
    driver.tap(C.P1_FIRE)
    assert table.seats[2].finished
    driver.play_round(Plays(1))
    assert not table.seats[2].finished and len(table.seats.rankings[table.contest]) == 2
