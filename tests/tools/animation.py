"""The README's animations: the title, and two rounds played by the joysticks.

`python -m tests.tools.animation DIR` saves a GIF of each look.
"""

import sys

import pygame
from PIL import Image

from cabinet.blackjack.autoplay import SensiblePlan, next_control
from cabinet.blackjack.rules.cards import DECK, spell
from cabinet.blackjack.views.looks import LOOKS
from tests.games import machine, stack
from tests.tools.screens.pictures import photograph

FRAME_SECONDS = 0.04
CARDS = "AS 8H 6D 6C KH 8C 5S 10H 3D 9C KD 10S QC " + "9S KC 4H 7D 7C QD 9H 10D 8D 6S"


def frames(look):
    settings = {"game.rules": "standard", "game.double_after_split": True, "display.look": look}
    driver = machine(settings, 1, FRAME_SECONDS)
    table = driver.table
    stack(table, " ".join(dict.fromkeys([*CARDS.split(), *spell(DECK)])))

    def watch(seconds):
        for _ in range(round(seconds / FRAME_SECONDS)):
            driver.step()
            picture = photograph(driver.machine, (640, 480))
            yield Image.frombytes("RGB", picture.get_size(), pygame.image.tobytes(picture, "RGB"))

    yield from watch(1.7)
    driver.sit(1, 2, 3)
    while table.rounds < 2:
        if control := next_control(table, SensiblePlan()):
            driver.tap(control)
        yield from watch(0.5 if table.dealer.is_dealing else 0.1 if control else 0.5)
        if table.dealer.is_paying:
            yield from watch(1.5)
    yield from watch(1)


if __name__ == "__main__":
    for look in LOOKS:
        first, *rest = (frame.quantize(96, dither=Image.Dither.NONE) for frame in frames(look))
        path = f"{sys.argv[1]}/{look}.gif"
        first.save(path, save_all=True, append_images=rest, duration=FRAME_SECONDS * 1000, loop=0)
