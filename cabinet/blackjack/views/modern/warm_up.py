"""Lists the sprites to make at the start: those that are slow to make, or sure to be needed."""

from collections.abc import Iterator

from cabinet.blackjack.rules.cards import DECK
from cabinet.blackjack.rules.rulesets import MAX_BET, MIN_BET
from cabinet.blackjack.table.scores.signing import LETTERS
from cabinet.blackjack.views.finish_words import Verdict
from cabinet.blackjack.views.modern.art import cards as card_art
from cabinet.blackjack.views.modern.art import joystick
from cabinet.blackjack.views.modern.art.palette import BLACK, ICE, MINT
from cabinet.blackjack.views.modern.finish_view import verdict_art
from cabinet.blackjack.views.modern.moment_views import moment_art
from cabinet.blackjack.views.modern.table_view import felt
from cabinet.frame.controls import DIRECTIONS
from cabinet.graphics import font
from cabinet.graphics.lettering import headline
from cabinet.graphics.scene import HEIGHT
from cabinet.graphics.sprites import GOLD, SALMON, WHITE, Sprite
from cabinet.language.languages import Language

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789?+-:,↑↓←→ "


def table_art(tr: Language) -> Iterator[Sprite]:
    yield felt(HEIGHT)
    for size in card_art.SIZES[:-1]:
        yield card_art.back(size)
        # Of a size that a full table does not use, enough cards to make all of their parts.
        is_common = size not in (card_art.HUGE, card_art.TALL)
        for card in DECK:
            if is_common or card.value in (1, 10):
                yield card_art.face(card.rank, card.suit, size)
    yield from moment_art(tr)
    yield from (font.glyph(letter, colour, 3) for letter in LETTERS for colour in (GOLD, WHITE))
    yield from (joystick.from_above(move, is_large=False) for move in (None, *DIRECTIONS))
    yield from (font.render(str(left), WHITE, 1) for left in range(len(DECK) + 1))
    for points in range(2, 27):
        yield font.render(str(points), BLACK, 2)
        yield font.render(str(points), WHITE, 2)
    for bet in range(MIN_BET, MAX_BET + 1):
        yield font.render(str(bet), GOLD, 2)
        yield font.render(str(bet), MINT, 2)
    for colour in (GOLD, BLACK, MINT, SALMON, WHITE):
        for scale in (1, 2):
            yield font.render(_LETTERS, colour, scale)
    for verdict in Verdict:
        yield verdict_art(tr, verdict)
    for scale in (2, 3):
        yield headline("0123456789", ICE, scale)
