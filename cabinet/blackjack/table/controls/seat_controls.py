"""What a push or a turn of the knob does to its seat.

Every direction already means something, so the rest is reached by holding left where that does
nothing more: at the lowest bet, in a turn, or at an empty table. A paddle has no left, and holds
fire. Either way the bet is left as it was, and what cannot be taken back is asked as a question.
"""

from collections.abc import Callable
from itertools import compress

from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.rulesets import MAX_BET, MIN_BET
from cabinet.blackjack.sounds import Cue
from cabinet.blackjack.table.coaching import give_grade
from cabinet.blackjack.table.controls.holds import FireHolds, LeftHold, LeftHolds
from cabinet.blackjack.table.controls.knob_zones import zone
from cabinet.blackjack.table.controls.paddles import Paddles
from cabinet.blackjack.table.controls.resume_controls import ResumeControls
from cabinet.blackjack.table.controls.stick_moves import ACTIONS, bet_after, held_toward
from cabinet.blackjack.table.dealer import Dealer
from cabinet.blackjack.table.questions import Option, Question, QuestionKind
from cabinet.blackjack.table.rules_in_force import RulesInForce
from cabinet.blackjack.table.scores.signing import LETTERS, Signing
from cabinet.blackjack.table.seat import Choice, Seat
from cabinet.blackjack.table.seats import Seats
from cabinet.blackjack.table.timeouts import Timeouts
from cabinet.frame.controls import SEATS, Control, Move
from cabinet.frame.gestures import Push
from cabinet.frame.inputs import Inputs
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Beep


