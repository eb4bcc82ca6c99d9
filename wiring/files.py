"""What each generated file in this folder should hold."""

import re
from pathlib import Path

from cabinet.frame.controls import SEATS
from cabinet.settings.harness.connectors import ARDUINO_PORTS
from cabinet.settings.harness.presets import PRESETS
from cabinet.settings.settings import Settings
from wiring import template
from wiring.circuits import acceptors, arduino, drivers, header, joysticks, paddles, switches
from wiring.nets import circuit_of
from wiring.page import Page
from wiring.sheet import Sheet
from wiring.stripboards import coin_gear, inputs, picture
from wiring.tables import MAIN_BOARD, tables

FOLDER = Path(__file__).parent
_PAGES = ("README.md", "parts.md", "paddles.md", "coins.md", "arduino.md", "pins.md")
_TABLE = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end of table -->)", re.DOTALL)


def circuits(pins: dict[str, int]) -> dict[str, Sheet]:
    paddle_pins = PRESETS["paddles"].pins
    return {
        "header": header.draw(pins),
        **{f"db9-port-{seat}": joysticks.draw_port(pins, seat) for seat in SEATS},
        "console-switches": switches.draw_console(pins),
        "coin-switch": switches.draw_coin_switch(pins),
        "coin-pulse": acceptors.draw_pulse(),
        "coin-dg600f": acceptors.draw_dg600f(),
        "coin-cctalk": acceptors.draw_cctalk(),
        "meter-and-lockout": drivers.draw(pins),
        **{f"arduino-port-{port}": arduino.draw_port(port) for port in ARDUINO_PORTS},
        "paddle-header": header.draw(paddle_pins | paddles.bus_pins(), "The header with paddles"),
        **{f"paddle-port-{port}": paddles.draw_port(paddle_pins, port) for port in (1, 2)},
        "paddle-buffers": paddles.draw_buffers(),
        "paddle-converter": paddles.draw_converter(),
        "paddle-switches": switches.draw_console(paddle_pins, "Console switches, with paddles"),
    }


def drawings(pins: dict[str, int], sheets: dict[str, Sheet]) -> dict[str, Sheet | Page]:
    """Returns every drawing, by its path in this folder."""
    main_circuit = circuit_of(sheets[name].tracing for name in MAIN_BOARD)
    pages: dict[str, Sheet | Page] = {
        **sheets,
        "board-main": picture.draw(inputs.lay_out(main_circuit)),
        "board-pulse": picture.draw(coin_gear.pulse_board()),
        "board-drivers": picture.draw(coin_gear.driver_board(pins)),
        "drilling-template": template.draw(),
    }
    return {f"drawings/{name}.svg": page for name, page in pages.items()}


def outdated(folder: Path, settings: Settings) -> dict[str, str]:
    """Returns the right text of each file that is missing, or disagrees with the settings."""
    sheets = circuits(settings.pins)
    texts = {name: page.svg() for name, page in drawings(settings.pins, sheets).items()}
    made = tables(settings, sheets)
    for page in _PAGES:
        texts[page] = _TABLE.sub(
            lambda found: f"{found[1]}{made[found[2]]}\n{found[3]}",
            (folder / page).read_text(encoding="utf-8"),
        )
    return {name: text for name, text in texts.items() if not _holds(folder / name, text)}


def _holds(path: Path, text: str) -> bool:
    return path.exists() and path.read_text(encoding="utf-8") == text
