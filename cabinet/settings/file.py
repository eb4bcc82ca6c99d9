"""Read and write settings as TOML."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from cabinet.errors import CabinetError, without_pin
from cabinet.settings.controllers import CONTROL_MAPS
from cabinet.settings.declare import settings_in
from cabinet.settings.schema import Schema
from cabinet.settings.settings import SettingError, Settings

MAX_BYTES = 64 * 1024
_MOST_DOTS = 64  # in a key
_TOO_DEEP = "keys or lists nest far too deep; no setting needs more than three levels"
_ANY_CASE_FLAG = re.compile(r"(?im)^([\w. \t]+=[ \t]*)(true|false)\b")
# A comment, or a string of any of TOML's four kinds. One that is never closed matches too.
_COMMENT_OR_STRING = re.compile(
    r"""(  \#[^\n]*
         | \"{3} (?:\\.|[^\\])*? (?:\"{3,5}|\Z)
         | '{3} .*? (?:'{3,5}|\Z)
         | " (?:\\.|[^"\\\n])* "?
         | ' [^'\n]* '?
        )""",
    re.DOTALL | re.VERBOSE,
)
_ODD_SPACE = re.compile(r"[^\S \t\n]")


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text)


def given_in(schema: Schema, text: str, name: str) -> dict[str, object]:
    """Returns the keys that the text sets, checked together. `name` is the file, for messages."""
    lines = lines_of(text)
    source = _with_plain_spaces("\n".join(lines) + "\n")
    _refuse_deep_keys(source, name)
    source = _ANY_CASE_FLAG.sub(lambda match: match[1] + match[2].lower(), source)
    try:
        given: dict[str, object] = {}
        for key, value in _flatten(schema, tomllib.loads(source)):
            if key in given:
                raise SettingError(f"{key} is set twice", key)
            given[key] = value
        schema.settings_from(given)
    except RecursionError:
        raise CabinetError(f"{name}: {_TOO_DEEP}") from None
    except ValueError as error:
        raise CabinetError(f"{name}: {_syntax_fault(schema, str(error), lines)}") from None
    except SettingError as error:
        numbers = [number for key in error.keys for number in _lines_setting(key, lines)]
        where = f"line {max(numbers)}: " if numbers else ""
        raise CabinetError(f"{name}: {where}{error}") from None
    return given


def _with_plain_spaces(text: str) -> str:
    """Replaces the no-break spaces of text pasted from a web page, except in quotes."""
    parts = _COMMENT_OR_STRING.split(text)
    parts[::2] = [_ODD_SPACE.sub(" ", part) for part in parts[::2]]
    return "".join(parts)


def _refuse_deep_keys(source: str, name: str) -> None:
    """Raises for a deeply dotted key, since the parser's time grows with the square of that."""
    bare = _COMMENT_OR_STRING.sub(lambda match: "\n" * match[0].count("\n"), source)
    for number, line in enumerate(bare.split("\n"), 1):
        if any(part.count(".") > _MOST_DOTS for part in re.split("[,=]", line)):
            raise CabinetError(f"{name}: line {number}: {_TOO_DEEP}")


def _flatten(
    schema: Schema, table: dict[str, Any], prefix: str = ""
) -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        key = prefix + name.lower()
        if isinstance(value, dict) and key not in schema.keys:
            yield from _flatten(schema, value, f"{key}.")
        else:
            yield key, value


def keyed_lines(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Yields the number and dotted key of each line that has one, even in a broken file."""
    section = ""
    for number, line in enumerate(lines, 1):
        bare = re.sub(r"""[\s"']""", "", line.partition("#")[0]).lower()
        if header := re.fullmatch(r"\[([\w.-]+)\]", bare):
            section = header[1] + "."
            yield number, header[1]
        elif key := re.match(r"([^=:]*)[=:]", bare):
            yield number, section + key[1]


def _lines_setting(key: str, lines: list[str]) -> list[int]:
    return [number for number, found in keyed_lines(lines) if found == key]


def _syntax_fault(schema: Schema, message: str, lines: list[str]) -> str:
    place = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", message)
    if not place:
        return f"not valid TOML: {without_pin(message[:120])}"
    cause, number = place[1], int(place[2])
    key = dict(keyed_lines(lines)).get(number, "")
    hint = (
        f"; {key} must be {schema.keys[key].kind.allowed}, set once" if key in schema.keys else ""
    )
    return f"line {number}: not valid TOML: {without_pin(cause[:120])}{hint}"


def to_toml(schema: Schema, settings: Settings, *, as_example: bool = False) -> str:
    """Returns every value in force. In an example, each is explained and commented out."""
    out: list[str] = []

    def put(section: str, name: str) -> None:
        key = f"{section}.{name}"
        is_unset = as_example and schema.keys[key].automatic
        value = settings.values[key] if is_unset else settings.in_force[key]
        line = f"{name} = {json.dumps(value, ensure_ascii=False)}"
        out.append(f"#{line}" if as_example else line)

    for section, shapes in schema.sections.items():
        out += ["", f"[{section}]"]
        for name, each in (pair for shape in shapes for pair in settings_in(shape).items()):
            if as_example:
                out += [f"# {each.about}", f"# Allowed: {each.kind.allowed}."]
            put(section, name)
    for section, controls in CONTROL_MAPS.items():
        out += ["", f"[{section}]"]
        if as_example:
            out += [f"# {controls.about}", f"# Allowed: {controls.kind.allowed}."]
        for name in controls.names:
            put(section, name)
    return "\n".join(out[1:]) + "\n"
