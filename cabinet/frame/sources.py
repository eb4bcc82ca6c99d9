"""Where an input comes from: a line, key or button of some device."""

from enum import StrEnum, auto
from typing import NamedTuple


class Edges(StrEnum):
    """What a device's edges are worth, which decides how they are debounced."""

    TIMED = auto()  # a bare wire, and the kernel's timestamps
    RELAYED = auto()  # a bare wire, timed only when the news of it arrives
    CLEAN = auto()  # a key or button that the device has debounced


class Device(NamedTuple):
    """A kind of input hardware. The settings list those that there are."""

    name: str
    edges: Edges

    @property
    def has_wires(self) -> bool:
        """Whether a control has one line, on which a toggle has a position."""
        return self.edges is not Edges.CLEAN


class Source(NamedTuple):
    device: Device
    name: int | str  # as the settings spell it: 4, "left ctrl" or "1 button 0"

    def __str__(self) -> str:
        return f"{self.device.name} {self.name}"
