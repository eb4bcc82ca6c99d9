"""What, besides the cabinet, is using each pin, and so which pins clash and which are spare."""

from dataclasses import dataclass, field

from cabinet.errors import Fault
from cabinet.settings.harness.connectors import BUSES, POWER_BUTTON_PIN
from cabinet.settings.harness.presets import PRESETS
from cabinet.settings.settings import Settings

POWER_BUTTON = "dtoverlay=gpio-shutdown"
REMEDIES = {
    "I2C": "remove dtparam=i2c_arm=on from config.txt",
    "SPI": "remove dtparam=spi=on from config.txt",
    "UART": "set enable_uart=0 in config.txt, and remove console=serial0,115200 from cmdline.txt",
    "I2S": "remove dtparam=i2s=on and any sound card's overlay from config.txt",
}


def wired_pins(settings: Settings) -> dict[str, int]:
    """Returns the pins of the controls and outputs that are fitted, and of the board's bus."""
    return settings.fitted_pins() | PRESETS[settings.controls.preset].bus_pins


@dataclass
class PinUsage:
    """What is using each pin, besides the cabinet."""

    holders: dict[int, str] = field(default_factory=dict)  # a bus, or a line of config.txt
    unknown: list[str] = field(default_factory=list)  # whatever may take pins, but which?
    is_of_a_pi: bool = True

    @property
    def doubt(self) -> str:
        return f"it cannot be told which pins {self.unknown[0]} takes" if self.unknown else ""

    @property
    def on_the_power_button(self) -> str:
        """What else is using the power button's pin, or ""."""
        holder = self.holders.get(POWER_BUTTON_PIN, "")
        return "" if holder.startswith(POWER_BUTTON) else holder

    def turn_on(self, bus: str) -> None:
        self.holders = dict.fromkeys(BUSES[bus], bus) | self.holders

    def clashes(self, pins: dict[str, int], converter: dict[str, int]) -> dict[int, Fault]:
        """Returns a fault for each of these named pins that is taken. The converter may use SPI."""
        wanted = pins | {
            name: pin for name, pin in converter.items() if self.holders.get(pin) != "SPI"
        }
        faults = {}
        for name, pin in wanted.items():
            if holder := self.holders.get(pin):
                remedy = REMEDIES.get(holder, "remove that line from config.txt")
                text = f"GPIO {pin} ({name}) is taken by {holder}"
                is_fixed = name in PRESETS["board"].bus_pins
                first = "Run the installer again" if is_fixed else "Move it under [pins]"
                faults[pin] = Fault(text, f"{first}, or {remedy}")
        return faults

    def spare(self, settings: Settings) -> list[int]:
        """Returns the pins that are sure to be free for listening on."""
        if self.unknown or PRESETS[settings.controls.preset].owns_header:
            return []
        taken = {POWER_BUTTON_PIN, *self.holders, *settings.output_pins().values()}
        taken.update(settings.converter_pins().values())
        taken.update(PRESETS[settings.controls.preset].bus_pins.values())
        if settings.uses_own_uart():
            taken.update(BUSES["UART"])
        return [pin for pin in range(2, 28) if pin not in taken]
