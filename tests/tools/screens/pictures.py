"""Every screen, as machines that are showing it.

`python -m tests.tools.screens.pictures DIR` saves their pictures at 640x480 and 1920x1080.
"""

import sys
from pathlib import Path

import pygame

from cabinet.graphics.screenshot import picture_of
from tests.tools.screens.game import game_screens, three_splits
from tests.tools.screens.prices import price_screens
from tests.tools.screens.service import service_screens
from tests.tools.screens.visit import visit_screens


def photograph(shown, size, keys=False):
    return picture_of(lambda scene: shown.draw(scene, keys), size, shown.settings.display)


def screens():
    yield from game_screens()
    yield from price_screens()
    yield from service_screens(three_splits().table.dealer.round.record() | {"id": "4211"})
    yield from visit_screens()


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, shown in screens():
        for size, keys in (((640, 480), True), ((1920, 1080), False)):
            picture = photograph(shown, size, keys=keys)
            pygame.image.save(picture, folder / f"{size[1]}-{name}.png")
