"""Draws one seat's column: chips and bet, a status line, the cards, and their outcome."""

from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.cards import is_soft, total
from cabinet.blackjack.rules.hand import Action, Outcome
from cabinet.blackjack.rules.rulesets import Rules
from cabinet.blackjack.table.questions import Option
from cabinet.blackjack.table.timeouts import COUNTDOWN
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.art import chips as chip_art
from cabinet.blackjack.views.art.palette import BLACK, DEEP, FELTS, MINT, SEAT_COLOURS, SKY
from cabinet.blackjack.views.columns import HEADER, RESULT, Column
from cabinet.blackjack.views.finish_view import fate, finish_view
from cabinet.blackjack.views.guide_view import draw_guide
from cabinet.blackjack.views.hands import Room, hand_view
from cabinet.blackjack.views.looks import HandLook, PlayerLook, SeatLook
from cabinet.graphics import font
from cabinet.graphics.scene import CENTRE, LINE, RIGHT, Scene
from cabinet.graphics.sprites import GOLD, SALMON, WHITE, Colour

_OUTCOME_COLOURS = {Outcome.WIN: GOLD, Outcome.BJ: GOLD, Outcome.TIE: WHITE}
_TOTAL_WIDTH = 26
SUBHEAD_Y = 19


def chips_view(scene: Scene, room: Room, chips: int) -> None:
    """Draws the count of chips. It is a view apart, since it changes on every frame of a payout."""
    for place, digit in enumerate(f"{chips:03}"):  # so that no new sprite is ever needed
        x = room.left + 3 + place * font.ADVANCE * 2
        scene.put(font.glyph(digit, WHITE, 2), x, room.top + 3)


def seat_view(scene: Scene, column: Column, seat: SeatLook) -> None:
    finish, player, room = seat.finish, seat.player, column.whole
    in_turn = player and any(hand.in_turn for hand in player.hands)
    is_lit = bool(in_turn or (seat.ask and seat.has_stick) or (finish and finish.signing))
    scene.show(panel_view, column, is_lit)
    if finish and finish.is_shown:
        finish_view(scene, column, finish, seat.chips)
    elif player:
        scene.show(_cards_view, column, player.hands, seat.rules)
        if len(player.hands) == 1:
            scene.show(_result_view, column, player, seat.turn and seat.turn.lit, seat.rules)
    elif not seat.is_left_out:
        _bet_as_piles(scene, column, seat.bet)
    _bet(scene, column, seat)
    if finish and (finish.is_shown or not seat.grade):
        scene.text(fate(finish, seat.chips), room.middle, room.top + SUBHEAD_Y, MINT, CENTRE)
    else:
        scene.show(_subhead_view, column, seat.hand, seat.hands, *_remarks(seat))
    draw_guide(scene, column, seat)
    if seat.countdown and not seat.away:
        # A fuse along the foot of the header; the figure is on the table's message line.
        length = seat.countdown * (room.width - 4) // int(COUNTDOWN)
        scene.box(room.left + 2, room.top + HEADER - 1, length, 2, SALMON)


def panel_view(scene: Scene, column: Column, is_lit: bool) -> None:
    left, top, width, height = column.whole
    scene.box(left + 1, top + 1, width - 2, HEADER - 1, DEEP)
    scene.box(*column.guide, DEEP)
    # Four lines that do not touch, so that the cards inside need not be repainted.
    colour = GOLD if is_lit else FELTS[0]
    for y in (top, top + height - 1):
        scene.box(left + 1, y, width - 2, 1, colour)
    for x in (left, left + width - 1):
        scene.box(x, top + 1, 1, height - 2, colour)


def _bet(scene: Scene, column: Column, seat: SeatLook) -> None:
    right, y = column.whole.left + column.whole.width - 3, column.whole.top + 3
    if seat.ask is Ask.BET:
        scene.text(f"?{seat.bet:02}", right, y, GOLD, RIGHT, 2)
    elif seat.finish and seat.finish.is_shown:
        if seat.finish.place is not None:
            scene.text(wording.ordinal(seat.finish.place + 1), right, y, GOLD, RIGHT, 2)
    elif seat.in_play and (seat.placed or seat.player):
        bet = seat.bet if seat.placed or not seat.player else seat.player.staked
        scene.text(f"{bet:02}", right, y, MINT, RIGHT, 2)
        if bet < 100:
            scene.put(chip_art.chip(SEAT_COLOURS[column.seat]), right - 35, y + 2)


