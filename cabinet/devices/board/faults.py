"""What is said when a part of the board fails, on the faults page and by the doctor."""

from collections.abc import Mapping
from enum import Enum

from cabinet.devices.buses.i2c import NonsenseError
from cabinet.errors import Fault

_SHORT = "GPIO 14 and 15 for a short"
HUNG = Fault("The board's bus has hung", f"Switch off and on, and check {_SHORT}")


class Chip(Enum):
    """A chip's name, and what is lost without it."""

    CONVERTER = "paddle converter (ADS7828)", "paddles are off"
    EXPANDER = "expander (MCP23008)", "the lamps and difficulty switches are off"
    CLOCK = "clock (DS3231)", "the date will be lost at power-off"


def will_not_open(cause: str) -> Fault:
    remedy = "Switch off and on. On Raspberry Pi OS, run the installer again"
    return Fault(f"The board's bus will not open ({cause})", remedy)


def of_chips(errors: Mapping[Chip, OSError]) -> dict[Chip, Fault]:
    """Returns a fault for each chip that has failed, or only one if the bus is to blame."""
    stuck = {chip for chip, error in errors.items() if isinstance(error, NonsenseError)}
    # A held data line reads as all zeros or all ones, and one chip or another could mean either.
    if len(errors) == len(Chip) or len(stuck) > 1:
        fault = Fault("No chip on the board answers", f"Check that it is seated, and {_SHORT}")
        return {Chip.EXPANDER: fault}
    faults = {}
    for chip in errors:
        (name, loss), how = chip.value, "is stuck" if chip in stuck else "does not answer"
        text = f"The board's {name} {how}, so {loss}"
        faults[chip] = Fault(text, "Check that chip and its joints")
    return faults
