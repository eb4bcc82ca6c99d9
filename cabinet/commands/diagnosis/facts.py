"""The text of a bug report: a fixed list of facts, for which no settings or books are opened."""

import os
import platform
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from cabinet.commands.diagnosis import last_stop

Fact = tuple[str, str]

_LIBRARIES = ("blackjack-cabinet", "pygame", "pygame-ce", "gpiozero", "pyserial")
_LIBRARY_FOLDERS = ("opt/cabinet/venv/lib/python3*/site-packages", "usr/lib/python3/dist-packages")
_PACKAGES = ("libsdl2-2.0-0", "libgbm1", "python3-lgpio", "raspi-firmware", "systemd")
_DEVICE_FILES = {
    "Graphics": ("dri/card*", "dri/render*", "fb*"),
    "Pins and buses": ("gpiochip*", "i2c-*", "spidev*"),
    "Serial ports": ("ttyUSB*", "ttyACM*", "ttyAMA*"),
    "Clocks": ("rtc[0-9]*",),
}
_LABEL_WIDTH = 22


def report(why: str, root: Path, state_dir: Path, from_the_game: Mapping[str, list[Fact]]) -> str:
    """Returns the text. `from_the_game` has, by heading, what only a running game knows."""
    sections: dict[str, Callable[[], Iterable[Fact]]] = {
        "Why the game last stopped": lambda: _last_stop(root, state_dir),
        "Board": lambda: _board(root, state_dir),
        "Versions": lambda: _versions(root),
        "Screens": lambda: _screens(root),
        "Sound cards": lambda: _sound_cards(root),
        "Devices": lambda: _devices(root),
        "Timing": lambda: _timing(root),
        "Doctor": tuple,
    }
    lines = ["Black Jack cabinet: facts for a bug report", _one_line(why)]
    lines.append("It has no PIN, no takings and nothing from the settings file.")
    for heading, gather in sections.items():
        facts = list(from_the_game.get(heading, ()))
        try:
            facts += gather()
        except Exception as error:  # a damaged system is when the rest is most wanted
            facts.append(("Could not be read", type(error).__name__))
        if facts:
            lines += ["", heading.upper()]
        for label, value in facts:
            lines.append(_one_line(f"  {label + ':':{_LABEL_WIDTH}} {value or 'not known'}"))
    return "\n".join(lines) + "\n"


def is_the_image(root: Path) -> bool:
    return (root / "etc/cabinet-image").exists()


def text_of(path: Path) -> str:
    """Returns the text of one of the system's files, or nothing if it has none."""
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip("\0\n ")
    except OSError:
        return ""


def _last_stop(root: Path, state_dir: Path) -> Iterator[Fact]:
    if not (found := last_stop.latest(root, state_dir)):
        yield "Cause", "No fault is on record."
        return
    stop, when = found
    yield from (("Cause", stop.text), ("What to do", stop.remedy), ("When", when))
    if stop.detail:
        yield "Detail", stop.detail


def _board(root: Path, state_dir: Path) -> Iterator[Fact]:
    yield "Model", text_of(root / "proc/device-tree/model")
    yield "Revision", _field(root / "proc/cpuinfo", "Revision")
    for label, whole, free in (
        ("Memory", "MemTotal", "MemAvailable"),
        ("Video memory (CMA)", "CmaTotal", "CmaFree"),
    ):
        sizes = [_field(root / "proc/meminfo", key).removesuffix("kB") for key in (whole, free)]
        yield label, ", ".join(map(_scaled, sizes, (1024, 1024), ("MiB", "MiB free"))).strip(", ")
    yield "Temperature", _scaled(text_of(root / "sys/class/thermal/thermal_zone0/temp"), 1000, "C")
    alarms = [text_of(each) for each in root.glob("sys/class/hwmon/*/in0_lcrit_alarm")]
    yield "Under-voltage now", "yes" if "1" in alarms else "no" if alarms else "no sensor"
    if state_dir.is_dir():
        place = "its own partition" if state_dir.is_mount() else "not a partition of its own"
        access = "read-only" if os.statvfs(state_dir).f_flag & os.ST_RDONLY else "writable"
        free = f"{shutil.disk_usage(state_dir).free >> 20} MiB free"
        yield "Books' folder", f"{place}, {access}, {free}"
    else:
        yield "Books' folder", "missing"


