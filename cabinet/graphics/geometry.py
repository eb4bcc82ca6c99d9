"""How the picture fits a screen: its shape, a margin and a rotation.

Lengths are measured in the screen's lines, so that a tube's wide or narrow pixels drop out. A whole
number of lines to a pixel is sharpest, and is taken if it wastes little. Otherwise the canvas is
stretched over the screen. At small scales that would make some strokes twice as thick as others, so
its pixels are first doubled and only their edges are blended.
"""

import math
from typing import NamedTuple

from pygame import Rect

from cabinet.graphics.scene import HEIGHT, MAX_WIDTH, MIN_WIDTH, TALL_HEIGHTS
from cabinet.settings.sections import DisplaySettings

_NEARLY_ALL = 0.89  # of the largest scale that fits
_COARSE = 3  # screen pixels to a canvas pixel, below which an uneven scale shows
_TV_WIDTHS = (704, 720, 1440, 2880)
_TUBE_LINES = (224, 240, 256, 288, 384)
# A tube's "super resolutions". The bar-shaped panels with so few lines are at most 1920 wide.
_SUPER_WIDTH, _MOST_SUPER_LINES = 2048, 600


class Geometry(NamedTuple):
    canvas: tuple[int, int]  # upright
    stage: Rect
    rotation: int
    covers: tuple[int, int]  # the screen's pixels
    is_stretched: bool  # and not simply multiplied
    is_blended: bool
    zoom: int  # rows to a canvas pixel before SDL scales it
    has_scanlines: bool

    @property
    def surface(self) -> tuple[int, int]:
        """The size that SDL is given to scale."""
        width, height = self.canvas[::-1] if self.rotation % 180 else self.canvas
        return width * self.zoom, height * self.zoom


def true_width(screen: tuple[int, int], shape: str) -> float:
    """Returns the screen's width, measured in the height of its lines."""
    width, height = screen
    if shape != "auto":
        across, down = map(int, shape.split(":"))
        return height * across / down
    return height * 4 / 3 if _is_a_tubes_mode(width, height) else width


def _is_a_tubes_mode(width: int, height: int) -> bool:
    return (
        (height in _TUBE_LINES and width >= 512)
        or (height in (480, 576) and width in _TV_WIDTHS)
        or (height <= _MOST_SUPER_LINES and width >= _SUPER_WIDTH)
    )


def fit(screen: tuple[int, int], display: DisplaySettings) -> Geometry:
    turn = -1 if display.rotation % 180 else 1
    width, height = (true_width(screen, display.shape), screen[1])[::turn]
    safe = (100 - 2 * display.margin) / 100
    scale = min(width / MIN_WIDTH, height / HEIGHT) * safe + 1e-9
    whole, zoom = int(scale), 1
    if has_scanlines := display.scanlines and whole > 1:
        zoom = 3 if whole in (3, 9) else 2
        scale = whole - whole % zoom
    elif whole >= scale * _NEARLY_ALL:
        scale = whole
    is_stretched = scale % 1 > 0 or (width, height)[::turn] != screen
    rounded = math.ceil if scale % 1 else math.floor
    canvas = (max(rounded(width / scale), MIN_WIDTH), max(rounded(height / scale), HEIGHT))
    room = canvas[0] if is_stretched else width / scale
    tallest = min(int((canvas[1] if is_stretched else height / scale) * safe), TALL_HEIGHTS[-1])
    stage = Rect(0, 0, max(min(int(room * safe), MAX_WIDTH), MIN_WIDTH), HEIGHT)
    if tallest in TALL_HEIGHTS and height > width:
        stage.height = tallest
    stage.center = (canvas[0] // 2, canvas[1] // 2)
    across, down = canvas[::turn]
    covers = screen if is_stretched else (across * int(scale), down * int(scale))
    scales = (covers[0] / across, covers[1] / down)
    is_blended = any(each % 1 and each < _COARSE for each in scales)
    zoom = max(zoom, 1 + is_blended)
    return Geometry(
        canvas, stage, display.rotation, covers, is_stretched, is_blended, zoom, has_scanlines
    )
