"""A coil's driver and a lamp's, on the board and on stripboard, and the board's bus."""

import pytest

from tests.wiring.spice import rigs
from tests.wiring.spice.bench import CLAMP, LOW, last, measure, spark, time_that

RIGS = {
    "board, meter": lambda: rigs.board("METER", "GPIO20", "+12V"),
    "board, lamp": lambda: rigs.board("TURN_1", "GP2", "+12V"),
    "stripboard": lambda: rigs.stripboard(["meter-and-lockout"], "Meter: −", 20, "Meter: +"),
}
COIL = "Vload feed wound 0\nRload wound iron 60\nLload iron line 0.3"
SHORT = "Vload feed wound 0\nRload wound line 0.05"


def driven(start=0.0, length=100.0):
    """Returns a weak output, which loses 0.7 V at 5 mA, that is high for a while."""
    return f"""Von on 0 PULSE(0 1 {start} 1u 1u {length} 1000)
        Bdrive driver 0 V=v(rail) * v(on)
        Vdrive driver out 0
        Rdrive out pin 140"""


@pytest.fixture(scope="module", params=RIGS)
def rig(request):
    return RIGS[request.param]()


def test_a_high_pin_gives_a_200_ma_coil_nine_tenths_of_the_supply(rig):
    fixture, analysis = f"{COIL}\n{driven()}", "tran 0.2m 40m"
    assert min(measure(rig, fixture, last("(v(feed, line) / v(supply))"), analysis)) > 0.9
    assert max(measure(rig, fixture, last("i(vdrive)"), analysis)) < 8e-3


@pytest.mark.parametrize("pull", ["", "Rown pin rail 33k"], ids=["floating", "pulled up"])
def test_a_pin_that_is_not_driven_leaves_the_load_off(rig, pull):
    assert max(measure(rig, f"{COIL}\n{pull}", "abs(i(vload))")) < 0.1e-3


def test_the_load_is_off_while_the_pi_is(rig):
    assert max(measure(rig, COIL, "abs(i(vload))", rail=0)) < 0.1e-3


def test_a_coil_lets_go_in_time_and_its_kick_is_held(rig):
    fixture, analysis = f"{COIL}\n{driven(0, 0.06)}", "tran 0.2m 0.1"
    has_diode = any(each.label in ("S1G", "1N4004") for each in rig.elements)
    assert max(measure(rig, fixture, "vecmax(v(line))", analysis)) < (15 if has_diode else 70)
    assert max(measure(rig, fixture, time_that("i(vload) gt 0.02"), analysis)) < 0.075


def test_a_shorted_coil_is_soon_held_to_about_a_watt(rig):
    fixture, analysis = f"{SHORT}\n{driven(1e-3)}", "tran 5m 2"
    heat = "(v(line) * i(vload))"
    assert max(measure(rig, fixture, last(heat), analysis, supply=13.2)) < 1.1
    assert max(measure(rig, fixture, last(f"integ{heat}"), analysis, supply=13.2)) < 3
    assert max(measure(rig, fixture, last("abs(i(vsupply))"), analysis, supply=13.2)) < 0.2
    assert max(measure(rig, fixture, CLAMP, analysis, supply=13.2)) < 1e-3


def test_a_reversed_supply_draws_nothing(rig):
    for what in ("abs(i(vsupply))", CLAMP):
        assert max(measure(rig, COIL, what, supply=-13.2)) < 1e-3


def test_a_transistor_that_fails_with_12_v_on_its_gate_spares_the_pin(rig):
    gate = next(
        each.nodes[0]
        for each in rig.elements
        if each.label in ("IRLZ44N", "ZXMS6004") and "line" in each.nodes
    )
    assert max(measure(rig, f"Vfault {gate} 0 13.2", CLAMP)) < 1e-3


@pytest.mark.parametrize("volts", [8000, -8000])
def test_static_on_a_loads_wire_stays_off_the_pin(rig, volts):
    assert max(measure(rig, f"{COIL}\n{spark(volts)}", CLAMP, "tran 20n 20u")) < 1e-3


def test_the_uart_can_fight_a_chip_for_the_bus_unharmed():
    fixture = "Vdrive rail pin 0\nRchip line 0 1"
    assert max(measure(rigs.board("SDA", "GPIO14"), fixture, "i(vdrive)")) < 12e-3


def test_each_end_of_the_bus_sees_the_other_pull_it_low_and_let_go():
    bus = rigs.board("SDA", "GPIO14")
    assert max(measure(bus, "Vpi pin 0 0.4", "v(line) / v(rail)")) < 0.2
    assert max(measure(bus, "Vchip line 0 0.4\nRown pin rail 33k", "v(pin)")) < LOW
    rising = time_that("(v(line) gt 0.3 * v(rail)) * (v(line) lt 0.7 * v(rail))")
    fixture = "Cbus line 0 80p\n.ic v(line)=0 v(pin)=0"
    assert max(measure(bus, fixture, rising, "tran 5n 5u")) < 1e-6
