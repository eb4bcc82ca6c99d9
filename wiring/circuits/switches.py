"""Plain switches to ground: the console's, and a coin mechanism's."""

from collections.abc import Sequence

from cabinet.commands.wiring import POWER_BUTTON
from cabinet.frame.controls import DIFFICULTY_SWITCHES, Control
from cabinet.settings.harness.connectors import POWER_BUTTON_PIN
from wiring import parts as parts
from wiring.circuits.pi import INPUT_PITCH, Pi
from wiring.sheet import Sheet

# The wires that leave the main board.
SWITCH, COMMON = "Switch", "One tag of every switch"
COIN_SIGNAL, COIN_RETURN = "Coin: signal", "Coin: return"


def draw_console(pins: dict[str, int], title: str = "Console switches") -> Sheet:
    controls = (Control.SELECT, Control.RESET, *DIFFICULTY_SWITCHES, Control.SERVICE)
    switches: list[tuple[str, parts.Part, int]] = [
        (control, parts.TOGGLE if control in DIFFICULTY_SWITCHES else parts.BUTTON, pins[control])
        for control in controls
    ]
    return _draw(
        title,
        [*switches, (POWER_BUTTON, parts.BUTTON, POWER_BUTTON_PIN)],
        "A difficulty switch reads A when open and B when closed.",
        "GPIO 2 and 3 have a 1.8 kΩ pull-up on the Pi's board, so they need a small resistor.",
    )


def draw_coin_switch(pins: dict[str, int]) -> Sheet:
    return _draw(
        "Coin switch",
        [(Control.COIN, parts.COIN_SWITCH, pins[Control.COIN])],
        "Use the microswitch's tags marked COM and NO. Leave NC open.",
    )


def _draw(title: str, switches: Sequence[tuple[str, parts.Part, int]], *notes: str) -> Sheet:
    sheet = Sheet(title)
    first = 5.1
    ground = first + (len(switches) - 1) * INPUT_PITCH + 3.4
    pi = Pi(sheet, 1.7, ground + 0.7)
    pi.feed_pull_ups(3.8)
    for index, (name, switch, gpio) in enumerate(switches):
        y = first + index * INPUT_PITCH
        wires = (
            (COIN_RETURN, COIN_SIGNAL) if name == Control.COIN else (COMMON, f"{SWITCH}: {name}")
        )
        sheet.loose_part(switch, dict(zip(wires, ((2, y), (7, y)), strict=True)))
        sheet.text((4.5, y - 0.9), name)
        pi.protected_input((7, y), gpio)
        if index:
            sheet.joint((2, y))
    sheet.wire((2, first), (2, ground))
    pi.return_wire((2, ground))
    joins = "Join all the 3.3 V arrows, and the ground marks. A switch works either way round."
    sheet.notes(ground + 1.5, *notes, joins)
    return sheet
