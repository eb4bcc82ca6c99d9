"""Shares the table's width among the seats, and each seat's column among its parts."""

from dataclasses import dataclass
from functools import lru_cache

from cabinet.blackjack.views.art.cards import BIG, HUGE
from cabinet.blackjack.views.hands import Room
from cabinet.graphics.scene import LINE

TOP, HEIGHT = 69, 138
HEADER = 27
GUIDE = 30
RESULT = 16  # the line with a hand's total and its word
_STRIP = 42
_GUIDE_WIDTH = 92


@dataclass(frozen=True, eq=False)  # so that it is quick to look a view up by
class Column:
    """A seat's part of the screen."""

    seat: int
    whole: Room
    body: Room  # between the header and the guide
    cards: Room
    guide: Room  # which way to push

    @property
    def is_wide(self) -> bool:
        """Whether the guide is beside the cards, not under them."""
        return self.guide.height > GUIDE

    @property
    def result_top(self) -> int:
        return self.body.top + self.body.height - RESULT

    def hand_room(self, hand: int, hands: int) -> Room:
        """Returns where a hand's cards go. A split hand has a line of text above it."""
        if hands == 1:
            return self.cards
        half = (self.body.height + 1) // 2
        return self.body._replace(top=self.body.top + hand * half + LINE - 1, height=half - LINE)


@lru_cache(maxsize=32)
def columns(width: int, taken: tuple[bool, ...]) -> tuple[Column, ...]:
    """Returns each seat's column. An empty seat gets a strip, and the others share the rest."""
    share = (width - _STRIP * taken.count(False)) // max(sum(taken), 1)
    widths = [share if is_taken else _STRIP if any(taken) else width // 3 for is_taken in taken]
    start = (width - sum(widths)) // 2
    return tuple(
        _column(seat, Room(start + sum(widths[: seat - 1]) + 1, TOP, each - 2, HEIGHT), sum(taken))
        for seat, each in enumerate(widths, 1)
    )


def _column(seat: int, whole: Room, players: int) -> Column:
    left, width = whole.left + 2, whole.width - 4
    top, height = TOP + HEADER + 1, HEIGHT - HEADER - 1
    if players == 1:
        body = Room(left, top + 1, width - _GUIDE_WIDTH - 1, height - 2)
        guide = Room(left + width + 1 - _GUIDE_WIDTH, top, _GUIDE_WIDTH, height - 1)
    else:
        body = Room(left, top, width, height - GUIDE + 1)
        guide = Room(left - 1, TOP + HEIGHT - GUIDE + 1, width + 2, GUIDE - 2)
    # Two rows of the small cards need a pixel more than one of the big ones.
    cards = body._replace(height=HUGE.height if players == 1 else BIG.height + 1)
    return Column(seat, whole, body, cards, guide)
