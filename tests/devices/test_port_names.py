"""With no shell, a port's name has to be copied from the screen."""

import pytest

from cabinet.devices.serial import port_names
from tests.rig import COIN_OP, credits
from tests.serial_devices import PtyDevice

NAME = "usb-FTDI_FT232R_USB_UART_A50285BI-if00-port0"


@pytest.fixture
def adapter(tmp_path, monkeypatch):
    (folder := tmp_path / "by-id").mkdir()
    monkeypatch.setattr(port_names, "_FOLDER", folder)
    with PtyDevice(folder / NAME) as device:
        yield device


@pytest.fixture
def doctor(command, tmp_path):
    def run(settings):
        (path := tmp_path / "c.toml").write_text(settings)
        return command("doctor", "--config", path, "--state-dir", tmp_path / "new")[1]

    return run


def as_read(adapter):
    path = str(adapter.path).upper().replace("PORT0", "PORTO")
    return COIN_OP + f'acceptor = "dg600f"\nport = "{path}"\n'


def test_the_doctor_names_a_device_until_the_settings_do(adapter, doctor):
    assert f"{adapter.path} is plugged in, but is not in the settings" in doctor("")
    said = doctor(as_read(adapter))
    assert f"{adapter.path} is there" in said and "not in the settings" not in said


def test_a_name_as_it_reads_on_the_screen_takes_coins(adapter, rig):
    game = rig(as_read(adapter))
    game.until(lambda: game.parts.controllers.acceptor.is_open)
    adapter.send(bytes.fromhex("AA 05 AF"))
    game.until(lambda: credits(game) == 5)


def test_a_name_that_could_be_either_of_two_is_not_guessed(adapter, doctor):
    with PtyDevice(adapter.path.with_name(NAME.replace("A50", "A5O"))):
        assert "PORTO is not there" in doctor(as_read(adapter))
        assert f"{adapter.path} is there" in doctor(f'[arduino]\nport = "{adapter.path}"')


def test_one_device_in_two_spellings_is_refused(command, tmp_path):
    ports = (
        f'port = "/dev/serial/by-id/{NAME}"\n[arduino]\nport = "/dev/serial/by-id/{NAME.upper()}"'
    )
    (path := tmp_path / "c.toml").write_text(f'[coins]\nacceptor = "dg600f"\n{ports}')
    status, _, errors = command("config", "--config", path, "--state-dir", tmp_path)
    assert status == 2 and "must be different devices" in errors
