"""Chips, and the sparks that fly when there is something to cheer."""

from functools import lru_cache

from cabinet.blackjack.views.modern.art.palette import BLACK, BRASS, SEAT_COLOURS, WOOD
from cabinet.graphics.sprites import GOLD, WHITE, Collage, Colour, Sprite, from_rows, in_colours

_FROM_ABOVE = "...kkkkk... ..kccwcck.. .kwcccccwk. kcccwwwccck kccwcccwcck kwcwcccwcwk"
_FROM_THE_SIDE = (
    ".kkkkkkkkkkkkk. kcwwcccccwwccck kdwwdddddwwdddk .kkkkkkkkkkkkk.",
    ".kkkkkkkkkkkkk. kcccwwcccccwwck kdddwwdddddwwdk .kkkkkkkkkkkkk.",
)
_TOP_OF_A_PILE = "...kkkkkkkkk... .kkcccwwwccckk. kwccwcccccwccwk kcccccwwwccccck"
_SPARKS = (
    "...#... ...#... ..###.. ####### ..###.. ...#... ...#...",
    "..#.. ..#.. ##### ..#.. ..#..",
    ".#. ### .#.",
)


def _palette(colour: Colour) -> dict[str, Colour]:
    red, green, blue = (level * 2 // 3 for level in colour)
    return {"k": BLACK, "w": WHITE, "c": colour, "d": (red, green, blue)}


@lru_cache(maxsize=8)
def chip(colour: Colour) -> Sprite:
    half = _FROM_ABOVE.split()
    return in_colours(half + half[-2::-1], _palette(colour))


@lru_cache(maxsize=32)
def pile(count: int, colour: Colour) -> Sprite:
    rows = _TOP_OF_A_PILE.split()
    for level in range(count):
        rows += _FROM_THE_SIDE[(count - level) % 2].split()[1:]
    return in_colours(rows, _palette(colour))


@lru_cache(maxsize=1)
def tray() -> Sprite:
    colours = (*SEAT_COLOURS.values(), BRASS, *SEAT_COLOURS.values())
    roll = ["kcwcck", "kdwddk", "kccwck", "kddwdk"] * 2
    rack = in_colours(["o" * 46] * 10, {"o": WOOD})
    rolls = [(in_colours(roll, _palette(each)), 2 + 6 * n, 1) for n, each in enumerate(colours)]
    return Collage(rack.width, rack.height, [(rack, 0, 0), *rolls])


def spark(age: int, colour: Colour = GOLD) -> Sprite:
    """Returns a spark, which shrinks as `age` goes from 0 to 2."""
    return from_rows(_SPARKS[age], colour)
