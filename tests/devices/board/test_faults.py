"""Missing, stuck and hung chips, with sticks and coins going on."""

import pytest

from cabinet.commands.doctor.buses import check_buses
from cabinet.frame.controls import Control as C
from tests.buses.cabinet import faults
from tests.coin_door import on_screen, visit
from tests.devices.board.test_lamps import WELCOME, lit
from tests.devices.board.test_ports import BUTTON_A, knobs, pressed_by, turn
from tests.rig import COIN_OP, credits, pulses

MISSING = {
    0x48: "The board's paddle converter (ADS7828) does not answer, so paddles are off",
    0x20: "The board's expander (MCP23008) does not answer, so the lamps and difficulty",
    0x68: "The board's clock (DS3231) does not answer, so the date will be lost",
}
NO_CHIP = "No chip on the board answers"


def doctor(game):
    return [each.text for each in check_buses(game.machine.settings, True, game.kernel)]


def says_only(texts, words):
    return len(texts) == 1 and texts[0].startswith(words)


def play_on(game):
    pulses(game, 3, each_in_a_frame=True)
    game.sit()
    assert game.play_round()["seats"] and credits(game) == 2


def is_well(game):
    turn(game, 4, 0.5)
    return not faults(game) and 3 in knobs(game) and lit(game) >= WELCOME


@pytest.mark.parametrize("address", MISSING)
def test_a_missing_chip_is_named_and_is_used_when_it_comes(board, pi, address):
    chip = pi.chips.pop(address)
    game = board(COIN_OP)
    assert says_only(faults(game), MISSING[address]) and says_only(doctor(game), MISSING[address])
    assert game.notices() == ""
    visit(game, "FAULTS")
    assert "DOES NOT ANSWER" in on_screen(game)
    game.tap(C.SERVICE)
    play_on(game)
    pi.chips[address] = chip
    game.wait(2.2)
    assert is_well(game) and says_only(doctor(game), "its converter, expander and clock all")
    game.until(lambda: pi.has("sys/class/rtc/rtc0"))


def test_a_converter_that_goes_gives_the_port_back_to_a_stick(board, pi):
    game = board()
    turn(game, 0, 0.5)
    del pi.chips[0x48]
    game.wait(0.3)
    assert knobs(game) == {} and pressed_by(game, BUTTON_A[1]) == ["p1.right"]


def test_the_rules_stay_as_they_were_while_the_expander_is_away(board, pi):
    pi.expander.grounded = {0}
    game = board()
    del pi.chips[0x20]
    game.wait(3)
    assert faults(game) and game.held == {C.LEFT_DIFFICULTY}


@pytest.mark.parametrize("trouble", ["no board", "data line low", "data line high"])
def test_a_dead_bus_is_one_fault(board, pi, trouble):
    game, chips = board(COIN_OP), pi.chips
    turn(game, 0, 0.5)
    if trouble == "no board":
        pi.chips = {}
    game.kernel.data_line = {"data line low": 0x00, "data line high": 0xFF}.get(trouble)
    seen = set()
    for _ in range(150):
        game.frame()
        seen.update(faults(game))
    assert says_only(list(seen), NO_CHIP) and says_only(doctor(game), NO_CHIP)
    assert knobs(game) == {} and game.presses() == []
    play_on(game)
    pi.chips, game.kernel.data_line = chips, None
    game.wait(2.2)
    assert is_well(game)


def test_a_stuck_chip_is_named(board, pi):
    game = board()
    pi.expander.power_on()
    pi.expander.write = lambda data: None
    game.wait(0.5)
    assert says_only(faults(game), "The board's expander (MCP23008) is stuck")


def test_a_spoilt_transfer_is_no_fault(board):
    game = board()
    turn(game, 0, 0.5)
    for frame in range(40):
        game.kernel.spoilt = 2 if frame % 4 == 0 else 0
        game.frame()
        assert faults(game) == [] and list(knobs(game)) == [1]


def test_a_hung_bus_is_named_and_stops_no_frame(board):
    game = board(COIN_OP)
    turn(game, 0, 0.5)
    game.kernel.hang()
    game.wait(7)
    assert says_only(faults(game), "The board's bus has hung") and knobs(game) == {}
    play_on(game)
    game.kernel.free()
    assert is_well(game)


def test_a_coin_is_kept_that_drops_while_a_stop_waits_for_a_hung_bus(board, audit):
    game = board(COIN_OP)
    game.kernel.hang()
    game.wait(0.3)

    def coin_meanwhile():
        game.pin(C.COIN).drive_low()
        game.clock.advance(0.03)
        game.pin(C.COIN).drive_high()
        game.clock.advance(0.03)

    game.parts.controllers.board.join = coin_meanwhile
    game.stop()
    assert audit()["coins"] == 1


def test_a_bus_that_cannot_be_had_is_named_and_asked_for_again(board, pi):
    pi.has_pins_free = False
    game = board(COIN_OP)
    assert says_only(faults(game), "The board's bus will not open (the kernel made no i2c-30")
    assert says_only(doctor(game), "the game has not been given /dev/i2c-30")
    play_on(game)
    assert len(game.kernel.requests) == 2
    pi.has_pins_free = True
    game.clock.advance(30)
    game.wait(2.2)
    assert is_well(game)


def test_an_idle_bus_is_seldom_clocked(board):
    game = board()
    before = game.kernel.bits
    game.wait(5)
    assert (game.kernel.bits - before) / 5 < 4500  # of the 100,000 a second that would fill a core
