"""The image's changes to the device trees, on a sample."""

import shutil
from collections.abc import Callable
from pathlib import Path

import bus_binder
import pytest
from image_builder import RECIPE, device_trees
from image_builder.host import run

from cabinet.errors import CabinetError
from cabinet.settings.harness.board import BUS_PINS
from cabinet.settings.harness.connectors import POWER_BUTTON_PIN
from cabinet.settings.harness.converter import CONVERTER_PINS
from tests.appliance.board_facts import BOARDS, faults_in_tree, missing_from_config
from tests.appliance.device_tree import Tree

PI_3, PI_4, PI_5 = "bcm2837-rpi-3-b.dtb", "bcm2711-rpi-4-b.dtb", "bcm2712-rpi-5-b.dtb"


@pytest.fixture
def boot(tool: Callable[[str], str], tmp_path: Path) -> Path:
    run(tool("dtc"), "-@", "-o", tmp_path / PI_5, Path(__file__).with_name("sample_board.dts"))
    for name, board in BOARDS.items():
        shutil.copy(tmp_path / PI_5, tmp_path / name)
        tree = Tree(tmp_path / name)
        for other_chips in ("sdhost", "pwm") if board.is_2711 else ("emmc2", "pwm1"):
            run("fdtput", "-ts", tmp_path / name, tree.labelled(other_chips), "status", "disabled")
    return tmp_path


def test_only_the_power_button_keeps_a_pin(boot: Path) -> None:
    assert set(Tree(boot / PI_4).takers()) == {0, 1, 2, 3, 4, 5, 14, 15}
    device_trees.set_up(boot)
    tree = Tree(boot / PI_4)
    assert tree.takers() == {POWER_BUTTON_PIN: {"power-button"}}
    assert tree.power_keys() == [(POWER_BUTTON_PIN, True)]


@pytest.mark.parametrize("name", BOARDS)
def test_each_of_debians_defaults_is_changed(boot: Path, name: str) -> None:
    assert len(list(faults_in_tree(Tree(boot / name), BOARDS[name]))) == 8
    device_trees.set_up(boot)
    assert list(faults_in_tree(Tree(boot / name), BOARDS[name])) == []


def test_the_firmware_adds_no_border_and_starts_at_full_speed() -> None:
    text = (RECIPE / "boot/config.txt").read_text()
    assert not missing_from_config(text)
    assert missing_from_config(text.replace("initial_turbo", "[pi4]\ninitial_turbo"))


def test_a_devices_suppliers_are_followed_to_the_end(boot: Path) -> None:
    slot = BOARDS[PI_4].slot
    assert Tree(boot / PI_4).with_suppliers(slot) == {slot, "/supply", "/soc/gpio"}


def test_the_battery_clock_takes_gpio_0_and_1(boot: Path) -> None:
    device_trees.set_up(boot)
    run("fdtoverlay", "-i", boot / PI_3, "-o", boot / PI_3, boot / "overlays/battery-clock.dtbo")
    takers = Tree(boot / PI_3).takers()
    assert {pin for pin in takers if "battery-clock" in takers[pin]} == {0, 1}


def test_a_board_that_is_not_set_up_has_no_tree_to_boot_with(boot: Path) -> None:
    device_trees.set_up(boot)
    assert {path.name for path in boot.glob("*.dtb")} == set(BOARDS)


def test_a_board_that_the_kernel_has_dropped_is_named(boot: Path) -> None:
    (boot / PI_4).unlink()
    with pytest.raises(CabinetError, match=PI_4):
        device_trees.set_up(boot)


@pytest.mark.parametrize(
    ("bus", "alias", "pins"),
    [(bus_binder.I2C, "i2c30", BUS_PINS), (bus_binder.SPI, "spi0", CONVERTER_PINS)],
)
def test_a_bus_has_its_number_and_takes_its_pins_once_it_has_a_driver(
    boot: Path, bus: bus_binder.Bus, alias: str, pins: dict[str, int]
) -> None:
    device_trees.set_up(boot)
    tree = Tree(boot / PI_3)
    assert set(tree.takers(bus.node)) == {POWER_BUTTON_PIN, *pins.values()}
    assert tree.text(tree.text("/aliases", alias), "compatible") == bus.node


def test_the_boards_data_and_clock_lines_are_not_swapped(boot: Path) -> None:
    device_trees.set_up(boot)
    for name, pin in BUS_PINS.items():
        cells = run("fdtget", boot / PI_4, "/board-bus", f"{name}-gpios").split()
        assert cells[1:] == [str(pin), "6"]
