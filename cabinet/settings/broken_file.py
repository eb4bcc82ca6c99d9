"""What can still be made out in a settings file that is broken: whether it charges, and its PIN."""

import re
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.files import read_text
from cabinet.settings.file import MAX_BYTES, keyed_lines, lines_of
from cabinet.settings.kinds import NONE, PIN, Pin
from cabinet.settings.settings import PIN_KEY

_ASKS_FOR_COINS = re.compile(r"(?im)^[^#\n]{0,40}free.?play[\"' \t]*[=:](?![ \t]*true\b)")
_PIN_WITHOUT_EQUALS = re.compile(r"(?im)^([ \t]*pin)[ \t]*(?=[\"'0-9]+[\"' \t\r]*$)")
_NO_PINS = ("operator.name", "operator.venue", "operator.venue_share")
_AROUND_A_VALUE = " \t\N{NO-BREAK SPACE}\"'“”‘’"


def may_ask_for_coins(config: Path) -> bool:
    try:
        return bool(_ASKS_FOR_COINS.search(read_text(config, MAX_BYTES)))
    except CabinetError:
        return config.exists()  # there is no telling what it says


def pin_asked_for(config: Path) -> str | None:
    """Returns the file's PIN, `Pin.UNREADABLE` if that is mistyped, or None if it has none."""
    try:
        lines = lines_of(_PIN_WITHOUT_EQUALS.sub(r"\1 = ", read_text(config, MAX_BYTES)))
    except CabinetError:
        return None
    has_collector = False
    for number, key in keyed_lines(lines):
        parts = re.split("[=:]", lines[number - 1].partition("#")[0], maxsplit=1)
        value = parts[-1].strip(_AROUND_A_VALUE)
        if len(parts) == 2 and value.lower() not in ("", NONE) and _is_meant_as_pin(key, value):
            if not key.rpartition(".")[2].startswith("col"):
                return value if PIN.tidy(value) else Pin.UNREADABLE
            has_collector = True
    # A collector must not be left with the whole menu.
    return Pin.UNREADABLE if has_collector else None


def _is_meant_as_pin(key: str, value: str) -> bool:
    """Returns whether a line sets the PIN, or has mostly digits under a key that is nearly it."""
    if key == PIN_KEY:
        return True
    is_near = key.rpartition(".")[2] == "pin" or key.startswith("operator.")
    digits = sum(letter.isdigit() for letter in value)
    return is_near and key not in _NO_PINS and digits >= max(3, len(value) / 2)
