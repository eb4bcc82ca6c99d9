"""Snapshots of a seat: immutable, so that its views can be cached by them."""

import math
from functools import lru_cache
from typing import NamedTuple

from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.cards import Card
from cabinet.blackjack.rules.hand import Action, Hand, Outcome
from cabinet.blackjack.rules.round import Player, Round
from cabinet.blackjack.rules.rulesets import STANDARD, Rules, parse_rules
from cabinet.blackjack.table.questions import Question, ResumePrompt
from cabinet.blackjack.table.scores.targets import LAST_HANDS, Reach, reach
from cabinet.blackjack.table.seat import Choice, Grade, Seat
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import wording
from cabinet.language.languages import Language


class HandSnapshot(NamedTuple):
    cards: tuple[Card, ...]
    at_rest: int  # the others cannot be read yet, so a total must not give them away
    outcome: Outcome | None
    doubled: bool
    in_turn: bool
    gain: int


class PlayerSnapshot(NamedTuple):
    hands: tuple[HandSnapshot, ...]
    staked: int
    has_stayed: bool
    insurance: int


class Turn(NamedTuple):
    lit: Action
    allowed: tuple[Action, ...]


class SigningSnapshot(NamedTuple):
    initials: str
    cursor: int
    seconds: int


class FinishSnapshot(NamedTuple):
    is_shown: bool  # in place of the last hand
    is_match: bool
    score: int
    is_ranked: bool
    place: int | None  # from 0
    is_tonight: bool  # its place and `runs` are tonight's, as it is not among the best ever
    missed: int | None  # the next score up
    runs: tuple[tuple[str, int], ...]
    friends: tuple[tuple[int, int | None], ...]  # each seat, and its score if it has finished
    graded: int
    graded_best: int
    signing: SigningSnapshot | None


class SeatSnapshot(NamedTuple):
    in_play: bool
    placed: bool
    away: bool
    chips: int
    bet: int
    hand: int  # which of its match
    hands: int
    ask: Ask | None
    player: PlayerSnapshot | None  # in the round on the table
    is_left_out: bool  # of a round that is being dealt
    turn: Turn | None
    question: Question | None
    reach: Reach | None
    hint: Choice | None
    grade: Grade | None
    finish: FinishSnapshot | None
    asks_for_a_pause: str  # what to say while fire is taken to be a habit
    has_stick: bool
    has_knob: bool
    invitation: str
    countdown: int | None
    rules: Rules  # of the round on the table


class Standing(NamedTuple):
    """How a seat stands against others."""

    to_beat: int | None
    is_on_top: bool  # of a list that has others in it
    wins: int | None  # matches against the friends who are here


class ResumeSnapshot(NamedTuple):
    question: Question
    hands_left: int | None
    rules: Rules
    loses_its_rank: bool  # if it is carried on under these rules
    uses_a_credit: bool  # a new game
    new_game_seat: int | None  # if a new game would leave this stack waiting
    asks_for_a_pause: str
    has_stick: bool
    has_knob: bool


class RulesSnapshot(NamedTuple):
    rules: Rules
    hands: int
    by_paddle: bool


def rules_snapshot(table: Table) -> RulesSnapshot:
    # A stack under way keeps the length that it was sold with.
    hands = next((seat.hands for seat in table.seats if seat.in_play), table.seats.hands)
    return RulesSnapshot(table.in_force.rules, hands, table.controls.paddles.leads(1))


def player_on_show(table: Table, seat: Seat) -> Player | None:
    """Returns the player whose cards the seat shows. A new stack does not show the last one's."""
    dealer = table.dealer
    if dealer.round and (seat.rounds or dealer.is_dealing):
        return dealer.round.player(seat.number)
    return None


def invitation(tr: Language, table: Table, seat: Seat, needs_coin: str) -> str:
    """Returns the words that say how to take this seat."""
    if needs_coin and not seat.has_stack:
        return needs_coin
    if table.controls.has_stick(seat):
        if seat.waiting:
            return tr.term("invitation", "FIRE TO CARRY ON")
        return tr.term("invitation", "FIRE TO PLAY")
    first = table.seats.next_to_join() or seat
    if first.number > seat.number:
        return ""  # the question has gone past it, to a waiting stack
    if first is not seat:
        return tr.term("invitation", "AFTER SEAT {seat}", seat=first.number)
    if table.controls.paddles.leads(seat.number):
        return tr.term("invitation", "HOLD FIRE: ADD")
    return tr.term("invitation", "HOLD ← TO ADD")


