"""`cabinet wiring`: print the harness for the settings in force."""

import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterator, Sequence

from cabinet.coins.currency import in_full
from cabinet.commands.load_settings import load
from cabinet.frame.controls import EXTRA_LINES, STICK_MOVES, Control
from cabinet.frame.outputs import TURN_LAMPS, WELCOME_LAMPS, Output
from cabinet.pin_usage import this_pi
from cabinet.pin_usage.account import REMEDIES, PinUsage, wired_pins
from cabinet.settings.controllers import ARDUINO, BOARD, CONVERTER, MOUSE
from cabinet.settings.harness import board, connectors
from cabinet.settings.harness.connectors import POWER_BUTTON_PIN, has_fixed_pull_up, header_pin
from cabinet.settings.harness.converter import PADDLE_PLUGS
from cabinet.settings.harness.presets import PRESETS
from cabinet.settings.settings import Settings

Row = tuple[str, ...]

POWER_BUTTON = "power button"
_BLANK = "-"
_WIDTH = 79
_UART_TRANSMIT = 14
_FIXED_PULL_UP = "220 ohms in series, and no pull-up"
_ABOUT_THE_BOARD = (
    f"The board's bus has an MCP23008 at {board.EXPANDER_ADDRESS:#x}, an ADS7828 at"
    f" {board.CONVERTER_ADDRESS:#x} and a DS3231 at {board.CLOCK_ADDRESS:#x}. Each port takes a"
    " stick or paddles. The meter and lockout are off until they are turned on under [coins]."
)


def run(args: Namespace) -> int:
    layers = load(args.config, args.state_dir)
    for warning in layers.warnings:
        print(f"cabinet: {warning}", file=sys.stderr)
    print("\n\n".join(_sections(layers.settings(), this_pi.account())))
    return 0


def _sections(settings: Settings, account: PinUsage) -> Iterator[str]:
    yield f"Preset: {settings.controls.preset}. Sticks fitted: {settings.controls.sticks}."
    spare = (
        "feed paddles 3.3 V, never 5 V"
        if settings.converter_pins()
        else "leave DB9 pins 5, 7 and 9 open"
    )
    if _is_board(settings):
        spare = "wire only to the board's ports and terminals"
    yield _wrapped(
        f"Inputs close to ground. More than 3.3 V destroys a GPIO: {spare}."
        f" DB9 pin {connectors.DB9_GROUND}"
        f" ({connectors.WIRE_COLOURS[connectors.DB9_GROUND]}) is ground."
    )
    yield _columns(input_rows(settings, has_power_button=not account.on_the_power_button))
    yield _columns(output_rows(settings))
    if _is_board(settings):
        yield _columns(_lamp_rows())
        yield _wrapped(_ABOUT_THE_BOARD)
    if settings.coins.is_serial:
        yield f"Coins come from the {settings.coins.acceptor} acceptor on {settings.coins.port}."
    if worths := pulse_worths(settings):
        yield "\n".join(f"{each[0].upper()}{each[1:]}." for each in worths)
    if settings.arduino.port:
        yield f"Arduino on {settings.arduino.port}:\n{_columns(arduino_rows(settings))}"
    if settings.paddles.with_preset(settings.controls.preset):
        yield _columns(_paddle_rows(settings))
    yield _header_picture(settings, account)
    for warning in _warnings(settings, account):
        yield _wrapped(f"Warning: {warning}")


def _is_board(settings: Settings) -> bool:
    return PRESETS[settings.controls.preset].is_board


def pulse_worths(settings: Settings) -> list[str]:
    """Returns what a pulse is worth, in words, for each extra line that is on."""
    price = settings.coins.price()
    return [
        f"a pulse from the {name} is worth"
        f" {in_full(price.worth(settings.units_per_pulse(line)), price.currency)}"
        for line, name in EXTRA_LINES.items()
        if settings.has_input(line)
    ]


def _db9_line(settings: Settings, control: Control) -> Row:
    if control not in STICK_MOVES:
        return _BLANK, _BLANK
    seat, move = STICK_MOVES[control]
    if _is_on_converter(settings, seat):
        return str(connectors.DB9_PINS[connectors.PADDLE_BUTTONS[PADDLE_PLUGS[seat][1]]]), _BLANK
    pin = connectors.DB9_PINS[move]
    return str(pin), connectors.WIRE_COLOURS[pin]


def _is_on_converter(settings: Settings, seat: int) -> bool:
    place = settings.paddles.fitted().get(seat)
    return place is not None and place.device is CONVERTER


def _pi_end(gpio: int | None) -> Row:
    return ("no pin", _BLANK) if gpio is None else (f"GPIO {gpio}", str(header_pin(gpio)))


def input_rows(settings: Settings, *, has_power_button: bool = True) -> list[Row]:
    """Returns a heading, and a row for each control and the power button."""
    pins = settings.input_pins()
    rows: list[Row] = [("Control", "DB9 pin", "Wire", "BCM", "Header pin", "Note")]
    for control in filter(settings.is_fitted, Control):
        gpio = pins.get(control)
        if gpio is None and _is_on_converter(settings, STICK_MOVES.get(control, (0,))[0]):
            continue
        if gpio is None and _is_board(settings) and control in board.SWITCH_BITS:
            note = f"the expander's GP{board.SWITCH_BITS[control]}"
        elif gpio is None:
            note = "".join(f'key "{key}"' for key in settings.keys[control][:1])
        else:
            note = _FIXED_PULL_UP if has_fixed_pull_up(gpio) and not _is_board(settings) else ""
        rows.append((control, *_db9_line(settings, control), *_pi_end(gpio), note))
    if has_power_button:
        rows.append(
            (POWER_BUTTON, _BLANK, _BLANK, *_pi_end(POWER_BUTTON_PIN), "read by the kernel")
        )
    return rows


