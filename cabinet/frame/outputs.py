"""The coils that the cabinet can drive."""

from enum import StrEnum


class Output(StrEnum):
    """A coil. Each has a switch under [coins] and a pin under [pins], by this name."""

    METER = "meter"
    LOCKOUT = "lockout"