def _subhead_view(
    scene: Scene, column: Column, hand: int, hands: int, remarks: tuple[str, ...], colour: Colour
) -> None:
    """Draws the line under the chips: how far the run has got, and what the coach says."""
    left, width, y = column.whole.left + 2, column.whole.width - 4, column.whole.top + SUBHEAD_Y
    count = f"{min(hand, hands)}/{hands}" if hands else ""
    remark = wording.fitting(width - font.width(count) - 1, *remarks)
    scene.text(remark, left + width, y, colour, RIGHT)
    is_last = hand >= hands > 0
    if is_last:
        labels = (f"LAST HAND: {count}", "LAST HAND", count)
    elif hands:
        labels = (f"HAND {hand} OF {hands}", f"HAND {count}", count)
    else:
        labels = (f"SEAT {column.seat}", "", "")
    label = wording.fitting(width - font.width(remark) - (6 if remark else 0), *labels)
    scene.text(label, left, y, GOLD if is_last else MINT)


def _remarks(seat: SeatLook) -> tuple[tuple[str, ...], Colour]:
    """Returns the seat's remark, in wordings from longest to shortest, and its colour."""
    if seat.hint is Action.SURRENDER:
        return ("COACH: SURRENDER", "SURRENDER"), SKY
    if seat.hint:
        best = wording.word(seat.rules, seat.hint)
        return (f"COACH: {best}", f"TRY {best}"), SKY
    if seat.grade and seat.grade.was_played:
        return ("WELL PLAYED", "GOOD PLAY"), SKY
    if seat.grade and seat.grade.best is Option.NO:
        return ("BEST NOT TO INSURE", "DON'T INSURE", "BAD BET"), SALMON
    if seat.grade:
        best = wording.word(seat.rules, seat.grade.best)
        return (f"BEST WAS {best}", f"BEST:{best}", f"BEST:{best[:4]}."), SALMON
    if seat.player and seat.player.insurance:
        return (f"INSURED FOR {seat.player.insurance}", "INSURED"), WHITE
    return ("",), WHITE


def _bet_as_piles(scene: Scene, column: Column, bet: int) -> None:
    body, piles = column.body, [min(left, 5) for left in range(bet, 0, -5)]
    foot = body.top + body.height // 2 + 14
    scene.box(body.middle - 44, foot - 27, 88, 34, FELTS[1], MINT)
    for index, count in enumerate(piles):
        pile = chip_art.pile(count, SEAT_COLOURS[column.seat])
        scene.put(pile, body.middle - len(piles) * 8 + index * 16, foot - pile.height)


def _result_view(
    scene: Scene, column: Column, player: PlayerLook, lit: Action | None, rules: Rules
) -> None:
    hand, y = player.hands[0], column.result_top
    if not hand.at_rest:
        return
    text, colour = _status(hand, rules, has_stayed=player.has_stayed)
    if lit:
        text, colour = wording.word(rules, lit), GOLD
    room = column.body.width - _TOTAL_WIDTH - 5
    in_full = "BLACK JACK" if hand.outcome is Outcome.BJ else text
    gain = f" {hand.gain:+}" if hand.gain else ""
    text = wording.fitting(room, in_full + gain, in_full, text + gain, text, scale=2)
    scale = 2 if font.width(text, 2) <= room else 1
    width = _TOTAL_WIDTH + (font.width(text, scale) + 5 if text else 0)
    left = column.body.middle - width // 2
    scene.box(left - 1, y - 1, width + 2, RESULT + 1, DEEP)
    # On white like the cards, so that it is not taken for the chips.
    scene.box(left, y, _TOTAL_WIDTH, RESULT, WHITE, WHITE)
    scene.text(str(total(hand.cards[: hand.at_rest])), left + 13, y + 1, BLACK, CENTRE, 2)
    scene.text(text, left + _TOTAL_WIDTH + 3, y + 1 + 4 * (2 - scale), colour, scale=scale)


def _status(hand: HandLook, rules: Rules, *, has_stayed: bool) -> tuple[str, Colour]:
    if hand.outcome:
        return wording.word(rules, hand.outcome), _OUTCOME_COLOURS.get(hand.outcome, SALMON)
    if hand.doubled or has_stayed:
        return wording.word(rules, Action.DBLE if hand.doubled else Action.STAY), MINT
    return "", WHITE


def _cards_view(scene: Scene, column: Column, hands: tuple[HandLook, ...], rules: Rules) -> None:
    for index, hand in enumerate(hands):
        room = column.hand_room(index, len(hands))
        if len(hands) > 1:
            y, cards = room.top - LINE + 1, hand.cards[: hand.at_rest]
            scene.box(room.left, y - 1, room.width, LINE, DEEP)
            points = (
                f"{'→' if hand.in_turn else ''}{'SOFT ' if is_soft(cards) else ''}{total(cards)}"
            )
            scene.text(points, room.left + 1, y, GOLD if hand.in_turn else WHITE)
            status, colour = _status(hand, rules, has_stayed=False)
            with_gain = f"{status} {hand.gain:+}" if hand.gain else status
            status = wording.fitting(room.width - font.width(points) - 6, with_gain, status)
            scene.text(status, room.left + room.width - 1, y, colour, RIGHT)
        hand_view(scene, hand.cards, room, hand.at_rest, hand.at_rest)
