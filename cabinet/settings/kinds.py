"""The kinds of value that a setting can hold: what each allows, and its tidy form."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, TypeGuard

from cabinet.coins.currency import CODES

NONE = "none"
AUTO = "auto"
NAME_LENGTH = 40
PIN_LENGTH = 4
MOST_ITEMS = 16  # in a list
# Room for every currency: a ccTalk coin of 1,000 rupiah is 100,000 units.
MOST_UNITS, MOST_UNIT_VALUE = 100_000_000, 1_000_000_000
MOST_CREDITS = 99  # in a bonus
DEFAULT_KEY = "default "  # before a coin key that nobody chose, which may stop being money
_BREAKS_A_LINE = ("Cc", "Cs", "Zl", "Zp")  # Unicode's controls, surrogates and separators
_NOT_IN_A_NAME = "\u202d\u202e\ufffe\uffff"  # these reverse the text after them, or spoil XML


class Pin(StrEnum):
    UNREADABLE = "unreadable"  # in force when a broken file asks for one; no digits match it


@dataclass(frozen=True)
class Kind:
    allowed: str  # completes "must be ..."
    tidy: Callable[[Any], object]  # gives None for a value that is not allowed
    # What the service menu can step through, if anything.
    span: range | None = None
    choices: tuple[object, ...] = ()
    names: tuple[tuple[object, str], ...] = ()  # for any choices that are codes


def is_whole(value: object, low: int, high: int) -> TypeGuard[int]:
    return type(value) is int and low <= value <= high


def _words(value: object) -> str | None:
    return " ".join(value.lower().split()) if isinstance(value, str) else None


def whole(low: int, high: int) -> Kind:
    return Kind(
        f"a whole number from {low} to {high}",
        lambda value: value if is_whole(value, low, high) else None,
        span=range(low, high + 1),
    )


def one_of(*choices: str | int) -> Kind:
    def tidy(value: object) -> object:
        choice = value if type(value) is int else _words(value)
        return choice if choice in choices else None

    spelt = [f'"{choice}"' if isinstance(choice, str) else str(choice) for choice in choices]
    return Kind(
        " or ".join(filter(None, [", ".join(spelt[:-1]), spelt[-1]])), tidy, choices=choices
    )


def either(first: Kind, second: Kind) -> Kind:
    def tidy(value: object) -> object:
        tidied = first.tidy(value)
        return second.tidy(value) if tidied is None else tidied

    allowed = f"{first.allowed}, or {second.allowed}"
    return Kind(allowed, tidy, first.span or second.span, first.choices + second.choices)


def phrase(pattern: str, allowed: str) -> Kind:
    def tidy(value: object) -> object:
        words = _words(value)
        return words if words is not None and re.fullmatch(pattern, words) else None

    return Kind(allowed, tidy)


def several(item: Kind, allowed: str) -> Kind:
    """Returns the kind for a list, for which a single item may stand."""

    def tidy(value: object) -> object:
        values = value if isinstance(value, list | tuple) else [value]
        items = tuple(dict.fromkeys(item.tidy(each) for each in values if each != NONE))
        return None if None in items or len(items) > MOST_ITEMS else items

    return Kind(allowed, tidy)


def _pair(most_first: int, most_second: int) -> Kind:
    def tidy(value: object) -> object:
        if not (isinstance(value, list | tuple) and len(value) == 2):
            return None
        is_allowed = is_whole(value[0], 1, most_first) and is_whole(value[1], 1, most_second)
        return tuple(value) if is_allowed else None

    return Kind("", tidy)


def _ends(value: object) -> object:
    if value in ([], ()):
        return ()
    pair = isinstance(value, list | tuple) and len(value) == 2 and tuple(value)
    if pair and all(is_whole(end, 0, 1000) for end in pair) and abs(pair[0] - pair[1]) >= 100:
        return pair
    return None


def _currency(value: object) -> object:
    if (words := _words(value)) is None:
        return None
    return NONE if words in ("", NONE) else words.upper() if words.upper() in CODES else None


def _shape(value: object) -> object:
    words = (_words(value) or "").replace(" ", "")
    sides = re.fullmatch(r"([1-9][0-9]{0,3}):([1-9][0-9]{0,3})", words)
    return (
        words
        if words == "auto" or (sides and 1 / 4 <= int(sides[1]) / int(sides[2]) <= 4)
        else None
    )


def _name(value: object) -> object:
    if not isinstance(value, str) or len(value) > NAME_LENGTH:
        return None
    for letter in value:
        if unicodedata.category(letter) in _BREAKS_A_LINE or letter in _NOT_IN_A_NAME:
            return None
    return value


def _pin(value: object) -> object:
    if value is Pin.UNREADABLE:
        return value
    digits = phrase(f"[0-9]{{{PIN_LENGTH}}}|{NONE}|", "")
    return digits.tidy(str(value) if type(value) is int else value)


CURRENCY = Kind('an ISO 4217 code such as "USD", or "none"', _currency, choices=(NONE, *CODES))
NAME = Kind(f"up to {NAME_LENGTH} characters on one line, in quotes", _name)
PIN = Kind('four digits in quotes, such as "0451", or "none"', _pin)
FLAG = Kind(
    "true or false", lambda value: value if isinstance(value, bool) else None, choices=(False, True)
)
SHAPE = Kind(
    '"auto", or a width and a height such as "4:3" or "16:9"',
    _shape,
    choices=("auto", "4:3", "16:9", "16:10", "5:4", "3:2"),
)
SOUND_CARD = replace(
    phrase(r"[a-z0-9_-]{1,15}", '"auto", "jack", "usb", or a card that cabinet doctor lists'),
    choices=("auto",),
)
PORT = Kind(
    'a device in quotes, such as "/dev/serial/by-id/..."',
    lambda value: value.strip() if isinstance(value, str) and value.strip().isprintable() else None,
)
MILLISECONDS = Kind(
    "milliseconds from 0.5 to 30",
    lambda value: value if type(value) in (int, float) and 0.5 <= value <= 30 else None,
)
TIERS = several(
    _pair(MOST_UNITS, MOST_CREDITS), "a list of [units, credits] pairs, such as [[4, 5]]"
)
CHANNEL_VALUES = several(
    _pair(16, MOST_UNITS),
    "a list of [channel, units] pairs, for channels 1 to 16, such as [[7, 50]]",
)
ENDS = Kind("two readings from 0 to 1000, at least 100 apart, such as [0, 1000]", _ends)
TRAVEL = Kind(
    "a whole number from 20 to 100000, or its negative for a spinner that counts backwards",
    lambda value: value if type(value) is int and 20 <= abs(value) <= 100_000 else None,
)
GPIO_PIN = either(whole(0, 27), one_of(NONE))
ARDUINO_PIN = either(whole(2, 13), one_of(NONE))

MOUSE_BUTTONS = ("mouse left", "mouse middle", "mouse right")
NAMED_KEYS = (
    *("up", "down", "left", "right", "return", "enter", "space", "tab", "backspace"),
    *("insert", "delete", "home", "end", "page up", "page down", "escape"),
    *(f"{side} {key}" for side in ("left", "right") for key in ("ctrl", "alt", "shift")),
    *(f"f{number}" for number in range(1, 13)),
    *MOUSE_BUTTONS,
)
_OTHER_KEYS = (r"[^\s\x00-\x1f\x7f-\x9f]", r"\[[0-9./*+-]\]", rf"{DEFAULT_KEY}[0-9]")
KEYS = several(
    phrase("|".join((*NAMED_KEYS, *_OTHER_KEYS)), ""),
    'a list of key names, such as ["a", "space", "left ctrl", "f1"]',
)
# A number, or a model and a port as the wiring wizard writes them.
_USB_DEVICE = r"([1-8]|[0-9a-f]{4}:[0-9a-f]{4}[@~][!-~]{1,80})"
_NUMBER, _WAY = "[1-9]?[0-9]", "(up|down|left|right)"
_BUTTON = rf"button ({_NUMBER}|[12][0-9][0-9])"
USB_INPUTS = several(
    phrase(rf"{_USB_DEVICE} ({_WAY}|{_BUTTON}|axis {_NUMBER}[+-]|hat [0-7] {_WAY})", ""),
    'a list of inputs on USB device 1 to 8, such as ["1 up", "2 button 0", "1 axis 3-"]',
)
PADDLE = phrase(
    rf"none|usb [1-8] [a-d]|usb {_USB_DEVICE} axis {_NUMBER}|arduino [12] [ab]|mcp3008 [0-7]"
    "|board [1-3] [ab]|mouse [xy]",
    '"none", or such as "usb 1 a", "arduino 2 b", "mcp3008 0" or "mouse x"',
)
