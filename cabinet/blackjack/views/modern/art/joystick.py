"""A joystick, seen from above."""

from functools import lru_cache

from cabinet.blackjack.views.modern.art.palette import BLACK, CRIMSON, FELTS, WINE
from cabinet.frame.controls import Move
from cabinet.graphics.sprites import WHITE, Sprite, box, in_colours, on_top_of

_LARGE_BALL = (
    "..rrrrr.. .rwwrrrr. rwwrrrrrr rwrrrrrrr rrrrrrrrd rrrrrrrrd rrrrrrrdd .rrrrddd. ..ddddd.."
)
_SMALL_BALL = ".rrr. rwrrr rrrrd rrrdd .ddd."
_LEANS = {Move.UP: (0, -1), Move.DOWN: (0, 1), Move.LEFT: (-1, 0), Move.RIGHT: (1, 0)}


@lru_cache(maxsize=10)
def from_above(pushed: Move | None, *, is_large: bool) -> Sprite:
    side, rows = (17, _LARGE_BALL) if is_large else (9, _SMALL_BALL)
    ball = in_colours(rows.split(), {"r": CRIMSON, "d": WINE, "w": WHITE})
    travel = (side - ball.width) // 2
    across, down = _LEANS[pushed] if pushed else (0, 0)
    place = (ball, travel + across * travel, travel + down * travel)
    return on_top_of(box(side, side, BLACK, FELTS[-1]), place)
