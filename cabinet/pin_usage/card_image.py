"""What the card image can do with the header, which was set up when the image was built."""

from collections.abc import Iterator
from pathlib import Path

from cabinet.errors import Fault, brief
from cabinet.pin_usage import boot_config
from cabinet.pin_usage.account import POWER_BUTTON, PinUsage
from cabinet.settings.harness.connectors import POWER_BUTTON_PIN, is_own_uart
from cabinet.settings.harness.presets import PRESETS
from cabinet.settings.settings import Settings

_MARK = "etc/cabinet-image"
_OWN_OVERLAY = "dtoverlay=battery-clock"
_USE_THE_INSTALLER = "use the installer on Raspberry Pi OS"


def is_at(root: Path) -> bool:
    return (root / _MARK).exists()


def account_of(config: str) -> PinUsage:
    heeded = (line for line in config.splitlines() if not _is_ignored(boot_config.bare(line)))
    return boot_config.account_of("\n".join((POWER_BUTTON, *heeded)))


def cannot_honour(settings: Settings, config: str) -> Iterator[Fault]:
    """Yields a fault for whatever the settings or config.txt ask that the image cannot do."""
    for key, port in settings.serial_ports().items():
        if is_own_uart(port):
            text = f"{key} is {port}, but the card image has no serial port on the header"
            yield Fault(text, f"Use a USB adapter, or {_USE_THE_INSTALLER}")
    name = settings.controls.preset
    if PRESETS[name].owns_header:
        text = f"The card image has no driver for the {name} preset"
        yield Fault(text, f"For that, {_USE_THE_INSTALLER}")
    elif POWER_BUTTON_PIN in PRESETS[name].unsafe_to_drive:
        text = f"On the card image, the {name} harness's button on GPIO 3 switches the Pi off"
        yield Fault(text, f"Unplug it, or {_USE_THE_INSTALLER}")
    for line in list(filter(_is_ignored, map(boot_config.bare, config.splitlines())))[:1]:
        text = f"config.txt has {brief(line)}, which does nothing on the card image"
        yield Fault(text, f"Remove it, or {_USE_THE_INSTALLER}")


def _is_ignored(line: str) -> bool:
    line = line.replace(" ", "").lower()
    return line.startswith(("dtparam=", "dtoverlay=", "enable_uart=1")) and line != _OWN_OVERLAY
