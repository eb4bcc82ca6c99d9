"""A serial device on GPIO 14 and 15 gets the UART that its port names, or is refused."""

import pytest

from tests.appliance.fake_pi import FakePi
from tests.appliance.test_config_txt import parameters, seen_by

CONFIG = "boot/firmware/config.txt"
# By the filter in config.txt that each board obeys.
MODELS = {
    "pi2": "Raspberry Pi 2 Model B Rev 1.1",
    "pi0w": "Raspberry Pi Zero 2 W Rev 1.0",
    "pi3": "Raspberry Pi 3 Model B Plus Rev 1.3",
    "pi4": "Raspberry Pi 4 Model B Rev 1.4",
    "pi5": "Raspberry Pi 5 Model B Rev 1.0",
}
DEVICES = {
    "cctalk": '[coins]\nacceptor = "cctalk"\nport = "{}"\n',
    "dg600f": '[coins]\nacceptor = "dg600f"\nport = "{}"\n',
    "arduino": '[arduino]\nport = "{}"\n',
}


def set_up(pi: FakePi, model: str, settings: str) -> None:
    pi.put("proc/device-tree/model", f"{model}\0")
    pi.put("boot/firmware/cabinet.toml", settings)


def names_on_the_header(board: str, config: str) -> set[str]:
    """Returns what reaches GPIO 14 and 15, by Raspberry Pi's documentation of its UARTs."""
    lines = seen_by(board, config)
    if board == "pi5":
        return {"ttyAMA0"} if parameters(board, config).get("uart0") == "on" else set()
    if board == "pi2" or {"dtoverlay=disable-bt", "dtoverlay=miniuart-bt"} & set(lines):
        return {"ttyAMA0", "serial0"}
    return {"ttyS0", "serial0"} if "enable_uart=1" in lines else set()


def refusal(pi: FakePi, capsys: pytest.CaptureFixture[str]) -> str:
    before = pi.files()
    assert (pi.install(), pi.ran, pi.files()) == (2, [], before)
    return capsys.readouterr().err


@pytest.mark.parametrize("board", MODELS)
@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", ["ttyAMA0", "serial0", "ttyS0"])
def test_the_port_reaches_the_header_or_is_refused(
    pi: FakePi, capsys: pytest.CaptureFixture[str], board: str, device: str, name: str
) -> None:
    set_up(pi, MODELS[board], DEVICES[device].format(f"/dev/{name}"))
    is_hopeless = {
        "ttyAMA0": False,
        "serial0": board == "pi5",
        "ttyS0": board in ("pi2", "pi5") or device == "dg600f",
    }[name]
    if is_hopeless:
        key = "arduino.port" if device == "arduino" else "coins.port"
        assert f'Set {key} = "/dev/ttyAMA0"' in refusal(pi, capsys)
        return
    assert pi.install() == 0
    names = names_on_the_header(board, pi.text(CONFIG))
    assert name in names
    assert device != "dg600f" or "ttyS0" not in names  # the mini UART has no parity
    assert "console=serial0" not in pi.text("boot/firmware/cmdline.txt")


@pytest.mark.parametrize("model", ["500 Rev 1.0", "Compute Module 5 Rev 1.0"])
def test_the_pi_5s_relatives_refuse_serial0(
    pi: FakePi, capsys: pytest.CaptureFixture[str], model: str
) -> None:
    set_up(pi, f"Raspberry Pi {model}", DEVICES["cctalk"].format("/dev/serial0"))
    assert "debug connector" in refusal(pi, capsys)


def test_bluetooth_stays_on_where_the_mini_uart_will_do(pi: FakePi) -> None:
    set_up(pi, MODELS["pi4"], DEVICES["cctalk"].format("/dev/serial0"))
    assert pi.install() == 0
    assert "disable-bt" not in pi.text(CONFIG)


@pytest.mark.parametrize("overlay", ["disable-bt", "miniuart-bt"])
def test_the_builders_own_bluetooth_overlay_is_heeded(
    pi: FakePi, capsys: pytest.CaptureFixture[str], overlay: str
) -> None:
    pi.put(CONFIG, f"dtoverlay={overlay}\n")
    set_up(pi, MODELS["pi4"], DEVICES["cctalk"].format("/dev/ttyS0"))
    assert "/dev/ttyAMA0" in refusal(pi, capsys)
    set_up(pi, MODELS["pi4"], DEVICES["cctalk"].format("/dev/ttyAMA0"))
    assert pi.install() == 0
    assert pi.text(CONFIG).count("-bt\n") == 1


def test_two_devices_cannot_share_the_header_under_two_names(
    pi: FakePi, capsys: pytest.CaptureFixture[str]
) -> None:
    both = DEVICES["cctalk"].format("/dev/serial0") + DEVICES["arduino"].format("/dev/ttyAMA0")
    set_up(pi, MODELS["pi4"], both)
    assert "USB" in refusal(pi, capsys)


@pytest.mark.parametrize("preset", ["db9_gpio_rpi", "mk_arcade_joystick_rpi"])
def test_a_device_cannot_share_the_uarts_pins_with_a_harness(
    pi: FakePi, capsys: pytest.CaptureFixture[str], preset: str
) -> None:
    harness = f'[controls]\npreset = "{preset}"\n'
    set_up(pi, MODELS["pi4"], harness + DEVICES["cctalk"].format("/dev/ttyAMA0"))
    assert "GPIO 1" in refusal(pi, capsys)
