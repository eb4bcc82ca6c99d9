"""Playing cards, in a size for each room that a hand may have."""

from functools import lru_cache
from typing import NamedTuple

from cabinet.blackjack.views.modern.art.courts import portrait
from cabinet.blackjack.views.modern.art.palette import BLACK, BRASS, CRIMSON, WINE
from cabinet.blackjack.views.modern.art.suits import ink, pip
from cabinet.graphics import font
from cabinet.graphics.sprites import (
    GOLD,
    WHITE,
    Narrowed,
    Placed,
    Sprite,
    box,
    in_colours,
    on_top_of,
)


class Size(NamedTuple):
    width: int
    height: int
    rank_scale: int
    corner_width: int  # how much must show for the rank and suit to be read
    corner_height: int
    pip: int = 0  # with none, a single large one stands for them all


HUGE = Size(68, 92, 3, 19, 37, 13)
TALL = Size(60, 76, 3, 19, 37, 13)
BROAD = Size(56, 64, 3, 19, 37, 13)
BIG = Size(45, 64, 3, 19, 37, 9)
SLIM = Size(40, 64, 2, 14, 33, 9)
SQUAT = Size(45, 46, 3, 19, 37)
SMALL = Size(24, 32, 2, 13, 33)
TILE = Size(7, 15, 1, 8, 16)  # for the very longest hands
SIZES = (HUGE, TALL, BROAD, BIG, SLIM, SQUAT, SMALL, TILE)

# How far down the pips are, in twelfths: those in the two side columns, and those in the middle.
_PIPS = {
    "2": ((), (0, 12)),
    "3": ((), (0, 6, 12)),
    "4": ((0, 12), ()),
    "5": ((0, 12), (6,)),
    "6": ((0, 6, 12), ()),
    "7": ((0, 6, 12), (3,)),
    "8": ((0, 6, 12), (3, 9)),
    "9": ((0, 4, 8, 12), (6,)),
    "10": ((0, 4, 8, 12), (2, 10)),
}
_BORDER = 4


@lru_cache(maxsize=256)
def face(rank: str, suit: str, size: Size) -> Sprite:
    index = font.glyph(font.TEN if rank == "10" else rank, ink(suit), size.rank_scale)
    if size is TILE:
        return on_top_of(box(size.width, size.height, WHITE), (index, 1, 1), (pip(suit, 5), 1, 9))
    card = box(size.width, size.height, WHITE, BLACK)
    if size is SMALL:
        return on_top_of(card, (index, 2, 3), (pip(suit, 9), 3, 20))
    mark = pip(suit, 13 if size in (BIG, SQUAT) else 9)  # not to be counted as one of the pips
    corner = [(index, 3, 3), (mark, 3 + (index.width - mark.width) // 2, index.height + 4)]
    left = size.corner_width + 1
    picture = _picture(rank, suit, size, size.width - left - 3, size.height - 2 * _BORDER)
    return on_top_of(card, *corner, *((part, left + x, _BORDER + y) for part, x, y in picture))


def _picture(rank: str, suit: str, size: Size, width: int, height: int) -> list[Placed]:
    if rank in "JQK":
        scale = 2 if size in (HUGE, TALL, BROAD) else 1
        figure = portrait(rank, suit in "HD", min(width, 22 * scale), height, scale)
        return [(box(figure.width + 2, figure.height + 2, BRASS), -1, -1), (figure, 0, 0)]
    if rank == "A" or not size.pip:
        large = pip(suit, min(width - 1, 35) | 1)
        return [(large, (width - large.width) // 2, (height - large.height) // 2)]
    sides, middle = _PIPS[rank]
    inset = 3 if size is HUGE else 0
    across, down = width - size.pip - 2 * inset, height - size.pip - 2 * inset
    places = [(x, y) for y in sides for x in (0, across)] + [(across // 2, y) for y in middle]
    return [(pip(suit, size.pip, y > 6), inset + x, inset + y * down // 12) for x, y in places]


@lru_cache(maxsize=8)
def back(size: Size) -> Sprite:
    inset = 1 if size is TILE else 3
    width, height = size.width - 2 * inset, size.height - 2 * inset
    medal = min(width, height) // 3

    def mark(x: int, y: int) -> str:
        across, down = abs(2 * x + 1 - width) // 2, abs(2 * y + 1 - height) // 2
        if (reach := across + down * 3 // 4) <= medal:
            return "g" if medal - reach in (0, 3) or reach < medal - 6 else "w"
        if x in (0, width - 1) or y in (0, height - 1):
            return "w"
        return "w" if (across + down) % 6 == 0 or (across - down) % 6 == 0 else "r"

    half = ["".join(mark(x, y) for x in range(width)) for y in range((height + 1) // 2)]
    pattern = in_colours(half + half[: height // 2][::-1], {"r": CRIMSON, "w": WINE, "g": GOLD})
    return on_top_of(box(size.width, size.height, WHITE, BLACK), (pattern, inset, inset))


@lru_cache(maxsize=64)
def turning(side: Sprite, width: int) -> Sprite:
    return side if width == side.width else Narrowed(width, side.height, side)
