import pytest

from cabinet.commands.doctor import devices, system
from cabinet.commands.doctor.finding import Level
from tests.games import settings_from


@pytest.fixture
def doctor(command, tmp_path, monkeypatch):
    monkeypatch.setattr(system, "unit_state", dict)

    def run(settings=""):
        (tmp_path / "c.toml").write_text(settings)
        return command("doctor", "--config", tmp_path / "c.toml", "--state-dir", tmp_path)[:2]

    return run


def test_a_healthy_laptop(doctor, tmp_path):
    status, out = doctor()
    assert status == 0 and out.endswith("No faults.\n")
    for topic in [
        "settings",
        "books",
        "pygame",
        "display",
        "groups",
        "sound",
        "gpio",
        "serial",
        "unit",
        "power",
    ]:
        assert f" {topic}:" in out
    assert [path.name for path in tmp_path.iterdir()] == ["c.toml"]


@pytest.mark.parametrize(
    "settings, fault",
    [
        ("[sound]\nvolume = 101", "FAULT settings:"),
        ("[arduino]\nport = '/dev/serial/by-id/none'", "FAULT serial:"),
    ],
)
def test_each_fault_has_its_remedy(doctor, settings, fault):
    status, out = doctor(settings)
    assert status == 1 and "To mend it:" in out.partition(fault)[2].splitlines()[1]


def test_a_damaged_store(doctor, tmp_path):
    (tmp_path / "cabinet.db").write_bytes(b"rubbish" * 999)
    status, out = doctor()
    assert status == 1 and "cabinet.db and cabinet-copy.db had been lost or damaged" in out


def test_pins_on_a_bus_that_is_on(tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr("gpiozero.Device.pin_factory", None)
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/spidev0.0").touch()
    (tmp_path / "boot").mkdir()
    (tmp_path / "boot/config.txt").touch()
    found = [each.text for each in devices.check_pins(settings_from({}), False, tmp_path)]
    assert len(found) == 6 and found[1] == "GPIO 7 (p1.down) is taken by SPI"


def test_the_wrong_uart_for_the_board(tmp_path):
    (tmp_path / "proc/device-tree").mkdir(parents=True)
    (tmp_path / "proc/device-tree/model").write_text("Raspberry Pi 4 Model B Rev 1.4\0")
    settings = settings_from({"coins.acceptor": "dg600f", "coins.port": "/dev/ttyS0"})
    assert "/dev/ttyAMA0" in next(devices.check_serial(settings, tmp_path)).remedy


def test_under_voltage(tmp_path):
    (tmp_path / "sys/class/hwmon/hwmon1").mkdir(parents=True)
    for alarm, level in (("0", Level.OK), ("1", Level.FAULT)):
        (tmp_path / "sys/class/hwmon/hwmon1/in0_lcrit_alarm").write_text(alarm + "\n")
        assert next(system.check_power(tmp_path)).level is level


@pytest.mark.parametrize(
    "state, level",
    [
        ({"UnitFileState": "enabled", "ActiveState": "active", "NRestarts": "0"}, Level.OK),
        ({"UnitFileState": "enabled", "ActiveState": "active", "NRestarts": "4"}, Level.NOTE),
        ({"UnitFileState": "enabled", "ActiveState": "activating"}, Level.FAULT),
        ({"UnitFileState": "disabled", "ActiveState": "active"}, Level.FAULT),
    ],
)
def test_the_unit(state, level):
    assert next(system.check_unit(state, on_a_pi=True)).level is level
