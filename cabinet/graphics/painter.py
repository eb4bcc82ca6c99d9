"""Keeps a surface up to date with each new scene, repainting only where two scenes differ.

A change of order alone is not seen, nor a second copy of a sprite in the same place.
"""

from itertools import compress, count
from operator import is_not

import pygame
from pygame import Rect, Surface

from cabinet.graphics import sprites
from cabinet.graphics.geometry import Geometry
from cabinet.graphics.pixels import pixels_of
from cabinet.graphics.scene import HEIGHT, Item, Scene
from cabinet.graphics.sprites import Colour

_SCANLINE = (150, 150, 150)
_MOST_RECTS = 60  # beyond which one large repaint is quicker


class Painter:
    def __init__(self, target: Surface, geometry: Geometry) -> None:
        self._target = target
        self._geometry = geometry
        left, top, width, height = geometry.stage
        self._stage = (left, top + (height - HEIGHT) // 2, width, height)
        is_direct = not geometry.rotation and geometry.zoom == 1
        self._canvas = target if is_direct else Surface(geometry.canvas, 0, target)
        self._items: list[Item] = []
        self._areas: list[Rect] = []  # of the items
        self._background: Colour | None = None
        self._shade: Surface | None = None
        if geometry.has_scanlines:
            width, height = geometry.surface
            self._shade = Surface((width, height), 0, target)
            self._shade.fill((255, 255, 255))
            for y in range(geometry.zoom - 1, height, geometry.zoom):
                self._shade.fill(_SCANLINE, (0, y, width, 1))

    def new_scene(self) -> Scene:
        return Scene(*self._stage)

    def paint(self, scene: Scene) -> bool:
        """Returns whether anything changed."""
        items, canvas = scene.items, self._canvas
        if items == self._items and scene.background == self._background:
            return False
        whole, same = canvas.get_rect(), _shared_start(items, self._items)
        if scene.background == self._background:
            changed = set(items[same:]) ^ set(self._items[same:])
            dirty = _merged([whole.clip(area) for _, area in changed])
        else:
            dirty = [whole]
        self._items, self._background = items, scene.background
        self._areas[same:] = [Rect(area) for _, area in items[same:]]
        for rect in dirty:
            layers = []  # from the front, as far back as anything shows
            for index in reversed(rect.collidelistall(self._areas)):
                sprite, area = items[index][0], self._areas[index]
                layers.append((sprite.pixels or pixels_of(sprite), area))
                if sprite.is_solid and area.contains(rect):
                    break
            else:
                # SDL's fill writes past the cache, which the sprites on top then pay for.
                ground = sprites.box(*whole.size, scene.background)
                layers.append((pixels_of(ground), whole))
            canvas.set_clip(rect)
            canvas.blits(layers[::-1], False)
            if canvas is not self._target:
                self._transfer(rect)
        canvas.set_clip(None)
        return True

    def _transfer(self, rect: Rect) -> None:
        width, height = self._geometry.canvas
        x, y = {
            0: rect.topleft,
            90: (height - rect.bottom, rect.left),
            180: (width - rect.right, height - rect.bottom),
            270: (rect.top, width - rect.right),
        }[self._geometry.rotation]
        patch = self._canvas.subsurface(rect)
        if self._geometry.rotation:
            patch = pygame.transform.rotate(patch, -self._geometry.rotation)
        if (zoom := self._geometry.zoom) > 1:
            patch = pygame.transform.scale(patch, [side * zoom for side in patch.get_size()])
            x, y = x * zoom, y * zoom
        if self._shade:
            patch.blit(self._shade, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        self._target.blit(patch, (x, y))


def _shared_start(new: list[Item], old: list[Item]) -> int:
    """Returns how many items both begin with: usually most, since what moves is in front."""
    return next(compress(count(), map(is_not, new, old)), min(len(new), len(old)))


def _merged(rects: list[Rect]) -> list[Rect]:
    if len(rects) > _MOST_RECTS:
        return [rects[0].unionall(rects)]
    merged: list[Rect] = []
    for rect in filter(None, rects):
        while (index := rect.collidelist(merged)) >= 0:
            rect.union_ip(merged.pop(index))
        merged.append(rect)
    return merged
