"""Finds which pins are in use on this Pi, from its config.txt and from the kernel."""

import re
from pathlib import Path

from cabinet.errors import Fault
from cabinet.pin_usage import boot_config, card_image
from cabinet.pin_usage.account import PinUsage
from cabinet.settings.harness import board
from cabinet.settings.settings import Settings

_BOOT_FOLDERS = ("boot/firmware", "boot")
# A bus that is on may hold its pins without the kernel naming it as their user.
_BUS_DEVICES = {"SPI": "dev/spidev0.*", "I2C": "sys/bus/i2c/devices/i2c-1"}


def board_model(root: Path = Path("/")) -> str:
    """Returns the board's name, or "" where there is no device tree."""
    return (_text(root / "proc/device-tree/model") or "").strip("\0\n")


def is_a_pi(root: Path = Path("/")) -> bool:
    cpu_info = _text(root / "proc/cpuinfo") or ""
    return "Raspberry Pi" in board_model(root) or "\nRevision" in cpu_info


def account(root: Path = Path("/")) -> PinUsage:
    if card_image.is_at(root):
        # Its buses are off in its device trees, and its i2c-1 may well be the screen's.
        return card_image.account_of(_images_config(root))
    folders = (root / each for each in _BOOT_FOLDERS)
    boot = next((each for each in folders if _text(each / "config.txt") is not None), None)
    if boot:
        text = _text(boot / "config.txt") or ""
        found = boot_config.account_of(text, board_model(root), lambda name: _text(boot / name))
    elif is_a_pi(root):
        found = PinUsage(unknown=["an unreadable config.txt"])
    else:
        return PinUsage(is_of_a_pi=False)
    for bus, device in _BUS_DEVICES.items():
        if any(root.glob(device)):
            found.turn_on(bus)
    if re.search(r"console=tty(AMA|S)0\b", _text(root / "proc/cmdline") or ""):
        found.turn_on("UART")
    hat = (_text(root / "proc/device-tree/hat/product") or "").strip("\0")
    # Our own board's EEPROM claims no pin.
    if hat and hat != board.PRODUCT:
        found.unknown.append(f"the HAT ({hat})")
    return found


def cannot_honour(settings: Settings, root: Path) -> list[Fault]:
    if not card_image.is_at(root):
        return []
    return list(card_image.cannot_honour(settings, _images_config(root)))


def _images_config(root: Path) -> str:
    return _text(root / _BOOT_FOLDERS[0] / "config.txt") or ""


def _text(path: Path) -> str | None:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return None
