"""Lays out a hand in the room it has, and slides and turns its newest card."""

from functools import lru_cache
from typing import NamedTuple

from cabinet.blackjack.rules.cards import SUITS, Card
from cabinet.blackjack.views.modern.art import cards as card_art
from cabinet.blackjack.views.modern.art.cards import BROAD, HUGE, SIZES, Size
from cabinet.graphics.scene import Scene
from cabinet.graphics.sprites import Sprite

_SLIDING_PART = 0.6  # of a card's move; it turns over in the rest
_GAP = 2

Cards = tuple[Card, ...]


class Room(NamedTuple):
    """A rectangle of the screen."""

    left: int
    top: int
    width: int
    height: int

    @property
    def middle(self) -> int:
        return self.left + self.width // 2


@lru_cache(maxsize=64)
def layout(count: int, room: Room) -> tuple[Size, list[tuple[int, int]]]:
    """Returns the largest size of card at which every corner shows, and where each card goes."""
    if room.height >= HUGE.height + HUGE.corner_height and (places := _cascade(count, room)):
        return HUGE, places
    for size in SIZES:
        across = (room.width - size.width) // size.corner_width + 1
        rows = (room.height - size.height) // size.corner_height + 1
        # Broad cards are no taller than the next size, so they must at least lie side by side.
        is_worth_it = size is not BROAD or 2 * size.width <= room.width
        if rows > 0 and across * rows >= count and is_worth_it:
            break
    in_row = max(min(count, across), 1)
    stride = min(size.width + _GAP, (room.width - size.width) // max(in_row - 1, 1))
    left = room.middle - (size.width + stride * (in_row - 1)) // 2
    return size, [
        (left + index % across * stride, room.top + index // across * size.corner_height)
        for index in range(count)
    ]


def _cascade(count: int, room: Room) -> list[tuple[int, int]]:
    """Returns places that step down and across a tall room, or none if they would hide a corner."""
    steps = max(count - 1, 1)
    across = min((room.width - HUGE.width) // steps, HUGE.width * 3 // 4)
    down = min((room.height - 2 * _GAP - HUGE.height) // steps, HUGE.height * 3 // 4)
    if down < HUGE.corner_height and across < HUGE.corner_width:
        return []
    left = room.middle - (HUGE.width + across * (count - 1)) // 2
    top = room.top + (room.height - HUGE.height - down * (count - 1)) // 2
    return [(left + index * across, top + index * down) for index in range(count)]


def hand_view(scene: Scene, cards: Cards, room: Room, at_rest: int, face_up: int) -> None:
    """Draws the first `at_rest` cards, and keeps a place for one that is still on its way."""
    size, places = layout(len(cards), room)
    for index in range(at_rest):
        sprite = _face(cards, index, size) if index < face_up else card_art.back(size)
        scene.put(sprite, *places[index])


def draw_arriving(
    scene: Scene, cards: Cards, room: Room, shoe: tuple[int, int], progress: float, stays_down: bool
) -> None:
    """Draws the last card on its way from the shoe. `progress` runs from 0 to 1."""
    size, places = layout(len(cards), room)
    (x, y), behind = places[-1], max(1 - progress / _SLIDING_PART, 0) ** 2
    if behind or stays_down:
        x, y = x + round((shoe[0] - x) * behind), y + round((shoe[1] - y) * behind)
        scene.put(card_art.back(size), x, y)
    else:
        draw_turning(scene, cards, room, (progress - _SLIDING_PART) / (1 - _SLIDING_PART))


def draw_turning(scene: Scene, cards: Cards, room: Room, turned: float) -> None:
    size, places = layout(len(cards), room)
    width = max(round(abs(2 * turned - 1) * 4) * size.width // 4, 2)
    side = card_art.back(size) if turned < 0.5 else _face(cards, len(cards) - 1, size)
    x, y = places[-1]
    scene.put(card_art.turning(side, width), x + (size.width - width) // 2, y)


def _face(cards: Cards, index: int, size: Size) -> Sprite:
    card = cards[index]
    # A recorded round may leave out the suits.
    return card_art.face(card.rank, card.suit or SUITS[(index + card.value) % len(SUITS)], size)
