"""A pot's line and the supply on DB9 pin 7, on the board and on stripboard."""

import pytest

from tests.wiring.spice import rigs
from tests.wiring.spice.bench import CLAMP, measure, spark, time_that

RIGS = {
    "board": lambda: rigs.board("P1_POT_A", "CH0", "P1_SUPPLY"),
    "stripboard": lambda: rigs.stripboard(
        ["paddle-port-1", "paddle-buffers"],
        "Port 1: pot A, pin 5",
        "MCP6004: OUT A, pin 1",
        "Port 1: supply, pin 7",
    ),
}
LEAK = "Ileak 0 pin 1u"  # the most that either converter's input leaks
READING = "v(pin) / v(rail)"


@pytest.fixture(scope="module", params=RIGS)
def rig(request):
    return RIGS[request.param]()


def buffer_clamp(rig):
    (index,) = (i for i, e in enumerate(rig.elements) if e.label == "MCP6004" and "pin" in e.nodes)
    return f"vecmax(abs(i(v.x{index}.xin.vclamp)))"


def test_an_empty_port_reads_near_0(rig):
    assert max(measure(rig, LEAK, READING)) < 0.02


@pytest.mark.parametrize("ohms", [1, 20e3, 250e3, 500e3, 1e6, 1.2e6])
def test_the_reading_is_the_one_that_the_game_expects_of_the_pot(rig, ohms):
    readings = measure(rig, f"{LEAK}\nRpot feed line {ohms}", READING)
    assert readings == pytest.approx([1e6 / (1e6 + ohms)] * len(readings), abs=0.016)


def test_the_reading_follows_the_quickest_turn_within_two_frames(rig):
    fixture = "Bpot feed line I=v(feed, line) / v(ohms)\nVohms ohms 0 PWL(0 100 0.1m 1e6)"
    late = time_that(f"{READING} gt 0.53")
    assert max(measure(rig, fixture, late, "tran 0.2m 60m")) < 2 / 60


@pytest.mark.parametrize("rail", [None, 0], ids=["Pi on", "Pi off"])
def test_5_v_on_a_pots_pin_puts_under_1_ma_into_any_clamp(rig, rail):
    for clamp in (CLAMP, buffer_clamp(rig)):
        assert max(measure(rig, "Vfault line 0 5.25", clamp, rail=rail)) < 1e-3


@pytest.mark.parametrize("volts", [8000, -8000])
def test_static_on_a_pots_pin_is_taken_at_the_plug(rig, volts):
    assert max(measure(rig, spark(volts), buffer_clamp(rig), "tran 20n 10u")) < 30e-3


def test_a_stick_that_shorts_pin_7_cannot_overheat_its_resistor(rig):
    assert max(measure(rig, "Vshort feed 0 0", "i(vshort) * v(rail)")) < 0.15


def test_a_sega_pad_of_2_ma_gets_enough_through_the_jumper():
    fixture = "Rjumper feed line 0.01\nIpad line 0 2m"
    assert min(measure(RIGS["board"](), fixture, "v(line)")) > 2.9
