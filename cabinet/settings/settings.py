"""One checked set of settings, and what follows from it."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from cabinet.errors import CabinetError
from cabinet.frame.controls import EXTRA_LINES, MONEY_LINES, STICK_MOVES, Control
from cabinet.frame.outputs import Output
from cabinet.settings.controllers import CONTROL_MAPS, Arduino, Paddles
from cabinet.settings.declare import settings_in
from cabinet.settings.harness.connectors import is_own_uart
from cabinet.settings.harness.converter import CONVERTER_PINS
from cabinet.settings.kinds import DEFAULT_KEY, NONE
from cabinet.settings.sections import Coins, Controls, DisplaySettings, Operator, SoundSettings

_T = TypeVar("_T")
FREE_PLAY, COIN_KEYS, PIN_KEY = "coins.free_play", "keys.coin", "operator.pin"


def worth_key(line: Control) -> str:
    """Returns the key that says how many units a pulse is on one of the extra lines."""
    return f"coins.units_per_{line}_pulse"


class SettingError(CabinetError):
    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(message)
        self.keys = keys  # those at fault, so that a file's reader can find the line


class Settings:
    """A checked value for every key. It is never changed: a change makes another."""

    def __init__(self, sections: Mapping[str, list[type]], values: dict[str, Any]) -> None:
        self.values = values  # by dotted key, as they are kept: what is not set stays so
        self.in_force = dict(values)  # the same, with what each of those stands for
        self._sections = {}
        for section, shape in ((name, each) for name in sections for each in sections[name]):
            fields = {
                name: each.in_force(values[f"{section}.{name}"], free_play=values[FREE_PLAY])
                for name, each in settings_in(shape).items()
            }
            self._sections[shape] = shape(**fields)
            self.in_force |= {f"{section}.{name}": value for name, value in fields.items()}
        for key in (f"keys.{control}" for control in Control):
            names = (name.removeprefix(DEFAULT_KEY) for name in values[key])
            self.in_force[key] = tuple(dict.fromkeys(names))
        # Those that no preset, wizard or file has named.
        self.default_coin_keys = frozenset(self.in_force[COIN_KEYS]) - set(values[COIN_KEYS])
        # An encoder's second slot sends one of them, so they give way to a line that names it.
        taken = self.default_coin_keys & {
            name for line in EXTRA_LINES for name in self.in_force[f"keys.{line}"]
        }
        self.default_coin_keys -= taken
        self.in_force[COIN_KEYS] = tuple(n for n in self.in_force[COIN_KEYS] if n not in taken)
        self.display = self.section(DisplaySettings)
        self.sound = self.section(SoundSettings)
        self.coins = self.section(Coins)
        self.operator = self.section(Operator)
        self.controls = self.section(Controls)
        self.arduino = self.section(Arduino)
        self.paddles = self.section(Paddles)
        self.pins: dict[str, int] = self._control_map("pins")
        self.keys: dict[str, tuple[str, ...]] = self._control_map("keys")
        self.arduino_pins: dict[str, int] = self._control_map("arduino_pins")

    def section(self, shape: type[_T]) -> _T:
        found: _T = self._sections[shape]
        return found

    def inputs_in(self, section: str) -> Iterator[tuple[Control, int | str]]:
        """Yields each wire, key or button that one of the control maps has in use."""
        has_wires = CONTROL_MAPS[section].device.has_wires
        for control in Control:
            value = self.in_force[f"{section}.{control}"]
            # A serial acceptor may pulse as well, which would count each coin twice.
            is_unread = section == "pins" and control is Control.COIN and self.coins.is_serial
            if value != NONE and not is_unread:
                yield from ((control, each) for each in ([value] if has_wires else value))

    def names_a_coin_input(self) -> bool:
        """Returns whether money has a way in, other than by the default keys."""
        return self.coins.is_serial or any(map(self.has_input, MONEY_LINES))

    def has_input(self, line: Control) -> bool:
        """Returns whether a money line has a wire, a button or a key that is not a default one."""
        return bool(
            line in self.pins
            or (line in self.arduino_pins and self.arduino.port)
            or self.values[f"usb.{line}"]
            or set(self.keys[line]) - self.default_coin_keys
        )

    def units_per_pulse(self, line: Control) -> int:
        return int(self.values[worth_key(line)]) if line in EXTRA_LINES else 1

    def input_pins(self) -> dict[Control, int]:
        return {control: int(pin) for control, pin in self.inputs_in("pins")}

    def output_pins(self) -> dict[Output, int]:
        on = [output for output in Output if self.values[f"coins.{output}"]]
        return {output: self.pins[output] for output in on if output in self.pins}

    def used_pins(self) -> dict[str, int]:
        pins = (*self.input_pins().items(), *self.output_pins().items())
        return {str(name): pin for name, pin in pins}

    def converter_pins(self) -> dict[str, int]:
        pins = CONVERTER_PINS.items() if self.paddles.use_converter else ()
        return {f"MCP3008 {name}": pin for name, pin in pins}

    def is_fitted(self, control: str) -> bool:
        """Returns whether a control is expected. A stick beyond those counted is only heard."""
        if control in EXTRA_LINES:
            return self.has_input(Control(control))
        seat = next((seat for each, (seat, _) in STICK_MOVES.items() if each == control), 0)
        return seat <= self.controls.sticks or seat in self.paddles.fitted()

    def fitted_pins(self) -> dict[str, int]:
        return {name: pin for name, pin in self.used_pins().items() if self.is_fitted(name)}

    def serial_ports(self) -> dict[str, str]:
        """Returns the ports in use, by their keys."""
        named = {key: port for key, port in self.values.items() if key.endswith(".port") and port}
        if not self.coins.is_serial:
            named.pop("coins.port", None)
        return named

    def uses_own_uart(self) -> bool:
        return any(map(is_own_uart, self.serial_ports().values()))

    def latching(self) -> frozenset[Control]:
        toggles = (Control.SELECT, Control.RESET)
        return frozenset(each for each in toggles if self.values[f"controls.latching_{each}"])

    def _control_map(self, section: str) -> dict[str, Any]:
        values = {name: self.in_force[f"{section}.{name}"] for name in CONTROL_MAPS[section].names}
        return {name: value for name, value in values.items() if value != NONE}
