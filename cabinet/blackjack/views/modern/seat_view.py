"""Draws one seat's column: its cards and their outcome, between its header and its guide."""

from cabinet.blackjack.rules.cards import is_soft, total
from cabinet.blackjack.rules.hand import Action, Outcome
from cabinet.blackjack.rules.rulesets import Rules
from cabinet.blackjack.table.questions import Option, QuestionKind
from cabinet.blackjack.table.scores.targets import Reach
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.modern.art import chips as chip_art
from cabinet.blackjack.views.modern.art.palette import BLACK, DEEP, FELTS, MINT, NAVY, SEAT_COLOURS
from cabinet.blackjack.views.modern.columns import RESULT, Column
from cabinet.blackjack.views.modern.finish_view import finish_view
from cabinet.blackjack.views.modern.guide_view import draw_guide
from cabinet.blackjack.views.modern.hands import Cards, hand_view
from cabinet.blackjack.views.modern.header_view import draw_header, panel_view
from cabinet.blackjack.views.snapshots import HandSnapshot, PlayerSnapshot, SeatSnapshot
from cabinet.graphics import font
from cabinet.graphics.scene import CENTRE, LINE, RIGHT, Scene
from cabinet.graphics.sprites import GOLD, SALMON, WHITE, Colour
from cabinet.language.languages import Language
from cabinet.language.phrase import term

_OUTCOME_COLOURS = {Outcome.WIN: GOLD, Outcome.BJ: GOLD, Outcome.TIE: WHITE}
_ON_YES_OR_NO = {
    QuestionKind.SURRENDER: (Action.SURRENDER, term("choice", "PLAY ON")),
    QuestionKind.INSURANCE: (Action.INSURE, term("choice", "PASS")),
}
_TOTAL_WIDTH = 26
_FOR_A_LARGE_SOFT = 130  # pixels of width


def seat_view(scene: Scene, column: Column, seat: SeatSnapshot) -> None:
    finish, player = seat.finish, seat.player
    in_turn = player and any(hand.in_turn for hand in player.hands)
    is_asked = (seat.ask or seat.question) and seat.has_stick
    scene.show(panel_view, column, bool(in_turn or is_asked or (finish and finish.signing)))
    if finish and finish.is_shown:
        finish_view(scene, column, finish, seat.chips)
    elif player:
        scene.show(_cards_view, column, player.hands, seat.rules)
        if len(player.hands) == 1:
            scene.show(_result_view, column, player, _what_fire_does(scene.tr, seat), seat.rules)
    elif not seat.is_left_out:
        _bet_as_piles(scene, column, seat.bet)
    draw_header(scene, column, seat)
    draw_guide(scene, column, seat)


