"""The dealer's cards across the top, and each seat's down its column."""

from collections.abc import Sequence

from cabinet.blackjack.rules.cards import Card
from cabinet.blackjack.views.cartridge import glyphs
from cabinet.blackjack.views.cartridge.glyphs import CARD_HEIGHT, TILE_HEIGHT, TILE_WIDTH
from cabinet.blackjack.views.cartridge.screen import CARD_PITCH, CARD_X, DEALER_ROWS, put
from cabinet.graphics.scene import Scene

_CLOSE = 10  # from card to card, where a hand needs more room than the cartridge's ever did
_MOST_ACROSS = 3
_TILES_ACROSS = 6
_DEALERS_CLOSE_ROW = 9


def dealer_view(scene: Scene, cards: tuple[Card, ...], hole_up: bool) -> None:
    across = list(CARD_X.values())
    if len(cards) > len(across) * len(DEALER_ROWS):
        across = [across[0] + index * _CLOSE for index in range(_DEALERS_CLOSE_ROW)]
    for index, card in enumerate(cards):
        rank = card.rank if hole_up or not index else ""
        row, column = divmod(index, len(across))
        sprite = glyphs.card(rank, is_red=_is_red(card, index))
        put(scene, sprite, across[column], DEALER_ROWS[row])


def draw_hand(scene: Scene, cards: Sequence[Card], x: int, top: int, rows: int) -> None:
    """Draws a hand in a column of so many rows, and side by side once that is full."""
    across = -(-len(cards) // rows)
    for index, card in enumerate(cards):
        is_red = _is_red(card, index)
        if across > _MOST_ACROSS:
            row, column = divmod(index, _TILES_ACROSS)
            left = x - _CLOSE - 1 + column * TILE_WIDTH
            put(scene, glyphs.tile(card.rank, is_red=is_red), left, top + row * TILE_HEIGHT)
        else:
            row, column = divmod(index, across)
            left = x + (column - across // 2) * _CLOSE
            put(scene, glyphs.card(card.rank, is_red=is_red), left, top + row * CARD_PITCH)


def hand_bottom(count: int, top: int) -> int:
    """Returns the y just below a hand that lies in a single column."""
    return top + (count - 1) * CARD_PITCH + CARD_HEIGHT


def _is_red(card: Card, index: int) -> bool:
    # A recorded round may leave out the suits.
    return card.suit in ("H", "D") if card.suit else bool((index + card.value) % 2)
