"""The three seats: who is in play, where their stacks come from, and how their runs end."""

import math
from collections.abc import Iterator, Sequence

from cabinet.blackjack.events import Tally
from cabinet.blackjack.log_lines import Ending, GameLine
from cabinet.blackjack.rules.round import Round
from cabinet.blackjack.rules.rulesets import BANK, MIN_BET, STACK
from cabinet.blackjack.table.fire_guard import PAUSE, FireGuard
from cabinet.blackjack.table.questions import Option, ResumePrompt
from cabinet.blackjack.table.rivals import Rivals
from cabinet.blackjack.table.scores.best_runs import OPEN_ENDED, WORTH_SIGNING, BestRuns, Run
from cabinet.blackjack.table.scores.signing import Signing
from cabinet.blackjack.table.scores.tonight import Tonight
from cabinet.blackjack.table.seat import Seat
from cabinet.coins.cashier import Till
from cabinet.frame.bookkeeping import Topic
from cabinet.frame.controls import SEATS
from cabinet.frame.log_lines import LogLine
from cabinet.frame.outbox import Outbox

SETUPS: tuple[tuple[int, ...], ...] = ((1,), (2, 3), (2,), (3,), (1, 2, 3), (1, 2), (1, 3))
FIRST_BET_IN_A_MATCH = 10
LOOK_AT_THE_BANK = 4.0  # seconds
_LOOK_AT_LAST_HAND = 1.8
_LOOK_AT_FINISH = 10.0
_STRAY_PRESS = 0.7  # seconds after a seat changes by itself, in which no push counts
_WAIT_FOR_FRIENDS = 2.0
_NEW_COIN = 60.0  # seconds for which a coin is taken as a wish for a new game


