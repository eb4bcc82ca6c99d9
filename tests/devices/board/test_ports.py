"""Sticks and paddles in the board's ports, through the whole machine, with simulated chips."""

import threading

import pytest

from cabinet.blackjack.autoplay import SensiblePlan, next_control
from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.hand import Action
from cabinet.frame.controls import Control as C
from tests.buses.cabinet import faults
from tests.coin_door import on_screen, page, visit
from tests.rig import COIN_OP, credits, pulses

# The GPIO of DB9 pin 4 (a stick's right) and of pin 3 (its left), on each port.
BUTTON_A, BUTTON_B = {1: 9, 2: 22, 3: 13}, {1: 8, 2: 18, 3: 12}


def turn(game, channel, angle):
    angles = game.pi.converter.angles
    start = angles.get(channel, angle)
    for step in range(1, 5):
        angles[channel] = start + (angle - start) * step / 4
        game.frame()
    game.wait(0.5)


def unplug(game):
    game.pi.converter.angles, game.pi.converter.volts = {}, {}
    game.wait(0.8)


def knobs(game):
    known = game.machine._gestures._knobs.items()
    return {seat: knob.position for seat, knob in known if knob.position is not None}


def pressed_by(game, pin):
    before = len(game.presses())
    game.tap(pin)
    return game.presses()[before:]


def test_a_paid_match_by_a_stick_and_a_paddle(board, audit):
    game = board(COIN_OP + "[game]\nhands = 3\n")
    table, by_paddle = game.table, game.table.seats[2]
    turn(game, 2, 0.5)
    pulses(game, 2)
    game.tap(C.P1_FIRE, C.P1_FIRE, BUTTON_A[2])
    assert credits(game) == 0
    for _ in range(600):
        if len(game.logged("round")) == 3:
            break
        if table.asked(by_paddle):
            is_bet = table.asked(by_paddle) is Ask.BET
            turn(game, 2, 0.3)
            turn(game, 2, 1.0)
            assert by_paddle.bet == 25 if is_bet else table.dealer.lit is Action.STAY
            game.tap(BUTTON_A[2])
        elif control := next_control(table, SensiblePlan()):
            game.tap(control)
        game.wait(0.1)
    rounds = [{seat["seat"]: seat for seat in each["seats"]} for each in game.logged("round")]
    assert [(sorted(each), each[2]["bet"]) for each in rounds] == [([1, 2], 25)] * 3
    assert faults(game) == [] and audit()["coins"] == 2
    assert game.kernel.threads and threading.current_thread() not in game.kernel.threads


@pytest.mark.parametrize(("port", "channel"), [(1, 0), (2, 2), (3, 4)])
def test_a_port_takes_a_paddle_and_then_a_stick_again(board, port, channel):
    game = board()
    assert knobs(game) == {} and pressed_by(game, BUTTON_A[port]) == [f"p{port}.right"]
    turn(game, channel, 0.25)
    turn(game, channel + 1, 0.9)
    assert knobs(game) == {port: pytest.approx(0.25, abs=0.04)}
    assert pressed_by(game, BUTTON_A[port]) == [f"p{port}.fire"]
    assert pressed_by(game, BUTTON_B[port]) == []
    unplug(game)
    assert knobs(game) == {} and faults(game) == []
    assert pressed_by(game, BUTTON_A[port]) == [f"p{port}.right"]
    assert pressed_by(game, BUTTON_B[port]) == [f"p{port}.left"]


def test_the_second_paddle_of_a_pair_can_be_given_a_seat(board):
    game = board('[paddles]\np2 = "board 1 b"\n')
    for channel, angle in ((0, 0.2), (1, 0.8), (2, 0.5)):
        turn(game, channel, angle)
    assert knobs(game) == pytest.approx({1: 0.2, 2: 0.8}, abs=0.04)
    assert pressed_by(game, BUTTON_B[1]) == ["p2.fire"]


def test_a_sega_pad_is_not_taken_for_paddles_once_it_is_played(board, pi):
    pi.converter.volts = {0: 3.2, 1: 3.3}
    game = board()
    game.tap(C.P1_FIRE)
    for third_button in (0.0, 3.3):
        pi.converter.volts[1] = third_button
        game.wait(1)
        assert knobs(game) == {}
        assert pressed_by(game, BUTTON_A[1]) + pressed_by(game, BUTTON_B[1]) == [
            "p1.right",
            "p1.left",
        ]
    unplug(game)
    turn(game, 0, 1.0)
    assert pressed_by(game, BUTTON_A[1]) == ["p1.fire"]


def test_plugging_in_during_a_coin_neither_loses_nor_doubles_it(board):
    game = board(COIN_OP)
    game.set(C.COIN, True)
    turn(game, 0, 0.5)
    assert C.COIN in game.held and faults(game) == []
    game.set(C.COIN, False)
    assert list(knobs(game)) == [1] and credits(game) == 1


def test_a_ports_line_that_was_made_a_coin_line_stays_one(board):
    game = board(COIN_OP + '[pins]\np1.right = "none"\ncoin2 = 9\n')
    turn(game, 0, 0.5)
    game.tap(9)
    assert credits(game) == 1


def test_notes_and_cards_are_money(board):
    game = board(COIN_OP + "units_per_note_pulse = 4\n")
    game.tap(11, 24)
    assert credits(game) == 5


def test_paddles_are_calibrated_and_shown_in_the_input_test(board):
    game = board()
    visit(game, "CALIBRATE PADDLES")
    assert "NO PADDLE IS IN A PORT OF THE BOARD" in on_screen(game)
    for angle in (0.1, 0.8):
        turn(game, 4, angle)
        game.wait(0.8)
        game.tap(BUTTON_A[3])
    assert game.machine.settings.paddles.p3_ends == pytest.approx((526, 833), rel=0.02)
    visit(game, "INPUT TEST")
    assert "PADDLE 3: 8" in on_screen(game) and knobs(game)[3] > 0.95


def test_the_wizard_learns_a_paddle_and_the_switches_and_leaves_the_sticks_lines(board, pi):
    game = board()
    pins = game.machine.settings.pins

    def flip(pin):
        for _ in range(2):
            pi.expander.grounded ^= {pin}
            game.wait(0.2)

    visit(game, "WIRING WIZARD")
    wizard = page(game)
    turn(game, 1, 0.2)
    turn(game, 1, 0.9)
    for angle in (0.0, 1.0):
        turn(game, 1, angle)
        game.tap(BUTTON_B[1])
    while wizard.asking is not C.LEFT_DIFFICULTY:
        game.tap(BUTTON_B[1])
    flip(1)
    assert wizard.asking is C.LEFT_DIFFICULTY and "FOR ANOTHER SWITCH" in on_screen(game)
    flip(0)
    assert wizard.asking is C.RIGHT_DIFFICULTY
    for _ in range(7):
        game.tap(BUTTON_B[1])
    settings = game.machine.settings
    assert wizard.is_saved and (settings.paddles.p1, settings.pins) == ("board 1 b", pins)
    assert pressed_by(game, BUTTON_B[1]) == ["p1.fire"]


def test_the_wizard_does_not_listen_on_the_bus(board):
    visit(game := board(), "WIRING WIZARD")
    assert not {"GPIO14", "GPIO15"} & {pin.info.name for pin in game.factory.pins.values()}
