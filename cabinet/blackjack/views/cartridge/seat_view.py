"""A seat's column: its chips, its bet, one word, and its cards."""

from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.hand import Action, Outcome
from cabinet.blackjack.table.seat import Choice
from cabinet.blackjack.views.cartridge.cards_view import draw_hand, hand_bottom
from cabinet.blackjack.views.cartridge.glyphs import INK, TABLE, WHITE
from cabinet.blackjack.views.cartridge.screen import (
    ASK_X,
    BET_Y,
    CARD_X,
    CARDS_Y,
    CHIPS_Y,
    FIGURES_END,
    FOOT_Y,
    LINE,
    WORD_Y,
    write,
    write_lit,
)
from cabinet.blackjack.views.cartridge.seat_lines import (
    CUT,
    Line,
    Style,
    cartridge_word,
    seat_lines,
)
from cabinet.blackjack.views.snapshots import HandSnapshot, SeatSnapshot
from cabinet.graphics.scene import CENTRE, RIGHT, Scene
from cabinet.language.languages import Language

_ROWS, _SPLIT_ROWS = 6, 2
_SECOND_HAND = 60  # rows further down, after a split
_OWN_LETTERS = 4


def chips_view(scene: Scene, seat: int, chips: int) -> None:
    for place, digit in enumerate(reversed(f"{chips:03}")):  # so that no new sprite is needed
        write(scene, digit, CARD_X[seat] + FIGURES_END - 4 * place, CHIPS_Y, WHITE, RIGHT)


def seat_view(scene: Scene, number: int, seat: SeatSnapshot, is_shuffling: bool) -> None:
    x, player = CARD_X[number], seat.player
    lines, hands = seat_lines(scene.tr, seat), player.hands if player else ()
    if seat.ask is Ask.BET:
        write(scene, "?", x + ASK_X, BET_Y, WHITE)
    if seat.in_play or not (seat.finish and seat.finish.is_shown):
        bet = player.staked if player and not (seat.ask is Ask.BET or seat.placed) else seat.bet
        write(scene, f"{bet:02}", x + FIGURES_END, BET_Y, INK, RIGHT)
    top = FOOT_Y - len(lines) * LINE
    if seat.finish and seat.finish.is_shown:
        hands, top = (), max(min(top, WORD_Y), BET_Y)
    elif lines and hands and (len(hands) > 1 or hand_bottom(len(hands[0].cards), CARDS_Y) >= top):
        hands = ()  # they are of the last round, and what is being asked matters more
    for index, hand in enumerate(hands):
        down = index * _SECOND_HAND
        _word(scene, _word_for(scene.tr, seat, hand), x, WORD_Y + down)
        draw_hand(scene, hand.cards, x, CARDS_Y + down, _ROWS if len(hands) == 1 else _SPLIT_ROWS)
    if is_shuffling and not (hands or seat.finish):
        _word(scene, CUT, x, WORD_Y)
    lines_view(scene, number, lines, top)


def lines_view(scene: Scene, number: int, lines: tuple[Line, ...], top: int) -> None:
    x = CARD_X[number]
    for row, (text, style) in enumerate(lines):
        if style is Style.LIT:
            write_lit(scene, text, x, top + row * LINE, TABLE, INK)
        else:
            write(scene, text, x, top + row * LINE, WHITE if style is Style.WHITE else INK, CENTRE)


def _word(scene: Scene, word: str, x: int, y: int) -> None:
    if len(word) <= _OWN_LETTERS:
        write(scene, word, x + FIGURES_END, y, INK, RIGHT)
    else:
        write(scene, word, x, y, INK, CENTRE)


def _word_for(tr: Language, seat: SeatSnapshot, hand: HandSnapshot) -> str:
    assert seat.player
    thing: Choice | Outcome | None = hand.outcome
    if hand.in_turn and seat.turn and not thing:
        thing = None if seat.question else seat.turn.lit
    elif not thing and hand.doubled:
        thing = Action.DBLE
    elif not thing and seat.player.has_stayed:
        thing = Action.STAY
    return cartridge_word(tr, thing) if thing else ""
