"""The values that the stripboards and the circuit board share, in ohms and farads."""

from cabinet.settings.harness.connectors import ARDUINO_DIVIDER_OHMS

PULL = 4_700
# Holds 5 V on a line to under 1 mA in the pin's clamp, even while the Pi is off.
INPUT_SERIES = 5_600
# Low enough to beat the 1.8 kΩ on GPIO 2 and 3. A Schottky diode takes a fault's current there.
SERIES_AGAINST_FIXED_PULL_UP = 220
SUPPLY_LIMIT = 100
DIVIDER = ARDUINO_DIVIDER_OHMS
LED_LIMIT = 470
GATE = 10_000

FILTER = 10e-9
BYPASS = 100e-9
DECOUPLING = 1e-6

_PREFIXES = {"M": 1e6, "k": 1e3, "": 1, "µ": 1e-6, "n": 1e-9}


def scaled(value: float) -> tuple[str, str]:
    """Returns a value's figure and its metric prefix: 4700 gives "4.7" and "k"."""
    prefix = next(prefix for prefix, size in _PREFIXES.items() if value >= size)
    return f"{value / _PREFIXES[prefix]:g}", prefix
