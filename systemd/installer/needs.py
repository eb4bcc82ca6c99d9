"""What the settings need of the Pi's header."""

from dataclasses import dataclass, field

from cabinet.pin_usage.account import wired_pins
from cabinet.pin_usage.boot_config import Include
from cabinet.settings.harness.connectors import bus_on, needs_full_uart
from cabinet.settings.harness.presets import PRESETS
from cabinet.settings.settings import Settings


@dataclass(frozen=True)
class Needs:
    pins: frozenset[int]
    uart: bool = False  # a serial device is wired to GPIO 14 and 15
    full_uart: bool = False  # and the mini one will not do
    grounded: frozenset[int] = frozenset()  # by the harness, whether or not the game reads them
    fitted: dict[str, int] = field(default_factory=dict)  # the pins that are wired, by name
    converter: dict[str, int] = field(default_factory=dict)
    # Of the Pi, for reading its config.txt.
    model: str = ""
    include: Include = field(default=lambda name: None)

    @classmethod
    def of(cls, settings: Settings) -> "Needs":
        preset = PRESETS[settings.controls.preset]
        return cls(
            frozenset((settings.used_pins() | preset.bus_pins).values()),
            uart=settings.uses_own_uart(),
            full_uart=needs_full_uart(settings.serial_ports(), settings.coins.acceptor),
            grounded=preset.unsafe_to_drive,
            fitted=wired_pins(settings),
            converter=settings.converter_pins(),
        )

    def takes_pins_of(self, bus: str) -> bool:
        # The UART drives its transmit pin, which a button that we never read could short.
        pins = self.pins | self.grounded if bus == "UART" else self.pins
        return any(bus_on(pin) == bus for pin in pins)

    @property
    def serial_console_off(self) -> bool:
        return self.uart or self.takes_pins_of("UART")
