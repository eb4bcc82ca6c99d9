"""The guide's tables, as Markdown."""

from collections import Counter
from collections.abc import Sequence

from cabinet.commands.wiring import Row, arduino_rows, input_rows, output_rows
from cabinet.frame.controls import EXTRA_LINES, SEATS, STICK_MOVES, Control, Move, stick
from cabinet.frame.outputs import Output
from cabinet.settings.harness.presets import PRESETS
from cabinet.settings.settings import Settings
from wiring.sheet import Sheet

# The circuits that make up each harness.
MAIN_BOARD = (*(f"db9-port-{seat}" for seat in SEATS), "console-switches", "coin-switch")
_PADDLES = (
    *(f"paddle-{name}" for name in ("port-1", "port-2", "buffers", "converter", "switches")),
    "coin-switch",
)


def tables(settings: Settings, sheets: dict[str, Sheet]) -> dict[str, str]:
    return {
        "inputs": _markdown(input_rows(settings)),
        "outputs": _markdown(output_rows(settings)),
        "arduino": _markdown(arduino_rows(settings)),
        "presets": _markdown(_preset_rows()),
        "joystick_parts": _markdown(_total_rows(sheets, MAIN_BOARD)),
        "paddle_parts": _markdown(_total_rows(sheets, _PADDLES)),
        "parts": _markdown(_part_rows(sheets)),
    }


def _preset_rows() -> list[Row]:
    presets = {name: preset.pins for name, preset in PRESETS.items() if preset.pins}
    lines: dict[str, list[str]] = {
        f"p{seat} {', '.join(Move)}": [stick(seat, move) for move in Move] for seat in SEATS
    }
    others = (name for name in (*Control, *Output) if name not in STICK_MOVES | EXTRA_LINES)
    lines |= {name: [name] for name in others}
    rows: list[Row] = [("BCM number of", *(f"`{name}`" for name in presets))]
    for title, names in lines.items():
        numbers = ([str(pins[name]) for name in names if name in pins] for pins in presets.values())
        rows.append((title, *(", ".join(each) or "-" for each in numbers)))
    return rows


def _part_rows(sheets: dict[str, Sheet]) -> list[Row]:
    rows: list[Row] = [("Circuit", "Parts")]
    for name, sheet in sheets.items():
        if sheet.parts:
            parts = "<br>".join(f"{count} × {part}" for part, count in sheet.parts.items())
            rows.append((f"[{name}](drawings/{name}.svg)", parts))
    return rows


def _total_rows(sheets: dict[str, Sheet], names: Sequence[str]) -> list[Row]:
    total = sum((sheets[name].parts for name in names), Counter[str]())
    return [("How many", "Part"), *((str(count), part) for part, count in total.items())]


def _markdown(rows: Sequence[Row]) -> str:
    heading, *body = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *body))
