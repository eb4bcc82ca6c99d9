"""The table, from the back to the front: felt, dealer, seats, and whatever is on the move."""

from cabinet.blackjack.rules.cards import Card
from cabinet.blackjack.rules.round import Round, Step
from cabinet.blackjack.rules.rulesets import STACK, Rules
from cabinet.blackjack.table.moments import MomentKind
from cabinet.blackjack.table.seat import Seat
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import messages, price_words, wording
from cabinet.blackjack.views.keys import Keys, fire_key, seat_keys
from cabinet.blackjack.views.modern.art.palette import BLACK, BRASS, CREAM, FELTS, WOOD
from cabinet.blackjack.views.modern.art.scenery import lamplight
from cabinet.blackjack.views.modern.columns import Column, columns, footer_top
from cabinet.blackjack.views.modern.dealer_view import (
    dealer_room,
    dealer_view,
    motto_view,
    shoe_place,
    shoe_view,
)
from cabinet.blackjack.views.modern.empty_seat_view import empty_seat_view
from cabinet.blackjack.views.modern.hands import draw_arriving, draw_turning
from cabinet.blackjack.views.modern.header_view import chips_view, standing_view
from cabinet.blackjack.views.modern.message_view import draw_message
from cabinet.blackjack.views.modern.moment_views import draw_moment, draw_rain
from cabinet.blackjack.views.modern.resume_view import resume_view
from cabinet.blackjack.views.modern.seat_view import reach_view, seat_view
from cabinet.blackjack.views.snapshots import (
    SeatSnapshot,
    invitation,
    player_on_show,
    resume_snapshot,
    seat_snapshot,
    standing,
)
from cabinet.graphics.scene import CENTRE, LINE, RIGHT, Scene
from cabinet.graphics.sprites import GOLD, WHITE, Sprite
from cabinet.machine.game import Signs

_MOVE_FRAMES = 45  # of the cartridge's, for a card to arrive: less than the pause between cards

Columns = tuple[Column, ...]


def felt(height: int) -> Sprite:
    return lamplight(footer_top(height) - LINE)


def draw_table(
    scene: Scene, table: Table, signs: Signs, keys: Keys | None, corner: str = ""
) -> None:
    """Draws the table, with `corner` in place of the credits if it is given."""
    scene.use_whole_height()
    dealer, tr = table.dealer, scene.tr
    round_ = dealer.round
    rules = round_.rules if round_ and dealer.is_dealing else table.in_force.rules
    scene.background = FELTS[0]
    scene.show(_felt_view)
    scene.show(_bar_view, rules, corner or price_words.credit_line(tr, signs.offer))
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
    countdown, needs_coin = messages.countdown(table), price_words.seat_needs_coin(tr, signs.offer)
    taken = [bool(seat.in_play or seat.finished or seat.resume_prompt) for seat in table.seats]
    places = columns(scene.width, scene.height, tuple(taken))
    for seat, column in zip(table.seats, places, strict=True):
        if seat.in_play or seat.finished:
            snapshot = seat_snapshot(tr, table, seat, moving, needs_coin, countdown)
            _draw_seat(scene, table, seat, column, snapshot)
        elif seat.resume_prompt:
            scene.show(resume_view, column, resume_snapshot(tr, table, seat, seat.resume_prompt))
            scene.show(chips_view, column.whole, seat.chips)
        else:
            words = invitation(tr, table, seat, needs_coin)
            scene.show(empty_seat_view, column, words, seat.chips or STACK, seat.waiting)
        # The keys and the standing take turns on the rail.
        if seat.hands and not (seat.waiting or (keys and int(signs.now) % 6 >= 4)):
            scene.show(standing_view, column.whole, standing(table, seat))
        elif keys:
            scene.show(_keys_view, keys, column)
    draw_message(scene, table, rules, signs)
    if table.moments.all:
        _draw_moments(scene, table, places)
    if round_ and moving:
        _draw_moving_card(scene, round_, places, moving, progress)


def _draw_seat(scene: Scene, table: Table, seat: Seat, column: Column, shown: SeatSnapshot) -> None:
    scene.show(seat_view, column, shown)
    scene.show(chips_view, column.whole, seat.shown_chips)
    if shown.reach and not any(moment.seat == seat.number for moment in table.moments.all):
        scene.show(reach_view, column, shown.reach, len(shown.player.hands) if shown.player else 1)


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
    rail = footer_top(scene.height)
    scene.scenery(felt(scene.height), LINE)
    scene.band(rail - 1, 1, BRASS)
    scene.band(rail, scene.height + scene.top + 1 - rail, WOOD)


def _bar_view(scene: Scene, rules: Rules, corner: str) -> None:
    scene.band(-scene.top, scene.top + LINE, BLACK)
    scene.band(LINE, 1, BRASS)
    scene.text(scene.tr.translate(rules.title), 3, 1, GOLD)
    scene.text(corner, scene.width - 3, 1, WHITE, RIGHT)


def _keys_view(scene: Scene, keys: Keys, column: Column) -> None:
    named = seat_keys(keys, column.seat), fire_key(keys, column.seat)
    text = wording.fitting(column.whole.width, *named)
    scene.text(text, column.whole.middle, footer_top(scene.height) + 1, CREAM, CENTRE)