def reach_view(scene: Scene, column: Column, reach: Reach, hands: int) -> None:
    """Draws the bet that could beat a score, over the foot of the last round's cards."""
    lines, room = wording.reach_lines(scene.tr, reach), column.hand_room(hands - 1, hands)
    width, top = max(map(font.width, lines)) + 8, room.top + room.height - 2 * LINE - 5
    scene.box(room.middle - width // 2, top, width, 2 * LINE + 3, NAVY, GOLD)
    for row, line in enumerate(lines):
        scene.text(line, room.middle, top + 3 + row * LINE, WHITE if row else GOLD, CENTRE)


def _what_fire_does(tr: Language, seat: SeatSnapshot) -> str:
    if seat.question and seat.question.topic in _ON_YES_OR_NO:
        yes, no = _ON_YES_OR_NO[seat.question.topic]
        agrees = seat.question.lit is Option.YES
        return wording.choice(tr, seat.rules, yes) if agrees else tr.translate(no)
    return wording.choice(tr, seat.rules, seat.turn.lit) if seat.turn else ""


def _bet_as_piles(scene: Scene, column: Column, bet: int) -> None:
    body, piles = column.body, [min(left, 5) for left in range(bet, 0, -5)]
    foot = body.top + body.height // 2 + 14
    scene.box(body.middle - 44, foot - 27, 88, 34, FELTS[1], MINT)
    for index, count in enumerate(piles):
        pile = chip_art.pile(count, SEAT_COLOURS[column.seat])
        scene.put(pile, body.middle - len(piles) * 8 + index * 16, foot - pile.height)


def _result_view(
    scene: Scene, column: Column, player: PlayerSnapshot, choice: str, rules: Rules
) -> None:
    hand, y, tr = player.hands[0], column.result_top, scene.tr
    if not hand.at_rest:
        return
    status = _status(tr, hand, rules, has_stayed=player.has_stayed)
    text, colour = (choice, GOLD) if choice else status
    cards = hand.cards[: hand.at_rest]
    soft = tr.term("total", "SOFT") if is_soft(cards) and not hand.outcome else ""
    across = max(_TOTAL_WIDTH, font.width(soft) + 2)
    if soft and column.body.width >= _FOR_A_LARGE_SOFT:
        across = _TOTAL_WIDTH + font.width(soft) + 2
    room = column.body.width - across - 5
    in_full = tr.term("outcome", "BLACK JACK") if hand.outcome is Outcome.BJ else text
    gain = f" {hand.gain:+}" if hand.gain else ""
    text = wording.fitting(room, in_full + gain, in_full, text + gain, text, scale=2)
    scale = 2 if font.width(text, 2) <= room else 1
    width = across + (font.width(text, scale) + 5 if text else 0)
    left = column.body.middle - width // 2
    scene.box(left - 1, y - 1, width + 2, RESULT + 1, DEEP)
    _total(scene, cards, left, y, across, soft)
    scene.text(text, left + across + 3, y + 1 + 4 * (2 - scale), colour, scale=scale)


def _total(scene: Scene, cards: Cards, left: int, y: int, width: int, soft: str) -> None:
    """Draws a total on white like the cards, so that it is not taken for the chips."""
    scene.box(left, y, width, RESULT, WHITE, WHITE)
    points = str(total(cards))
    if font.width(soft) + _TOTAL_WIDTH > width:
        scene.text(soft, left + width // 2, y + 1, NAVY, CENTRE)
        scene.text(points, left + width // 2, y + 9, BLACK, CENTRE)
        return
    scene.text(soft, left + 2, y + 5, NAVY)
    scene.text(points, left + width - _TOTAL_WIDTH // 2, y + 1, BLACK, CENTRE, 2)


def _status(
    tr: Language, hand: HandSnapshot, rules: Rules, *, has_stayed: bool
) -> tuple[str, Colour]:
    if hand.outcome:
        return wording.outcome(tr, rules, hand.outcome), _OUTCOME_COLOURS.get(hand.outcome, SALMON)
    if hand.doubled or has_stayed:
        return wording.choice(tr, rules, Action.DBLE if hand.doubled else Action.STAY), MINT
    return "", WHITE


def _cards_view(
    scene: Scene, column: Column, hands: tuple[HandSnapshot, ...], rules: Rules
) -> None:
    for index, hand in enumerate(hands):
        room = column.hand_room(index, len(hands))
        if len(hands) > 1:
            y, cards = room.top - LINE + 1, hand.cards[: hand.at_rest]
            scene.box(room.left, y - 1, room.width, LINE, DEEP)
            points = str(total(cards))
            if is_soft(cards) and not hand.outcome:
                points = scene.tr.term("total", "SOFT {total}", total=points)
            points = f"→{points}" if hand.in_turn else points
            scene.text(points, room.left + 1, y, GOLD if hand.in_turn else WHITE)
            status, colour = _status(scene.tr, hand, rules, has_stayed=False)
            with_gain = f"{status} {hand.gain:+}" if hand.gain else status
            status = wording.fitting(room.width - font.width(points) - 6, with_gain, status, "")
            scene.text(status, room.left + room.width - 1, y, colour, RIGHT)
        hand_view(scene, hand.cards, room, hand.at_rest, hand.at_rest)
