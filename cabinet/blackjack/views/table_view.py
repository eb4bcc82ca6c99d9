"""The table, from the back to the front: felt, dealer, seats, and whatever is on the move."""

import math

from cabinet.blackjack.rules.cards import Card
from cabinet.blackjack.rules.round import Round, Step
from cabinet.blackjack.rules.rulesets import STACK
from cabinet.blackjack.table.moments import MomentKind
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.table.timeouts import COUNTDOWN
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.art.palette import BLACK, BRASS, CREAM, FELTS, WOOD
from cabinet.blackjack.views.art.scenery import lamplight
from cabinet.blackjack.views.columns import Column, columns
from cabinet.blackjack.views.dealer_view import (
    dealer_room,
    dealer_view,
    motto_view,
    shoe_place,
    shoe_view,
)
from cabinet.blackjack.views.empty_seat_view import empty_seat_view
from cabinet.blackjack.views.hands import draw_arriving, draw_turning
from cabinet.blackjack.views.looks import invitation, player_on_show, seat_look
from cabinet.blackjack.views.message_view import draw_message
from cabinet.blackjack.views.moment_views import draw_moment, draw_rain
from cabinet.blackjack.views.resume_view import resume_look, resume_view
from cabinet.blackjack.views.seat_view import chips_view, seat_view
from cabinet.blackjack.views.wording import Keys
from cabinet.coins.price import Offer
from cabinet.graphics.scene import CENTRE, FOOTER_Y, HEIGHT, LINE, RIGHT, Scene
from cabinet.graphics.sprites import GOLD, WHITE
from cabinet.machine.game import Signs

FELT_HEIGHT = FOOTER_Y - LINE
_MOVE_FRAMES = 45  # of the cartridge's, for a card to arrive: less than the pause between cards

Columns = tuple[Column, ...]


def draw_table(
    scene: Scene, table: Table, signs: Signs, corner: str, offer: Offer, keys: Keys | None
) -> None:
    dealer = table.dealer
    round_ = dealer.round
    rules = round_.rules if round_ and dealer.is_dealing else table.in_force.rules
    scene.background = FELTS[0]
    scene.show(_felt_view)
    scene.show(_bar_view, rules.name, corner)
    riffle = int(dealer.shuffle_left * 24) % 3 if dealer.shuffle_left else None
    scene.show(shoe_view, _cards_left(table), riffle)
    progress = dealer.step_age / dealer.seconds(_MOVE_FRAMES)
    moving = _moving_hand(round_) if round_ and progress < 1 else None
    if round_:
        at_rest = len(round_.dealer) - (moving is round_.dealer)
        scene.show(dealer_view, tuple(round_.dealer), at_rest, round_.hole_up)
    else:
        scene.show(dealer_view, (), 0, False)
        scene.show(motto_view, rules)
    to_answer = table.timeouts.seconds_to_answer()
    countdown = max(math.ceil(to_answer), 0) if to_answer <= COUNTDOWN else None
    needs_coin = wording.needs_coin(offer)
    taken = [bool(seat.in_play or seat.finished or seat.resume_prompt) for seat in table.seats]
    places = columns(scene.width, tuple(taken))
    for seat, column in zip(table.seats, places, strict=True):
        if seat.in_play or seat.finished:
            scene.show(seat_view, column, seat_look(table, seat, moving, needs_coin, countdown))
            scene.show(chips_view, column.whole, seat.shown_chips)
        elif seat.resume_prompt:
            scene.show(resume_view, column, resume_look(table, seat, seat.resume_prompt))
            scene.show(chips_view, column.whole, seat.chips)
        else:
            words = invitation(table, seat, needs_coin)
            scene.show(empty_seat_view, column, words, seat.chips or STACK, seat.waiting)
    if keys:
        scene.show(_keys_view, keys, places)
    draw_message(scene, table, rules, signs, countdown)
    if table.moments.all:
        _draw_moments(scene, table, places)
    if round_ and moving:
        _draw_moving_card(scene, round_, places, moving, progress)


def _draw_moments(scene: Scene, table: Table, places: Columns) -> None:
    moments = [moment for moment in table.moments.all if moment.age is not None]
    if bank := next((moment for moment in moments if moment.kind is MomentKind.BANK), None):
        busy = [seat.in_play or (seat.signing and not seat.lingers) for seat in table.seats]
        draw_rain(scene, bank, tuple(each.whole for each in places if busy[each.seat - 1]))
    for moment in moments:
        if not moment.seat or moment is bank:
            draw_moment(scene, moment, None, 1)
        elif moment.kind is not MomentKind.BANK:
            seat = table.seats[moment.seat]
            player = player_on_show(table, seat)
            # Once a seat's cards have gone, a plaque would hide whatever took their place.
            if player and (seat.in_play or seat.lingers or moment.kind is MomentKind.FINISH):
                draw_moment(scene, moment, places[moment.seat - 1], len(player.hands))


def _moving_hand(round_: Round) -> list[Card] | None:
    if round_.step is Step.HOLE_CARD:
        return round_.dealer
    return round_.dealt_to if round_.step is Step.CARD else None


def _draw_moving_card(
    scene: Scene, round_: Round, places: Columns, cards: list[Card], progress: float
) -> None:
    room = dealer_room(scene)
    for player in round_.players:
        for index, hand in enumerate(player.hands):
            if hand.cards is cards:
                room = places[player.seat - 1].hand_room(index, len(player.hands))
    if round_.step is Step.HOLE_CARD:
        draw_turning(scene, tuple(cards), room, progress)
    else:
        is_hole = cards is round_.dealer and len(cards) == 2
        draw_arriving(scene, tuple(cards), room, shoe_place(scene), progress, is_hole)


def _cards_left(table: Table) -> int | None:
    """Returns the number of cards in the shoe, or None if every round gets a new shuffle."""
    dealer = table.dealer
    if table.in_force.shuffles_every_round:
        return None
    left = dealer.shoe.left - (dealer.round.drawn if dealer.round and dealer.is_dealing else 0)
    return left if left >= 0 else left + dealer.shoe.dealt


def _felt_view(scene: Scene) -> None:
    scene.scenery(lamplight(FELT_HEIGHT), LINE)
    scene.band(FOOTER_Y - 1, 1, BRASS)
    scene.band(FOOTER_Y, HEIGHT + scene.top + 1 - FOOTER_Y, WOOD)


def _bar_view(scene: Scene, rules: str, corner: str) -> None:
    scene.band(-scene.top, scene.top + LINE, BLACK)
    scene.band(LINE, 1, BRASS)
    scene.text(f"{rules} RULES", 3, 1, GOLD)
    scene.text(corner, scene.width - 3, 1, WHITE, RIGHT)


def _keys_view(scene: Scene, keys: Keys, places: Columns) -> None:
    for column in places:
        named = wording.seat_keys(keys, column.seat), wording.fire_key(keys, column.seat)
        text = wording.fitting(column.whole.width, *named)
        scene.text(text, column.whole.middle, FOOTER_Y + 1, CREAM, CENTRE)
