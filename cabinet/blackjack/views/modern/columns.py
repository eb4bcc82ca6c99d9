"""Shares the table among the dealer and the seats, and each seat's column among its parts.

On a tall screen the seats stay side by side, as their sticks are. The dealer gets larger cards,
each hand runs down its column, and the guide goes underneath at full size.
"""

from dataclasses import dataclass
from functools import lru_cache

from cabinet.blackjack.views.modern.art.cards import BIG, HUGE, SQUAT
from cabinet.blackjack.views.modern.hands import Room
from cabinet.graphics.scene import HEIGHT, LINE

DEALER_TOP = 11
HEADER = 27
GUIDE = 30
RESULT = 16  # the line with a hand's total and its word
_FOOTER = 8
_STRIP = 42
_FULL_GUIDE = (92, 108)
# The least heights of a stage that has room for these.
_FOR_A_FULL_GUIDE, _FOR_HUGE_CARDS = 384, 448


@dataclass(frozen=True, eq=False)  # so that it is quick to look a view up by
class Column:
    """A seat's part of the screen."""

    seat: int
    whole: Room
    body: Room  # between the header and the guide
    cards: Room
    guide: Room  # which way to push

    @property
    def is_roomy(self) -> bool:
        """Whether there is more room than each of several seats has on a wide screen."""
        return self.body.height > BIG.height + RESULT + 2

    @property
    def result_top(self) -> int:
        return self.body.top + self.body.height - RESULT

    def hand_room(self, hand: int, hands: int) -> Room:
        """Returns where a hand's cards go. A split hand has a line of text above it."""
        if hands == 1:
            return self.cards
        half = (self.body.height + 1) // 2
        return self.body._replace(top=self.body.top + hand * half + LINE - 1, height=half - LINE)


def dealer_height(height: int) -> int:
    size = SQUAT if height == HEIGHT else HUGE if height >= _FOR_HUGE_CARDS else BIG
    return size.height + 1


def message_top(height: int) -> int:
    return DEALER_TOP + dealer_height(height) + 2


def footer_top(height: int) -> int:
    return height - _FOOTER


@lru_cache(maxsize=32)
def columns(width: int, height: int, taken: tuple[bool, ...]) -> tuple[Column, ...]:
    """Returns each seat's column. An empty seat gets a strip, and the others share the rest."""
    share = (width - _STRIP * taken.count(False)) // max(sum(taken), 1)
    widths = [share if is_taken else _STRIP if any(taken) else width // 3 for is_taken in taken]
    start, top = (width - sum(widths)) // 2, message_top(height) + LINE
    wholes = (
        Room(start + sum(widths[:index]) + 1, top, each - 2, footer_top(height) - 1 - top)
        for index, each in enumerate(widths)
    )
    return tuple(_column(seat, whole, sum(taken), height) for seat, whole in enumerate(wholes, 1))


def _column(seat: int, whole: Room, players: int, stage_height: int) -> Column:
    left, width = whole.left + 2, whole.width - 4
    top, height = whole.top + HEADER + 1, whole.height - HEADER - 1
    if players == 1 and stage_height == HEIGHT:
        across = _FULL_GUIDE[0]
        body = Room(left, top + 1, width - across - 1, height - 2)
        guide = Room(left + width + 1 - across, top, across, height - 1)
        return Column(seat, whole, body, body._replace(height=HUGE.height), guide)
    down = _FULL_GUIDE[1] if stage_height >= _FOR_A_FULL_GUIDE else GUIDE
    body = Room(left, top, width, height - down + 1)
    guide = Room(left - 1, top + body.height, width + 2, down - 2)
    return Column(seat, whole, body, body._replace(height=body.height - RESULT), guide)
