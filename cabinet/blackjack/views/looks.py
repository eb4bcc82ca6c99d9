"""Snapshots of what a seat looks like: immutable, so that its view can be cached by them."""

import math
from functools import lru_cache
from typing import NamedTuple

from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.cards import Card
from cabinet.blackjack.rules.hand import Action, Hand, Outcome
from cabinet.blackjack.rules.round import Player, Round
from cabinet.blackjack.rules.rulesets import STANDARD, Rules
from cabinet.blackjack.table.questions import Question
from cabinet.blackjack.table.seat import Choice, Grade, Seat
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import wording


class HandLook(NamedTuple):
    cards: tuple[Card, ...]
    at_rest: int  # the others cannot be read yet, so a total must not give them away
    outcome: Outcome | None
    doubled: bool
    in_turn: bool
    gain: int


class PlayerLook(NamedTuple):
    hands: tuple[HandLook, ...]
    staked: int
    has_stayed: bool
    insurance: int


class Turn(NamedTuple):
    lit: Action
    allowed: tuple[Action, ...]


class SigningLook(NamedTuple):
    initials: str
    cursor: int
    seconds: int


class FinishLook(NamedTuple):
    is_shown: bool  # in place of the last hand
    is_match: bool
    score: int
    is_ranked: bool
    place: int | None  # from 0
    runs: tuple[tuple[str, int], ...]
    friends: tuple[tuple[int, int | None], ...]  # each seat, and its score if it has finished
    graded: int
    graded_best: int
    signing: SigningLook | None


class SeatLook(NamedTuple):
    in_play: bool
    placed: bool
    away: bool
    chips: int
    bet: int
    hand: int  # which of its match
    hands: int
    ask: Ask | None
    player: PlayerLook | None  # in the round on the table
    is_left_out: bool  # of a round that is being dealt
    turn: Turn | None
    question: Question | None
    hint: Choice | None
    grade: Grade | None
    finish: FinishLook | None
    asks_for_a_pause: str  # what to say while fire is taken to be a habit
    has_stick: bool
    has_knob: bool
    invitation: str
    countdown: int | None
    rules: Rules  # of the round on the table


def player_on_show(table: Table, seat: Seat) -> Player | None:
    """Returns the player whose cards the seat shows. A new stack does not show the last one's."""
    dealer = table.dealer
    if dealer.round and (seat.rounds or dealer.is_dealing):
        return dealer.round.player(seat.number)
    return None


def invitation(table: Table, seat: Seat, needs_coin: str) -> str:
    """Returns the words that say how to take this seat."""
    if needs_coin and not seat.has_stack:
        return needs_coin
    verb = "CARRY ON" if seat.waiting else "JOIN"
    if table.controls.has_stick(seat):
        return f"FIRE TO {verb}"
    first = table.seats.next_to_join() or seat
    if first.number > seat.number:
        return ""  # Select has gone past it, to a waiting stack
    return f"SELECT TO {verb}" if first is seat else f"AFTER SEAT {first.number}"


def seat_look(
    table: Table, seat: Seat, moving: list[Card] | None, needs_coin: str, countdown: int | None
) -> SeatLook:
    """Returns the seat's snapshot. `moving` is the hand whose last card is on its way."""
    dealer = table.dealer
    round_, is_dealing = dealer.round, dealer.is_dealing
    ask, player, turn = table.asked(seat), None, None
    if round_ and (found := player_on_show(table, seat)):
        moved = next((hand for hand in found.hands if hand.cards is moving), None)
        player = _player_look(round_, round_.changes, found, moved)
        if round_.turn and round_.turn[0] is found and dealer.asked_seat:
            turn = Turn(dealer.lit, dealer.choices)
    return SeatLook(
        seat.in_play,
        seat.placed,
        seat.away,
        seat.chips,
        seat.bet,
        seat.hands and seat.rounds + (is_dealing or not player or not dealer.is_paying),
        seat.hands,
        ask,
        player,
        is_dealing and not player,
        turn,
        seat.question,
        seat.hint,
        seat.grade,
        _finish_look(table, seat, bool(player)) if seat.finished else None,
        _pause_words(table, seat),
        table.controls.has_stick(seat),
        table.controls.has_knob(seat.number),
        "" if seat.in_play else invitation(table, seat, needs_coin),
        countdown if ask else None,
        round_.rules if round_ else STANDARD,  # no word shows without a round
    )


def _pause_words(table: Table, seat: Seat) -> str:
    if not (seat.finished and table.seats.ignores_fire(seat)):
        return ""
    return wording.pause(was_pressed=table.seats.guard(seat).was_pressed)


@lru_cache(maxsize=8)
def _player_look(round_: Round, changes: int, player: Player, moving: Hand | None) -> PlayerLook:
    in_turn = round_.turn[1] if round_.turn else None
    hands = tuple(
        HandLook(
            tuple(hand.cards),
            len(hand.cards) - (hand is moving),
            hand.outcome,
            hand.doubled,
            hand is in_turn,
            hand.winnings,
        )
        for hand in player.hands
    )
    staked = sum(hand.stake for hand in player.hands)
    has_played = len(player.actions) > bool(player.insurance)
    return PlayerLook(hands, staked, has_played and in_turn not in player.hands, player.insurance)


def _finish_look(table: Table, seat: Seat, has_a_hand: bool) -> FinishLook:
    rankings, signing = table.seats.rankings, seat.signing
    has_more_to_say = bool(seat.hands or seat.chips or seat.run or seat.graded)
    return FinishLook(
        not has_a_hand or (has_more_to_say and not seat.lingers),
        bool(seat.hands),
        seat.score,
        seat.is_ranked,
        rankings.place(seat.contest, seat.run),
        tuple((run.initials, run.chips) for run in rankings[seat.contest]),
        tuple(seat.friends.items()),
        seat.graded,
        seat.graded_best,
        SigningLook(signing.initials, signing.cursor, math.ceil(signing.seconds_left))
        if signing
        else None,
    )
