"""An acceptor's line through its optocoupler, on the board and on stripboard."""

import pytest

from tests.wiring.spice import rigs
from tests.wiring.spice.bench import CLAMP, HIGH, LOW, measure, spark, switch, time_that

RIGS = {
    "board, coin": lambda: rigs.board("COIN_PULSE", "GPIO16"),
    "board, note": lambda: rigs.board("NOTE_PULSE", "GPIO11"),
    "stripboard": lambda: rigs.stripboard(["coin-pulse", "coin-switch"], "Acceptor: COIN", 16),
}
OWN = "Rown pin rail 33k"


@pytest.fixture(scope="module", params=RIGS)
def rig(request):
    return RIGS[request.param]()


def led_current(rig):
    (index,) = (i for i, each in enumerate(rig.elements) if each.label in ("PC817", "LTV-356T"))
    return f"vecmax(abs(i(v.x{index}.x1.vled)))"


@pytest.mark.parametrize("rest", ["", "Vrest line 0 4.5", "Vrest line 0 5", "Vrest line 0 13.2"])
def test_a_line_at_rest_reads_high_on_a_13_2_v_supply(rig, rest):
    assert min(measure(rig, rest, "v(pin) / v(rail)", supply=13.2)) > 0.95
    assert max(measure(rig, rest, led_current(rig), supply=13.2)) < 10e-6


def test_a_pulse_that_gets_down_to_only_0_7_v_reads_low(rig):
    assert max(measure(rig, f"{OWN}\nVpulse line 0 0.7", "v(pin)")) < LOW


def test_a_pulse_of_3_ms_is_seen_at_its_own_length(rig):
    fixture = f"{OWN}\n{switch(50, 1e-3, 3e-3)}"
    assert min(measure(rig, fixture, time_that(f"v(pin) lt {LOW}"), "tran 5u 6m")) > 2.8e-3
    assert max(measure(rig, fixture, time_that(f"v(pin) lt {HIGH}"), "tran 5u 6m")) < 3.3e-3


@pytest.mark.parametrize("supply", [0, -13.2], ids=["no supply", "reversed"])
def test_a_dead_or_reversed_supply_gives_no_coin_and_draws_nothing(rig, supply):
    fixture = "Rpulse line 0 1"
    assert min(measure(rig, fixture, "v(pin) / v(rail)", supply=supply)) > 0.95
    assert max(measure(rig, fixture, "abs(i(vsupply))", supply=supply)) < 1e-3


def test_a_line_at_minus_13_2_v_stays_within_the_leds_50_ma(rig):
    assert max(measure(rig, "Vfault line 0 -13.2", led_current(rig))) < 50e-3


@pytest.mark.parametrize("volts", [8000, -8000])
def test_static_harms_nothing_and_is_too_short_for_a_coin(rig, volts):
    fixture, analysis = spark(volts), "tran 2u 2m"
    assert max(measure(rig, fixture, "vecmax(abs(v(line)))", analysis)) < 200
    assert max(measure(rig, fixture, led_current(rig), analysis)) < 1  # its rating for 100 µs
    assert max(measure(rig, fixture, CLAMP, analysis)) < 1e-3
    assert max(measure(rig, fixture, time_that(f"v(pin) lt {HIGH}"), analysis)) < 1e-3
