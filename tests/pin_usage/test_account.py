"""The wizard, the installer, `doctor` and `cabinet wiring` agree on who has each pin."""

from dataclasses import replace

import pytest
from installer import config_txt
from installer.needs import Needs

from cabinet.commands.doctor import devices
from cabinet.pin_usage import this_pi
from cabinet.pin_usage.boot_config import account_of
from tests.appliance import BOOT_SAMPLES
from tests.coin_door import on_screen, visit
from tests.games import settings_from

PI_4 = "Raspberry Pi 4 Model B Rev 1.4"
DEFAULT = Needs.of(settings_from({}))


@pytest.fixture
def pi(tmp_path, monkeypatch):
    def with_config(text):
        root = tmp_path / "root"
        for name, content in (("boot/firmware/config.txt", text), ("proc/device-tree/model", PI_4)):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(content)
        account = this_pi.account
        monkeypatch.setattr(this_pi, "account", lambda _=None: account(root))
        return root

    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr("gpiozero.Device.pin_factory", None)
    return with_config


@pytest.mark.parametrize(
    "text, pins",
    [
        ("dtoverlay=gpio-fan", {12}),
        ("\ufeffdtoverlay = gpio-fan, gpiopin=18 # a fan\r\n", {18}),
        ("dtoverlay=gpio-fan:temp=50000\ndtparam=gpiopin=14", {14}),
        ("dtoverlay=gpio-fan\ndtoverlay=\ndtparam=gpiopin=14", {12}),
        ("dtoverlay=i2c-rtc-gpio,ds3231,i2c_gpio_sda=14,i2c_gpio_scl=15", {14, 15}),
        ("dtoverlay=audremap,pins_18_19", {18, 19}),
        ("dtoverlay=max98357a,no-sdmode", {18, 19, 20, 21}),
        ("dtparam=spi=on,i2c_arm\nenable_uart=1\ndtparam=spi=off", {2, 3, 14, 15}),
        ("[pi5]\ndtoverlay=w1-gpio\n[pi4]\ndtoverlay=gpio-ir\n[none]\ndtoverlay=pwm,pin=12", {18}),
        ("gpio=5-6,26=op,dh\ngpio=17=ip,pu", {5, 6, 26}),
    ],
)
def test_pins_are_read_from_the_lines_that_this_board_obeys(text, pins):
    account = account_of(text, PI_4)
    assert (set(account.holders), account.doubt) == (pins, "")


def test_there_is_no_doubt_about_a_stock_file():
    assert not account_of((BOOT_SAMPLES / "config.txt").read_text()).doubt


def test_included_files_count_and_one_that_includes_itself_ends(pi):
    root = pi("include extra.txt")
    (root / "boot/firmware/extra.txt").write_text("dtoverlay=w1-gpio\ninclude extra.txt")
    assert set(this_pi.account().holders) == {4}


@pytest.mark.parametrize(
    "line, words",
    [
        ("dtoverlay=gpio-poweroff,gpiopin=4", "GPIO 4 (p1.up) is taken by dtoverlay=gpio-poweroff"),
        ("dtoverlay=gpio-fan,gpiopin=18", "GPIO 18 (p2.left) is taken by dtoverlay=gpio-fan"),
        ("dtoverlay=waveshare35a", "GPIO 17 (p2.down) is taken by dtoverlay=waveshare35a"),
        ("dtoverlay=vc4-kms-vga666", "no power button"),
        ("dtoverlay=home-made", "cannot be told which pins dtoverlay=home-made takes"),
        ("dtoverlay=gpio-fan,gpiopin=0x12", "cannot be told"),
    ],
)
def test_all_three_warn(pi, command, line, words):
    root = pi(line)
    assert words in " ".join(config_txt.warnings(line, DEFAULT))
    assert words in " ".join(
        each.text for each in devices.check_pins(settings_from({}), False, root)
    )
    assert words in " ".join(command("wiring")[1].split())


def test_the_power_button_stays_off_a_screens_sync_line(pi, command):
    pi(line := "dtoverlay=vc4-kms-vga666\n")
    assert "gpio-shutdown" not in config_txt.edit(line, DEFAULT)
    assert "read by the kernel" not in command("wiring")[1]
    elsewhere = replace(DEFAULT, model=PI_4)
    assert "gpio-shutdown" in config_txt.edit(f"[pi5]\n{line}", elsewhere)


def test_paddles_get_the_spi_bus(pi, command):
    needs = Needs.of(settings_from({"controls.preset": "paddles"}))
    edited = config_txt.edit("dtparam=spi=off\n", needs)
    assert account_of(edited).holders[11] == "SPI" and config_txt.warnings("", needs) == []


def claimed(game):
    return {int(pin.info.name[4:]) for pin in game.factory.pins.values() if pin.when_changed}


def test_the_wizard_takes_only_pins_that_nothing_else_has(pi, rig):
    pi("dtoverlay=hifiberry-dac\ndtoverlay=waveshare35a\nenable_uart=1")
    game = rig('[controls]\npreset = "none"')
    assert claimed(game) == {2, 4, 5, 6, 12, 13, 16, 22, 23, 26, 27}


def test_when_it_cannot_tell_it_says_so_and_takes_no_more(pi, rig):
    pi("dtoverlay=home-made")
    game = rig()
    before = claimed(game)
    visit(game, "WIRING WIZARD")
    assert claimed(game) == before and "DTOVERLAY=HOME-MADE" in on_screen(game)


def test_a_stick_that_is_not_fitted_is_neither_listed_nor_takes_anothers_pin(pi, rig, command):
    pi("dtoverlay=gpio-fan")
    game = rig("[controls]\nsticks = 2")
    assert {5, 12} & claimed(game) == {5}
    printed = command("wiring", "--config", game.config)[1]
    assert "p2.fire" in printed and "p3." not in printed and "Warning" not in printed
