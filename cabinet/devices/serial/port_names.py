"""The names that udev gives to USB serial devices, which outlast a replugging."""

from pathlib import Path

_FOLDER = Path("/dev/serial/by-id")


def lasting_names() -> list[str]:
    return sorted(map(str, _FOLDER.glob("*")))


def device_for(port: str) -> str:
    """Returns the port's path, allowing for a name that was copied from the screen."""
    alike = [name for name in lasting_names() if _on_screen(name) == _on_screen(port)]
    return alike[0] if len(alike) == 1 else port


def _on_screen(name: str) -> str:
    """Returns a name as the font shows it: in capitals, with one shape for O and zero."""
    return name.upper().replace("0", "O")
