r"""Fixed facts about the connectors, shared by the program and the drawings in wiring/.

The cabinet's male DB9 port, seen from outside (where the joystick plugs in):

     ___________________
     \  1  2  3  4  5  /
      \  6  7  8  9   /
       \_____________/
"""

import re
from collections.abc import Collection, Mapping

from cabinet.errors import Fault
from cabinet.frame.controls import Move

DB9_PINS = {Move.UP: 1, Move.DOWN: 2, Move.LEFT: 3, Move.RIGHT: 4, Move.FIRE: 6}
DB9_GROUND = 8
WIRE_COLOURS = {1: "white", 2: "blue", 3: "green", 4: "brown", 6: "orange", 8: "black"}

# A pair of paddles shares a port. Their buttons use the joystick's right and left lines.
DB9_PADDLE_SUPPLY = 7
DB9_PADDLE_POTS = {"a": 5, "b": 9}
PADDLE_BUTTONS = {"a": Move.RIGHT, "b": Move.LEFT}
PADDLE_OHMS = 1_000_000

# (Arduino port, paddle) -> analogue input, each with a fixed resistor to ground.
ARDUINO_POTS = {(1, "a"): 0, (1, "b"): 1, (2, "a"): 2, (2, "b"): 3}
ARDUINO_DIVIDER_OHMS = 1_000_000
# Arduino port -> the digital pin of each joystick line.
ARDUINO_PORTS = {
    1: dict(zip(Move, range(2, 7), strict=True)),
    2: dict(zip(Move, range(7, 12), strict=True)),
}
ARDUINO_DIGITAL_PINS = range(2, 14)

# The Pi's 40-pin header from pin 1: a BCM number, or a supply.
HEADER: tuple[int | str, ...] = (
    *("3.3 V", "5 V", 2, "5 V", 3, "GND", 4, 14, "GND", 15),
    *(17, 18, 27, "GND", 22, 23, "3.3 V", 24, 10, "GND"),
    *(9, 25, 11, 8, "GND", 7, 0, 1, 5, "GND"),
    *(6, 12, 13, "GND", 19, 16, 26, 20, "GND", 21),
)
POWER_BUTTON_PIN = 3
BUSES = {"I2C": (2, 3), "SPI": (7, 8, 9, 10, 11), "UART": (14, 15), "I2S": (18, 19, 20, 21)}

# Before the Pi 5, a board with Bluetooth gives that the full UART and leaves the header the mini
# one, unless an overlay swaps them. The alias follows the header, except on a Pi 5.
_FULL_UART, _MINI_UART, _UART_ALIAS = "/dev/ttyAMA0", "/dev/ttyS0", "/dev/serial0"
_OWN_UART = (_UART_ALIAS, _FULL_UART, _MINI_UART)
_PI_5 = re.compile(r"Raspberry Pi (Compute Module )?5")
_NO_BLUETOOTH = re.compile(r"Raspberry Pi (Model|2|Zero Rev|Compute Module (Rev|3))")


def is_own_uart(port: str) -> bool:
    """Returns whether a serial port is the Pi's own, on GPIO 14 and 15."""
    return port in _OWN_UART


def needs_full_uart(ports: Mapping[str, str], acceptor: str) -> bool:
    """Returns whether the header must have the UART that Bluetooth has before the Pi 5."""
    return any(
        port == _FULL_UART or (is_own_uart(port) and _needs_parity(key, acceptor))
        for key, port in ports.items()
    )


def uart_fault(
    ports: Mapping[str, str],
    acceptor: str,
    model: str,
    pins: Collection[int] = (),
    *,
    uarts_swapped: bool = False,
) -> Fault | None:
    """Returns why a device on GPIO 14 and 15 cannot work with these settings, if it cannot.

    `ports` are by their settings' keys, and `pins` are those that something else is wired to.
    `model` is the text of /proc/device-tree/model, or empty if that is not known.
    """
    own = {key: port for key, port in ports.items() if is_own_uart(port)}
    if not own:
        return None
    if len(own) > 1:
        text = f"{' and '.join(own)} both name the UART on GPIO 14 and 15"
        return Fault(text, "Move one device to USB")
    ((key, port),) = own.items()
    if taken := [pin for pin in BUSES["UART"] if pin in pins]:
        text = f"{port} needs GPIO {taken[0]}, which the controls or an output are wired to"
        return Fault(text, "Free that pin, or move the device to USB")
    if port == _UART_ALIAS and _PI_5.match(model):
        text = f"{port} can be the debug connector on a Pi 5, not GPIO 14 and 15"
    elif port == _MINI_UART and (uarts_swapped or _PI_5.match(model) or _NO_BLUETOOTH.match(model)):
        text = f"{port} is not on GPIO 14 and 15 on this Pi"
    elif port == _MINI_UART and _needs_parity(key, acceptor):
        text = f"{port} is the mini UART, which lacks the parity that a DG600F needs"
    else:
        return None
    return Fault(text, f'Set {key} = "{_FULL_UART}", and run the installer again')


def _needs_parity(key: str, acceptor: str) -> bool:
    return key == "coins.port" and acceptor == "dg600f"


def header_pin(gpio: int) -> int:
    return HEADER.index(gpio) + 1


def bus_on(gpio: int) -> str | None:
    return next((bus for bus, pins in BUSES.items() if gpio in pins), None)


def has_fixed_pull_up(gpio: int) -> bool:
    """Returns whether the board itself pulls a pin up, as it does I2C's with 1.8 kilohms."""
    return bus_on(gpio) == "I2C"
