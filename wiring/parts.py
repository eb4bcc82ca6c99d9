"""The components in the drawings. The guide gives the reasons for their values."""

from collections.abc import Callable
from dataclasses import dataclass

from schemdraw import elements

from wiring import values


@dataclass(frozen=True)
class Part:
    label: str
    kind: str
    symbol: Callable[[], elements.Element]
    leads: tuple[str, ...] = ("one", "other")  # the usual two, which may change places
    amount: float = 0.0  # in ohms or farads

    def __str__(self) -> str:
        return f"{self.label} {self.kind}".strip()


def _resistor(ohms: float, rating: str = "") -> Part:
    label = "{} {}Ω".format(*values.scaled(ohms))
    return Part(label + rating, "resistor", elements.Resistor, amount=ohms)


def _capacitor(farads: float, rating: str = "") -> Part:
    label = "{} {}F".format(*values.scaled(farads))
    return Part(label, f"ceramic capacitor{rating}", elements.Capacitor, amount=farads)


SERIES = _resistor(1000)  # on the Arduino
INPUT_SERIES = _resistor(values.INPUT_SERIES)
SERIES_AGAINST_FIXED_PULL_UP = _resistor(values.SERIES_AGAINST_FIXED_PULL_UP)
PULL = _resistor(values.PULL)
LED_LIMIT = _resistor(values.LED_LIMIT)
GATE = _resistor(values.GATE)
SUPPLY_LIMIT = _resistor(values.SUPPLY_LIMIT, ", 0.5 W")
DIVIDER = _resistor(values.DIVIDER)
FILTER = _capacitor(values.FILTER, ", 200 V or more")
BYPASS = _capacitor(values.BYPASS)
DECOUPLING = _capacitor(values.DECOUPLING)
FUSE = Part("MF-R030", "resettable fuse, 0.3 A", elements.Fuse)

_DIODE = ("anode", "cathode")
STATIC_CLAMP = Part("6.2 V", "Zener diode, 1 W (1N4735A)", elements.Zener, _DIODE)
SCHOTTKY = Part("BAT85", "Schottky diode", elements.Schottky, _DIODE)
SUPPLY_DIODE = Part("1N5819", "Schottky diode", elements.Schottky, _DIODE)
DIODE = Part("1N4004", "diode", elements.Diode, _DIODE)
OPTOCOUPLER = Part("PC817", "optocoupler", elements.Optocoupler, (*_DIODE, "emitter", "collector"))
# These two have their leads from left to right, as seen from the printed face with the legs down.
REGULATOR = Part("78L05", "regulator, TO-92", elements.VoltageRegulator, ("out", "gnd", "in"))
TRANSISTOR = Part(
    "IRLZ44N", "MOSFET", lambda: elements.NFet().reverse(), ("gate", "drain", "source")
)

BUTTON = Part("", "push button, normally open", elements.Button)
TOGGLE = Part("", "toggle or slide switch", elements.Switch)
COIN_SWITCH = Part("", "coin mechanism with a microswitch", elements.Switch)
COILS = {
    "meter": Part("coin meter", "(12 V)", elements.Inductor2),
    "lockout": Part("lockout coil", "(12 V)", elements.Inductor2),
}
