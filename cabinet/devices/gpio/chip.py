"""Chooses gpiozero's pin factory, and finds out who holds a pin."""

import importlib
import os
import tempfile
import warnings
from pathlib import Path
from typing import Any

from cabinet.errors import Fault, FaultError
from cabinet.pin_usage.this_pi import is_a_pi
from cabinet.settings.harness.connectors import bus_on

HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_INSTALL = "Install it with: sudo apt install python3-lgpio"


def open_pin_factory(root: Path = Path("/")) -> Any:
    """Returns gpiozero's pin factory, or None if this is no Pi and no factory was named."""
    name = os.environ.get("GPIOZERO_PIN_FACTORY", "").lower()
    if not name and not is_a_pi(root):
        return None
    try:
        if name in ("", "lgpio"):
            return _lgpio_factory(root)
        from gpiozero import Device

        with warnings.catch_warnings(action="ignore"):
            Device.ensure_pin_factory()
        return Device.pin_factory
    except FaultError:
        raise
    except Exception as error:  # each factory has errors of its own
        raise FaultError(f"GPIO ({name or 'lgpio'}) will not start: {error}") from error


def _import_lgpio() -> Any:
    # The import makes a FIFO in the working directory, or in LG_WD, and moves there.
    here = Path.cwd()
    if not os.access(here, os.W_OK) and "LG_WD" not in os.environ:
        os.environ["LG_WD"] = tempfile.mkdtemp(prefix="cabinet-")
    try:
        lgpio = importlib.import_module("lgpio")
    except ImportError:
        raise FaultError("No GPIO: lgpio is missing", _INSTALL) from None
    if not hasattr(lgpio, "gpiochip_open"):
        raise FaultError("No GPIO: this lgpio is an empty package", f"Uninstall it. {_INSTALL}")
    return lgpio


def _lgpio_factory(root: Path) -> Any:
    chip = _header_chip(_import_lgpio(), root)
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=chip)


def _header_chip(lgpio: Any, root: Path) -> int:
    """Returns the number of the header's chip, found by label as kernels renumber them."""
    refused = False
    for path in sorted((root / "dev").glob("gpiochip[0-9]*")):
        number = int(path.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            refused = True
            continue
        label = lgpio.gpio_get_chip_info(handle)[3]
        lgpio.gpiochip_close(handle)
        if label in HEADER_CHIPS:
            return number
    if refused:
        raise FaultError("No GPIO: the chip will not open", "Add this user to the gpio group")
    raise FaultError(f"No GPIO: no chip is labelled {' or '.join(HEADER_CHIPS)}")


def kernel_holder(factory: Any, pin: int) -> str | None:
    if not hasattr(factory, "chip"):
        return None
    lgpio = importlib.import_module("lgpio")
    handle = lgpio.gpiochip_open(factory.chip)
    try:
        return str(lgpio.gpio_get_line_info(handle, pin)[4]) or None
    finally:
        lgpio.gpiochip_close(handle)


def busy_fault(pin: int, name: str, holder: str | None) -> Fault:
    bus = bus_on(pin)
    if holder is None and bus:
        remedy = f"Turn {bus} off, or move the pin"
        return Fault(f"GPIO {pin} ({name}) is in use, probably by {bus}", remedy)
    who = "another program that uses lgpio" if holder == "lg" else holder or "another program"
    return Fault(f"GPIO {pin} ({name}) is held by {who}", "Stop that, or move the pin")
