"""Reads the firmware's config.txt for what it does to the pins."""

import re
from collections.abc import Callable, Iterator

from cabinet.errors import brief
from cabinet.pin_usage import overlays
from cabinet.pin_usage.account import PinUsage

_BUS_OF = {"i2c_arm": "I2C", "i2c": "I2C", "i2c1": "I2C", "spi": "SPI", "i2s": "I2S"}
_BUS_OF |= {"uart0": "UART", "uart0_console": "UART"}
_ON = ("", "on", "true", "yes", "y", "1")
# Which boards obey a section, by how their names go on after "Raspberry Pi".
_BOARDS = {
    "pi0": "Zero",
    "pi0w": "Zero (2 )?W",
    "pi02": "Zero 2",
    "pi1": "Model",
    "pi2": "2",
    "pi3": "(Compute Module )?3",
    "pi3+": r"(Compute Module )?3.* Plus",
    "pi4": "(Compute Module )?4",
    "pi400": "400",
    "pi5": "(Compute Module )?5",
    "pi500": "500",
    "cm4": "Compute Module 4",
    "cm5": "Compute Module 5",
}
_DEEPEST = 4  # of files that include others

Include = Callable[[str], str | None]  # gives the text of a file beside config.txt


def account_of(text: str, model: str = "", include: Include = lambda name: None) -> PinUsage:
    """Returns the pins that this config.txt takes. With no model, every board's lines count."""
    account = PinUsage()
    buses: dict[str, bool] = {}
    loaded: list[tuple[str, str, dict[str, str]]] = []
    is_open = False  # the last overlay still takes parameters
    for line in _obeyed(_lines(text, include, _DEEPEST), model):
        key, _, value = (each.strip() for each in line.partition("="))
        if key == "dtoverlay":
            name, *rest = re.split("[,:]", value, maxsplit=1)
            if is_open := bool(name):
                loaded.append((line, name.strip(), _parameters("".join(rest))))
        elif key == "dtparam":
            given = _parameters(value)
            buses |= {_BUS_OF[name]: given[name] in _ON for name in given if name in _BUS_OF}
            if is_open:
                loaded[-1][2].update({name: given[name] for name in given.keys() - _BUS_OF.keys()})
        elif key == "enable_uart":
            buses["UART"] = value == "1"
        elif key == "gpio" and re.search(r"[=,](op|a[0-5])\b", value):
            for first, last in re.findall(r"(\d{1,2})(?:-(\d{1,2}))?", value.partition("=")[0]):
                account.holders |= dict.fromkeys(range(int(first), int(last or first) + 1), line)
        elif line.startswith("include "):
            account.unknown.append(brief(line))
    for line, name, parameters in loaded:
        if (pins := overlays.pins_of(name, parameters)) is None:
            account.unknown.append(brief(line))
        else:
            account.holders = dict.fromkeys(pins, line) | account.holders
    for bus in filter(buses.get, buses):
        account.turn_on(bus)
    return account


def bare(line: str) -> str:
    return line.removeprefix("\ufeff").partition("#")[0].strip()


def _lines(text: str, include: Include, depth: int) -> Iterator[str]:
    for line in filter(None, map(bare, text.splitlines())):
        is_followed = depth > 0 and line.startswith("include ")
        inner = include(line.split(maxsplit=1)[1]) if is_followed else None
        yield from [line] if inner is None else _lines(inner, include, depth - 1)


def _obeyed(lines: Iterator[str], model: str) -> Iterator[str]:
    is_this_board, is_never = True, False
    for line in lines:
        section = line.lower().strip("[]") if line.startswith("[") else None
        if section is None and is_this_board and not is_never:
            yield line
        elif section in ("all", "none"):
            is_this_board, is_never = True, section == "none"
        elif section in _BOARDS:
            is_this_board = not model or bool(re.match(f"Raspberry Pi {_BOARDS[section]}", model))


def _parameters(text: str) -> dict[str, str]:
    pairs = (each.partition("=") for each in text.split(",") if each.strip())
    return {name.strip(): value.strip().lower() for name, _, value in pairs}
