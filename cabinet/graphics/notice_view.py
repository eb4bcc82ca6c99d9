"""Faults, in white on red."""

from cabinet.graphics.scene import LINE, Scene, wrap
from cabinet.graphics.sprites import RED, WHITE

_NOTICE_SECONDS = 3


def notices_view(scene: Scene, notices: tuple[str, ...], second: int, y: int, rows: int) -> None:
    """Draws as many lines of the notices as fit, and the rest in turn."""
    pages = [
        lines[start : start + rows]
        for lines in (wrap(notice, scene.width - 12) for notice in notices)
        for start in range(0, len(lines), rows)
    ]
    lines = pages[second // (_NOTICE_SECONDS + rows - 1) % len(pages)]
    scene.box(4, y - 1, scene.width - 8, len(lines) * LINE, RED)
    for row, line in enumerate(lines):
        scene.centred(line, y + row * LINE, WHITE)
