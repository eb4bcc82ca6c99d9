"""The sheets of the chips on the board's own bus, and of the ID EEPROM."""

from cabinet.settings.harness import board
from wiring.pcb.circuit import OP_AMPS
from wiring.pcb.schematic.sheet import DOWN, LEFT, RIGHT, UP, Sheet

_POWER_UNIT = 5


def draw_paddles(sheet: Sheet) -> None:
    sheet.block(
        6 + 6j,
        44 + 56j,
        "Buffers",
        "A pot and its divider are up to 500k, too weak for the converter.",
    )
    channels = sorted(board.POT_CHANNELS.values())
    outputs = [_follower(sheet, channel, complex(24, 15 + 7 * channel)) for channel in channels]

    sheet.block(45 + 6j, 111 + 56j, f"Converter, at address {board.CONVERTER_ADDRESS:#x}")
    pins = sheet.place("converter", 70 + 33j)
    sheet.fan([pins[channel + 1] for channel in channels], outputs, LEFT)
    for channel, at in zip(channels, outputs, strict=True):
        sheet.mark(at + 5, RIGHT, f"CH{channel}")
    sheet.wire(pins[10], pins[10] + 14)
    sheet.mark(pins[10] + 2, RIGHT, "REF")
    sheet.lay("reference bypass", pins[10] + 10, DOWN)
    sheet.lay("reference series", pins[10] + 14, UP)
    sheet.lay("converter bypass", 84 + 20j, DOWN)
    sheet.text(80 + 42j, "The reference is the pots' own 3.3 V.", "Keep the internal one off.")

    sheet.block(6 + 57j, 68 + 76j, "The buffers' supplies, and the spare op-amps")
    for package in range(2):
        sheet.place(f"buffers {package}", 11 + 16 * package + 67j, unit=_POWER_UNIT)
        sheet.lay(f"buffers {package} bypass", 18 + 16 * package + 66j, DOWN)
    for index, channel in enumerate(range(len(channels), 2 * len(OP_AMPS))):
        _follower(sheet, channel, complex(54, 63 + 7.5 * index))


def _follower(sheet: Sheet, channel: int, at: complex) -> complex:
    package, index = divmod(channel, len(OP_AMPS))
    pins = sheet.place(f"buffers {package}", at, unit=index + 1)
    _, minus, out = (pins[pin] for pin in OP_AMPS[index])
    sheet.wire(minus, minus + 1.5j, out + 1 + 2.5j, out + 1, out)
    return out + 1


def draw_chips(sheet: Sheet) -> None:
    sheet.block(
        6 + 6j,
        56 + 50j,
        "The board's I2C bus",
        "GPIO 14 may start as the UART's output.",
        "The series resistors let it fight a chip unharmed.",
    )
    sheet.block(57 + 6j, 111 + 29j, f"Expander, at address {board.EXPANDER_ADDRESS:#x}")
    sheet.block(57 + 30j, 111 + 50j, f"Clock, at address {board.CLOCK_ADDRESS:#x}")
    expander = sheet.place("expander", 72 + 18j)
    clock = sheet.place("clock", 72 + 42j)
    for line, y, x, pins in (
        ("scl", 22, 46, (expander[1], clock[16])),
        ("sda", 30, 50, (expander[2], clock[15])),
    ):
        end = sheet.lay(f"{line} series", complex(15, y), RIGHT)
        sheet.lay(f"{line} pull", end + 6, UP)
        sheet.wire(end, complex(x, y))
        sheet.wire(end + 12, end + 12 + 2j)
        sheet.mark(end + 12 + 2j, RIGHT, line.upper())
        sheet.wire(pins[0], complex(x, pins[0].imag), complex(x, pins[1].imag), pins[1])
    sheet.lay("expander bypass", 96 + 16j, DOWN)
    sheet.lay("clock bypass", 96 + 40j, DOWN)
    sheet.wire(clock[14], 72 + 34j, 86 + 34j, 86 + 39j)
    sheet.lay("cell", 86 + 39j, DOWN)
    sheet.flag(82 + 34j)
    sheet.mark(75 + 34j, RIGHT, "CELL")

    sheet.block(
        6 + 51j, 68 + 76j, "ID EEPROM, alone on GPIO 0 and 1", "Fit the jumper to write it."
    )
    eeprom = sheet.place("eeprom", 20 + 66j)
    sheet.lay("eeprom bypass", 10 + 70j, DOWN)
    for pin, line, x in ((5, "id sda", 30), (6, "id scl", 36), (7, "protect", 42)):
        end = complex(48, eeprom[pin].imag)
        sheet.wire(eeprom[pin], end)
        sheet.wire(complex(x, end.imag), complex(x, 63))
        sheet.lay(f"{line} pull", complex(x, 63), UP)
        if line != "protect":
            sheet.mark(end, RIGHT, sheet.circuit["eeprom"].nets[pin])
    sheet.wire(48 + 67j, 48 + 71j)
    sheet.lay("write jumper", 48 + 71j, RIGHT)
