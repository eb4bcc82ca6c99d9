"""The cartridge's screen of 160 by 210 pixels, in the middle of the stage, and where things go."""

import textwrap

from cabinet.blackjack.views.cartridge import glyphs
from cabinet.blackjack.views.cartridge.glyphs import INK, PITCH, WIDE
from cabinet.graphics.scene import CENTRE, LEFT, Scene
from cabinet.graphics.sprites import Colour, Sprite, box

WIDTH, HEIGHT = 160, 210
MIDDLE = WIDTH // 2
# The narrowest stage has room for these.
LEFT_EDGE, RIGHT_EDGE = 9, 151
LETTERS = 35

# As on the cartridge. Each seat's figures are under one of the dealer's first three cards.
CARD_X = {1: 44, 2: 76, 3: 108}
DEALER_ROWS = (3, 22)
CHIPS_Y, BET_Y, WORD_Y, CARDS_Y = 44, 59, 74, 88
CARD_PITCH = 19
ASK_X = -7  # from a seat's cards
FIGURES_END = 8

# Room that the cartridge leaves empty.
LINE = 12
SEAT_LETTERS = 7
FOOT_Y = 200


def put(scene: Scene, sprite: Sprite, x: int, y: int) -> None:
    scene.put(sprite, *_on_stage(scene, x, y))


def write(
    scene: Scene, text: str, x: int, y: int, colour: Colour = INK, align: int = LEFT, scale: int = 1
) -> None:
    if text:
        width = (len(text) * PITCH - 1) * scale
        left, top = _on_stage(scene, x - width * align // 2, y)
        scene.write(text, glyphs.lettering(text, colour, scale), left, top)


def write_lit(scene: Scene, text: str, x: int, y: int, colour: Colour, ground: Colour) -> None:
    """Writes centred text on a block of colour."""
    width = len(text) * PITCH + 1
    put(scene, box(width * WIDE, LINE, ground), x - width // 2, y - 1)
    write(scene, text, x, y, colour, CENTRE)


def wrapped(text: str, letters: int = LETTERS) -> list[str]:
    return textwrap.wrap(text, letters, break_on_hyphens=False)


def _on_stage(scene: Scene, x: int, y: int) -> tuple[int, int]:
    return scene.middle + (x - MIDDLE) * WIDE, y + (scene.height - HEIGHT) // 2
