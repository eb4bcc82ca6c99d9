"""The cartridge's table. Whatever it never showed appears only while it is needed."""

from collections.abc import Iterator

from cabinet.blackjack.rules.cards import RANKS
from cabinet.blackjack.table.seat import Choice, Seat
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import messages, price_words, wording
from cabinet.blackjack.views.cartridge import glyphs
from cabinet.blackjack.views.cartridge.cards_view import dealer_view
from cabinet.blackjack.views.cartridge.glyphs import INK, TABLE, WHITE
from cabinet.blackjack.views.cartridge.screen import (
    CARD_X,
    DEALER_ROWS,
    FOOT_Y,
    LEFT_EDGE,
    LETTERS,
    LINE,
    MIDDLE,
    RIGHT_EDGE,
    SEAT_LETTERS,
    WORD_Y,
    wrapped,
    write,
    write_lit,
)
from cabinet.blackjack.views.cartridge.seat_lines import CUT, cartridge_word, lines_of, resume_lines
from cabinet.blackjack.views.cartridge.seat_view import chips_view, lines_view, seat_view
from cabinet.blackjack.views.keys import Keys
from cabinet.blackjack.views.snapshots import invitation, resume_snapshot, seat_snapshot, standing
from cabinet.coins.wording import spare_phrase
from cabinet.graphics.scene import CENTRE, RIGHT, Scene
from cabinet.graphics.sprites import Colour, Sprite
from cabinet.language.languages import Language
from cabinet.machine.game import Signs

_MESSAGE_Y = DEALER_ROWS[1] + 3
_MARGIN_LETTERS = 8  # left of the dealer's cards
_TURN_SECONDS = 2  # for things that share a place


def art(tr: Language) -> Iterator[Sprite]:
    yield from (glyphs.card(rank, is_red=red) for rank in ("", *RANKS) for red in (False, True))
    for colour in (INK, WHITE):
        yield glyphs.lettering("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789?!/", colour)


def draw_table(
    scene: Scene, table: Table, signs: Signs, keys: Keys | None, message: str = ""
) -> None:
    """Draws the table, with a message in place of any of its own if one is given."""
    scene.background, round_, tr = TABLE, table.dealer.round, scene.tr
    cards = tuple(round_.dealer) if round_ else ()
    scene.show(dealer_view, cards, bool(round_ and round_.hole_up))
    needs_coin = price_words.seat_needs_coin(tr, signs.offer)
    is_shuffling = bool(table.dealer.shuffle_left)
    for seat in table.seats.all:
        if seat.in_play or seat.finished:
            snapshot = seat_snapshot(tr, table, seat, None, needs_coin, None)
            scene.show(seat_view, seat.number, snapshot, is_shuffling)
            scene.show(chips_view, seat.number, seat.shown_chips)
        else:
            _draw_empty_seat(scene, table, seat, needs_coin)
    offer = signs.offer
    credits = () if offer.price.free_play else (offer.credits, spare_phrase(offer, tr))
    scene.show(_margins_view, credits, is_shuffling and bool(round_))
    # A message has the dealer's second row, or if that is in use the seats' last.
    is_low = len(cards) > len(CARD_X)
    text, ground = (message, INK) if message else _message(tr, table, signs)
    if text:
        scene.show(message_view, text, FOOT_Y if is_low else _MESSAGE_Y, ground)
    if not (text and is_low):
        for seat in table.seats.all:
            if notes := _notes(tr, table, seat):
                scene.show(_note_view, seat.number, notes[_turn(signs) % len(notes)])


def notice_line(signs: Signs) -> str:
    """Returns the line of the notices whose turn it is."""
    lines = [line for notice in signs.notices for line in wrapped(notice)]
    return lines[_turn(signs) % len(lines)] if lines else ""


def message_view(scene: Scene, text: str, y: int, ground: Colour) -> None:
    write_lit(scene, text, MIDDLE, y, INK if ground == WHITE else WHITE, ground)


def _turn(signs: Signs) -> int:
    return int(signs.now) // _TURN_SECONDS


def _draw_empty_seat(scene: Scene, table: Table, seat: Seat, needs_coin: str) -> None:
    if seat.resume_prompt:
        lines = resume_lines(scene.tr, resume_snapshot(scene.tr, table, seat, seat.resume_prompt))
    elif seat.waiting or table.seats.has_credit:
        lines = lines_of(invitation(scene.tr, table, seat, needs_coin))
    else:
        return
    scene.show(lines_view, seat.number, lines, WORD_Y)
    if seat.waiting:
        scene.show(chips_view, seat.number, seat.chips)


def _message(tr: Language, table: Table, signs: Signs) -> tuple[str, Colour]:
    if warning := messages.warning(tr, table):
        return wording.within(LETTERS, *warning.wordings), INK
    return notice_line(signs), WHITE


def _notes(tr: Language, table: Table, seat: Seat) -> list[str]:
    """Returns what takes turns on the line under a seat: the coach, or how its match stands."""
    if seat.hint:
        return [_starred(tr, seat.hint)]
    notes = []
    if seat.grade and seat.in_play:
        best, was_played = seat.grade
        notes.append(tr.term("cartridge", "GOOD") if was_played else _starred(tr, best))
    if seat.hands and not seat.waiting:
        to_beat, _, wins = standing(table, seat)
        if seat.in_play:
            hand = seat.rounds + (not table.dealer.is_paying or not seat.rounds)
            notes.append(f"{hand}/{seat.hands}")
        notes += [f"> {to_beat}"] if to_beat else []
        notes += [tr.term("cartridge", "WON {matches}", matches=wins)] if wins is not None else []
    return notes


def _starred(tr: Language, choice: Choice) -> str:
    word = cartridge_word(tr, choice)
    return wording.within(SEAT_LETTERS, f"*{word}", word)


def _note_view(scene: Scene, seat: int, note: str) -> None:
    write(scene, note, CARD_X[seat], FOOT_Y, INK, CENTRE)


def _margins_view(scene: Scene, credits: tuple[int, str] | tuple[()], says_cut: bool) -> None:
    top = DEALER_ROWS[0]
    if credits:
        count, spare = credits
        in_full = scene.tr.term("cartridge", "CREDIT {credits}", credits=count)
        in_short = scene.tr.term("cartridge", "CR {credits}", credits=count)
        write(scene, wording.within(_MARGIN_LETTERS, in_full, in_short), LEFT_EDGE, top)
        write(scene, wording.within(_MARGIN_LETTERS, spare, "+"), LEFT_EDGE, top + LINE - 1)
    # The seats' own words are showing the round that has just been settled.
    write(scene, CUT if says_cut else "", RIGHT_EDGE, top, INK, RIGHT)
