"""The root unit's program, on a simulated sysfs."""

import subprocess
import sys
from pathlib import Path

import bus_binder
import pytest
from bus_binder import answer

from cabinet.devices.board import lamps_out
from cabinet.devices.buses.binder import SOCKET, Bus
from cabinet.settings.harness.board import BUS_PINS
from cabinet.store.clock.system_clock import SystemClock
from tests.appliance import DEADLINE, REPO
from tests.buses.system import SimulatedPi

DAY = 86400


@pytest.fixture(params=[True, False], ids=["image", "Raspberry Pi OS"])
def pi(request: pytest.FixtureRequest, tmp_path: Path) -> SimulatedPi:
    return SimulatedPi(tmp_path, is_image=request.param)


@pytest.mark.parametrize("bus", Bus)
def test_each_bus_comes_and_goes_by_itself_however_often_it_is_asked(
    pi: SimulatedPi, bus: Bus
) -> None:
    for verb in ("release", "bind", "bind", "release", "release", "bind"):
        assert answer(f"{verb} {bus.name.lower()}\n", pi) == "done"
        assert [each for each in Bus if pi.has(each.value)] == ([bus] if verb == "bind" else [])
    assert pi.shared == {Path(bus.value).name}


def test_a_bus_whose_pins_are_taken_is_refused_and_loaded_only_once(pi: SimulatedPi) -> None:
    pi.has_pins_free = False
    for _ in range(2):
        assert "something else may have its pins" in answer("bind i2c", pi)
    assert len(pi.overlays) <= 1


def test_the_builders_own_buses_are_left_alone(tmp_path: Path) -> None:
    pi = SimulatedPi(tmp_path, is_image=False)
    pi.put("dev/spidev0.0")
    pi.overlays = ["i2c-gpio bus=3"]
    assert answer("release spi", pi) == answer("release i2c", pi) == "done"
    assert pi.has("dev/spidev0.0") and pi.overlays == ["i2c-gpio bus=3"]


@pytest.mark.parametrize("request_", [b"", b"bind\n", b"bind i2c 1\n", b"\xff" * 200])
def test_run_as_the_unit_runs_it_it_refuses_anything_else(request_: bytes) -> None:
    command = [sys.executable, "-I", "-S", bus_binder.__file__]
    done = subprocess.run(command, input=request_, capture_output=True, timeout=DEADLINE)
    assert done.stdout == b"that is not a request\n"


def test_a_clock_that_has_run_on_sets_the_time(pi: SimulatedPi) -> None:
    pi.clock.set(kept := int(pi.time()) + DAY)
    answer("bind i2c", pi)
    assert pi.time() == pi.clock.seconds == kept
    assert SystemClock(pi.root).battery_started_at() == 0


def test_so_it_does_beside_a_pi_5s_own_clock_with_no_battery(pi: SimulatedPi) -> None:
    pi.put("sys/class/rtc/rtc0/since_epoch", "20")
    pi.clock.set(kept := int(pi.time()) + DAY)
    answer("bind i2c", pi)
    assert pi.time() == kept


def test_a_new_or_run_down_clock_is_started_and_the_game_is_told(pi: SimulatedPi) -> None:
    before = pi.time()
    answer("bind i2c", pi)
    assert pi.time() == pytest.approx(before, abs=1) and pi.clock.seconds == int(pi.time())
    assert SystemClock(pi.root).battery_started_at() == pi.clock.seconds
    assert SystemClock(pi.root).has_battery_clock()


@pytest.mark.parametrize(
    "keeper", ["run/systemd/timesync/synchronized", "sys/class/rtc/rtc0/since_epoch"]
)
def test_the_network_or_another_battery_clock_is_believed_first(
    pi: SimulatedPi, keeper: str
) -> None:
    pi.put(keeper, str(before := int(pi.time())))
    pi.clock.set(before + DAY)
    answer("bind i2c", pi)
    assert int(pi.time()) == pi.clock.seconds == before
    assert SystemClock(pi.root).battery_started_at() == 0


def test_a_clock_follows_a_later_correction(pi: SimulatedPi) -> None:
    answer("bind i2c", pi)
    pi.set_time(corrected := int(pi.time()) - DAY)
    answer("bind i2c", pi)
    assert pi.time() == pi.clock.seconds == corrected


def test_a_missing_clock_leaves_the_bus_and_is_taken_when_it_comes(pi: SimulatedPi) -> None:
    del pi.chips[0x68]
    assert answer("bind i2c", pi) == "done" and pi.has("dev/i2c-30")
    assert not SystemClock(pi.root).has_battery_clock()
    pi.chips[0x68] = pi.clock
    assert answer("bind i2c", pi) == "done" and SystemClock(pi.root).has_battery_clock()


def test_the_game_the_units_and_the_program_agree() -> None:
    assert {f"i2c_gpio_{name}={pin}" for name, pin in BUS_PINS.items()} < {*bus_binder.I2C.overlay}
    assert f"ListenStream=/{SOCKET}\n" in (REPO / "systemd/cabinet-bus.socket").read_text()
    unit = (REPO / "systemd/cabinet.service").read_text()
    assert f"-e /{Bus.I2C.value} " in unit and f"-m {lamps_out.__name__}'" in unit
    rules = (REPO / "systemd/gpio.rules").read_text()
    assert all(f'KERNEL=="{Path(bus.value).name}", GROUP:="gpio"' in rules for bus in Bus)
