"""The saved board, followed from each terminal and DB9 pin, against the preset. No KiCad."""

import json
from dataclasses import replace

import pytest

from cabinet.settings.harness import board as facts
from cabinet.settings.harness.presets import PRESETS
from tests.wiring.facts import CX40, HEADER_PIN
from tests.wiring.pcb.probe import RIBBON_WIRE, Probe
from wiring import values
from wiring.pcb import rules
from wiring.pcb.circuit import Circuit
from wiring.pcb.files import NAME, PROJECT
from wiring.pcb.layout import plan
from wiring.pcb.schematic import book, symbols

PINS = PRESETS["board"].pins
SUPPLIES = ("+12V IN", "+12V", "0V", "GND")
STALE = "run `make board-project`"


@pytest.fixture(scope="module")
def probe(board):
    return Probe(board)


def expected(pins):
    """Returns where the game looks for each DB9 pin and each terminal."""
    gpios = {"POWER": 3, "COIN SW": pins["coin"]}
    for name in ("select", "reset", "service", "coin", "note", "card", "meter", "lockout"):
        gpios[name.upper()] = pins[name]
    for port in (1, 2, 3):
        gpios |= {(port, pin): pins[f"p{port}.{move}"] for move, (pin, _) in CX40.items()}
    bits = {
        **{f"{name[0].upper()} DIFF": bit for name, bit in facts.SWITCH_BITS.items()},
        **{f"TURN {seat}": bit for seat, bit in facts.TURN_LAMP_BITS.items()},
        **{f"{line.upper()} OK": bit for line, bit in facts.WELCOME_LAMP_BITS.items()},
    }
    return {
        **{name: {f"GPIO {gpio}"} for name, gpio in gpios.items()},
        **{name: {f"MCP23008 GP{bit}"} for name, bit in bits.items()},
        **{
            (port, {"a": 5, "b": 9}[side]): {f"ADS7828 CH{channel}"}
            for (port, side), channel in facts.POT_CHANNELS.items()
        },
    }


def followed(probe):
    starts = {name: net for name, net in probe.terminals() if name not in SUPPLIES}
    for port in (1, 2, 3):
        starts |= {(port, pin): net for pin, net in probe.db9(port).items() if pin not in (7, 8)}
    return {name: probe.reaches(net) for name, net in starts.items()}


def test_each_terminal_and_db9_pin_reaches_what_the_preset_reads_and_nothing_else(probe):
    assert followed(probe) == expected(PINS)


def test_the_guide_has_each_terminal_and_the_ribbons_order(probe):
    page = (PROJECT.parent / "board.md").read_text(encoding="utf-8")
    table = page.partition("| Terminal | Goes to |")[2].partition("\n\n")[0]
    names = {name for row in table.splitlines()[2:] for name in row.split("|")[1].split(",")}
    assert {name.strip() for name in names} == {name for name, _ in probe.terminals()}
    pins = " | ".join(str(RIBBON_WIRE.index(wire) + 1) for wire in range(1, 10))
    assert f"| DB9 pin | {pins} | none |" in page


def test_the_preset_has_no_pin_that_the_board_leaves_out(probe):
    assert {f"GPIO {gpio}" for gpio in PINS.values()} <= set().union(*followed(probe).values())


def test_the_supplies_are_on_the_right_pins_and_the_pis_5_v_on_none(probe):
    assert (probe.on_rail("3.3 V"), probe.on_rail("GND")) == ({probe.supply}, {probe.ground})
    assert [probe.parts_on(net) for net in probe.on_rail("5 V")] == [{("Pi header",)}] * 2
    for port in (1, 2, 3):
        db9 = probe.db9(port)
        assert db9[8] == probe.ground
        assert {("100", probe.supply), ("jumper", db9[5])} <= probe.parts_on(db9[7])
    _, zero, twelve = probe.pins_of("78L05").values()
    fuse, diode = probe.pins_of("1.5A"), probe.pins_of("B340A")
    assert diode == {1: twelve, 2: fuse[2]}
    assert {each for each in probe.terminals() if each[0] in SUPPLIES} == set(
        zip(SUPPLIES, (fuse[1], twelve, zero, probe.ground), strict=True)
    )


