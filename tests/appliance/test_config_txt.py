import pytest
from installer.config_txt import edit, undo, warnings
from installer.needs import Needs

from cabinet.errors import CabinetError
from tests.appliance import BOOT_SAMPLES
from tests.games import settings_from

STOCK = (BOOT_SAMPLES / "config.txt").read_text()
SHAPES = {
    "stock": STOCK,
    "crlf": STOCK.replace("\n", "\r\n"),
    "notepad": "\ufeff" + STOCK.replace("\n", "\r\n").rstrip(),
    "bom before a setting": "\ufeffdtparam=spi=on\n",
    "ends in a section": STOCK + "[pi5]\ndtparam=pciex1\n",
    "bus on in a section": "[pi4]\n  dtparam=spi=on  # for the LEDs\ndtoverlay=spi0-1cs\n[none]\n",
    "several on a line": "dtparam=audio=on,i2c_arm=on,spi=on\n",
    "latin-1": "# f\udcfcr den Automaten\ndtparam=spi\n",
    "empty": "",
}
every_shape = pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES.keys())


def needs(**given: object) -> Needs:
    return Needs.of(settings_from({key.replace("__", "."): given[key] for key in given}))


def seen_by(board: str, text: str) -> list[str]:
    """Returns the lines that one board's firmware obeys."""
    lines, applies = [], True
    for raw in text.removeprefix("\ufeff").splitlines():
        line = raw.partition("#")[0].strip()
        if line.startswith("["):
            applies = line in ("[all]", f"[{board}]")
        elif line and applies:
            lines.append(line)
    return lines


def parameters(board: str, text: str) -> dict[str, str]:
    lines = [line for line in seen_by(board, text) if line.startswith("dtparam=")]
    pairs = [each.partition("=") for line in lines for each in line[8:].split(",")]
    return {name: value or "on" for name, _, value in pairs}


@every_shape
@pytest.mark.parametrize("board", ["pi3", "pi4", "pi5"])
def test_every_board_gets_free_pins_a_watchdog_and_a_power_button(text: str, board: str) -> None:
    edited = edit(text, needs())
    wanted = {"spi": "off", "i2c_arm": "off", "i2s": "off", "watchdog": "on"}
    assert wanted.items() <= parameters(board, edited).items()
    lines = {"dtoverlay=gpio-shutdown", "disable_splash=1", "initial_turbo=60"}
    assert lines <= set(seen_by(board, edited))
    assert "dtoverlay=spi0-1cs" not in seen_by(board, edited)


@every_shape
@pytest.mark.parametrize("board", ["pi0w", "pi3", "pi4", "pi5"])
def test_every_board_drops_the_outputs_of_a_killed_game(text: str, board: str) -> None:
    # With no output in the settings too: one can be turned on without another install.
    assert parameters(board, edit(text, needs()))["strict_gpiod"] == "on"


@every_shape
def test_undoing_gives_back_the_same_text(text: str) -> None:
    assert undo(edit(text, needs()), backup=text) == text


def test_other_settings_stay_in_force() -> None:
    lost = set(seen_by("cm4", STOCK)) - set(seen_by("cm4", edit(STOCK, needs())))
    assert lost == {"dtparam=spi=on", "dtparam=i2c_arm=on"}
    assert parameters("pi4", edit(SHAPES["several on a line"], needs()))["audio"] == "on"


def test_a_notepad_file_keeps_its_mark_and_line_ends() -> None:
    edited = edit(SHAPES["notepad"], needs())
    assert edited.rfind("\ufeff") == 0
    assert edited.count("\n") == edited.count("\r\n")
    assert "enable_uart=1" in seen_by("pi4", edited)


def test_buses_stay_on_when_no_control_needs_their_pins() -> None:
    keyboard_only = needs(controls__preset="none")
    edited = edit(STOCK, keyboard_only)
    assert edited.startswith(STOCK)
    assert {"spi": "on", "i2c_arm": "on"}.items() <= parameters("pi4", edited).items()
    assert "gpio-shutdown" not in edited
    assert "no power button" in warnings(STOCK, keyboard_only)[0]


def test_a_harness_on_gpio_15_turns_the_uart_off() -> None:
    lines = seen_by("pi4", edit(STOCK, needs(controls__preset="db9_gpio_rpi")))
    assert [line for line in lines if "uart" in line] == ["enable_uart=0"]


def test_a_harness_with_buttons_on_gpio_3_and_14_gets_no_power_button_or_uart() -> None:
    lines = seen_by("pi4", edit(STOCK, needs(controls__preset="mk_arcade_joystick_rpi")))
    assert "enable_uart=0" in lines and "dtoverlay=gpio-shutdown" not in lines


def test_an_acceptor_on_the_header_gets_a_uart_with_parity() -> None:
    edited = edit("", needs(coins__acceptor="dg600f", coins__port="/dev/serial0"))
    assert {"enable_uart=1", "dtoverlay=disable-bt"} <= set(seen_by("pi4", edited))
    assert parameters("pi5", edited)["uart0"] == "on"
    assert "dtoverlay=gpio-shutdown" in seen_by("pi3", edited)


def test_an_acceptor_on_usb_leaves_the_uart_alone() -> None:
    assert "uart" not in edit("", needs(coins__acceptor="dg600f", coins__port="/dev/ttyUSB0"))


def test_the_builders_own_power_button_is_not_doubled() -> None:
    own = "dtoverlay=gpio-shutdown,debounce=1000\n"
    assert edit(own, needs()).count("gpio-shutdown") == 1
    assert "dtoverlay=gpio-shutdown" in seen_by("pi4", edit(f"[pi3]\n{own}", needs()))


def test_add_on_hardware_is_named_and_left_in() -> None:
    text = "dtoverlay=hifiberry-dac\n#dtoverlay=w1-gpio\n"
    first, second = warnings(text, needs())
    assert "hifiberry-dac" in first and "GPIO 18" in first and "GPIO 19" in second
    assert edit(text, needs()).startswith(text)


def test_undoing_keeps_later_changes_for_the_boards_they_were_meant_for() -> None:
    original = SHAPES["ends in a section"]
    later = edit(original, needs()).replace("arm_boost=1", "arm_boost=0") + "gpu_mem=128\n"
    assert undo(later, original) == (
        original.replace("arm_boost=1", "arm_boost=0") + "[all]\ngpu_mem=128\n"
    )


def test_a_block_with_no_end_is_refused() -> None:
    damaged = edit(STOCK, needs()).replace("# END cabinet\n", "gpu_mem=128\n")
    with pytest.raises(CabinetError, match="END cabinet"):
        undo(damaged, STOCK)
