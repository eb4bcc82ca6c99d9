"""What a push or a turn of the knob does to its seat.

Every direction already means something, so the rest is reached by holding left where that does
nothing more: at the lowest bet, in a turn, or at an empty table. What cannot be taken back is
then asked as a question. A paddle has no left: it holds fire, and its next bet brings the list.
"""

from collections.abc import Callable, Mapping

from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.rulesets import MAX_BET, MIN_BET
from cabinet.blackjack.table.coaching import give_grade
from cabinet.blackjack.table.controls.knob_zones import zone
from cabinet.blackjack.table.controls.resume_controls import ResumeControls
from cabinet.blackjack.table.dealer import Dealer
from cabinet.blackjack.table.questions import Option, Question, QuestionKind
from cabinet.blackjack.table.rules_in_force import RulesInForce
from cabinet.blackjack.table.seat import Choice, Seat
from cabinet.blackjack.table.seats import Seats
from cabinet.blackjack.table.signing import LETTERS, Signing
from cabinet.blackjack.table.timeouts import Timeouts
from cabinet.frame.controls import SEATS, Move, stick
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.inputs import Knob
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Beep

BET_STEPS = {Move.UP: 1, Move.DOWN: -1, Move.RIGHT: 5, Move.LEFT: -5}
ACTIONS = {
    Move.UP: Action.HIT,
    Move.DOWN: Action.STAY,
    Move.RIGHT: Action.DBLE,
    Move.LEFT: Action.SPLIT,
}
_REPEATS_IN_A_HOLD = 9  # about a second
_FIRE_HOLD_SECONDS = 2.0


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
        self.knobs: Mapping[int, Knob] = {}
        self.resume = ResumeControls(seats, in_force, timeouts, outbox, save)
        self.wants_rules = False
        self._left_repeats: dict[int, int] = {}  # by stick
        self._fire_held: dict[int, float] = {}  # by seat

    def asked(self, seat: Seat) -> Ask | None:
        return None if seat.prompted_in is None else self._dealer.ask

    def has_knob(self, seat: int) -> bool:
        return bool(self.knobs) and self.position(seat) is not None

    def has_stick(self, seat: Seat) -> bool:
        """Returns whether the seat has a stick of its own, or its turn with the shared one."""
        sticks = self._seats.sticks
        return sticks == len(SEATS) or self.seat_for(min(seat.number, sticks)) is seat

    def position(self, seat: int) -> float | None:
        """Returns the position of the seat's own paddle, or else of the shared one."""
        knob = self.knobs.get(seat) or self.knobs.get(min(seat, self._seats.sticks))
        return knob.position if knob else None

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
        if self._ends_a_hold(seat, push) or seat.ignores_input_for:
            return
        if not seat.in_play and self._seats.ignores_fire(seat):
            return
        if seat.signing:
            if seat.hands or not self._dealer.is_paying:
                self._sign(seat.signing, push)
        elif not seat.in_play:
            if is_fire:
                self._join(seat)
        elif is_fire:
            unseen = push.early and seat.prompted_in == frame_number - 1
            if seat.prompted_in is not None and not unseen:
                self._fire(seat)
        else:
            self._move(seat, push)

    def turn_knob(self, number: int) -> None:
        seat = self.seat_for(number)
        seat = self._seats[number] if seat.number in self.knobs else seat
        before = (seat.bet, self._dealer.lit, seat.question)
        self.follow_knob(seat)
        if before != (seat.bet, self._dealer.lit, seat.question):
            self._timeouts.touch()

    def follow_knob(self, seat: Seat) -> None:
        if (position := self.position(seat.number)) is None:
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

    def time_paddle_holds(self, frame: Frame) -> None:
        for number in filter(self.has_knob, self.knobs):
            seat, held = self.seat_for(number), self._fire_held.get(number, 0.0)
            if held < _FIRE_HOLD_SECONDS:
                is_held = stick(number, Move.FIRE) in frame.inputs.held
                is_held = is_held and not (seat.question or seat.resume_prompt)
                self._fire_held[number] = held + frame.inputs.elapsed if is_held else 0.0
            elif self.asked(seat) is Ask.BET or not seat.in_play:
                self._fire_held[number] = 0.0
                if seat.in_play:
                    options = (Option.BACK, *_more_options(seat))
                    self._ask(seat, Question(QuestionKind.MORE, options, Option.BACK))
                elif not any(each.in_play or each.signing for each in self._seats):
                    self.wants_rules = True

    def tick_resume_prompts(self, elapsed: float) -> None:
        for seat in self._seats.all:
            if seat.resume_prompt:
                has_knob = seat.number in self.knobs or self.has_stick(seat)
                position = self.position(seat.number) if has_knob else None
                self.resume.tick(seat, seat.resume_prompt, elapsed, position)

    def time_out(self, seat: Seat) -> None:
        """Answers for a seat that has run out of time: it stays, or goes without insurance."""
        self._answer(seat, Option.NO if self.asked(seat) is Ask.INSURANCE else Action.STAY)
        seat.away = True

    def _ends_a_hold(self, seat: Seat, push: Push) -> bool:
        """Acts on a hold of left that has just become long enough. Returns whether it had."""
        held = self._left_repeats.pop(push.stick, 0) + 1
        if not (push.move is Move.LEFT and push.repeat) or seat.question or seat.signing:
            return False
        ask, question = self.asked(seat), None
        if ask is Ask.BET and seat.bet == MIN_BET:
            question = Question(QuestionKind.MORE, _more_options(seat), None)
        elif ask is Ask.ACTION and Action.SURRENDER in self._dealer.choices:
            question = Question(QuestionKind.SURRENDER)
        elif any(each.in_play for each in self._seats) or not self._dealer.is_resting:
            return False
        self._left_repeats[push.stick] = held
        if held != _REPEATS_IN_A_HOLD:
            return False
        if question:
            self._ask(seat, question)
        else:
            self.wants_rules = True
        return True

    def _move(self, seat: Seat, push: Push) -> None:
        if question := seat.question:
            if push.repeat:
                return  # the hold that asked it may still be going on
            if option := question.option_at(push.move):
                self._light_option(seat, question, option)
                return
            if question.topic is QuestionKind.INSURANCE:
                return
            seat.question = None
        if self.asked(seat) is Ask.BET:
            self._set_bet(seat, seat.bet + BET_STEPS[push.move])
        elif seat.number == self._dealer.asked_seat and not push.repeat:
            self._light(ACTIONS[push.move])

    def _fire(self, seat: Seat) -> None:
        if seat.question and seat.question.lit:
            self._take_option(seat, seat.question.topic, seat.question.lit)
        elif self.asked(seat) is Ask.BET:
            seat.placed = True
            self._answered(seat)
        elif self._dealer.lit is Action.SURRENDER:
            self._ask(seat, Question(QuestionKind.SURRENDER))
        else:
            self._choose(seat, self._dealer.lit)

    def _take_option(self, seat: Seat, topic: QuestionKind, option: Option) -> None:
        seat.question = None
        if topic is QuestionKind.INSURANCE:
            self._choose(seat, option)
        elif option is Option.STAND_UP:
            self._ask(seat, Question(QuestionKind.STAND_UP))
        elif option is Option.YES and topic is QuestionKind.SURRENDER:
            self._choose(seat, Action.SURRENDER)
        else:
            self.wants_rules |= option is Option.RULES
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
        self._outbox.emit(Beep.MOVE)

    def _join(self, seat: Seat) -> None:
        if seat.finished and self._dealer.is_paying and not seat.hands:
            return  # a late press for the hand, not a wish to play again
        joined = self._seats.join(seat)
        self._outbox.emit(Beep.CONFIRM if joined else Beep.REFUSED)
        if joined:
            if self._dealer.is_resting:
                self._timeouts.start_waiting()
            self._save()

    def _sign(self, signing: Signing, push: Push) -> None:
        if not signing.finished and (not push.repeat or push.move in (Move.UP, Move.DOWN)):
            signing.push(push.move)
            self._outbox.emit(Beep.MOVE)
            if push.move is Move.FIRE:
                self._save()

    def _set_bet(self, seat: Seat, bet: int) -> None:
        bet = max(MIN_BET, min(bet, MAX_BET, seat.chips))
        if bet != seat.bet:
            seat.bet, seat.away = bet, False
            self._outbox.emit(Beep.MOVE)

    def _light(self, action: Action) -> None:
        if self._dealer.light(action):
            self._outbox.emit(Beep.MOVE)

    def _light_option(self, seat: Seat, question: Question, option: Option) -> None:
        if option is not question.lit:
            self._ask(seat, question._replace(lit=option))


def _more_options(seat: Seat) -> tuple[Option, ...]:
    """Returns what MORE offers. Nobody may stand up in a match, to stop while ahead."""
    return (Option.RULES, Option.STAND_UP) if seat.rounds and not seat.hands else (Option.RULES,)
