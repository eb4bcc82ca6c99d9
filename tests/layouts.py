"""Finds text that is cut off, covered or missing from its font, on any screen."""

from pygame import Rect

from cabinet.graphics import font
from tests.games import WatchedScene

STAGES = [(288, 216), (320, 216), (384, 216), (288, 320), (288, 384), (288, 512), (300, 480)]


def faults_in(shown, stage, keys):
    """Yields what is cut off, covered or missing from the font."""
    width, height = stage
    scene = WatchedScene(0, (height - 216) // 2, width, height)
    shown.draw(scene, keys)
    # Attract mode's pages wander by a few pixels.
    bounds = Rect(scene.left, scene.top, width, scene.height)
    areas = [Rect(area) for _, area in scene.items]
    yield from (a for n, a in enumerate(areas) if not (n in scene.behind or bounds.contains(a)))
    for index, text in scene.texts.items():
        if not Rect(0, 0, *stage).contains(areas[index]):
            yield text
        if font.UNKNOWN in map(font.shape, text) or areas[index].collidelistall(areas[index + 1 :]):
            yield text
        # Nor does it hang over the edge of a card, a panel, a seat or other text.
        under = set(areas[index].collidelistall(areas[:index])) - scene.behind
        if under and (max(under) in scene.texts or not areas[max(under)].contains(areas[index])):
            yield text