def output_rows(settings: Settings) -> list[Row]:
    driven = settings.output_pins()
    return [
        ("Output", "BCM", "Header pin", "State"),
        *(
            (name, *_pi_end(settings.pins.get(name)), "on" if name in driven else "off")
            for name in Output
        ),
    ]


def _lamp_rows() -> list[Row]:
    bits = [(TURN_LAMPS[seat], bit) for seat, bit in board.TURN_LAMP_BITS.items()]
    bits += [(WELCOME_LAMPS[line], bit) for line, bit in board.WELCOME_LAMP_BITS.items()]
    return [("Lamp", "Expander"), *((lamp, f"GP{bit}") for lamp, bit in bits)]


def arduino_rows(settings: Settings) -> list[Row]:
    # A line's place on the adapter is fixed, whichever control the settings give it to.
    lines = {
        pin: (str(port), str(connectors.DB9_PINS[move]))
        for port, pins in connectors.ARDUINO_PORTS.items()
        for move, pin in pins.items()
    }
    return [
        ("Control", "Port", "DB9 pin", "Arduino pin"),
        *(
            (control, *lines.get(pin, (_BLANK, _BLANK)), f"D{pin}")
            for control, pin in settings.arduino_pins.items()
            if settings.is_fitted(control)
        ),
    ]


def _paddle_rows(settings: Settings) -> list[Row]:
    rows: list[Row] = [("Seat", "Paddle", "Pot", "Button")]
    for seat, place in settings.paddles.with_preset(settings.controls.preset).items():
        side = PADDLE_PLUGS[seat][1] if place.device is CONVERTER else place.side
        pot, button = "spinner" if place.device is MOUSE else f"axis {place.line}", f"p{seat}.fire"
        if side in connectors.DB9_PADDLE_POTS:
            move = connectors.PADDLE_BUTTONS[side]
            pot = f"DB9 pin {connectors.DB9_PADDLE_POTS[side]}"
            button = f"DB9 pin {connectors.DB9_PINS[move]}"
        if place.device is ARDUINO:
            pot += f" to A{place.line}"
            button += f" to D{connectors.ARDUINO_PORTS[int(place.port)][move]}"
        elif place.device in (CONVERTER, BOARD):
            pot += f" to CH{place.line}"
        rows.append((f"p{seat}", str(place), pot, button))
    return rows


def _header_picture(settings: Settings, account: PinUsage) -> str:
    ours = wired_pins(settings) | settings.converter_pins()
    users: dict[int | str, str] = {
        pin: f"({holder.removeprefix('dtoverlay=').partition(',')[0][:16]})"
        for pin, holder in account.holders.items()
    }
    users |= {pin: name for name, pin in ours.items()}
    if not account.on_the_power_button:
        users[POWER_BUTTON_PIN] = POWER_BUTTON
    names = [f"GPIO {pin}" if isinstance(pin, int) else pin for pin in connectors.HEADER]
    uses = [users.get(pin, "") for pin in connectors.HEADER]
    lines = ["The header from above, on the board's right edge, USB sockets towards you:"]
    for left in range(0, len(names), 2):
        right = left + 1
        lines.append(
            f"{uses[left]:>18}  {names[left]:>7} {left + 1:>3} o o"
            f" {right + 1:<3} {names[right]:<7}  {uses[right]}".rstrip()
        )
    return "\n".join(lines)


def _warnings(settings: Settings, account: PinUsage) -> Iterator[str]:
    used = wired_pins(settings)
    yield from (f"{fault}." for fault in account.clashes(used, settings.converter_pins()).values())
    if account.doubt:
        yield f"{account.doubt}. Compare its manual with the pins above."
    if account.on_the_power_button:
        yield f"there can be no power button: {account.on_the_power_button} takes GPIO 3."
    # Away from the Pi, it is not known which buses are on.
    for bus, pins in () if account.is_of_a_pi else connectors.BUSES.items():
        clashes = [f"{name} (GPIO {pin})" for name, pin in used.items() if pin in pins]
        if clashes:
            yield (
                f"{bus} must be off, as it shares pins with {', '.join(clashes)}."
                f" Either {REMEDIES[bus]}, or pick other pins under [pins]."
            )
    preset = settings.controls.preset
    grounded = PRESETS[preset].unsafe_to_drive
    if _UART_TRANSMIT in grounded:
        yield (
            f"a button of the {preset} harness can short GPIO {_UART_TRANSMIT}, which the UART"
            f" drives. Before you fit it, {REMEDIES['UART']}."
        )
    if POWER_BUTTON_PIN in grounded:
        yield (
            f"a button of the {preset} harness on GPIO {POWER_BUTTON_PIN} would shut the Pi down."
            " Unplug it, or remove dtoverlay=gpio-shutdown from config.txt."
        )


def _columns(rows: Sequence[Row]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _wrapped(words: str) -> str:
    # A pin's name stays on one line, so that it can be searched for.
    kept = words.replace("GPIO ", "GPIO\0")
    return textwrap.fill(kept, _WIDTH, break_on_hyphens=False).replace("\0", " ")
