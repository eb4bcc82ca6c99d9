"""The pictures of the service menu, its pages and the wiring wizard."""

from enum import Enum
from typing import NamedTuple

from cabinet.frame.controls import STICK_MOVES, Control
from cabinet.graphics import font
from cabinet.graphics.scene import CENTRE, HEIGHT, LINE, RIGHT, Scene, wrap
from cabinet.graphics.sprites import GOLD, GREY, INK, NIGHT, PALE, PANEL, SALMON, WHITE, from_rows

BLACK = (0, 0, 0)
_TOP = 24
_FOOT = HEIGHT - 12
_HALF_WIDTH = 138
VALUE_LETTERS = 31  # for a value beside a short label
TEXT_WIDTH = 2 * _HALF_WIDTH
_LINES = 19
AUDIT_LOG_LINES = _LINES - 1
_MENU_LINE, _MENU_GAP = 10, 4
_MENU_ROWS = 17
_QR_SIDE = 171
_QUIET_MODULES = 4  # the white that a QR code needs around it
_COLUMN = 56
_WORN = 0.006  # seconds of bounce

Row = tuple[str, ...]  # a label, then any columns


class Tone(Enum):
    TIME = PALE
    PLAIN = WHITE
    FAULT = SALMON


class MenuRow(NamedTuple):
    is_grouped: bool  # a gap parts these rows from the others
    label: str
    value: str


def title_view(scene: Scene, title: str, hint: str) -> None:
    scene.centred(title, 4, GOLD, 2 if font.width(title, 2) <= TEXT_WIDTH else 1)
    scene.centred(hint, _FOOT, PALE)


def listing_view(scene: Scene, rows: tuple[Row, ...], cursor: int | None) -> None:
    lines: list[tuple[Row, bool]] = []
    for index, row in enumerate(rows):
        parts = [row] if len(row) > 1 else [(line,) for line in wrap(row[0], TEXT_WIDTH)]
        lines += [(part, index == cursor) for part in parts]
    lit = next((number for number, (_, is_lit) in enumerate(lines) if is_lit), 0)
    first = _first_in_sight(lit, len(lines), _LINES)
    for number, (row, is_lit) in enumerate(lines[first : first + _LINES]):
        _row(scene, row, _TOP + number * LINE, is_lit)


def menu_view(scene: Scene, rows: tuple[MenuRow, ...], cursor: int) -> None:
    """Draws a menu. None should be too long for the screen, but one that is scrolls."""
    first, y = _first_in_sight(cursor, len(rows), _MENU_ROWS), _TOP
    for index, row in enumerate(rows[first : first + _MENU_ROWS], first):
        if index > first and row.is_grouped != rows[index - 1].is_grouped:
            y += _MENU_GAP
        _row(scene, (row.label, row.value), y, index == cursor)
        y += _MENU_LINE


