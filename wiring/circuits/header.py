"""The Pi's 40-pin header, with what each pin carries."""

from cabinet.commands.wiring import POWER_BUTTON
from cabinet.settings.harness.connectors import HEADER, POWER_BUTTON_PIN
from wiring.sheet import WIDTH, Sheet

_PITCH = 0.8
_FILLS: dict[int | str, str] = {"5 V": "#ff9d94", "3.3 V": "#ffc98a", "GND": "#cccccc"}


def draw(pins: dict[str, int], title: str = "The Pi's header") -> Sheet:
    sheet = Sheet(f"{title}, seen from above (the side with the pins)")
    uses: dict[int | str, str] = {gpio: name for name, gpio in pins.items()}
    uses |= {POWER_BUTTON_PIN: POWER_BUTTON, "5 V": "keep clear"}
    middle, top = WIDTH / 2, 3.0
    bottom = top + (len(HEADER) // 2 - 1) * _PITCH
    for index, pin in enumerate(HEADER):
        row, on_edge = divmod(index, 2)
        y, outward = top + row * _PITCH, 1 if on_edge else -1
        sheet.ring((middle + outward * 0.45, y), 0.34, _FILLS.get(pin, "white"))
        name = f"GPIO {pin}" if isinstance(pin, int) else pin
        sheet.text((middle + outward * 0.45, y), str(index + 1), size=11)
        for distance, words in ((1.3, name), (3.4, uses.get(pin, ""))):
            sheet.text((middle + outward * distance, y), words, "left" if on_edge else "right")
    left, right = middle - 1, middle + 1
    sheet.outline(
        (left, top - 0.6), (right, top - 0.6), (right, bottom + 0.6), (left, bottom + 0.6)
    )
    sheet.remark((middle, top - 1), "SD card end")
    sheet.remark((middle, bottom + 1), "USB and Ethernet end")
    sheet.notes(
        bottom + 2,
        "The even pins run along the board's edge. From below, left and right change places.",
        "Any GND pin will do for a ground, and either 3.3 V pin for the pull-ups.",
    )
    return sheet
