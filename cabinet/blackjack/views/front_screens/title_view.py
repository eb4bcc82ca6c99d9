"""The title: the sign, a hand worth having, and the price."""

from cabinet.blackjack.views import wording
from cabinet.blackjack.views.art import cards as card_art
from cabinet.blackjack.views.art import chips as chip_art
from cabinet.blackjack.views.art import logo
from cabinet.blackjack.views.art.cards import HUGE, TALL
from cabinet.blackjack.views.art.palette import BLACK, BRASS, FELTS, MINT, SEAT_COLOURS, WOOD
from cabinet.blackjack.views.art.scenery import lamplight, rays
from cabinet.blackjack.views.front_screens.common import draw_prompt, waiting_view
from cabinet.blackjack.views.wording import Keys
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
    offer = signs.offer
    lines = wording.price_lines(offer.price, hands, signs.now)
    lines += () if offer.price.free_play else (wording.credit_line(offer),)
    scene.show(_picture_view)
    scene.show(_bulbs_view, int(signs.now * _BULB_STEPS_A_SECOND) % logo.BULB_PHASES)
    scene.show(_small_print_view, lines, "" if waiting else signs.footnote)
    if waiting:
        scene.show(waiting_view, waiting, HEIGHT - 2 * LINE + 1)
    draw_prompt(scene, signs, keys, 153)
    if signs.notices:
        scene.show(notices_view, signs.notices, int(signs.now), 112, 4)


def _picture_view(scene: Scene) -> None:
    middle = scene.middle
    scene.scenery(rays(_TABLE_Y + 12), -12)
    scene.band(_TABLE_Y, HEIGHT + scene.top + 8 - _TABLE_Y, FELTS[0])
    scene.scenery(lamplight(HEIGHT - _TABLE_Y - 30), _TABLE_Y)
    scene.band(_TABLE_Y - 5, 4, WOOD)
    scene.band(_TABLE_Y - 1, 1, BRASS)
    scene.put_centred(logo.sign(), middle, 0)
    scene.put(card_art.face("K", "D", TALL), middle - 126, 68)
    scene.put(card_art.face("Q", "H", TALL), middle + 66, 68)
    scene.put(card_art.face("A", "S", HUGE), middle - 68, 59)
    scene.put(card_art.face("J", "S", HUGE), middle, 59)
    for x, foot, count, seat in (*_LEFT_PILES, *_RIGHT_PILES):
        pile = chip_art.pile(count, SEAT_COLOURS[seat])
        scene.put(pile, middle + x, foot - pile.height)


def _bulbs_view(scene: Scene, phase: int) -> None:
    scene.put_centred(logo.bulbs(phase), scene.middle, 0)


def _small_print_view(scene: Scene, lines: tuple[str, ...], footnote: str) -> None:
    for row, line in enumerate(lines):
        scene.centred(line, 172 + row * LINE)
    scene.centred(footnote, HEIGHT - 2 * LINE + 1, MINT)
    scene.centred("NOT AFFILIATED WITH ATARI", HEIGHT - LINE + 1, MINT)
