"""A frame as a list of sprites.

A view is a plain function that puts sprites in a scene, from a few immutable values and nothing
else. Those values are therefore its cache key: `Scene.show` runs a view only for values that it
has not seen lately, and there is no other key to keep in step.
"""

import textwrap
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVarTuple

from cabinet.graphics import font, sprites
from cabinet.graphics.sprites import NIGHT, WHITE, Colour, Sprite
from cabinet.language.languages import ENGLISH, Language

HEIGHT = 216
TALL_HEIGHTS = range(320, 513)  # that a screen on its side can give
MIN_WIDTH = 288
MAX_WIDTH = 384
LINE = 9
LEFT, CENTRE, RIGHT = 0, 1, 2
_BAND_STEP = 32  # so that a stage which wanders needs no new sprite

Item = tuple[Sprite, tuple[int, int, int, int]]  # a sprite and the area that it covers
_Values = TypeVarTuple("_Values")


@lru_cache(maxsize=64)
def wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, (width + 1) // font.ADVANCE, break_on_hyphens=False) or [""]


class Scene:
    """Coordinates are those of the stage, whose corner is at `left` and `top` in the canvas."""

    __slots__ = ("background", "height", "items", "left", "middle", "tallest", "top", "tr", "width")

    def __init__(self, left: int, top: int, width: int, tallest: int = HEIGHT) -> None:
        self.left, self.top, self.width = left, top, width
        self.height, self.tallest = HEIGHT, tallest
        self.middle = width // 2
        self.background: Colour = NIGHT  # not for a view to set
        self.tr = ENGLISH  # nor this
        self.items: list[Item] = []

    def use_whole_height(self) -> None:
        """Makes the stage as tall as the screen allows, about the same middle."""
        self.top -= (self.tallest - self.height) // 2
        self.height = self.tallest

    def show(self, view: Callable[["Scene", *_Values], None], *values: *_Values) -> None:
        self.items += _items(view, self.left, self.top, self.width, self.height, self.tr, values)

    def put(self, sprite: Sprite, x: int, y: int) -> None:
        self.items.append((sprite, (self.left + x, self.top + y, sprite.width, sprite.height)))

    def put_centred(self, sprite: Sprite, x: int, y: int) -> None:
        self.put(sprite, x - sprite.width // 2, y)

    def scenery(self, sprite: Sprite, y: int) -> None:
        """Puts a sprite in the middle. Unlike any other, it may reach past the stage."""
        self.put_centred(sprite, self.middle, y)

    def band(self, y: int, height: int, colour: Colour) -> None:
        """Puts a stripe from one side of the screen to the other."""
        across = (self.width + 2 * self.left) // _BAND_STEP + 2
        self.scenery(sprites.box(across * _BAND_STEP, height, colour), y)

    def box(
        self, x: int, y: int, width: int, height: int, colour: Colour, edge: Colour | None = None
    ) -> None:
        self.put(sprites.box(width, height, colour, edge), x, y)

    def text(
        self, text: str, x: int, y: int, colour: Colour = WHITE, align: int = LEFT, scale: int = 1
    ) -> None:
        if text:
            sprite = font.render(text, colour, scale)
            self.write(text, sprite, x - sprite.width * align // 2, y)

    def write(self, text: str, lettering: Sprite, x: int, y: int) -> None:
        """Puts the sprite that spells a text, in whichever font."""
        self.put(lettering, x, y)

    def centred(self, text: str, y: int, colour: Colour = WHITE, scale: int = 1) -> None:
        self.text(text, self.middle, y, colour, CENTRE, scale)

    def paragraph(self, text: str, y: int, colour: Colour = WHITE, most: int = 4) -> None:
        for row, line in enumerate(wrap(text, self.width - 16)[:most]):
            self.centred(line, y + row * LINE, colour)


@lru_cache(maxsize=256)
def _items(
    view: Callable[..., None],
    left: int,
    top: int,
    width: int,
    height: int,
    tr: Language,
    values: tuple[object, ...],
) -> list[Item]:
    scene = Scene(left, top, width)
    scene.height, scene.tr = height, tr
    view(scene, *values)
    return scene.items
