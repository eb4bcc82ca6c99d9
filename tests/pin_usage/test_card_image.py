"""What the card image cannot do is said, on its screen and by the doctor."""

from functools import partial

import pytest

from cabinet.commands.doctor import for_the_menu
from cabinet.frame.controls import Control as C
from cabinet.frame.outputs import Output
from cabinet.pin_usage import this_pi
from tests.card_image import CONFIG, flash
from tests.coin_door import on_screen, visit
from tests.rig import COIN_OP, credits, pulses

SERIAL = 'acceptor = "dg600f"\nport = "/dev/ttyAMA0"'


@pytest.fixture
def image(rig, tmp_path, monkeypatch):
    def start(settings="", **card):
        root = tmp_path / "root"
        doctor = partial(for_the_menu, tmp_path / "cabinet.toml", tmp_path / "state", root)
        return rig(settings, doctor=doctor, **flash(root, monkeypatch, **card))

    return start


def findings(game):
    visit(game, "DOCTOR")
    game.until(lambda: "LOOKING" not in on_screen(game))
    return [row[0] for row in game.machine.service.opened.rows()]


@pytest.mark.parametrize(
    "settings, config, words",
    [
        (SERIAL, "", "no serial port on the header"),
        ('[controls]\npreset = "picade_hat"', "", "no driver for the picade_hat preset"),
        ('[controls]\npreset = "mk_arcade_joystick_rpi"', "", "switches the Pi off"),
        ("", "dtparam=spi=on", "dtparam=spi=on, which does nothing"),
        ("", "dtoverlay = hifiberry-dac\r\n", "hifiberry-dac, which does nothing"),
    ],
)
def test_a_setting_that_it_cannot_honour(image, settings, config, words):
    game = image(COIN_OP + settings, config=CONFIG + config)
    assert words in game.notices()
    if not settings.startswith("[controls]"):
        first = findings(game)[0]
        assert first.startswith("FAULT settings") and words in first


def test_the_header_is_as_it_was_built(tmp_path, monkeypatch):
    flash(tmp_path, monkeypatch, "dtparam=spi=on\ndtoverlay=battery-clock\ndtoverlay=other")
    (tmp_path / "sys/bus/i2c/devices/i2c-1").mkdir(parents=True)
    account = this_pi.account(tmp_path)
    assert sorted(account.holders) == [0, 1, 3]
    assert not (account.doubt or account.on_the_power_button)


def test_the_doctor_cannot_see_under_voltage(image):
    game = image(COIN_OP, config="dtoverlay=battery-clock")
    found = findings(game)
    assert game.notices() == "" and "UNDER-VOLTAGE CANNOT BE SEEN" in on_screen(game)
    assert any(line.startswith("note power") for line in found) and found[-1].startswith("ok")


@pytest.mark.parametrize("settings", ["", COIN_OP + "lockout = true"])
def test_without_the_books_partition_nothing_is_taken_given_away_or_written(image, settings):
    game = image(settings, is_mounted=False)
    assert game.machine.service is None and "partition" in game.notices()
    assert Output.LOCKOUT not in game.machine.outputs()
    pulses(game, 1)
    game.tap(C.P1_FIRE, C.P1_FIRE)
    assert credits(game) == 0 and game.machine.game.is_idle
    assert "partition" in findings(game)[0]
    game.stop()
    assert not game.state.exists()
