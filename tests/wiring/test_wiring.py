"""The circuits' drawings, `cabinet wiring` and the presets, against pins written out afresh."""

import re
import shutil
from collections import defaultdict
from xml.etree import ElementTree

import pytest

from cabinet.commands.cli import main
from cabinet.settings.harness import connectors
from cabinet.settings.harness.presets import PRESETS
from cabinet.settings.settings import SettingError
from tests.games import settings_from
from tests.wiring.facts import (
    CONSOLE,
    CX40,
    DEFAULT_PINS,
    HEADER_PIN,
    PADDLE_BUTTONS,
    PADDLE_CONSOLE,
    RAILS,
    SPI,
    STICKS,
    sticks,
    terminal,
)
from wiring.files import FOLDER, outdated

# Every pin that each harness wires up, in the order of its own driver or overlay.
HARNESS_PINS = {
    "default": {*STICKS.values(), *CONSOLE.values(), 16, 3},
    "board": {*STICKS.values(), 25, 26, 2, 3, 16, 11, 24},
    "paddles": {*PADDLE_BUTTONS.values(), *PADDLE_CONSOLE.values(), *SPI.values(), 16, 3},
    "db9_gpio_rpi": {*(4, 7, 8, 9, 10, 11, 14), *(15, 17, 18, 22, 23, 24, 25)},
    "mk_arcade_joystick_rpi": {
        *(4, 17, 27, 22, 10, 9, 25, 24, 23, 18, 15, 14, 2),
        *(11, 5, 6, 13, 19, 26, 21, 20, 16, 12, 7, 8, 3),
    },
    "picade_hat": {
        *(12, 6, 20, 16, 5, 11, 8, 25, 9, 10, 27, 22, 23, 24),
        *(4, 17, 13, 18, 19, 0, 21),
    },
    "none": set(),
}


def drawn_rows(name):
    """Reads a saved drawing's words, in rows from top to bottom, each from left to right."""
    rows = defaultdict(list)
    for text in ElementTree.parse(FOLDER / f"drawings/{name}.svg").findall("{*}text"):
        middle = float(text.get("y")) + 0.65 * float(text.get("font-size"))
        rows[round(middle, 1)].append((float(text.get("x")), "".join(text.itertext())))
    return [[words for _, words in sorted(rows[y])] for y in sorted(rows)]


def cells(text):
    return [re.split(r" {2,}", line.strip()) for line in text.splitlines()]


def warnings_in(text):
    return [" ".join(each.split()) for each in text.split("\n\n") if each.startswith("Warning:")]


