"""The lamps and difficulty switches, on a simulated expander."""

import pytest

from cabinet.blackjack.game import Blackjack
from cabinet.devices.board import lamps_out
from cabinet.frame.controls import Control as C
from cabinet.machine.game import Game
from cabinet.service.hardware_tests.check_pages import OutputTest
from tests.buses.cabinet import faults
from tests.buses.kernel import SimulatedKernel
from tests.coin_door import on_screen, visit
from tests.machine.toy import Dice
from tests.rig import COIN_OP, pulses

SEAT_1, SEAT_2, SEAT_3, COIN, NOTE, CARD = range(2, 8)
WELCOME = {COIN, NOTE, CARD}


class DiceInTurn(Dice):
    seats_asked = property(lambda self: frozenset({self.rolls_left} - {0}))


def lit(game):
    game.wait(0.15)
    return game.pi.expander.high_outputs


def test_they_show_whose_turn_it_is(board):
    game, seen = board(COIN_OP, game=DiceInTurn), []
    pulses(game, 1)
    for _ in range(5):
        seen.append(lit(game) - WELCOME)
        game.tap(C.P1_FIRE)
    assert seen == [set(), {SEAT_3}, {SEAT_2}, {SEAT_1}, set()]


@pytest.mark.skipif(Blackjack.seats_asked is Game.seats_asked, reason="it names no seats")
def test_they_follow_black_jack(board):
    game = board()
    assert lit(game) == set()
    game.tap(C.P1_FIRE, C.P1_FIRE, C.P3_FIRE)
    game.wait(0.5)
    assert lit(game) == {SEAT_1, SEAT_3}
    game.tap(C.P1_FIRE)
    assert lit(game) == {SEAT_3}


def test_money_is_welcome_only_while_it_can_be_taken(board):
    game = board(COIN_OP, game=DiceInTurn)
    pulses(game, 1)
    game.tap(C.P1_FIRE)
    assert lit(game) == WELCOME | {SEAT_3}
    game.tap(C.SERVICE)
    assert lit(game) == set()
    game.tap(C.SERVICE)
    game.disk_keeps_up = False
    pulses(game, 1)
    game.wait(2)
    assert lit(game) == {SEAT_3}
    game.disk_keeps_up, game.display.unplugged = True, True
    game.wait(2)
    assert lit(game) == set()


def test_a_line_that_is_off_has_no_lamp(board):
    assert lit(board(COIN_OP + '[pins]\nnote = "none"\n')) == {COIN, CARD}


def test_they_go_out_on_a_stop(board, pi):
    game = board(COIN_OP)
    assert lit(game) == WELCOME
    game.stop()
    assert pi.expander.high_outputs == set() and not game.kernel.handles


def test_they_are_put_out_after_a_kill(pi):
    kernel = SimulatedKernel(pi)
    lamps_out.put_out(kernel)  # with no bus
    pi.put("dev/i2c-30")
    pi.expander.write(bytes([0x00, 0x03]))
    pi.expander.write(bytes([0x0A, 0xE0]))
    assert pi.expander.high_outputs == WELCOME
    lamps_out.put_out(kernel)
    assert pi.expander.high_outputs == set()


def test_the_output_test_lights_each(board):
    game = board()
    visit(game, "OUTPUT TEST")
    game.machine.service.opened = OutputTest(set(), game.machine.cashier.meter, has_lamps=True)
    game.tap(C.P1_DOWN)
    for pin in range(2, 8):
        game.tap(C.P1_DOWN, C.P1_RIGHT)
        assert lit(game) == set(range(2, pin + 1))
    assert "CARD LAMP ON" in on_screen(game)
    game.tap(C.P1_FIRE)
    assert lit(game) == set()


def test_the_difficulty_switches_are_read_from_the_start(board, pi):
    pi.expander.grounded = {1}
    game = board()
    assert game.held == {C.RIGHT_DIFFICULTY}
    pi.expander.grounded = {0}
    game.wait(0.3)
    assert game.held == {C.LEFT_DIFFICULTY}


@pytest.mark.parametrize("upset", [None, (0x05, 0x20), (0x01, 0xFF), (0x0A, 0x1C)])
def test_an_expander_that_resets_or_is_upset_is_set_up_again_unseen(board, pi, upset):
    pi.expander.grounded = {0}
    game = board(COIN_OP)
    for _ in range(5):
        pi.expander.write(bytes(upset)) if upset else pi.expander.power_on()
        game.wait(0.3)
        assert lit(game) == WELCOME and game.held == {C.LEFT_DIFFICULTY}
    assert game.presses() == game.logged("release") == faults(game) == []