class Seats:
    def __init__(self, till: Till, outbox: Outbox) -> None:
        self._till, self._outbox = till, outbox
        self.sticks = len(SEATS)  # fitted
        self.hands = 0  # in a new stack's match
        self.rankings = BestRuns()
        self.tonight = Tonight()
        self.rivals = Rivals(self)
        self.all = [Seat(number) for number in SEATS]
        self.setup = SETUPS[0]
        self._guards = {stick: FireGuard() for stick in SEATS}
        self._coin_age = math.inf
        self._friends_due_in = 0.0

    def __iter__(self) -> Iterator[Seat]:
        return iter(self.all)

    def __getitem__(self, number: int) -> Seat:
        return self.all[number - 1]

    @property
    def best_runs(self) -> Sequence[Run]:
        return self.rankings[OPEN_ENDED]

    @property
    def shared(self) -> list[Seat]:
        """The seats that pass one stick around."""
        return self.played_by(self.sticks) if self.sticks < len(SEATS) else []

    @property
    def is_anyone_playing(self) -> bool:
        return any(seat.in_play for seat in self.all)

    @property
    def has_credit(self) -> bool:
        """Whether there is a credit in hand that a new game would spend."""
        return not self._till.free_play and self._till.credits > 0

    @property
    def has_new_coin(self) -> bool:
        """Whether a credit has just been paid for, and nobody has started a game since."""
        return self._coin_age < _NEW_COIN and self.has_credit

    @property
    def may_start_a_game(self) -> bool:
        return self._till.free_play or self.has_credit

    @property
    def expects_friends(self) -> bool:
        """Whether the first deal is being held back for a moment, in case more sit down."""
        has_room = self._friends_due_in > 0 and not all(seat.in_play for seat in self.all)
        return has_room and self.may_start_a_game

    def guard(self, seat: Seat) -> FireGuard:
        return self._guards[min(seat.number, self.sticks)]

    def ignores_fire(self, seat: Seat) -> bool:
        """Returns whether fire at a seat that is not in play is taken to be a habit."""
        is_at_stake = seat.signing or seat.waiting or self.has_credit
        return bool(is_at_stake) and self.guard(seat).is_up

    def watch_fire(self, elapsed: float, sticks: Sequence[int]) -> None:
        """Lets time pass on any screen, and notes the sticks whose fire was pressed."""
        self._coin_age += elapsed
        for guard in self._guards.values():
            guard.tick(elapsed)
        for stick in sticks:
            self.guard(self[stick]).press()

    def coin_taken(self) -> None:
        """Notes a coin, and lets whoever paid start at once unless fire is being drummed."""
        self._coin_age = 0.0
        for seat in self:
            seat.has_declined = False
            sharing, guard = self.sharing_with(seat), self.guard(seat)
            is_asked = any(each.signing or each.resume_prompt for each in sharing)
            if seat.resume_prompt:
                guard.put_up(PAUSE)  # what fire would do is about to change
            elif not (self.has_credit or is_asked or guard.is_in_a_rhythm):
                guard.lower()

    def placed(self) -> list[Seat]:
        return [seat for seat in self.all if seat.placed]

    def played_by(self, stick: int) -> list[Seat]:
        """Returns a stick's seats. The last stick fitted also plays those to its right."""
        return self.all[stick - 1 :] if stick == self.sticks else [self[stick]]

    def sharing_with(self, seat: Seat) -> list[Seat]:
        """Returns the seats that are worked by the same stick, itself among them."""
        return self.played_by(min(seat.number, self.sticks))

    def waiting_for(self, stick: int) -> Seat | None:
        return next((seat for seat in self.played_by(stick) if seat.waiting), None)

    def seat_for_new_game(self, waiting: Seat) -> Seat:
        """Returns the first seat of its stick that has no stack, unless its own comes sooner."""
        sharing = self.sharing_with(waiting)
        return next(s for s in sharing if s is waiting or not (s.has_stack or s.signing))

    def next_to_join(self) -> Seat | None:
        """Returns the seat that Select would fill, among those that share a stick."""
        asked = max((seat.number for seat in self.shared if seat.resume_prompt), default=0)
        vacant = (seat for seat in self.shared if not (seat.in_play or seat.signing))
        return next((seat for seat in vacant if seat.number > asked), None)

    def join(self, seat: Seat) -> bool:
        """Seats a player, or asks about the stack that waits there. Returns whether it could."""
        if seat.waiting:
            self.ask_to_resume(seat)
        elif seat.has_stack and (self._till.free_play or seat.paid):
            self.carry_on(seat)
        else:
            return self.start_game(seat)
        return True

    def seat_friend(self, seat: Seat) -> bool:
        """Seats a player whom another has brought to the table. Returns whether it could."""
        has_joined = self.join(seat)
        if seat.in_play:
            seat.ignores_input_for = _STRAY_PRESS  # they may be about to press fire too
        return has_joined

    def rematch_to_offer(self) -> Seat | None:
        """Returns a finished seat whose stick has just gone on to a new game at another seat."""
        if self.may_start_a_game and any(seat.in_play and not seat.rounds for seat in self.shared):
            for seat in self.shared:
                if seat.finished and not (seat.signing or seat.lingers or seat.has_declined):
                    return seat
        return None

    def ask_to_resume(self, seat: Seat, chosen: Option | None = None) -> None:
        seat.resume_prompt = ResumePrompt(chosen)
        self.guard(seat).put_up(PAUSE)

    def carry_on(self, seat: Seat) -> None:
        seat.in_play, seat.away = True, False
        seat.waiting, seat.waited, seat.resume_prompt = False, 0.0, None
        self.setup = tuple(each.number for each in self if each.in_play)

    def start_game(self, seat: Seat) -> bool:
        """Gives the seat a new stack in place of any that it has. Returns whether it could."""
        if not (self._till.free_play or self._till.spend()):
            return False
        self._coin_age = math.inf
        company = [other for other in self if other.in_play]
        if (self.has_credit or company) and not any(other.rounds for other in company):
            self._friends_due_in = _WAIT_FOR_FRIENDS
        self.end_stack(seat, Ending.NEW_GAME)
        self.give_stack(seat, paid=not self._till.free_play)
        self.carry_on(seat)
        return True

    def tick(self, elapsed: float) -> bool:
        """Runs the seats' timers. Returns whether any initials were finished."""
        signed = False
        self._friends_due_in = max(self._friends_due_in - elapsed, 0.0)
        for seat in self.all:
            if seat.ignores_input_for:
                seat.ignores_input_for = max(seat.ignores_input_for - elapsed, 0.0)
            if seat.in_play:
                seat.seconds += elapsed
            elif seat.finished:
                seat.lingers = max(seat.lingers - elapsed, 0.0)
                if seat.signing:
                    seat.signing.seconds_left -= 0.0 if seat.lingers else elapsed
                    if seat.signing.finished:
                        seat.signing, signed = None, True
                        seat.ignores_input_for = _STRAY_PRESS
                        self.guard(seat).put_up(_STRAY_PRESS)
                elif None not in seat.friends.values():
                    seat.over_for += elapsed
        return signed

    def clear_old_matches(self) -> None:
        """Empties the seats whose finished matches have been on show for long enough."""
        for seat in self:
            if seat.hands and seat.over_for >= _LOOK_AT_FINISH:
                self.empty(seat)

    def settle(self, round_: Round, paying_seconds: float) -> None:
        seats = [self[player.seat] for player in round_.players]
        for seat, player in zip(seats, round_.players, strict=True):
            if player.chips_after != player.chips:
                seat.streak = seat.streak + 1 if player.chips_after > player.chips else 0
            seat.chips = player.chips_after
            seat.bet = max(min(seat.bet, seat.chips), MIN_BET)
            seat.peak = max(seat.peak, seat.chips)
            if seat.rounds and seat.rules not in ("", round_.rules.in_full):
                seat.rules_changed = True
            seat.rules = round_.rules.in_full
            seat.rounds += 1
        self.rivals.meet(seats)
        for seat in seats:
            if seat.rounds == seat.hands or not 0 < seat.chips < BANK:
                self._finish(seat, least=1 if seat.hands else WORTH_SIGNING)
                has_broken_bank = seat.chips >= BANK
                look = LOOK_AT_THE_BANK if has_broken_bank else _LOOK_AT_LAST_HAND
                seat.lingers = paying_seconds + look
                # An open stack that is simply lost takes the next press once it has been counted.
                if seat.hands or seat.signing or has_broken_bank:
                    seat.ignores_input_for = seat.lingers + _STRAY_PRESS
                self.guard(seat).put_up(seat.lingers + _STRAY_PRESS)
        self.rivals.drop_the_absent()

    def stand_up(self, seat: Seat) -> None:
        seat.close_prompt()
        self._finish(seat, least=1)
        seat.ignores_input_for = _STRAY_PRESS
        self.guard(seat).put_up(_STRAY_PRESS)

    def drop_free_stacks(self) -> bool:
        """Removes the stacks that were not paid for. Returns whether there were any."""
        free = [seat for seat in self if seat.has_stack and not seat.paid]
        for seat in free:
            self.empty(seat)
        return bool(free)

    def leave_waiting(self, rules: str) -> None:
        """Clears the seats of a table that closes under these rules, but for unfinished stacks."""
        for seat in self:
            is_as_new = not (seat.paid or seat.rounds) and seat.chips == STACK
            if seat.has_stack and not is_as_new:
                seat.rules = seat.rules or rules
                self.rivals.leave(seat)
                seat.start_waiting()
            else:
                self.empty(seat)
        self.setup, self._coin_age = SETUPS[0], math.inf

    def end_stack(self, seat: Seat, why: Ending) -> None:
        """Empties the seat before its run is over. A match that is ended so has no score."""
        if seat.has_stack and not seat.hands and seat.peak >= WORTH_SIGNING:
            self.rankings.enter(seat.contest, Run(seat.peak, seat.rounds))
        if seat.has_paid_stack:
            left = seat.hands - seat.rounds if seat.hands else 0
            line = LogLine.of(GameLine.PAID_STACK_ENDED, seat.number, seat.chips, left, why)
            self._outbox.note(Topic.CREDIT, line)
        self.empty(seat)
        self._outbox.save()

    def _finish(self, seat: Seat, *, least: int) -> None:
        """Ends the seat's run, and enters it in the best runs if it scored at least `least`."""
        self._till.game_over(seat.seconds)
        seat.in_play, seat.finished = False, True
        if seat.chips >= BANK:
            self._outbox.save({Tally.BANKS_BROKEN: 1})
        self.rivals.finish(seat)
        if seat.is_ranked and seat.score >= least:
            run = Run(seat.score, seat.rounds)
            is_listed = self.rankings.enter(seat.contest, run)
            if self.tonight.enter(seat.contest, run) or is_listed:
                seat.run, seat.signing = run, Signing(run)

    def empty(self, seat: Seat) -> None:
        if seat.has_stack and (seat.rounds or seat.paid):
            self._till.game_over(seat.seconds)
        self.rivals.leave(seat)
        vars(seat).update(vars(Seat(seat.number)))

    def give_stack(self, seat: Seat, *, paid: bool) -> None:
        bet = seat.bet if seat.has_stack else FIRST_BET_IN_A_MATCH if self.hands else MIN_BET
        self.empty(seat)
        seat.chips = seat.shown_chips = seat.peak = STACK
        seat.bet, seat.paid, seat.hands = bet, paid, self.hands
