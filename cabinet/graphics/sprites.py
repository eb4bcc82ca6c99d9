"""The palette, and the shapes that everything is built from.

A sprite only describes a picture, so views need no pygame. The painter makes its pixels the first
time that it is shown. Sprites are told apart by identity, so whatever makes one should be cached.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

Colour = tuple[int, int, int]

PANEL = (66, 114, 34)
INK = (20, 60, 0)
NIGHT = (8, 26, 2)
WHITE = (240, 240, 232)
GREY = (214, 214, 214)
PALE = (164, 200, 126)
GOLD = (255, 214, 74)
RED = (196, 44, 28)
SALMON = (255, 160, 128)


@dataclass(eq=False, slots=True)
class Sprite:
    width: int
    height: int
    pixels: Any = field(default=None, init=False)  # the painter's
    is_solid: bool = field(default=False, init=False)  # known once it has pixels


@dataclass(eq=False, slots=True)
class Box(Sprite):
    colour: Colour
    edge: Colour | None  # with an edge it has rounded corners


@dataclass(eq=False, slots=True)
class Bitmap(Sprite):
    rows: Sequence[str]
    palette: Mapping[str, Colour]  # by the letters in the rows; a full stop is clear
    scale: int


Placed = tuple[Sprite, int, int]


@dataclass(eq=False, slots=True)
class Collage(Sprite):
    parts: list[Placed]  # from the back to the front


@dataclass(eq=False, slots=True)
class Narrowed(Sprite):
    """A sprite seen at an angle."""

    whole: Sprite


@lru_cache(maxsize=128)
def box(width: int, height: int, colour: Colour, edge: Colour | None = None) -> Sprite:
    return Box(width, height, colour, edge)


@lru_cache(maxsize=1024)
def from_rows(rows: str, colour: Colour, scale: int = 1) -> Sprite:
    """Returns a sprite from rows of # and ., with spaces between the rows."""
    return in_colours(rows.split(), {"#": colour}, scale)


def in_colours(rows: Sequence[str], palette: Mapping[str, Colour], scale: int = 1) -> Sprite:
    return Bitmap(len(rows[0]) * scale, len(rows) * scale, rows, palette, scale)


def on_top_of(base: Sprite, *parts: Placed) -> Sprite:
    return Collage(base.width, base.height, [(base, 0, 0), *parts])