class SeatControls:
    def __init__(
        self,
        seats: Seats,
        dealer: Dealer,
        in_force: RulesInForce,
        timeouts: Timeouts,
        outbox: Outbox,
        save: Callable[[], None],
    ) -> None:
        self._seats, self._dealer, self._in_force = seats, dealer, in_force
        self._timeouts, self._outbox, self._save = timeouts, outbox, save
        self.paddles = Paddles(seats)
        self.resume = ResumeControls(seats, in_force, timeouts, outbox, save)
        self.wants_rules = False
        self.fire_holds = FireHolds()  # the deal waits for them, as one may take a bet back
        self._left_holds = LeftHolds()
        self._held_bets: dict[int, Seat] = {}  # by stick

    def asked(self, seat: Seat) -> Ask | None:
        return None if seat.prompted_in is None else self._dealer.ask

    def has_stick(self, seat: Seat) -> bool:
        """Returns whether the seat has a stick of its own, or its turn with the shared one."""
        sticks = self._seats.sticks
        return sticks == len(SEATS) or self.seat_for(min(seat.number, sticks)) is seat

    def seat_for(self, stick: int) -> Seat:
        seats = self._seats.played_by(stick)
        if len(seats) == 1:
            return seats[0]
        has_waiting = any(seat.waiting for seat in seats)
        return min(
            seats,
            key=lambda seat: (
                seat.number != self._dealer.asked_seat,
                not seat.signing,
                not seat.resume_prompt,
                not (seat.finished and seat.question),
                seat.prompted_in is None,
                not seat.in_play,
                seat.away,
                # Or a player who comes back would buy a new game at an empty seat.
                has_waiting and not seat.finished,
                not seat.waiting,
            ),
        )

    def push(self, push: Push, frame_number: int) -> None:
        seat = self.seat_for(push.stick)
        is_fire = push.move is Move.FIRE
        if seat.away and not push.repeat:
            seat.away = False
        if seat.resume_prompt:
            self.resume.push(seat, seat.resume_prompt, push)
            return
        hold = self._left_holds.follow(push)
        if (hold and self._is_held_left(seat, push, hold)) or seat.ignores_input_for:
            return
        if not (seat.in_play or seat.question) and self._seats.ignores_fire(seat):
            return
        if seat.signing:
            self._sign(seat.signing, push)
        elif not (seat.in_play or seat.question):
            if is_fire:
                self._join(seat, push.stick)
        elif is_fire:
            unseen = push.early and seat.prompted_in == frame_number - 1
            if (seat.prompted_in is not None or seat.question) and not unseen:
                self._fire(seat, push.stick)
        else:
            self._move(seat, push)

    def turn_knob(self, number: int) -> None:
        seat = self.seat_for(number)
        seat = self._seats[number] if seat.number in self.paddles.knobs else seat
        before = (seat.bet, self._dealer.lit, seat.question)
        self.follow_knob(seat)
        if before != (seat.bet, self._dealer.lit, seat.question):
            self._timeouts.touch()

    def follow_knob(self, seat: Seat) -> None:
        if (position := self.paddles.position(seat.number)) is None:
            return
        if seat.signing and not seat.signing.finished:
            seat.signing.choose(zone(position, len(LETTERS), seat.signing.letter))
        elif question := seat.question:
            options = question.options
            place = options.index(question.lit) if question.lit else 0
            self._light_option(seat, question, options[zone(position, len(options), place)])
        elif self.asked(seat) is Ask.BET:
            self._set_bet(seat, MIN_BET + zone(position, MAX_BET, seat.bet - MIN_BET))
        elif self.asked(seat) is Ask.ACTION:
            choices, lit = self._dealer.choices, self._dealer.lit
            self._light(choices[zone(position, len(choices), choices.index(lit))])

    def follow_stick(self, seat: Seat, held: frozenset[Control]) -> None:
        """Lights the choice that the stick is already held toward, as a turn's prompt opens."""
        move = held_toward(min(seat.number, self._seats.sticks), held)
        if move and self.asked(seat) is Ask.ACTION:
            self._light_by_stick(move, is_held=True)

    def time_paddle_holds(self, inputs: Inputs) -> None:
        for stick, is_long in self.fire_holds.ended(inputs):
            seat = self._held_bets.pop(stick)
            if is_long and seat.placed:
                seat.placed = False
                self._save()
                self._open_more(seat, Option.BACK)
            elif is_long and self._is_empty:
                self.wants_rules = True

    def more_options(self, seat: Seat) -> tuple[Option, ...]:
        """Returns what a hold at the bet offers. Nobody may stop a match while ahead."""
        may_stand_up = seat.rounds and not seat.hands
        may_add = seat in self._seats.shared and self._seats.next_to_join()
        offered = (True, may_stand_up, may_add)
        return tuple(compress((Option.RULES, Option.STAND_UP, Option.ADD_PLAYER), offered))

    def offer_a_rematch(self) -> None:
        """Asks a finished seat that shares a stick, since fire alone would not reach it."""
        asked = self._seats.rematch_to_offer()
        for seat in self._seats.shared:
            if seat.finished:
                question = seat.question or Question(QuestionKind.REMATCH)
                seat.question = question if seat is asked else None

    def tick_resume_prompts(self, elapsed: float) -> None:
        for seat in self._seats.all:
            if seat.resume_prompt:
                has_knob = seat.number in self.paddles.knobs or self.has_stick(seat)
                position = self.paddles.position(seat.number) if has_knob else None
                self.resume.tick(seat, seat.resume_prompt, elapsed, position)

    def time_out(self, seat: Seat) -> None:
        """Answers for a seat that has run out of time: it stays, or goes without insurance."""
        self._answer(seat, Option.NO if self.asked(seat) is Ask.INSURANCE else Action.STAY)
        seat.away = True

    @property
    def _is_empty(self) -> bool:
        is_taken = any(seat.in_play or seat.signing or seat.lingers for seat in self._seats)
        return self._dealer.is_resting and not is_taken

    def _begin_a_hold(self, seat: Seat, stick: int) -> None:
        if self.paddles.leads(seat.number):
            self._held_bets[stick] = seat
            self.fire_holds.begin(stick)

    def _is_held_left(self, seat: Seat, push: Push, hold: LeftHold) -> bool:
        """Counts a push to the left, and acts once it is a hold. Returns whether it is one."""
        ask = self.asked(seat)
        if hold.is_long or seat.question:
            return hold.is_long
        if ask is Ask.BET and hold.bet is None:
            hold.bet = seat.bet
        may_surrender = ask is Ask.ACTION and Action.SURRENDER in self._dealer.choices
        can_go_no_further = may_surrender or (ask is Ask.BET and seat.bet == MIN_BET)
        hold.repeats = hold.repeats + push.repeat if can_go_no_further or self._is_empty else 0
        if not hold.is_long:
            return False
        if may_surrender:
            self._ask(seat, Question(QuestionKind.SURRENDER))
        elif ask is Ask.BET:
            self._set_bet(seat, hold.bet or MIN_BET)
            self._open_more(seat, None)
        else:
            self.wants_rules = True
        return True

    def _open_more(self, seat: Seat, lit: Option | None) -> None:
        """Opens the list of options, or the rules if they are all that there is."""
        options = self.more_options(seat)
        if options == (Option.RULES,):
            self.wants_rules = True
        else:
            self._ask(seat, Question(QuestionKind.MORE, (lit, *options) if lit else options, lit))

    def _move(self, seat: Seat, push: Push) -> None:
        if question := seat.question:
            if push.repeat:
                return  # the hold that asked it may still be going on
            if option := question.option_at(push.move):
                self._light_option(seat, question, option)
                return
            if question.topic in (QuestionKind.INSURANCE, QuestionKind.REMATCH):
                return
            seat.question = None
        if self.asked(seat) is Ask.BET:
            self._set_bet(seat, bet_after(seat.bet, push.move))
        elif seat.number == self._dealer.asked_seat:
            self._light_by_stick(push.move, is_held=push.repeat)

    def _light_by_stick(self, move: Move, *, is_held: bool) -> None:
        # A stick that is still up from the last hit is no wish to bust.
        if not (is_held and self._dealer.is_on_hard_21):
            self._light(ACTIONS[move])

    def _fire(self, seat: Seat, stick: int) -> None:
        if seat.question and seat.question.lit:
            self._take_option(seat, seat.question.topic, seat.question.lit)
        elif self.asked(seat) is Ask.BET:
            seat.placed = True
            self._begin_a_hold(seat, stick)
            self._answered(seat)
        elif self._dealer.lit is Action.SURRENDER:
            self._ask(seat, Question(QuestionKind.SURRENDER))
        else:
            self._choose(seat, self._dealer.lit)

    def _take_option(self, seat: Seat, topic: QuestionKind, option: Option) -> None:
        seat.question = None
        if topic is QuestionKind.INSURANCE:
            self._choose(seat, option)
        elif topic is QuestionKind.REMATCH and option is Option.YES:
            self._seat(seat)
        elif option is Option.ADD_PLAYER:
            self._seat(self._seats.next_to_join())
        elif option is Option.STAND_UP:
            self._ask(seat, Question(QuestionKind.STAND_UP))
        elif option is Option.YES and topic is QuestionKind.SURRENDER:
            self._choose(seat, Action.SURRENDER)
        else:
            self.wants_rules |= option is Option.RULES
            seat.has_declined = topic is QuestionKind.REMATCH
            self._outbox.emit(Beep.CONFIRM)
            if option is Option.YES:
                self._seats.stand_up(seat)
                self._save()

    def _choose(self, seat: Seat, choice: Choice) -> None:
        assert self._dealer.round
        give_grade(self._in_force.settings.coach, self._dealer.round, seat, choice)
        self._answer(seat, choice)

    def _answer(self, seat: Seat, choice: Choice) -> None:
        if isinstance(choice, Action):
            self._dealer.act(choice)
        elif round_ := self._dealer.round:
            round_.insure(seat.number, takes_it=choice is Option.YES)
        self._answered(seat)

    def _answered(self, seat: Seat) -> None:
        seat.close_prompt()
        self._timeouts.start_waiting()
        self._outbox.emit(Beep.CONFIRM)
        self._save()

    def _ask(self, seat: Seat, question: Question) -> None:
        seat.question = question
        self._outbox.emit(Cue.CHOICE)

    def _join(self, seat: Seat, stick: int) -> None:
        if seat.finished and self._dealer.is_paying and not seat.hands:
            return  # a late press for the hand, not a wish to play again
        self._seat(seat)
        if self._is_empty and not seat.resume_prompt:
            self._begin_a_hold(seat, stick)

    def _seat(self, seat: Seat | None) -> None:
        joined = seat is not None and self._seats.join(seat)
        self._outbox.emit(Beep.CONFIRM if joined else Beep.REFUSED)
        if joined:
            if self._dealer.is_resting:
                self._timeouts.start_waiting()
            self._save()

    def _sign(self, signing: Signing, push: Push) -> None:
        if not signing.finished and (not push.repeat or push.move in (Move.UP, Move.DOWN)):
            signing.push(push.move)
            self._outbox.emit(Cue.CHOICE)
            if push.move is Move.FIRE:
                self._save()

    def _set_bet(self, seat: Seat, bet: int) -> None:
        bet = max(MIN_BET, min(bet, MAX_BET, seat.chips))
        if bet != seat.bet:
            seat.bet, seat.away = bet, False
            self._outbox.emit(Cue.CHOICE)

    def _light(self, action: Action) -> None:
        if self._dealer.light(action):
            self._outbox.emit(Cue.CHOICE)

    def _light_option(self, seat: Seat, question: Question, option: Option) -> None:
        if option is not question.lit:
            self._ask(seat, question._replace(lit=option))
