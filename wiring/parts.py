"""The components in the drawings. The guide gives the reasons for their values."""

from collections.abc import Callable
from dataclasses import dataclass

from schemdraw import elements

from cabinet.settings.harness.connectors import ARDUINO_DIVIDER_OHMS


@dataclass(frozen=True)
class Part:
    label: str
    kind: str
    symbol: Callable[[], elements.Element]
    leads: tuple[str, ...] = ("one", "other")  # the usual two, which may change places

    def __str__(self) -> str:
        return f"{self.label} {self.kind}".strip()


def _resistor(value: str) -> Part:
    return Part(value, "resistor", elements.Resistor)


SERIES = _resistor("1 kΩ")
SERIES_AGAINST_FIXED_PULL_UP = _resistor("330 Ω")
PULL = _resistor("4.7 kΩ")
LED_LIMIT = _resistor("680 Ω")
BASE = _resistor("470 Ω")
SUPPLY_LIMIT = _resistor("100 Ω, 0.5 W")
DIVIDER = _resistor(f"{ARDUINO_DIVIDER_OHMS / 1e6:g} MΩ")
RESERVOIR = Part("10 nF", "ceramic capacitor", elements.Capacitor)
DECOUPLING = Part("1 µF", "ceramic capacitor", elements.Capacitor)

_DIODE = ("anode", "cathode")
ZENER = Part("6.8 V", "Zener diode, 0.5 W", elements.Zener, _DIODE)
SCHOTTKY = Part("BAT85", "Schottky diode", elements.Schottky, _DIODE)
FLYBACK = Part("1N4004", "diode", elements.Diode, _DIODE)
OPTOCOUPLER = Part("PC817", "optocoupler", elements.Optocoupler, (*_DIODE, "emitter", "collector"))
TRANSISTOR = Part(
    "BC337-40",
    "NPN transistor",
    lambda: elements.BjtNpn(circle=True),
    ("collector", "base", "emitter"),
)

BUTTON = Part("", "push button, normally open", elements.Button)
TOGGLE = Part("", "toggle or slide switch", elements.Switch)
COIN_SWITCH = Part("", "coin mechanism with a microswitch", elements.Switch)
COILS = {
    "meter": Part("coin meter", "(12 V)", elements.Inductor2),
    "lockout": Part("lockout coil", "(12 V)", elements.Inductor2),
}