def _first_in_sight(lit: int, count: int, room: int) -> int:
    return max(min(lit - room // 2, count - room), 0)


def _row(scene: Scene, row: Row, y: int, is_lit: bool) -> None:
    left, right = scene.middle - _HALF_WIDTH, scene.middle + _HALF_WIDTH
    (label, *columns), colour = row, GOLD if is_lit else WHITE
    if is_lit:
        scene.box(left - 3, y - 1, right - left + 6, LINE, PANEL)
    scene.text(label, left, y, colour)
    for place, column in enumerate(reversed(columns)):
        scene.text(column, right - place * _COLUMN, y, colour, RIGHT)


def wheels_view(
    scene: Scene,
    question: str,
    cells: tuple[str, ...],
    lit: int | None,
    remark: str,
    is_trouble: bool,
) -> None:
    """Draws a row of wheels. With no cell lit, CANCEL is."""
    letters = sum(map(len, cells))
    scale = max(min(TEXT_WIDTH // (letters * font.ADVANCE), 3), 1)
    step, height = font.ADVANCE * scale, font.HEIGHT * scale
    x, y = scene.middle - letters * step // 2, 96 - height // 2
    scene.paragraph(question, 34, GREY, most=3)
    scene.box(x - 4, y - 5, letters * step + 7, height + 10, INK, PANEL)
    for index, cell in enumerate(cells):
        width = font.width(cell, scale)
        if index == lit:
            scene.box(x - 1, y - 2, width + 2, height + 4, GOLD)
            scene.text("↑", x + width // 2, y - 14, GOLD, CENTRE)
            scene.text("↓", x + width // 2, y + height + 7, GOLD, CENTRE)
        scene.text(cell, x, y, NIGHT if index == lit else WHITE, scale=scale)
        x += len(cell) * step
    scene.paragraph(remark, 132, SALMON if is_trouble else PALE)
    scene.box(scene.middle - 26, 176, 52, 15, GOLD if lit is None else INK, PANEL)
    scene.centred("CANCEL", 180, NIGHT if lit is None else PALE)


def cut_to(letters: int, text: str) -> str:
    return text if len(text) <= letters else text[: letters - 3] + "..."


def grid_view(scene: Scene, cells: tuple[str, ...], columns: int, lit: int) -> None:
    width = TEXT_WIDTH // columns
    for index, cell in enumerate(cells):
        row, column = divmod(index, columns)
        x, y = scene.middle - columns * width // 2 + column * width, 50 + row * 15
        scene.box(x, y, width - 1, 14, GOLD if index == lit else INK)
        scene.text(cell, x + width // 2, y + 4, NIGHT if index == lit else WHITE, CENTRE)


def grid_answer_view(scene: Scene, answer: str, remark: str, is_trouble: bool) -> None:
    """Draws what has been entered so far above a grid, and a remark below it."""
    scene.box(scene.middle - _HALF_WIDTH, _TOP + 2, TEXT_WIDTH - 1, 17, INK, PANEL)
    scene.centred(answer, _TOP + 7, GOLD)
    scene.paragraph(remark, 178, SALMON if is_trouble else GREY, most=2)


def audit_log_view(scene: Scene, heading: Row, lines: tuple[tuple[str, Tone], ...]) -> None:
    _row(scene, heading, _TOP, is_lit=True)
    for number, (line, tone) in enumerate(lines):
        scene.text(line, scene.middle - _HALF_WIDTH, _TOP + 12 + number * LINE, tone.value)


def collection_view(
    scene: Scene, figures: tuple[tuple[str, str], ...], marked: int | None, modules: str
) -> None:
    """Draws the figures on the left, one perhaps in red, and their QR code on the right."""
    left, right, y = scene.middle - 142, scene.middle - 35, _TOP + 2
    for row, (label, value) in enumerate(figures):
        drop = LINE if font.width(f"{label} {value}") > right - left else 0
        if y + drop + LINE > _FOOT:
            break
        scene.text(label, left, y, PALE)
        y += drop
        scene.text(value, right, y, SALMON if row == marked else WHITE, RIGHT)
        y += LINE + 3
    if modules:
        count = modules.index(" ")
        scale = _QR_SIDE // (count + 2 * _QUIET_MODULES)
        x, inset = scene.middle + 142 - _QR_SIDE, (_QR_SIDE - count * scale) // 2
        scene.box(x, _TOP + 1, _QR_SIDE, _QR_SIDE, WHITE)
        scene.put(from_rows(modules, BLACK, scale), x + inset, _TOP + 1 + inset)


def switch_view(
    scene: Scene, control: Control, is_held: bool, presses: int | None, bounce: float | None
) -> None:
    """Draws a line of the input test: the sticks' on the left, and the others on the right."""
    column, row = divmod(list(Control).index(control), len(STICK_MOVES))
    x, y = scene.middle + (4 if column else -140), _TOP + 11 + row * 10
    if row == 0:
        scene.text("PRESSES, BOUNCE MS", x + 136, _TOP, PALE, RIGHT)
    scene.box(x, y - 1, 136, LINE, GOLD if is_held else INK)
    colour = NIGHT if is_held else WHITE
    scene.text(control.replace("_difficulty", " DIFF").replace(".", " "), x + 2, y, colour)
    if presses is not None:
        scene.text(str(presses % 1000), x + 94, y, colour, RIGHT)
        text = "-" if bounce is None else f"{min(bounce * 1000, 999):.1f}"
        is_worn = (bounce or 0) > _WORN and not is_held
        scene.text(text, x + 134, y, SALMON if is_worn else colour, RIGHT)


def test_card_view(scene: Scene) -> None:
    for x in (*range(scene.middle % 24, scene.width - 1, 24), 0, scene.width - 1):
        scene.box(x, 0, 1, HEIGHT, WHITE)
    for y in (*range(0, HEIGHT, 24), HEIGHT - 1):
        scene.box(0, y, scene.width, 1, WHITE)
    for index, bits in enumerate((7, 6, 3, 2, 5, 4, 1, 0)):
        x, grey = scene.middle - 96 + index * 24, index * 255 // 7
        scene.box(x, 49, 24, 47, (255 * (bits >> 2), 255 * (bits >> 1 & 1), 255 * (bits & 1)))
        scene.box(x, 96, 24, 24, (grey, grey, grey))


def test_advice_view(scene: Scene) -> None:
    lines = ("ALL FOUR EDGES SHOULD SHOW.", "IF NOT, RAISE THE MARGIN.", "FIRE: BACK")
    scene.box(scene.middle - 95, 145, 191, 47, BLACK)
    for row, line in enumerate(lines):
        scene.centred(line, 154 + row * 11)


def fitting_view(scene: Scene, rows: tuple[Row, ...], cursor: int, hint: str) -> None:
    scene.box(scene.middle - 142, 121, 285, 71, BLACK)
    scene.centred("RAISE THE MARGIN UNTIL ALL FOUR EDGES SHOW.", 127)
    for index, row in enumerate(rows):
        _row(scene, row, 143 + index * LINE, index == cursor)
    scene.centred(hint, 179, PALE)


def sweep_view(scene: Scene, across: float) -> None:
    """Draws a moving bar, on which a missed frame shows as a jerk, and no vsync as a tear."""
    scene.box(round(across * (scene.width - 24)), 48, 24, 140, GOLD)


def verdict_view(scene: Scene, verdict: str, is_trouble: bool) -> None:
    scene.box(2, 150, scene.width - 4, 44, INK, SALMON if is_trouble else GOLD)
    if is_trouble:
        scene.paragraph(verdict, 159, SALMON)
    else:
        scene.centred(verdict, 165, GOLD, 2)


def wizard_view(
    scene: Scene, question: str, detail: str, remark: str, is_trouble: bool, stuck: str
) -> None:
    scene.box(scene.middle - 140, 52, 280, 46, INK, GOLD)
    scene.centred(question, 61, WHITE, 2 if font.width(question, 2) < 276 else 1)
    scene.centred(detail, 83, PALE)
    scene.paragraph(remark, 110, SALMON if is_trouble else GREY)
    if stuck:
        scene.paragraph(f"STUCK, OR A SWITCH LEFT CLOSED: {stuck}", 156, SALMON)
