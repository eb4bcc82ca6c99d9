"""How the settings name a USB device, and one of its inputs.

A device is a number, by the order in which it was found, or else what the wiring wizard writes:
`0079:0006~PORT` for a model in any port, but best in that one, and `0079:0006@PORT` for one of
twins, in that port alone. An input is `button 7`, `axis 3-` or `hat 0 up`. A plain `up` stands for
both the first axes and the first hat.
"""

from cabinet.frame.controls import DIRECTIONS
from cabinet.settings.harness.presets import DEFAULT_USB

ANY_PORT, ONE_PORT = "~", "@"
NUMBERS = tuple("12345678")
ON_OFFER = "usb"  # the key under which the machine is told each number's lasting name

_PLAIN = {"axis 0-": "left", "axis 0+": "right", "axis 1-": "up", "axis 1+": "down"}
_PLAIN |= {f"hat 0 {move}": str(move) for move in DIRECTIONS}


def split(name: object) -> tuple[str, str]:
    device, _, part = str(name).partition(" ")
    return device, part


def spellings(part: str) -> tuple[str, ...]:
    """Returns the names that an input goes by, the most particular first."""
    return (part, _PLAIN[part]) if part in _PLAIN else (part,)


def is_factory(control: str, name: object) -> bool:
    """Returns whether this is a default. A taught device ignores those, to keep its seat."""
    return any(name in names for each, names in DEFAULT_USB.items() if each == control)
