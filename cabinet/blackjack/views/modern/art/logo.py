"""The game's name, on a sign with a ring of bulbs."""

from functools import lru_cache

from cabinet.blackjack.views.modern.art.palette import BLACK, BRASS, CREAM, GILT, NAVY, WOOD
from cabinet.graphics.lettering import raised
from cabinet.graphics.sprites import GOLD, Collage, Placed, Sprite, box, in_colours, on_top_of

WIDTH, HEIGHT = 280, 56
BULB_PHASES = 3

_LETTERS = """
    #########... #######..... ....####.... ...######.## ######.##### ....########
    ##########.. #######..... ....####.... ..########## ######.##### ....########
    .####..####. .####....... ...######... .####...#### .####...###. ......####..
    .####..####. .####....... ...######... .###.....### .####..###.. ......####..
    .####..####. .####....... ...######... ####......## .####.###... ......####..
    .####..###.. .####....... ..###.####.. ####........ .#######.... ......####..
    .########... .####....... ..###.####.. ####........ .######..... ......####..
    .#########.. .####....... ..##..####.. ####........ .#######.... ......####..
    .####..####. .####....... .###...####. ####........ .########... ......####..
    .####...#### .####....... .##########. ####........ .####.####.. .##...####..
    .####...#### .####.....## .##########. ####........ .####.####.. ####..####..
    .####...#### .####.....## .##....####. ####......## .####..####. ####..####..
    .####...#### .####....### ###.....#### .###.....### .####..####. ###...####..
    .####..##### .####...#### ###.....#### .#####..###. .####...#### ####.#####..
    ###########. ############ ####...##### ..#########. ######.##### .########...
    ##########.. ############ ####...##### ....#####... ######.##### ..######....
"""
_ORDER = "BLACKJ"
_BULB = [".oo.", "owwo", "owwo", ".oo."]
_BULB_PITCH = 8


@lru_cache(maxsize=1)
def sign() -> Sprite:
    cells, x = _LETTERS.split(), 12
    parts: list[Placed] = [(box(WIDTH - 16, HEIGHT - 16, NAVY, BRASS), 8, 8)]
    for letter in "BLACK JACK":
        if letter != " ":
            shape = " ".join(cells[_ORDER.index(letter) :: len(_ORDER)])
            parts.append((raised(shape, GILT, 2, 2), x, 10))
        x += 13 if letter == " " else 27
    return on_top_of(box(WIDTH, HEIGHT, BLACK, BRASS), *parts)


@lru_cache(maxsize=BULB_PHASES)
def bulbs(phase: int) -> Sprite:
    """Returns the ring of bulbs. Every third is dark, and those go round as `phase` rises."""
    right, bottom = WIDTH - 6, HEIGHT - 6
    top_and_side = [(x, 2) for x in range(2, right, _BULB_PITCH)]
    top_and_side += [(right, y) for y in range(2, bottom, _BULB_PITCH)]
    ring = top_and_side + [(right + 2 - x, bottom + 2 - y) for x, y in top_and_side]
    lit = in_colours(_BULB, {"o": GOLD, "w": CREAM})
    dark = in_colours(_BULB, {"o": WOOD, "w": WOOD})
    parts = [(dark if n % BULB_PHASES == phase else lit, x, y) for n, (x, y) in enumerate(ring)]
    return Collage(WIDTH, HEIGHT, parts)
