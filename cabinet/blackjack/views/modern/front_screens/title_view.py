"""The title: the sign, a hand worth having, and the price."""

from cabinet.blackjack.views import price_words
from cabinet.blackjack.views.keys import Keys
from cabinet.blackjack.views.modern.art import cards as card_art
from cabinet.blackjack.views.modern.art import chips as chip_art
from cabinet.blackjack.views.modern.art import logo
from cabinet.blackjack.views.modern.art.cards import HUGE, TALL
from cabinet.blackjack.views.modern.art.palette import BLACK, BRASS, FELTS, MINT, SEAT_COLOURS, WOOD
from cabinet.blackjack.views.modern.art.scenery import lamplight, rays
from cabinet.blackjack.views.modern.front_screens.common import (
    PRICE_LETTERS,
    draw_prompt,
    spread,
    waiting_view,
)
from cabinet.graphics.notice_view import notices_view
from cabinet.graphics.scene import HEIGHT, LINE, Scene
from cabinet.machine.game import Signs

_TABLE_Y = 126
# Of each pile of chips: x from the middle, y of its foot, its chips, and whose colour it has.
_LEFT_PILES = ((-143, 146, 9, 2), (-132, 156, 5, 1), (-114, 160, 2, 3))
_RIGHT_PILES = ((128, 146, 11, 1), (117, 156, 4, 3), (99, 160, 3, 2))
_BULB_STEPS_A_SECOND = 3  # so each bulb goes dark once a second


def draw_title(scene: Scene, hands: int, waiting: str, signs: Signs, keys: Keys | None) -> None:
    scene.background = BLACK
    offer, tr = signs.offer, scene.tr
    lines = price_words.price_lines(tr, offer.price, hands, signs.now, PRICE_LETTERS)
    lines += () if offer.price.free_play else (price_words.credit_line(tr, offer),)
    scene.show(_picture_view)
    scene.show(_bulbs_view, int(signs.now * _BULB_STEPS_A_SECOND) % logo.BULB_PHASES)
    scene.show(_small_print_view, lines, "" if waiting else signs.footnote)
    if waiting:
        scene.show(waiting_view, waiting, scene.height - 2 * LINE + 1)
    draw_prompt(scene, signs, keys, spread(scene, 153))
    if signs.notices:
        scene.show(notices_view, signs.notices, int(signs.now), spread(scene, _TABLE_Y) - 14, 4)


def _picture_view(scene: Scene) -> None:
    middle, edge = scene.middle, spread(scene, _TABLE_Y)
    scene.scenery(rays(edge + 12), -12)
    scene.band(edge, scene.height + scene.top + 8 - edge, FELTS[0])
    scene.scenery(lamplight(scene.height - edge - 30), edge)
    scene.band(edge - 5, 4, WOOD)
    scene.band(edge - 1, 1, BRASS)
    scene.put_centred(logo.sign(), middle, _sign_top(scene))
    scene.put(card_art.face("K", "D", TALL), middle - 126, edge - 58)
    scene.put(card_art.face("Q", "H", TALL), middle + 66, edge - 58)
    scene.put(card_art.face("A", "S", HUGE), middle - 68, edge - 67)
    scene.put(card_art.face("J", "S", HUGE), middle, edge - 67)
    for x, foot, count, seat in (*_LEFT_PILES, *_RIGHT_PILES):
        pile = chip_art.pile(count, SEAT_COLOURS[seat])
        scene.put(pile, middle + x, edge + foot - _TABLE_Y - pile.height)


def _sign_top(scene: Scene) -> int:
    return (scene.height - HEIGHT) // 3


def _bulbs_view(scene: Scene, phase: int) -> None:
    scene.put_centred(logo.bulbs(phase), scene.middle, _sign_top(scene))


def _small_print_view(scene: Scene, lines: tuple[str, ...], footnote: str) -> None:
    for row, line in enumerate(lines):
        scene.centred(line, spread(scene, 172 + row * LINE))
    scene.centred(footnote, scene.height - 2 * LINE + 1, MINT)
    scene.centred(scene.tr("NOT AFFILIATED WITH ATARI"), scene.height - LINE + 1, MINT)