def test_every_line_on_the_pis_side_is_guarded_at_its_plug(probe):
    lines = [net for port in (1, 2, 3) for net in probe.db9(port).values()]
    lines += probe.pins_of("8-way").values()
    for net in set(lines) - {probe.ground}:
        assert {("10n", probe.ground), ("SP0505",)} <= probe.parts_on(net)
    assert {pad.net for each in probe.with_value("SP0505") for pad in each.pads[1:2]} == {
        probe.ground
    }


def test_the_chips_share_the_presets_bus_and_the_eeprom_has_its_own(probe):
    for line, gpio in facts.BUS_PINS.items():
        chips = {f"{chip} {line.upper()}" for chip in ("ADS7828", "MCP23008", "DS3231")}
        assert probe.reaches(probe.header[HEADER_PIN[gpio]]) == {f"GPIO {gpio}", *chips}
    assert probe.reaches(probe.header[27]) == {"GPIO 0", "24C32 SDA"}
    assert probe.reaches(probe.header[28]) == {"GPIO 1", "24C32 SCL"}


@pytest.mark.parametrize(
    ("chip", "base", "straps", "address"),
    [
        ("ADS7828", 0x48, (12, 13), facts.CONVERTER_ADDRESS),
        ("MCP23008", 0x20, (5, 4, 3), facts.EXPANDER_ADDRESS),
        ("24C32", 0x50, (1, 2, 3), 0x50),
    ],
)
def test_each_chip_is_strapped_to_its_address(probe, chip, base, straps, address):
    levels = [[probe.ground, probe.supply].index(probe.pins_of(chip)[pin]) for pin in straps]
    assert base + sum(level << bit for bit, level in enumerate(levels)) == address


@pytest.mark.parametrize("mirror", [lambda to: to.conjugate(), lambda to: -to.conjugate()])
def test_a_mirrored_socket_would_show(board, mirror):
    socket = board.footprints["J1"]
    middle = sum(pad.at for pad in socket.pads) / len(socket.pads)
    pads = [replace(pad, at=middle + mirror(pad.at - middle)) for pad in socket.pads]
    wrong = replace(board, footprints=board.footprints | {"J1": replace(socket, pads=pads)})
    assert followed(Probe(wrong))[1, 1] != expected(PINS)[1, 1]


def test_the_board_is_the_circuits_and_the_plans(board, circuit):
    assert board.differences(circuit) == [], STALE
    for name, spot in plan.spots(circuit).items():
        assert board.footprints[circuit[name].reference].at == pytest.approx(spot.at), STALE
    words = [legend.words for legend in plan.legends(circuit) if not legend.underside]
    assert sorted(words) == sorted(each for each, _ in board.legends), STALE


def test_the_schematic_and_the_rules_are_the_circuits(circuit):
    made = book.draw(circuit, symbols.from_sheets(PROJECT))
    made[f"{NAME}.kicad_dru"] = rules.CUSTOM_RULES
    for name, text in made.items():
        assert (PROJECT / name).read_text(encoding="utf-8") == text, STALE


def test_a_moved_pin_or_a_changed_value_makes_the_board_stale(board, probe, monkeypatch):
    swapped = PINS | {"select": PINS["reset"], "reset": PINS["select"]}
    assert followed(probe) != expected(swapped)
    assert "GPIO25 differs" in board.differences(Circuit(swapped))
    monkeypatch.setattr(values, "LED_LIMIT", 680)
    assert len(board.differences(Circuit(PINS))) == 3


def test_only_optocouplers_span_the_gap_and_kicads_rule_knows_each_net_beyond_it(board):
    pads = [(part, pad) for part in board.footprints.values() for pad in part.pads if pad.number]
    left = {pad.net for _, pad in pads if pad.at.real < plan.BARRIER.left}
    right = {pad.net for _, pad in pads if pad.at.real > plan.BARRIER.right}
    assert left and not left & right
    spanning = {
        part.value for part, pad in pads if pad.net in left and {p.net for p in part.pads} & right
    }
    assert spanning == {"LTV-356T"}
    project = json.loads((PROJECT / f"{NAME}.kicad_pro").read_text(encoding="utf-8"))
    assert {each["pattern"] for each in project["net_settings"]["netclass_patterns"]} == left
