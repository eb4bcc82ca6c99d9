"""The far side of the table: the dealer's total, tray and cards, and the shoe."""

from cabinet.blackjack.rules.cards import is_black_jack, is_soft, total
from cabinet.blackjack.rules.rulesets import Rules
from cabinet.blackjack.views import rule_words
from cabinet.blackjack.views.modern.art import cards as card_art
from cabinet.blackjack.views.modern.art import chips as chip_art
from cabinet.blackjack.views.modern.art.cards import SQUAT
from cabinet.blackjack.views.modern.art.palette import BRASS, DEEP, GILT, MINT
from cabinet.blackjack.views.modern.columns import DEALER_TOP, dealer_height
from cabinet.blackjack.views.modern.hands import Cards, Room, hand_view
from cabinet.graphics import font
from cabinet.graphics.lettering import headline
from cabinet.graphics.scene import CENTRE, LINE, Scene
from cabinet.graphics.sprites import GOLD, WHITE
from cabinet.language.languages import Language

_SIDE = 54  # kept for the dealer's total on the left, and the shoe on the right
TRAY = (_SIDE // 2, DEALER_TOP + 35)


def dealer_room(scene: Scene) -> Room:
    return Room(_SIDE + 2, DEALER_TOP, scene.width - 2 * _SIDE - 4, dealer_height(scene.height))


def shoe_place(scene: Scene) -> tuple[int, int]:
    """Returns where a dealt card sets out: off the shoe, or the painter would see no change."""
    return scene.width - _SIDE, DEALER_TOP


def dealer_view(scene: Scene, cards: Cards, at_rest: int, hole_up: bool) -> None:
    seen, middle = cards[: at_rest if hole_up else min(at_rest, 1)], _SIDE // 2
    hand_view(scene, cards, dealer_room(scene), at_rest, len(seen))
    scene.box(2, DEALER_TOP, _SIDE - 4, SQUAT.height + 1, DEEP, BRASS)
    scene.put_centred(chip_art.tray(), *TRAY)
    scene.text(scene.tr.term("dealer", "DEALER"), middle, DEALER_TOP + 3, MINT, CENTRE)
    if seen:
        points, verdict = total(seen), _verdict(scene.tr, seen) if hole_up else ""
        scene.text(str(points), middle, DEALER_TOP + (11 if verdict else 15), WHITE, CENTRE, 2)
        scene.text(verdict, middle, DEALER_TOP + 27, GOLD, CENTRE)


def _verdict(tr: Language, cards: Cards) -> str:
    if is_black_jack(cards):
        return tr.term("outcome", "BJ")
    if total(cards) > 21:
        return tr.term("dealer", "BUST")
    return tr.term("total", "SOFT") if is_soft(cards) else ""


def shoe_view(scene: Scene, cards_left: int | None, riffle: int | None) -> None:
    x, y = scene.width - _SIDE + 3, DEALER_TOP
    for offset in (4, 2, -(riffle or 0)):
        scene.put(card_art.back(SQUAT), x + offset, y)
    label = scene.tr.term("shoe", "NEW") if cards_left is None else str(cards_left)
    label, colour = (label, WHITE) if riffle is None else (scene.tr.term("shoe", "CUT"), GOLD)
    width = max(font.width(label) + 4, 23)
    scene.box(x + 22 - width // 2, y + 32, width, 11, DEEP)
    scene.text(label, x + 22, y + 34, colour, CENTRE)


def motto_view(scene: Scene, rules: Rules) -> None:
    """Draws the house rules on the felt, where the dealer's cards will go."""
    top = DEALER_TOP + (dealer_height(scene.height) - SQUAT.height) // 2
    scene.put_centred(headline("BLACK JACK", GILT), scene.middle, top + 1)
    tr = scene.tr
    lines = (tr("PAYS 3 TO 2"), rule_words.dealer_rule(tr, rules), rule_words.tie_rule(tr, rules))
    for row, line in enumerate(lines):
        scene.centred(line, top + 20 + row * LINE, MINT if row else GOLD)
