"""The checks that take more than one setting."""

from collections.abc import Iterable

from cabinet.coins.price import Price
from cabinet.frame.outputs import Output
from cabinet.settings.controllers import ARDUINO, BOARD, CONTROL_MAPS, GPIO, USB
from cabinet.settings.harness import presets
from cabinet.settings.harness.connectors import POWER_BUTTON_PIN, has_fixed_pull_up, is_own_uart
from cabinet.settings.settings import SettingError, Settings


def check_together(settings: Settings) -> None:
    _check_pins(settings)
    _check_board(settings)
    _check_devices(settings)
    _check_price(settings)
    _check_collector(settings)


def _check_unique(section: str, noun: str, uses: Iterable[tuple[str, object]]) -> None:
    users: dict[object, str] = {}
    for name, thing in uses:
        first = users.setdefault(thing, name)
        if first != name:
            raise SettingError(
                f"{noun} {thing} is used twice, by {section}.{first} and {section}.{name};"
                ' move one, or set it to "none"',
                f"{section}.{name}",
                f"{section}.{first}",
            )


def _check_pins(settings: Settings) -> None:
    used = settings.used_pins()
    _check_unique("pins", "GPIO", used.items())
    for name, pin in used.items():
        if pin in settings.converter_pins().values():
            raise SettingError(
                f"pins.{name} cannot be GPIO {pin}, which the paddles' MCP3008 is wired to;"
                ' move it, or set controls.preset to "paddles"',
                f"pins.{name}",
                *(f"paddles.p{seat}" for seat in settings.paddles.fitted()),
            )
        if pin == POWER_BUTTON_PIN:
            raise SettingError(
                f"pins.{name} cannot be GPIO {pin}, which belongs to the power button",
                f"pins.{name}",
            )
    preset = settings.controls.preset
    for name in Output:
        if not settings.values[f"coins.{name}"]:
            continue
        if name not in settings.pins:
            raise SettingError(f"coins.{name} is on, so pins.{name} needs a pin", f"coins.{name}")
        if has_fixed_pull_up(settings.pins[name]):
            raise SettingError(
                f"pins.{name} cannot drive GPIO {settings.pins[name]}: the board pulls it up,"
                " which would power the coil whenever the game is not running",
                f"pins.{name}",
            )
        if settings.pins[name] in presets.PRESETS[preset].unsafe_to_drive:
            raise SettingError(
                f"pins.{name} cannot drive GPIO {settings.pins[name]}:"
                f" the {preset} harness can short it",
                f"pins.{name}",
                f"coins.{name}",
            )


def _check_board(settings: Settings) -> None:
    preset = presets.PRESETS[settings.controls.preset]
    for name, pin in settings.used_pins().items():
        if pin in preset.bus_pins.values():
            raise SettingError(
                f"pins.{name} cannot be GPIO {pin}, which belongs to the board's bus",
                f"pins.{name}",
            )
    for key, port in settings.serial_ports().items():
        if preset.is_board and is_own_uart(port):
            raise SettingError(
                f"{key} cannot be {port}, since the board's bus has its pins; use a USB adapter",
                key,
            )
    for seat, place in settings.paddles.fitted().items():
        if place.device is BOARD and not preset.is_board:
            raise SettingError(
                f'paddles.p{seat} needs controls.preset to be "board"', f"paddles.p{seat}"
            )


def _check_devices(settings: Settings) -> None:
    for section, each in CONTROL_MAPS.items():
        if each.device is not GPIO:
            _check_unique(section, each.noun, settings.inputs_in(section))
    paddles = settings.paddles.fitted()
    _check_unique(
        "paddles",
        "paddle",
        (
            (f"p{seat}", place._replace(side="") if place.device is USB else place)
            for seat, place in paddles.items()
        ),
    )
    for seat, place in paddles.items():
        if place.device is ARDUINO and not settings.arduino.port:
            raise SettingError(f"paddles.p{seat} needs arduino.port", f"paddles.p{seat}")
    coins = settings.coins
    if len(dict(coins.cctalk_values)) < len(coins.cctalk_values):
        raise SettingError("coins.cctalk_values gives a channel two values", "coins.cctalk_values")
    if not coins.is_serial:
        return
    if not coins.port:
        raise SettingError(
            f'a {coins.acceptor} acceptor needs coins.port, such as "/dev/serial/by-id/..."',
            "coins.acceptor",
        )
    if coins.port.lower() == settings.arduino.port.lower():
        raise SettingError("coins.port and arduino.port must be different devices", "arduino.port")


def _check_collector(settings: Settings) -> None:
    operator, key = settings.operator, "operator.collector_pin"
    if operator.has_collector_pin and not operator.has_pin:
        raise SettingError(f"{key} needs operator.pin, or the whole menu would be open", key)
    if operator.has_collector_pin and operator.collector_pin == operator.pin:
        raise SettingError(f"{key} must differ from operator.pin", key)


def _check_price(settings: Settings) -> None:
    tiers = sorted(settings.coins.bonus)
    for index, (units, credits) in enumerate(tiers):
        without, _ = Price(settings.coins.units_per_credit, tuple(tiers[:index])).buys(units)
        if credits <= without or units < settings.coins.units_per_credit:
            raise SettingError(
                f"coins.bonus [{units}, {credits}] must cost at least units_per_credit"
                f" and give more than the {without} credits that {units} units buy anyway",
                "coins.bonus",
                "coins.units_per_credit",
            )
