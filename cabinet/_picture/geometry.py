"""How the picture fits a screen: a whole-number scale, a margin and a rotation."""

from typing import NamedTuple

from pygame import Rect

from cabinet._picture.scene import HEIGHT, MAX_WIDTH, MIN_WIDTH
from cabinet._settings.schema import Display


class Geometry(NamedTuple):
    scale: int  # screen pixels to a canvas pixel
    canvas: tuple[int, int]  # upright
    stage: Rect
    rotation: int
    scanlines: bool

    @property
    def surface(self) -> tuple[int, int]:
        """What SDL is given to scale up. Scanlines need two rows to a pixel."""
        width, height = self.canvas[::-1] if self.rotation % 180 else self.canvas
        return (width * 2, height * 2) if self.scanlines else (width, height)


def fit(screen: tuple[int, int], display: Display) -> Geometry:
    width, height = screen[::-1] if display.rotation % 180 else screen
    safe_width, safe_height = (side * (100 - 2 * display.margin) // 100 for side in (width, height))
    scale = max(min(safe_width // MIN_WIDTH, safe_height // HEIGHT), 1)
    scanlines = display.scanlines and scale > 1
    if scanlines:
        scale -= scale % 2
    canvas = (max(width // scale, MIN_WIDTH), max(height // scale, HEIGHT))
    stage = Rect(0, 0, max(min(safe_width // scale, MAX_WIDTH), MIN_WIDTH), HEIGHT)
    stage.center = (canvas[0] // 2, canvas[1] // 2)
    return Geometry(scale, canvas, stage, display.rotation, scanlines)
