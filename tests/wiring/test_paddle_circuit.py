"""The paddles' drawings, followed wire by wire from the DB9 ports to the Pi."""

import pytest

from tests.games import settings_from
from tests.wiring.facts import DEFAULT_PINS, OP_AMPS, PADDLE_BUTTONS, SPI, terminal
from wiring.files import circuits
from wiring.nets import circuit_of

SUPPLY, GROUND = "Pi: 3.3 V, header pin 1", "Pi: GND, header pin 6"


@pytest.fixture(scope="module")
def circuit():
    sheets = circuits(DEFAULT_PINS)
    return circuit_of(
        sheets[f"paddle-{name}"].tracing for name in ("port-1", "port-2", "buffers", "converter")
    )


def net_at(circuit, owner, pin):
    (net,) = (
        net
        for end, net in circuit.ends.items()
        if end.startswith(owner) and end.endswith(f", pin {pin}")
    )
    return net


def parts_on(circuit, net):
    """Finds each part's value, with the net at its other end."""
    return {
        (part.label, other)
        for part, leads in circuit.parts
        if net in leads.values()
        for other in set(leads.values()) - {net}
    }


@pytest.mark.parametrize(
    ("seat", "port", "pot", "button", "channel"),
    [(1, "Port 1", 5, 4, 0), (2, "Port 1", 9, 3, 1), (3, "Port 2", 5, 4, 2)],
)
def test_each_paddle_reaches_the_channel_and_the_pin_that_the_preset_reads(
    circuit, seat, port, pot, button, channel
):
    settings = settings_from({"controls.preset": "paddles"})
    gpio = PADDLE_BUTTONS[f"p{seat}.fire"]
    assert (settings.paddles.fitted()[seat].line, settings.pins[f"p{seat}.fire"]) == (channel, gpio)

    supply, ground = circuit.ends[SUPPLY], circuit.ends[GROUND]
    guards = {("10 nF", ground), ("6.2 V", ground)}
    assert parts_on(circuit, net_at(circuit, port, 7)) == guards | {("100 Ω, 0.5 W", supply)}
    assert net_at(circuit, port, 8) == ground
    plus, minus, out = (net_at(circuit, "MCP6004", leg) for leg in OP_AMPS[seat - 1])
    assert minus == out == net_at(circuit, "MCP3008", channel + 1)
    assert (net_at(circuit, "MCP6004", 4), net_at(circuit, "MCP6004", 11)) == (supply, ground)
    assert parts_on(circuit, net_at(circuit, port, pot)) == {
        ("5.6 kΩ", plus),
        ("1 MΩ", ground),
        ("10 nF", ground),
    }
    assert parts_on(circuit, net_at(circuit, port, button)) == guards | {
        ("4.7 kΩ", supply),
        ("5.6 kΩ", circuit.ends[f"Pi: {terminal(gpio)}"]),
    }


def test_each_other_leg_of_the_chip_goes_to_one_pin_of_the_pi(circuit):
    bus = {10: "CS", 11: "DIN", 12: "DOUT", 13: "CLK"}
    assert {leg: circuit.end_on(net_at(circuit, "MCP3008", leg), "Pi") for leg in range(4, 17)} == {
        **dict.fromkeys((4, 5, 6, 7, 8, 9, 14), GROUND),
        **{leg: f"Pi: {terminal(SPI[name])}" for leg, name in bus.items()},
        **dict.fromkeys((15, 16), SUPPLY),
    }


def test_the_coin_gear_keeps_its_pins_so_its_drawings_serve_for_paddles_too():
    pins = settings_from({"controls.preset": "paddles"}).pins
    assert all(pins[name] == DEFAULT_PINS[name] for name in ("coin", "meter", "lockout"))
