"""Words on the text console, which is the only screen of a cabinet whose game has none."""

import contextlib
import os
import textwrap
from collections.abc import Iterator, Sequence
from enum import Enum
from pathlib import Path

_WIDEST = 64
_HOME, _CLEAR = "\033[H", "\033[0m\033[H\033[2J"
_NO_CURSOR = "\033[?25l"


class Ink(Enum):
    GOLD = "\033[0;1;33m"
    WHITE = "\033[0;1;37m"
    GREY = "\033[0;37m"


Paragraph = tuple[str, Ink]


def show(console: Path, paragraphs: Sequence[Paragraph]) -> None:
    """Draws over all that is there, so that doing it again neither flickers nor scrolls."""
    with contextlib.suppress(OSError), _opened(console) as descriptor:
        columns, rows = os.get_terminal_size(descriptor)
        os.write(descriptor, _page(paragraphs, columns or 80, rows or 25).encode())


def clear(console: Path) -> None:
    with contextlib.suppress(OSError), _opened(console) as descriptor:
        os.write(descriptor, _CLEAR.encode())


@contextlib.contextmanager
def _opened(console: Path) -> Iterator[int]:
    # Afresh each time, since systemd hangs the console up at each start of the game.
    descriptor = os.open(console, os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _page(paragraphs: Sequence[Paragraph], columns: int, rows: int) -> str:
    # A TV may cut off a twentieth of each edge.
    width, room = min(columns * 9 // 10, _WIDEST), rows * 9 // 10
    lines = [
        (line, ink)
        for text, ink in paragraphs
        if text
        for line in ("", *textwrap.wrap(_plain(text), width, break_on_hyphens=False))
    ][1:]
    if len(lines) > room:
        lines = [(line, ink) for line, ink in lines if line][:room]
    top, left = (rows - len(lines)) // 2, (columns - width) // 2
    page = [f"\033[{row + 1}H\033[2K" for row in range(rows)]
    for row, (line, ink) in enumerate(lines, top):
        page[row] += f"\033[{left + 1}G{ink.value}{line}"
    return f"{_NO_CURSOR}\033[0m{''.join(page)}\033[0m{_HOME}"


def _plain(text: str) -> str:
    return "".join(letter if " " <= letter <= "~" else "?" for letter in text)
