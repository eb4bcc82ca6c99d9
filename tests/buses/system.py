"""A Pi as the root unit meets it: sysfs, modules, overlays and the time."""

import shutil
import time

import bus_binder

from tests.buses.chips import Ads7828, Ds3231, Mcp3008, Mcp23008

_PLATFORM = "sys/bus/platform/devices"
_NODES = {"board-bus": "cabinet,i2c", "fe204000.spi": "cabinet,spi", "leds": "gpio-leds"}
_DRIVERS = {"board-bus": "i2c-gpio", "fe204000.spi": "spi-bcm2835", "spi0.0": "spidev"}
_OVERLAYS = {
    "i2c-gpio i2c_gpio_sda=14 i2c_gpio_scl=15 bus=30": "board-bus",
    "spi0-1cs": "spi0.0",
}
_FILES = {
    "board-bus": ("dev/i2c-30", "sys/bus/i2c/devices/i2c-30", "sys/bus/i2c/devices/30-0068"),
    "fe204000.spi": ("dev/spidev0.0", "sys/bus/spi/devices/spi0.0"),
    "spi0.0": ("dev/spidev0.0",),
}


class SimulatedPi(bus_binder.Pi):
    def __init__(self, root, *, is_image=True):
        """The image has Debian's kernel and our nodes. Otherwise it is Raspberry Pi OS."""
        self.root, self.is_image = root, is_image
        self.converter, self.expander, self.clock = Ads7828(), Mcp23008(), Ds3231()
        self.chips = {0x48: self.converter, 0x20: self.expander, 0x68: self.clock}
        self.mcp3008 = Mcp3008()
        self.modules = {"spidev", "rtc-ds1307"} if is_image else {"spidev"}
        self.overlays, self.shared = [], set()
        self.has_pins_free = True
        self._running, self._began = 20.0, time.time() - 20
        for name, compatible in _NODES.items() if is_image else ():
            self.put(f"{_PLATFORM}/{name}/of_node/compatible", f"{compatible}\0")

    def put(self, name, text=""):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def has(self, name):
        return (self.root / name).exists()

    def write(self, path, text):
        if not path.parent.exists() and path.name != "drivers_probe" and "/sys/" in str(path):
            raise FileNotFoundError(path)
        if path.name == "drivers_probe":
            self._probe(path.parent / "devices" / text)
        elif path.name == "new_device":
            assert text == "ds3231 0x68"
            (device := path.parent.with_name("30-0068")).mkdir()  # which fails a second time
            self._probe(device)
        elif path.name == "unbind":
            self._remove(*_FILES[text], f"{_PLATFORM}/{text}/driver")
        else:
            self.put(path, text)

    def run(self, *words):
        match words:
            case ["modprobe", name]:
                self.modules.add(name)
            case ["hwclock", "--systohc", *_, device]:
                self.clock.set(self.time())
                self._show_clock(device.removeprefix("--rtc=/dev/"))
            case ["dtoverlay", *_] if self.is_image:
                raise FileNotFoundError("dtoverlay")
            case ["dtoverlay", "-l"]:
                return "\n".join(f"{place}:  {each}" for place, each in enumerate(self.overlays))
            case ["dtoverlay", "-r", name]:
                last = [each for each in self.overlays if each.split()[0] == name][-1]
                self.overlays.remove(last)
                self._remove(*_FILES.get(_OVERLAYS.get(last), ()))
            case ["dtoverlay", *overlay]:
                self.overlays.append(" ".join(overlay))
                self._make(_OVERLAYS[self.overlays[-1]])
            case _:
                raise AssertionError(words)
        return ""

    def share(self, device):
        self.shared.add(device.name)

    def sleep(self, seconds):
        self._running += seconds

    def running(self):
        return self._running

    def time(self):
        return self._began + self._running

    def set_time(self, seconds):
        self._began = seconds - self._running

    def _probe(self, device):
        if device.name == "30-0068":
            if 0x68 in self.chips and "rtc-ds1307" in self.modules:
                name = f"rtc{len(list(self.root.glob('sys/class/rtc/*')))}"
                self._show_clock(name)
                if name == "rtc0":
                    self.set_time(self.clock.seconds)  # as CONFIG_RTC_HCTOSYS does
            return
        override, driver = device / "driver_override", _DRIVERS[device.name]
        if override.exists() and override.read_text() == driver and driver in self.modules:
            self._make(device.name)

    def _make(self, name):
        if not self.has_pins_free:
            return
        if self.has(f"{_PLATFORM}/{name}"):
            self.put(f"{_PLATFORM}/{name}/driver/unbind")
        if name == "board-bus":
            self.put("sys/bus/i2c/devices/i2c-30/new_device")
            if "i2c-dev" in self.modules:
                self.put("dev/i2c-30")
        else:
            self.put("dev/spidev0.0" if name == "spi0.0" else "sys/bus/spi/devices/spi0.0/modalias")

    def _show_clock(self, name):
        places = ("bus/i2c/devices/30-0068", "bus/i2c/devices/i2c-30/30-0068", "class")
        for place in places:
            self.put(f"sys/{place}/rtc/{name}/since_epoch", f"{self.clock.seconds}\n")

    def _remove(self, *names):
        for path in (self.root / name for name in names):
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
