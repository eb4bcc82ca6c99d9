"""Every screen, as machines that are showing it.

`python -m tests.tools.screens.pictures DIR [LANGUAGE]` saves them in each look, wide and tall.
"""

import itertools
import sys
from pathlib import Path

import pygame

from cabinet.blackjack.views.looks import LOOKS
from cabinet.graphics.screenshot import picture_of
from tests.games import in_look
from tests.tools.screens.game import game_screens, three_splits
from tests.tools.screens.prices import price_screens
from tests.tools.screens.service import service_screens
from tests.tools.screens.visit import visit_screens

SIZES = ((640, 480), (1920, 1080), (1080, 1920))


def photograph(shown, size, keys=False):
    return picture_of(lambda scene: shown.draw(scene, keys), size, shown.settings.display)


def screens():
    yield from game_screens()
    yield from price_screens()
    yield from service_screens(three_splits().table.dealer.round.record() | {"id": "4211"})
    yield from visit_screens()


if __name__ == "__main__":
    folder, language = Path(sys.argv[1]), [*sys.argv, "en"][2]
    folder.mkdir(parents=True, exist_ok=True)
    for name, shown in screens():
        for look, size in itertools.product(LOOKS if not shown.service else ["modern"], SIZES):
            picture = photograph(in_look(shown, look, language), size, keys=size == SIZES[0])
            pygame.image.save(picture, folder / f"{look}-{size[1]}-{name}.png")
