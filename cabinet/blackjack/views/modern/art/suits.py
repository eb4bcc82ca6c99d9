"""The four suits: drawn pixel by pixel when small, and from circles and lines when large."""

from functools import lru_cache
from math import hypot

from cabinet.blackjack.views.modern.art.palette import BLACK, CRIMSON
from cabinet.graphics.sprites import Colour, Sprite, from_rows

_DRAWN = {
    5: {
        "S": "..#.. .###. ##### ..#.. .###.",
        "H": "##.## ##### ##### .###. ..#..",
        "D": "..#.. .###. ##### .###. ..#..",
        "C": ".###. .###. ##### ##.## ..#..",
    },
    9: {
        "S": "....#.... ...###... ..#####.. .#######. ######### "
        "######### .##.#.##. ....#.... ...###...",
        "H": ".##...##. ####.#### ######### ######### ######### "
        ".#######. ..#####.. ...###... ....#....",
        "D": "....#.... ...###... ..#####.. .#######. ######### "
        ".#######. ..#####.. ...###... ....#....",
        "C": "...###... ..#####.. ...###... .#.###.#. ######### "
        "######### .##.#.##. ....#.... ...###...",
    },
}


def ink(suit: str) -> Colour:
    return CRIMSON if suit in "HD" else BLACK


@lru_cache(maxsize=64)
def pip(suit: str, size: int, upside_down: bool = False) -> Sprite:
    steps = [(2 * step + 1) / size - 1 for step in range(size)]
    if size in _DRAWN:
        rows = _DRAWN[size][suit].split()
    else:
        rows = ["".join(".#"[_is_inside(suit, abs(x), y)] for x in steps) for y in steps]
    return from_rows(" ".join(rows[::-1] if upside_down else rows), ink(suit))


def _is_inside(suit: str, x: float, y: float) -> bool:
    """Returns whether a point is in the suit's shape: `x` is 0 to 1 outward, `y` -1 to 1 down."""
    on_stem = y > 0 and x < 0.08 + 0.4 * y**4
    match suit:
        case "D":
            return bool((x / 0.88) ** 0.92 + abs(y) ** 0.92 < 1.02)
        case "H":
            return hypot(x - 0.48, y + 0.45) < 0.53 or (y > -0.3 and x < (1.02 - y) * 0.78)
        case "S":
            return on_stem or hypot(x - 0.5, y - 0.2) < 0.45 or (y < 0.1 and x < (y + 1.02) * 0.85)
    leaves = hypot(x, y + 0.55) < 0.44 or hypot(x - 0.56, y - 0.18) < 0.44
    return on_stem or leaves or hypot(x, y) < 0.26
