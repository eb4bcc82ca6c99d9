"""Display lettering: bold, shaded from top to bottom, outlined, and with a shadow."""

from collections.abc import Sequence
from functools import lru_cache

from cabinet.graphics import font
from cabinet.graphics.sprites import Collage, Colour, Sprite, in_colours

Shades = tuple[Colour, ...]
_OUTLINE = (16, 10, 20)
_BITS = str.maketrans(".#", "01")


@lru_cache(maxsize=64)
def headline(text: str, shades: Shades, scale: int = 2) -> Sprite:
    """Returns shaded lettering, three pixels wider and higher than the font's own."""
    step = font.ADVANCE * scale
    letters = [
        (raised(font.shape(letter), shades, scale), index * step, 0)
        for index, letter in enumerate(text)
    ]
    return Collage(font.width(text, scale) + 3, font.HEIGHT * scale + 3, letters)


@lru_cache(maxsize=256)
def raised(shape: str, shades: Shades, scale: int, depth: int = 1) -> Sprite:
    """Returns a shape (rows of # and . with spaces between) with a shadow of this depth."""
    lines = shape.split()
    # Each row is one number, a bit to a pixel, so that a shift moves the whole row.
    rows = [int("".join(mark * scale for mark in line).translate(_BITS), 2) for line in lines]
    face = [0, *(row << 1 | row << 2 for row in rows for _ in range(scale)), *[0] * (depth + 1)]
    spread = [row | row << 1 | row >> 1 for row in face]
    width, height, pixels = len(lines[0]) * scale + 3, len(lines) * scale, []
    for y, row in enumerate(face):
        edge = _any_of(spread[max(y - 1 - depth, 0) : y + 2])
        shade = chr(ord("a") + min(max(y - 1, 0), height - 1) * len(shades) // height)
        # Read as decimal, the two rows of bits add up digit by digit: 1 is edge, and 2 is face.
        digits = f"{int(f'{edge:b}') + int(f'{row:b}'):0{width}}"
        pixels.append(digits.replace("0", ".").replace("2", shade))
    palette = {chr(ord("a") + index): shade for index, shade in enumerate(shades)}
    return in_colours(pixels, palette | {"1": _OUTLINE})


def _any_of(rows: Sequence[int]) -> int:
    bits = 0
    for row in rows:
        bits |= row
    return bits
