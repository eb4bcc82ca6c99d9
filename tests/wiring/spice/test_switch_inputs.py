"""A stick's line and a switch's, on the board and on stripboard."""

import pytest

from tests.wiring.spice import rigs
from tests.wiring.spice.bench import CLAMP, HIGH, LOW, measure, spark, switch, time_that

# The strongest pull-up inside a Pi, and that with the 1.8 kΩ on GPIO 2 and 3 at its least.
OWN, FIXED = "Rown pin rail 33k", "Rown pin rail 1.63k"
INPUTS = {
    "board, stick": lambda: (rigs.board("P1_UP", "GPIO4"), OWN),
    "board, select": lambda: (rigs.board("SELECT", "GPIO25"), OWN),
    "board, difficulty": lambda: (rigs.board("LEFT_DIFFICULTY", "GP0"), "Rown pin rail 40k"),
    "board, service": lambda: (rigs.board("SERVICE", "GPIO2"), FIXED),
    "stripboard, stick": lambda: (
        rigs.stripboard(["db9-port-1"], "Port 1: up, white, pin 1", 4),
        OWN,
    ),
    "stripboard, power": lambda: (
        rigs.stripboard(["console-switches"], "Switch: power button", 3),
        FIXED,
    ),
}
SPARK = "tran 20n 30u"


@pytest.fixture(scope="module", params=INPUTS)
def line(request):
    return INPUTS[request.param]()


def test_an_open_switch_reads_high_through_a_damp_cable(line):
    rig, pull = line
    assert min(measure(rig, f"{pull}\nRdamp line 0 50k", "v(pin)")) > HIGH + 0.5


def test_a_contact_with_240_ohms_of_dirt_reads_low(line):
    rig, pull = line
    assert max(measure(rig, f"{pull}\nRdirt line 0 240", "v(pin)")) < LOW


def test_a_tap_of_3_ms_is_seen_at_its_own_length(line):
    rig, pull = line
    fixture = f"{pull}\nCcable line 0 300p\n{switch(50, 1e-3, 3e-3)}"
    assert min(measure(rig, fixture, time_that(f"v(pin) lt {LOW}"), "tran 5u 6m")) > 2.95e-3
    assert max(measure(rig, fixture, time_that(f"v(pin) lt {HIGH}"), "tran 5u 6m")) < 3.15e-3


@pytest.mark.parametrize("rail", [None, 0], ids=["Pi on", "Pi off"])
def test_5_v_on_the_line_puts_under_1_ma_into_the_clamp(line, rail):
    rig, _ = line
    assert max(measure(rig, "Vfault line 0 5.25", CLAMP, rail=rail)) < 1e-3


def test_a_pin_that_other_software_drives_high_survives_a_closed_switch(line):
    rig, _ = line
    fixture = "Vdrive rail driver 0\nRdrive driver pin 25\nRclosed line 0 0.1"
    assert max(measure(rig, fixture, "i(vdrive)")) < 16e-3


@pytest.mark.parametrize("volts", [8000, -8000])
def test_static_is_taken_at_the_plug(line, volts):
    rig, pull = line
    assert max(measure(rig, f"{pull}\n{spark(volts)}", CLAMP, SPARK)) < 50e-3


def test_without_the_guards_static_would_reach_the_pin(line):
    rig, pull = line
    bare = rig.without("10n", "10 nF", "SP0505", "6.2 V")
    assert min(measure(bare, f"{pull}\n{spark(8000)}", CLAMP, SPARK)) > 1
