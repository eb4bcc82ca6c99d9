"""Nothing that a customer can touch changes a cabinet that charges, and no faulty switch does."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.coins.price import Price
from cabinet.frame.controls import MONEY_LINES
from cabinet.frame.controls import Control as C
from tests.devices.test_gpio import Grounded
from tests.games import chips
from tests.rig import COIN_OP, credits, pulses
from tests.sweeps import sized

IN_REACH = [control for control in C if control is not C.SERVICE] + [C.P1_FIRE, C.COIN] * 4
HOLDS = st.sampled_from([0.0003, 0.001, 0.03, 0.03, 0.03, 0.1, 5.5])
PRESSES = st.lists(st.tuples(st.sampled_from(IN_REACH), HOLDS), min_size=10, max_size=40)


@pytest.mark.sweep
@settings(max_examples=sized(short=8, long=25))
@given(PRESSES, st.booleans(), st.integers(1, 3), st.integers(1, 3))
def test_no_presses_change_a_setting_and_credits_are_what_was_paid(
    rig, audit, tmp_path, presses, is_used, price, sticks
):
    text = f"{COIN_OP}units_per_credit = {price}\n[controls]\nsticks = {sticks}"
    text += "\n[pins]\ncoin2 = 0\nnote = 14\ncard = 15"
    game = rig(text, hertz=30, before=lambda game: shutil.rmtree(game.state, ignore_errors=True))
    paid = price * is_used
    if is_used:
        pulses(game, price)
        game.sit()
        game.play_round()
    before = game.machine.settings
    for control, seconds in presses:
        game.pin(control).drive_low()
        game.wait(seconds) if seconds > 0.01 else game.clock.advance(seconds)
        game.set(control, False)
        paid += control in MONEY_LINES and seconds > 0.01
        assert game.machine.service is None and game.machine.settings is before
    game = rig(text, hertz=30)
    books = audit()
    assert game.machine.settings.values == before.values
    assert (books["coin_units"], books["service_credits"]) == (paid, 0)
    assert (credits(game) + books["credits_spent"], books["spare_units"]) == Price(price).buys(paid)
    assert game.machine.game.paid_games <= books["credits_spent"]


@pytest.mark.parametrize("text, control", [(COIN_OP, C.P1_FIRE), (COIN_OP, C.COIN), ("", C.COIN)])
def test_holding_opens_no_wizard_for_money_or_by_the_coin_line(rig, text, control):
    game = rig(text)
    game.set(control, True)
    game.wait(6)
    assert game.machine.service is None


def test_a_coin_resting_on_its_switch_is_a_jam_and_every_coin_counts(rig):
    game = rig(COIN_OP)
    game.set(C.COIN, True)
    game.wait(6)
    assert "Coin jam" in game.notices()
    game.set(C.COIN, False)
    pulses(game, 2)
    assert (credits(game), game.notices()) == (3, "")


def test_an_acceptor_that_is_switched_to_nc_is_named(rig):
    game = rig(COIN_OP, before=lambda game: game.factory.pin(16, pin_class=Grounded))
    assert "NO/NC switch" in game.notices() and credits(game) == 0


@pytest.mark.parametrize("seconds", [0.0003, 0.003, 0.009])
def test_a_spike_on_the_service_line_opens_nothing(rig, seconds):
    game = rig(COIN_OP)
    game.pin(C.SERVICE).drive_low()
    game.clock.advance(seconds)
    game.set(C.SERVICE, False)
    assert game.machine.service is None and game.presses() == []


def twitch(game, control, seconds, length=0.001, rests_closed=False):
    """At 20 Hz, from now on."""
    pin = game.pin(control)
    away, back = (pin.drive_high, pin.drive_low)[:: 1 if rests_closed else -1]
    for index in range(round(seconds * 20)):
        game.clock.at(game.clock.time + index / 20, away)
        game.clock.at(game.clock.time + index / 20 + length, back)


@pytest.mark.parametrize(
    "control, length, rests_closed",
    [
        *((control, 0.001, False) for control in (C.SELECT, C.RESET, C.LEFT_DIFFICULTY, C.P2_FIRE)),
        (C.SELECT, 0.02, False),
        (C.LEFT_DIFFICULTY, 0.001, True),
    ],
)
def test_a_twitching_switch_is_reported_and_ignored_until_it_stops(
    rig, control, length, rests_closed
):
    game = rig(COIN_OP)
    game.set(control, rests_closed)
    pulses(game, 1)
    game.sit()
    twitch(game, control, 20, length, rests_closed)
    game.wait(2)
    assert f"The {control} switch is faulty" in game.notices()
    before = (game.state / "cabinet.db-wal").read_bytes()
    game.wait(3)
    assert (game.state / "cabinet.db-wal").read_bytes() == before
    assert game.play_round() and chips(game)[0]
    game.wait(30)
    assert game.notices() == ""


def test_a_hammered_fire_button_is_not_faulty(rig):
    game = rig()
    twitch(game, C.P1_FIRE, 10, length=0.02)
    game.wait(10)
    assert game.notices() == "" and game.table.rounds
