"""Gives a bus its pins, or takes them back. cabinet-bus@.service runs this as root.

It reads one of four fixed requests from the game, and answers "done" or why not. On the card image
each bus is in the device tree under a name that no driver matches, so it lies idle until it is
given one here. Raspberry Pi OS can load an overlay while it runs.
"""

import contextlib
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

_I2C_NUMBER, _CLOCK_ADDRESS = 30, 0x68
_CLOCK_STARTED = "run/cabinet-clock-started"  # tells the game that the chip had lost the time
_AGREES_SECONDS = 300
_GROUP = "gpio"


class Bus(NamedTuple):
    device: str
    node: str  # its "compatible" in the image's trees
    driver: str
    overlay: tuple[str, ...]  # Raspberry Pi OS's, with its parameters


I2C = Bus(
    f"dev/i2c-{_I2C_NUMBER}",
    "cabinet,i2c",
    "i2c-gpio",
    ("i2c-gpio", "i2c_gpio_sda=14", "i2c_gpio_scl=15", f"bus={_I2C_NUMBER}"),
)
SPI = Bus("dev/spidev0.0", "cabinet,spi", "spi-bcm2835", ("spi0-1cs",))


class Pi:
    """All that this does to the computer."""

    root = Path("/")

    def write(self, path: Path, text: str) -> None:
        path.write_text(text)

    def run(self, *words: str) -> str:
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if done.returncode:
            raise OSError(f"{words[0]} failed: {done.stderr or done.stdout}")
        return done.stdout

    def share(self, device: Path) -> None:
        """Does at once what the udev rule will, which is slow to come during a boot."""
        shutil.chown(device, group=_GROUP)
        device.chmod(0o660)

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def running(self) -> float:
        return time.monotonic()

    def time(self) -> float:
        return time.time()

    def set_time(self, seconds: float) -> None:
        time.clock_settime(time.CLOCK_REALTIME, seconds)


def answer(request: str, pi: Pi) -> str:
    try:
        match request.split():
            case ["bind", "i2c"]:
                pi.run("modprobe", "i2c-dev")
                _bind(pi, I2C)
                _start_clock(pi)
            case ["bind", "spi"]:
                _bind(pi, SPI)
            case ["release", "i2c"]:
                _release(pi, I2C)
            case ["release", "spi"]:
                _release(pi, SPI)
            case _:
                return "that is not a request"
    except OSError as error:
        return " ".join(str(error).split())
    return "done"


def _bind(pi: Pi, bus: Bus) -> None:
    device = pi.root / bus.device
    if not device.exists():
        if node := _node_of(pi, bus):
            pi.run("modprobe", bus.driver)
            _give_driver(pi, node, bus.driver)
            if bus is SPI:
                _give_driver(pi, _awaited(pi, pi.root / "sys/bus/spi/devices/spi0.0"), "spidev")
        elif not _is_loaded(pi, bus):
            pi.run("modprobe", bus.driver)
            pi.run("dtoverlay", *bus.overlay)
    pi.share(_awaited(pi, device))


def _release(pi: Pi, bus: Bus) -> None:
    """Undoes `_bind`, and leaves alone a bus that config.txt has turned on."""
    if node := _node_of(pi, bus):
        pi.write(node / "driver_override", "\n")
        if (node / "driver").exists():
            pi.write(node / "driver/unbind", node.name)
    elif (pi.root / bus.device).exists() and _is_loaded(pi, bus):
        pi.run("dtoverlay", "-r", bus.overlay[0])


def _node_of(pi: Pi, bus: Bus) -> Path | None:
    for compatible in pi.root.glob("sys/bus/platform/devices/*/of_node/compatible"):
        if compatible.read_text() == f"{bus.node}\0":
            return compatible.parents[1]
    return None


def _is_loaded(pi: Pi, bus: Bus) -> bool:
    loaded = pi.run("dtoverlay", "-l").splitlines()
    return any(set(bus.overlay) <= set(line.split()) for line in loaded)


def _give_driver(pi: Pi, device: Path, driver: str) -> None:
    pi.write(device / "driver_override", driver)
    pi.write(device.parents[1] / "drivers_probe", device.name)


def _awaited(pi: Pi, path: Path) -> Path:
    for _ in range(100):
        if path.exists():
            return path
        pi.sleep(0.02)
    raise OSError(f"the kernel made no {path.name}: something else may have its pins")


def _start_clock(pi: Pi) -> None:
    """Hands the DS3231 to its driver, and makes it and the computer agree.

    The game keeps its own difference from this time, so neither has to be right.
    """
    chip = pi.root / f"sys/bus/i2c/devices/{_I2C_NUMBER}-{_CLOCK_ADDRESS:04x}"
    is_kept = _clock_of(chip) is not None or _has_another_keeper(pi)
    # The kernel sets the time from its first clock unasked, even to a new chip's year 2000.
    began = pi.time() - pi.running()
    if not _clock_of(chip):
        _attach(pi, chip)
    if not (clock := _clock_of(chip)):
        return  # the game names a missing chip, and asks again when it is back
    now, reading = began + pi.running(), _reading(clock)
    has_run_on = reading > now - _AGREES_SECONDS
    if has_run_on and not is_kept:
        now = reading
    if abs(pi.time() - now) > 1:
        pi.set_time(now)
    if abs(reading - now) > 2:
        if not is_kept:
            pi.write(pi.root / _CLOCK_STARTED, str(int(now)))
        pi.run("hwclock", "--systohc", "--utc", "--noadjfile", f"--rtc=/dev/{clock.name}")


def _attach(pi: Pi, chip: Path) -> None:
    pi.run("modprobe", "rtc-ds1307")
    if chip.exists():
        pi.write(chip.parents[1] / "drivers_probe", chip.name)
    else:
        pi.write(chip.with_name(f"i2c-{_I2C_NUMBER}") / "new_device", f"ds3231 {_CLOCK_ADDRESS:#x}")


def _has_another_keeper(pi: Pi) -> bool:
    if (pi.root / "run/systemd/timesync/synchronized").exists():
        return True
    clocks = pi.root.glob("sys/class/rtc/rtc*")
    return any(abs(_reading(clock) - pi.time()) < _AGREES_SECONDS for clock in clocks)


def _clock_of(chip: Path) -> Path | None:
    return next(chip.glob("rtc/rtc*"), None)


def _reading(clock: Path) -> int:
    """Returns its time, or 0 if it has none: some kernels will not read a chip that has stopped."""
    with contextlib.suppress(OSError, ValueError):
        return int((clock / "since_epoch").read_text())
    return 0


if __name__ == "__main__":
    said = answer(sys.stdin.buffer.readline(80).decode(errors="replace"), Pi())
    print(said, file=sys.stderr)
    print(said)
