"""The pins that the common device tree overlays take, by Raspberry Pi's own list of them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from cabinet.settings.harness.connectors import BUSES

_I2C, _SPI, _I2S = (BUSES[name] for name in ("I2C", "SPI", "I2S"))


class _Overlay(NamedTuple):
    fixed: tuple[int, ...] = ()
    movable: Mapping[str, int | None] = {}  # parameters that name a pin, with their defaults
    has_pair: bool = False  # a parameter such as pins_6_7 moves the fixed ones


# The first that matches holds.
_OVERLAYS = {
    r"vc4-f?kms-v3d.*|vc4-kms-dsi-7inch|dwc2|dwc-otg|(pi3-)?(disable-(bt|wifi)|miniuart-bt)(-pi5)?"
    r"|nospi10|cma|rpivid-v4l2|pcie.*|ramoops.*|upstream.*|disable-emmc2|(imx|ov)\d+|rpi-ft5406"
    r"|rpi-backlight|rpi-poe(-plus)?": _Overlay(),
    r"(vc4-kms-)?vga666": _Overlay(tuple(range(2, 22))),
    r"dpi18(cpadhi)?|dpi24|vc4-kms-dpi-.*|hyperpixel.*": _Overlay(tuple(range(28))),
    r"gpio-fan": _Overlay((), {"gpiopin": 12}),
    r"pwm-gpio-fan": _Overlay((), {"fan_gpio": 18}),
    r"gpio-poweroff": _Overlay((), {"gpiopin": 26}),
    r"gpio-shutdown": _Overlay((), {"gpio_pin": 3}),
    r"gpio-key": _Overlay((), {"gpio": 3}),
    r"gpio-led": _Overlay((), {"gpio": 19}),
    r"(pi3-)?act-led": _Overlay((), {"gpio": None}),
    r"gpio-ir(-tx)?|pwm-ir-tx": _Overlay((), {"gpio_pin": 18}),
    r"pps-gpio": _Overlay((), {"gpiopin": 18}),
    r"w1-gpio(-pi5)?|dht11": _Overlay((), {"gpiopin": 4}),
    r"w1-gpio-pullup(-pi5)?": _Overlay((), {"gpiopin": 4, "extpullup": 5}),
    r"rotary-encoder": _Overlay((), {"pin_a": 4, "pin_b": 17}),
    r"pwm": _Overlay((), {"pin": 18}),
    r"pwm-2chan": _Overlay((), {"pin": 18, "pin2": 19}),
    r"audremap(-pi5)?": _Overlay((12, 13), has_pair=True),
    r"i2c-(rtc-)?gpio": _Overlay((), {"i2c_gpio_sda": 23, "i2c_gpio_scl": 24}),
    r"i2c-(rtc|sensor|fan|mux)|i2c1(-pi5)?": _Overlay(_I2C, has_pair=True),
    r"i2c3": _Overlay((4, 5), has_pair=True),
    r"i2c4": _Overlay((8, 9), has_pair=True),
    r"i2c5": _Overlay((12, 13), has_pair=True),
    r"i2c6": _Overlay((22, 23), has_pair=True),
    r"uart0(-pi5)?|uart1": _Overlay((), {"txd0_pin": 14, "rxd0_pin": 15}),
    r"uart2|uart1-pi5": _Overlay((0, 1)),
    r"uart3|uart2-pi5": _Overlay((4, 5)),
    r"uart4|uart3-pi5": _Overlay((8, 9)),
    r"uart5|uart4-pi5": _Overlay((12, 13)),
    r"spi0-0cs": _Overlay((9, 10, 11)),
    r"spi0-1cs": _Overlay((9, 10, 11), {"cs0_pin": 8}),
    r"spi0-2cs": _Overlay((9, 10, 11), {"cs0_pin": 8, "cs1_pin": 7}),
    r"spi1-1cs": _Overlay((19, 20, 21), {"cs0_pin": 18}),
    r"spi1-2cs": _Overlay((19, 20, 21), {"cs0_pin": 18, "cs1_pin": 17}),
    r"spi1-3cs": _Overlay((19, 20, 21), {"cs0_pin": 18, "cs1_pin": 17, "cs2_pin": 16}),
    r"waveshare35.*|tft35a|mhs35.*": _Overlay((*_SPI, 17, 24, 25)),
    r"piscreen.*": _Overlay((*_SPI, 17, 22, 24, 25)),
    r"pitft.*": _Overlay((*_SPI, 24, 25)),
    r"ads7846": _Overlay(_SPI, {"penirq": None}),
    r"enc28j60": _Overlay(_SPI, {"int_pin": 25}),
    r"mcp251.*": _Overlay(_SPI, {"interrupt": 25}),
    r"hifiberry-dac|i2s-dac": _Overlay(_I2S),
    r"max98357a": _Overlay(_I2S, {"sdmode-pin": 4}),
    r"googlevoicehat.*": _Overlay((*_I2S, 16)),
    r"(hifiberry|iqaudio|justboom|allo|rpi-(dac|digi|codec)).*": _Overlay((*_I2C, *_I2S)),
    r"battery-clock": _Overlay((0, 1)),  # the card image's own
    r"picade": _Overlay((0, 4, 5, 6, 8, 9, 10, 11, 12, 13, *range(16, 26), 27)),
}


def pins_of(name: str, parameters: Mapping[str, str]) -> set[int] | None:
    """Returns the pins that an overlay takes, or None if that cannot be told."""
    known = next((each for names, each in _OVERLAYS.items() if re.fullmatch(names, name)), None)
    if known is None:
        return None
    pins = set(known.fixed)
    for parameter in parameters if known.has_pair else ():
        if pair := re.fullmatch(r"pins_(\d\d?)_(\d\d?)", parameter):
            pins = set(map(int, pair.groups()))
        elif re.fullmatch(r"i2c(\d|_csi_dsi\d?)", parameter):
            return None  # the device is on another bus
    for parameter, default in known.movable.items():
        pin = parameters.get(parameter, str(default or ""))
        if not re.fullmatch(r"\d{0,3}", pin, re.ASCII):
            return None
        if pin and f"no-{parameter.removesuffix('-pin')}" not in parameters:
            pins.add(int(pin))
    return pins
