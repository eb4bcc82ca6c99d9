"""Makes a sprite's pixels."""

from collections.abc import Iterable

import pygame
from pygame import Surface

from cabinet.graphics.sprites import Bitmap, Box, Collage, Colour, Narrowed, Sprite

_CLEAR = (255, 0, 255)


def pixels_of(sprite: Sprite) -> Surface:
    surface: Surface | None = sprite.pixels
    if surface is None:
        surface = sprite.pixels = _made(sprite)
        sprite.is_solid = surface.get_colorkey() is None
    return surface


def prepare(sprites: Iterable[Sprite]) -> None:
    for sprite in sprites:
        pixels_of(sprite)


def _made(sprite: Sprite) -> Surface:
    if isinstance(sprite, Box) and sprite.edge is None:
        return _filled(sprite, sprite.colour)
    if isinstance(sprite, Narrowed):
        return pygame.transform.scale(pixels_of(sprite.whole), (sprite.width, sprite.height))
    surface = _filled(sprite, _CLEAR)
    if isinstance(sprite, Collage):
        surface.blits([(pixels_of(part), (x, y)) for part, x, y in sprite.parts], False)
    elif isinstance(sprite, Bitmap):
        surface.blit(_bitmap(sprite), (0, 0))
        if not any("." in row for row in sprite.rows):
            return surface
    elif isinstance(sprite, Box) and sprite.edge:
        pygame.draw.rect(surface, sprite.colour, surface.get_rect(), border_radius=3)
        pygame.draw.rect(surface, sprite.edge, surface.get_rect(), width=1, border_radius=3)
    # Not RLEACCEL: SDL would pack it again for each new target, which costs ten plain blits.
    surface.set_colorkey(_CLEAR)
    return surface


def _filled(sprite: Sprite, colour: Colour) -> Surface:
    """Returns a plain surface, stretched from a dot, since SDL's fill is several times slower."""
    dot = Surface((1, 1), 0, 32)
    dot.set_at((0, 0), colour)
    return pygame.transform.scale(dot, (sprite.width, sprite.height))


def _bitmap(sprite: Bitmap) -> Surface:
    marks, palette = "".join(sprite.rows).encode(), {".": _CLEAR, **sprite.palette}
    letters, data = "".join(palette).encode(), bytearray(3 * len(marks))
    for channel, levels in enumerate(zip(*palette.values(), strict=True)):
        data[channel::3] = marks.translate(bytes.maketrans(letters, bytes(levels)))
    small = pygame.image.frombuffer(data, (len(sprite.rows[0]), len(sprite.rows)), "RGB")
    return pygame.transform.scale(small, (sprite.width, sprite.height))