@pytest.fixture
def wiring(tmp_path, capsys):
    """Runs `cabinet wiring` on some settings, and gives what it printed."""

    def run(toml="", status=0):
        config = tmp_path / "cabinet.toml"
        config.write_text(toml)
        assert main(["wiring", "--config", str(config), "--state-dir", str(tmp_path)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_the_default_pin_map():
    assert settings_from({}).pins == DEFAULT_PINS


def test_the_header():
    assert tuple(connectors.header_pin(gpio) for gpio in range(28)) == HEADER_PIN
    for rail, pins in RAILS.items():
        assert [pin for pin, on in enumerate(connectors.HEADER, start=1) if on == rail] == pins


def test_the_drawings_and_tables_agree_with_the_default_pin_map():
    assert list(outdated(FOLDER, settings_from({}))) == [], "run `make wiring`"


@pytest.mark.parametrize(
    ("moved", "drawings"),
    [
        ("p2.fire", ["db9-port-2", "board-main"]),
        ("service", ["console-switches", "board-main"]),
        ("coin", ["coin-switch", "board-main"]),
        ("lockout", ["meter-and-lockout", "board-drivers"]),
    ],
)
def test_a_moved_pin_outdates_the_files_that_show_it(moved, drawings):
    stale = outdated(FOLDER, settings_from({f"pins.{moved}": 14}))
    # The parts list changes too when a switch leaves GPIO 2, as its resistors do.
    assert set(stale) - {"parts.md"} == {
        "pins.md",
        *(f"drawings/{name}.svg" for name in ("header", *drawings)),
    }


def test_an_edited_table_and_a_lost_drawing_are_made_again(tmp_path):
    copy = shutil.copytree(FOLDER, tmp_path / "wiring")
    page = (copy / "pins.md").read_text(encoding="utf-8")
    (copy / "pins.md").write_text(page.replace("| GPIO 4 |", "| GPIO 5 |"), encoding="utf-8")
    (copy / "drawings/header.svg").unlink()
    stale = outdated(copy, settings_from({}))
    assert set(stale) == {"pins.md", "drawings/header.svg"}
    assert stale["pins.md"] == page


@pytest.mark.parametrize("seat", [1, 2, 3])
def test_each_db9_pin_is_drawn_level_with_its_gpio(seat):
    rows = drawn_rows(f"db9-port-{seat}")
    for move, (pin, colour) in CX40.items():
        assert [f"{move}, {colour}, pin {pin}", terminal(STICKS[f"p{seat}.{move}"])] in rows
    assert ["ground, black, pin 8", "GND, header pin 6"] in rows


def test_the_solder_side_mirrors_the_outside():
    views, wide, narrow = drawn_rows("db9-port-1")[1:4]
    assert "outside" in views[0] and "solder" in views[1]
    assert ("".join(wide), "".join(narrow)) == ("1234554321", "67899876")


@pytest.mark.parametrize(
    ("drawing", "pins"), [("console-switches", CONSOLE), ("paddle-switches", PADDLE_CONSOLE)]
)
def test_each_switch_is_drawn_with_its_gpio_and_a_resistor_that_can_pull_it_low(drawing, pins):
    words = [each for row in drawn_rows(drawing) for each in row]
    for name, gpio in (pins | {"power button": 3}).items():
        after = words[words.index(name) :]
        assert next(each for each in after if each.startswith("GPIO")) == terminal(gpio)
        assert after[after.index(terminal(gpio)) - 1] == ("220 Ω" if gpio in (2, 3) else "5.6 kΩ")


@pytest.mark.parametrize(("port", "digital", "analogue"), [(1, 2, 0), (2, 7, 2)])
def test_each_db9_pin_is_drawn_level_with_its_arduino_pin(port, digital, analogue):
    rows = drawn_rows(f"arduino-port-{port}")
    for offset, (move, (pin, colour)) in enumerate(CX40.items()):
        assert [f"{move}, {colour}, pin {pin}", f"D{digital + offset}"] in rows
    assert ["pot A, pin 5", f"A{analogue}"] in rows
    assert ["pot B, pin 9", f"A{analogue + 1}"] in rows
    assert ["supply, pin 7", "5V"] in rows


def test_the_converter_is_drawn_with_its_legs_running_anticlockwise_from_the_notch():
    assert [" ".join(row) for row in drawn_rows("paddle-converter")[2:6]] == [
        "VDD VREF AGND CLK DOUT DIN CS DGND",
        "16 15 14 13 12 11 10 9",
        "1 2 3 4 5 6 7 8",
        "CH0 CH1 CH2 CH3 CH4 CH5 CH6 CH7",
    ]


def test_the_header_for_paddles_names_each_pin_of_that_harness():
    legs = {f"MCP3008 {leg}": gpio for leg, gpio in SPI.items()}
    rows = drawn_rows("paddle-header")
    for name, gpio in (PADDLE_BUTTONS | PADDLE_CONSOLE | legs).items():
        (row,) = (row for row in rows if name in row)
        outermost_first = row if HEADER_PIN[gpio] % 2 else row[::-1]
        assert outermost_first[:3] == [name, f"GPIO {gpio}", str(HEADER_PIN[gpio])]


def test_the_command_lists_every_control(wiring):
    rows = {row[0]: row[1:5] for row in reversed(cells(wiring()))}
    for name, gpio in (STICKS | CONSOLE | {"coin": 16}).items():
        pin, colour = CX40.get(name.partition(".")[2], ("-", "-"))
        assert rows[name] == [str(pin), colour, f"GPIO {gpio}", str(HEADER_PIN[gpio])]


def test_the_header_picture_has_odd_pins_on_the_left(wiring):
    picture = [" ".join(line.split()) for line in wiring().splitlines() if " o o " in line]
    assert len(picture) == 20
    assert picture[0] == "3.3 V 1 o o 2 5 V"
    assert picture[5] == "p2.down GPIO 17 11 o o 12 GPIO 18 p2.left"
    assert picture[19] == "GND 39 o o 40 GPIO 21"


def test_a_moved_pin_moves_in_the_table_and_the_picture(wiring):
    printed = wiring("[pins]\np1.up = 14")
    assert ["p1.up", "1", "white", "GPIO 14", "8"] in cells(printed)
    assert "GND GPIO 4 7 o o 8 GPIO 14 p1.up GND" in " ".join(printed.split())


def test_outputs_say_whether_they_are_on(wiring):
    rows = cells(wiring("[coins]\nlockout = true"))
    assert ["meter", "GPIO 20", "38", "off"] in rows
    assert ["lockout", "GPIO 21", "40", "on"] in rows


def test_a_serial_acceptor_frees_the_coin_pin(wiring):
    printed = wiring('[coins]\nacceptor = "cctalk"\nport = "/dev/ttyUSB3"')
    assert ["coin", "-", "-", "no pin", "-", 'key "5"'] in cells(printed)
    assert "cctalk acceptor on /dev/ttyUSB3" in printed


def test_the_arduino_and_paddles_appear_once_configured(wiring):
    assert not re.search("Arduino|Paddle", wiring())
    rows = cells(
        wiring(
            '[arduino]\nport = "/dev/ttyACM0"\n'
            '[arduino_pins]\np2.up = "none"\np3.up = 7\nselect = 12\n'
            '[paddles]\np1 = "arduino 2 b"\np3 = "usb 1 a"'
        )
    )
    assert ["p1.fire", "1", "6", "D6"] in rows
    assert ["p3.up", "2", "1", "D7"] in rows
    assert ["select", "-", "-", "D12"] in rows
    assert ["p1", "arduino 2 b", "DB9 pin 9 to A3", "DB9 pin 3 to D9"] in rows
    assert ["p3", "usb 1 a", "DB9 pin 5", "DB9 pin 4"] in rows


@pytest.mark.parametrize(
    ("gpio", "bus", "remedy"),
    [
        (2, "I2C", "dtparam=i2c_arm=on"),
        (9, "SPI", "dtparam=spi=on"),
        (15, "UART", "enable_uart=0"),
        (18, "I2S", "dtparam=i2s=on"),
    ],
)
def test_a_clash_names_the_bus_the_control_and_the_remedy(wiring, gpio, bus, remedy):
    (warning,) = warnings_in(wiring(f'[controls]\npreset = "none"\n[pins]\nreset = {gpio}'))
    assert bus in warning and f"reset (GPIO {gpio})" in warning and remedy in warning


@pytest.mark.parametrize(
    ("preset", "pins", "warned"),
    [
        ("default", STICKS, ["I2C must", "SPI must", "I2S must"]),
        (
            "db9_gpio_rpi",
            sticks((4, 7, 8, 9, 10), (15, 17, 18, 22, 23)),
            ["I2C must", "SPI must", "UART must", "I2S must", "short GPIO 14"],
        ),
        (
            "mk_arcade_joystick_rpi",
            sticks((4, 17, 27, 22, 25), (11, 5, 6, 13, 21)),
            ["SPI must", "I2S must", "short GPIO 14", "shut the Pi down"],
        ),
        ("paddles", PADDLE_BUTTONS, ["I2C must"]),
        ("picade_hat", {}, []),
        ("none", {}, []),
    ],
)
def test_each_preset_prints_its_sticks_and_its_warnings(wiring, preset, pins, warned):
    printed = wiring(f'[controls]\npreset = "{preset}"')
    assert dict(re.findall(r"(?m)^(p\d\.\w+) .*GPIO (\d+)", printed)) == {
        name: str(pin) for name, pin in pins.items()
    }
    for warning, words in zip(warnings_in(printed), warned, strict=True):
        assert words in warning


def test_bad_settings_are_refused(wiring):
    assert "GPIO 7 is used twice" in wiring("[pins]\np1.up = 7", status=2)


@pytest.mark.parametrize("preset", PRESETS)
def test_no_preset_drives_a_pin_unasked(preset):
    assert settings_from({"controls.preset": preset}).output_pins() == {}


@pytest.mark.parametrize("output", ["meter", "lockout"])
@pytest.mark.parametrize("preset", PRESETS)
def test_an_output_turned_on_is_refused_or_clear_of_the_harness(preset, output):
    try:
        settings = settings_from({"controls.preset": preset, f"coins.{output}": True})
    except SettingError as error:
        assert f"pins.{output} needs a pin" in str(error)
    else:
        assert settings.output_pins()[output] not in HARNESS_PINS[preset]


@pytest.mark.parametrize("output", ["meter", "lockout"])
@pytest.mark.parametrize("preset", [name for name in PRESETS if name != "none"])
def test_an_output_cannot_be_moved_onto_the_harness(preset, output):
    for gpio in HARNESS_PINS[preset]:
        with pytest.raises(SettingError, match=rf"GPIO {gpio}\b"):
            settings_from(
                {"controls.preset": preset, f"coins.{output}": True, f"pins.{output}": gpio}
            )


def test_the_picade_has_room_for_both_outputs_where_the_guide_says():
    settings = settings_from(
        {"controls.preset": "picade_hat", "coins.meter": True, "coins.lockout": True}
        | {"pins.meter": 7, "pins.lockout": 26}
    )
    assert settings.output_pins() == {"meter": 7, "lockout": 26}
    assert not {7, 26} & HARNESS_PINS["picade_hat"]