def standing(table: Table, seat: Seat) -> Standing:
    wins = table.seats.rivals.wins.get(seat.number)
    if not (seat.in_play and seat.hands and seat.is_ranked):
        return Standing(None, False, wins)
    to_beat = table.score_to_beat(seat)
    has_rivals = seat.rounds > 0 and bool(table.seats.rankings[seat.contest])
    leads = all(table.seats[friend].chips <= seat.chips for friend in seat.friends)
    return Standing(to_beat, to_beat is None and has_rivals and leads, wins)


def resume_snapshot(tr: Language, table: Table, seat: Seat, prompt: ResumePrompt) -> ResumeSnapshot:
    controls, seats = table.controls, table.seats
    own, rules = parse_rules(seat.rules), table.in_force.rules
    if own and not seats.is_anyone_playing:
        rules = own
    new = seats.seat_for_new_game(seat)
    pause = wording.pause(tr, was_pressed=seats.guard(seat).was_pressed)
    return ResumeSnapshot(
        controls.resume.question(prompt),
        seat.hands - seat.rounds if seat.hands else None,
        rules,
        bool(seat.hands and seat.rounds and own and own.in_full != rules.in_full),
        seats.has_credit,
        None if new is seat else new.number,
        pause if controls.resume.ignores_fire(seat, prompt) else "",
        controls.has_stick(seat),
        controls.paddles.leads(seat.number),
    )


def seat_snapshot(
    tr: Language,
    table: Table,
    seat: Seat,
    moving: list[Card] | None,
    needs_coin: str,
    countdown: int | None,
) -> SeatSnapshot:
    """Returns the seat's snapshot. `moving` is the hand whose last card is on its way."""
    dealer = table.dealer
    round_, is_dealing = dealer.round, dealer.is_dealing
    ask, player, turn = table.asked(seat), None, None
    if round_ and (found := player_on_show(table, seat)):
        moved = next((hand for hand in found.hands if hand.cards is moving), None)
        player = _player_snapshot(round_, round_.changes, found, moved)
        if round_.turn and round_.turn[0] is found and dealer.asked_seat:
            turn = Turn(dealer.lit, dealer.choices)
    return SeatSnapshot(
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
        _reach(table, seat) if ask is Ask.BET else None,
        seat.hint,
        seat.grade,
        _finish_snapshot(table, seat, bool(player)) if seat.finished else None,
        _pause_words(tr, table, seat),
        table.controls.has_stick(seat),
        table.controls.paddles.leads(seat.number),
        "" if seat.in_play else invitation(tr, table, seat, needs_coin),
        countdown if ask else None,
        round_.rules if round_ else STANDARD,  # no word shows without a round
    )


def _reach(table: Table, seat: Seat) -> Reach | None:
    hands_left = seat.hands - seat.rounds
    if 0 < hands_left <= LAST_HANDS and (score := table.score_to_beat(seat)):
        return reach(seat.chips, score, hands_left)
    return None


def _pause_words(tr: Language, table: Table, seat: Seat) -> str:
    if seat.question or not (seat.finished and table.seats.ignores_fire(seat)):
        return ""
    return wording.pause(tr, was_pressed=table.seats.guard(seat).was_pressed)


@lru_cache(maxsize=8)
def _player_snapshot(
    round_: Round, changes: int, player: Player, moving: Hand | None
) -> PlayerSnapshot:
    in_turn = round_.turn[1] if round_.turn else None
    hands = tuple(
        HandSnapshot(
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
    return PlayerSnapshot(
        hands, staked, has_played and in_turn not in player.hands, player.insurance
    )


def _finish_snapshot(table: Table, seat: Seat, has_a_hand: bool) -> FinishSnapshot:
    rankings, signing = table.seats.rankings, seat.signing
    is_tonight = seat.run not in rankings[seat.contest]
    if is_tonight:
        rankings = table.seats.tonight
    has_more_to_say = bool(seat.hands or seat.chips or seat.run or seat.graded)
    return FinishSnapshot(
        not has_a_hand or (has_more_to_say and not seat.lingers),
        bool(seat.hands),
        seat.score,
        seat.is_ranked,
        rankings.place(seat.contest, seat.run),
        is_tonight,
        table.score_to_beat(seat) if seat.chips else None,
        tuple((run.initials, run.chips) for run in rankings[seat.contest]),
        tuple(seat.friends.items()),
        seat.graded,
        seat.graded_best,
        SigningSnapshot(signing.initials, signing.cursor, math.ceil(signing.seconds_left))
        if signing
        else None,
    )
