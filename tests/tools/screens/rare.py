"""Screens with the phrases that an ordinary game does not bring."""

from cabinet.blackjack.events import Ask
from cabinet.blackjack.table.scores.best_runs import Run
from cabinet.frame.controls import SEATS, Move, stick
from cabinet.frame.controls import Control as C
from cabinet.frame.inputs import Knob, Money, Notice, StoreFailed
from cabinet.language import notices
from cabinet.language.phrase import Phrase
from tests.games import (
    COIN_OP,
    Plays,
    at_table,
    deal_next,
    follow_until,
    hold,
    machine,
    paid_table,
    sign_all,
    taps,
    until,
    win_a_round,
)

FIRES = [stick(seat, Move.FIRE) for seat in SEATS]
EUROS = {"coins.currency": "EUR", "coins.unit_value": 50, "coins.units_per_credit": 3}


def rare_screens():
    for screens in (_money, _slow_players, _endings, _one_paddle):
        for name, driver in screens():
            yield f"rare-{name}", driver.machine


def _money():
    driver = machine(COIN_OP | EUROS | {"coins.bonus": [[10, 4]], "game.rules": "private"})
    driver.step(messages=[Money((1,))])
    yield "euros", driver
    driver.tap(C.P1_FIRE)
    yield "private-rules", driver
    driver = paid_table(3, 1, settings=EUROS | {"game.coach": "hint"})
    driver.press(C.LEFT_DIFFICULTY)
    driver.step(messages=[Money((1,)), StoreFailed()])
    driver.wait(1)
    yield "no-coins", driver
    driver = machine(COIN_OP | {"game.coach": "hint", "game.surrender": True})
    driver.step(messages=[StoreFailed()])
    driver.wait(54)
    yield "no-coins-attract", driver
    for name, gist in vars(notices).items():
        if isinstance(gist, Phrase):
            driver, gist = machine(), gist.filled(switch=C.RIGHT_DIFFICULTY)
            driver.step(messages=[Notice(name, str(gist), gist=gist)])
            yield name.lower(), driver


def _slow_players():
    driver = machine(COIN_OP)
    taps(driver, *[C.COIN] * 3, C.P1_FIRE, C.P2_FIRE, C.P1_LEFT, C.P1_LEFT)
    yield "friends-choose", driver
    driver = paid_table(2, 1)
    driver.tap(C.P1_FIRE)
    yield "anyone-else", driver

    driver = at_table(*SEATS, rules="standard", insurance=True, surrender=True, hands=10)
    table = driver.table
    deal_next(table, "AS 7H", "KD 8C", "AD AC", draws="5H 9S")
    taps(driver, C.P1_FIRE, C.P2_FIRE)
    until(driver, lambda: table.asked(table.seats[1]) is Ask.INSURANCE)
    taps(driver, C.P2_RIGHT, C.P2_FIRE)
    driver.wait(12)
    yield "insurance-countdown", driver
    driver.tap(C.P1_FIRE)
    driver.tap(C.P3_UP)
    driver.wait(12)
    yield "turn-countdown", driver
    taps(driver, C.P2_LEFT, C.P2_FIRE)
    driver.wait(2)
    yield "soft-split", driver
    driver.play_round(Plays())
    driver.wait(112)
    yield "still-there", driver


def _endings():
    driver = at_table(*SEATS, hands=3, coach="grade")
    table = driver.table
    table.seats.rankings.enter(table.contest, Run(150, 3, "OLD"))
    win_a_round(driver)
    driver.wait(2)
    yield "on-top", driver
    table.seats[1].rounds = table.seats[3].rounds = 2
    table.seats[2].chips, table.seats[3].rules_changed = 100, True
    win_a_round(driver)
    yield "match-over", driver
    driver.wait(5)
    yield "a-friend-plays-on", driver

    driver = at_table(*SEATS)
    driver.table.seats[2].chips = 995
    win_a_round(driver)
    driver.wait(4.1)
    yield "bank", driver
    sign_all(driver)
    hold(driver, C.P1_LEFT, 1.8)
    taps(driver, C.P1_LEFT, C.P1_FIRE, C.P1_RIGHT, C.P1_FIRE)
    sign_all(driver)
    driver.table.seats.rankings.clear()
    driver.table.seats.tonight.clear()
    yield "unlisted", driver

    driver = at_table(*SEATS, hands=3)
    for seat in driver.table.seats:
        seat.rounds = 2
    win_a_round(driver)
    driver.wait(5)
    driver.table.seats.rankings.clear()
    driver.table.seats.tonight.clear()
    yield "unlisted-match", driver


def _one_paddle():
    settings = {"controls.sticks": 1, "game.hands": 3, "game.rules": "standard"}
    driver = machine(COIN_OP | settings | {"game.surrender": True})
    table = driver.table
    driver.step(messages=[Knob(1, 0.5), Money((1, 1))])
    driver.tap(C.P1_FIRE)
    yield "paddle-rules", driver
    driver.tap(C.P1_FIRE)
    driver.wait(1)
    yield "paddle-alone", driver
    hold(driver, C.P1_FIRE, 1.7)
    yield "paddle-more", driver
    driver.tap(C.P1_FIRE)
    driver.machine.cashier.clear_credits(1)
    table.seats[1].rounds = 2
    deal_next(table, "10 8", "K 8")
    follow_until(driver, Plays(13), lambda: table.rounds)
    yield "push", driver
    driver.step(messages=[Knob(1, 0.1)])
    driver.wait(5)
    yield "paddle-initials", driver
    sign_all(driver)
    yield "paddle-no-credit", driver
