"""What lies behind everything: the lamp's light on the felt, and the title's rays."""

from functools import lru_cache
from math import atan2, hypot, pi, sqrt

from cabinet.blackjack.views.modern.art.palette import BLACK, FELTS
from cabinet.graphics.scene import MAX_WIDTH
from cabinet.graphics.sprites import Sprite, in_colours

_RAYS = 11  # on each side
_GLOW = (BLACK, (44, 10, 34), (78, 12, 40), (122, 16, 44), (168, 26, 44), (214, 58, 40))


@lru_cache(maxsize=2)
def lamplight(height: int) -> Sprite:
    """Returns the felt's glow: nested ellipses, every other one a chequer of its neighbours."""
    rings, middle, rows = 2 * (len(FELTS) - 1), MAX_WIDTH // 2, []
    for y in range(height):
        row, down = "0" * MAX_WIDTH, (2 * y + 1) / height - 1
        for ring in range(1, rings + 1):
            radius = 1.04 - (ring + 1) // 2 * 0.16 + ring % 2 * 0.05
            reach = int(middle * 1.07 * sqrt(max(radius**2 - (down * 0.93) ** 2, 0)))
            chequer = f"{ring // 2}{(ring + 1) // 2}" * (reach + 1)
            start = (y + reach) % 2
            row = row[: middle - reach] + chequer[start : start + 2 * reach] + row[middle + reach :]
        rows.append(row)
    return in_colours(rows, {str(shade): colour for shade, colour in enumerate(FELTS)})


@lru_cache(maxsize=1)
def rays(height: int) -> Sprite:
    """Returns rays that spread from the middle of the bottom edge, and fade into the dark."""
    across, down = MAX_WIDTH // 4, height // 2

    def shade(x: int, y: int) -> str:
        nearness = 1 - hypot(x / across, y / down)
        is_lit = int(atan2(y + 4, x) / pi * 2 * _RAYS + 0.5) % 2
        level = nearness * (11 if is_lit else 5) + (x + y) % 2 * 0.35 + 0.6
        return str(min(int(level), len(_GLOW) - 1) if nearness > 0 else 0)

    halves = ("".join(shade(x, y) for x in range(across)) for y in range(down, 0, -1))
    palette = {str(level): colour for level, colour in enumerate(_GLOW)}
    return in_colours([half[::-1] + half for half in halves], palette, 2)
