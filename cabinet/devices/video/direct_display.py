"""Drawing without a desktop: whether a screen is connected, and why SDL may have refused."""

import contextlib
import ctypes
import os
import re
from pathlib import Path
from typing import NamedTuple

from cabinet.devices.sdl import VideoMode
from cabinet.errors import Fault

_GRAPHICS_LIBRARY = re.compile(r"(?m)/\S*(?:EGL|libGL|gbm|gallium|_dri|LLVM)\S*\.so[.\d]*$")


class DisplayFault(NamedTuple):
    """Why there is no picture."""

    fault: Fault
    will_pass: bool = False  # so it is worth waiting


def connected_screens(root: Path = Path("/")) -> list[str]:
    """Returns the connectors that have a screen, such as HDMI-A-1, with SDL's choice first.

    A composite output says "unknown", and may well have a TV on it.
    """
    found = _connectors(root).items()
    ranked = sorted(found, key=lambda each: (each[1], not each[0].startswith("HDMI"), each[0]))
    return [name for name, state in ranked if state != "disconnected"]


def _connectors(root: Path) -> dict[str, str]:
    found = {}
    for status in sorted((root / "sys/class/drm").glob("card*-*/status")):
        name = status.parent.name.partition("-")[2]
        with contextlib.suppress(OSError):
            if "Writeback" not in name:
                found[name] = status.read_text().strip()
    return found


def _forcing(connector: str) -> str:
    if connector.startswith("Composite"):
        return f"video={connector}:720x480@60ie (for PAL, 720x576@50ie)"
    return f"video={connector}:{'D' if connector.startswith('HDMI') else 'e'}"


def diagnose(drivers: list[str], root: Path = Path("/")) -> DisplayFault | None:
    """Returns why there is no picture, where SDL says only "kmsdrm not available"."""
    if "kmsdrm" not in drivers:
        remedy = "Install the system's python3-pygame, or pygame-ce in its place"
        return DisplayFault(Fault("this pygame cannot draw without a desktop", remedy))
    cards = list((root / "dev/dri").glob("card*"))
    if not cards:
        fault = Fault("there is no display device (/dev/dri), and no desktop")
        return DisplayFault(fault, will_pass=True)
    if not any(os.access(card, os.R_OK | os.W_OK) for card in cards):
        remedy = "Add this user to the video and render groups"
        return DisplayFault(Fault("the display will not open", remedy))
    connectors = _connectors(root)
    if "connected" not in connectors.values():
        # Some device trees leave composite on unasked, so beside HDMI it is no suspect.
        has_hdmi = any(name.startswith("HDMI") for name in connectors)
        ports = [name for name in connectors if not (has_hdmi and name.startswith("Composite"))]
        # SDL draws only on a port that says it is connected, and some never do.
        unsure = [name for name in ports if connectors[name] != "disconnected"]
        text = "no screen is connected, or the TV is off"
        if unsure:
            text = f"{unsure[0]} cannot tell whether it has a screen"
        lines = " or ".join(map(_forcing, unsure or ports))
        remedy = f"If there is one, add {lines} to the line in cmdline.txt" if lines else ""
        return DisplayFault(Fault(text, remedy), will_pass=True)
    return None


def keep_graphics_libraries_loaded() -> None:
    """Keeps Mesa loaded. SDL would unload it with each display, and it leaks each time."""
    with contextlib.suppress(OSError):
        for path in set(_GRAPHICS_LIBRARY.findall(Path("/proc/self/maps").read_text())):
            ctypes.CDLL(path, os.RTLD_NOLOAD)


def own_size(connector: str, root: Path = Path("/")) -> tuple[int, int] | None:
    """Returns the size that an HDMI screen prefers, or None if cmdline.txt has chosen for it."""
    listings = (root / "sys/class/drm").glob(f"card*-{connector}/modes")
    try:
        is_chosen = re.search(rf"\bvideo=({connector}:)?\d+x", (root / "proc/cmdline").read_text())
        # The kernel lists the preferred mode first.
        size = re.match(r"(\d+)x(\d+)", "".join(each.read_text() for each in listings))
    except OSError:
        return None
    if is_chosen or not (size and connector.startswith("HDMI")):
        return None
    return int(size[1]), int(size[2])


def mode_for(current: VideoMode, modes: list[VideoMode], own: tuple[int, int] | None) -> VideoMode:
    """Returns the mode to play in. The console holds a late TV to the size that it began with."""
    if current[:2] != own:
        fitting = (mode for mode in modes if mode[:2] == own)
        current = min(fitting, key=lambda mode: abs(mode.hertz - 60), default=current)
    return better_mode(current, modes) or current


def better_mode(current: VideoMode, modes: list[VideoMode]) -> VideoMode | None:
    """Returns a 60 Hz mode for a screen that came up slow, or larger than a Pi can fill."""
    if not (0 < current.hertz < 50 or current.height > 1200):
        return None
    usable = [mode for mode in modes if mode.hertz in (59, 60) and 480 <= mode.height <= 1200]
    shape = current.width / current.height

    def rank(mode: VideoMode) -> tuple[int, ...]:
        has_shape = abs(mode.width / mode.height - shape) < 0.02
        return mode[:2] == current[:2], has_shape, mode.width * mode.height, mode.hertz

    return max(usable, key=rank, default=None)