def _versions(root: Path) -> Iterator[Fact]:
    from importlib import metadata  # slow to import, and the game's start has no need of it

    system = _field(root / "etc/os-release", "PRETTY_NAME").strip('"')
    yield "System", f"the card image, {system}" if is_the_image(root) else system
    yield "Kernel", f"{platform.release()} {platform.machine()}"
    yield "Python", platform.python_version()
    folders = [str(each) for pattern in _LIBRARY_FOLDERS for each in root.glob(pattern)]
    for name in _LIBRARIES:
        found = metadata.distributions(name=name, path=[*folders, *sys.path])
        yield name, next((each.version for each in found), "not installed")
    installed = text_of(root / "var/lib/dpkg/status")
    for name in _PACKAGES:
        version = re.search(rf"(?m)^Package: {re.escape(name)}\n(?:.+\n)*?Version: (.+)", installed)
        yield name, version[1] if version else "not installed"


def _screens(root: Path) -> Iterator[Fact]:
    ports = sorted(root.glob("sys/class/drm/card*-*"))
    for port in ports:
        name = port.name.partition("-")[2]
        yield name, text_of(port / "status")
        if modes := dict.fromkeys(text_of(port / "modes").split()):
            yield f"{name} modes", " ".join(modes)
    if not ports:
        yield "Ports", "none: the display's driver has not started"
    yield "Console", text_of(root / "sys/class/graphics/fb0/virtual_size").replace(",", "x")
    forced = re.findall(r"(?<!\S)video=(\S+)", text_of(root / "proc/cmdline"))
    yield "Forced modes", " ".join(forced) or "none"


def _sound_cards(root: Path) -> list[Fact]:
    cards = re.findall(r"(?m)^ *(\d+) \[(\S+) *\]: (.*)", text_of(root / "proc/asound/cards"))
    return [(f"Card {n}", f"{name}, {about}") for n, name, about in cards] or [("Cards", "none")]


def _devices(root: Path) -> Iterator[Fact]:
    for vendor in sorted(root.glob("sys/bus/usb/devices/*-*/idVendor")):
        maker, product, name = (
            text_of(vendor.with_name(each)) for each in ("idVendor", "idProduct", "product")
        )
        yield f"USB {vendor.parent.name}", f"{maker}:{product} {name}"
    for name in re.findall(r'(?m)^N: Name="(.*)"', text_of(root / "proc/bus/input/devices")):
        yield "Input", name
    for label, patterns in _DEVICE_FILES.items():
        names = sorted(each.name for pattern in patterns for each in (root / "dev").glob(pattern))
        yield label, " ".join(names) or "none"


def _timing(root: Path) -> Iterator[Fact]:
    yield "Since power-on", _scaled(text_of(root / "proc/uptime").partition(" ")[0], 1, "s")
    speed = root / "sys/devices/system/cpu/cpu0/cpufreq"
    yield "Processor", _scaled(text_of(speed / "scaling_cur_freq"), 1000, "MHz")
    yield "Governor", text_of(speed / "scaling_governor")
    yield "Load", " ".join(text_of(root / "proc/loadavg").split()[:3])


def _field(path: Path, key: str) -> str:
    found = re.search(rf"(?m)^{key}\s*[:=] *(.*)", text_of(path))
    return found[1] if found else ""


def _scaled(number: str, divisor: int, unit: str) -> str:
    return f"{float(number) / divisor:.0f} {unit}" if number else ""


def _one_line(text: str) -> str:
    """Keeps a device's name, which can be anything, to its own line."""
    return "".join(letter if letter.isprintable() else "?" for letter in text).rstrip()
