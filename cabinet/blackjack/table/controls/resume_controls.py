"""Works the prompt at a waiting stack: carry on, start a new game, or leave it to its owner.

A new game ends the stack, so fire alone takes it only just after a coin, and only after a pause.
Otherwise it is asked as a question that starts on NO, which leads back to carrying on.
"""

from collections.abc import Callable

from cabinet.blackjack.sounds import Cue
from cabinet.blackjack.table.controls.knob_zones import SMALLEST_TURN, zone
from cabinet.blackjack.table.questions import Option, Question, QuestionKind, ResumePrompt
from cabinet.blackjack.table.rules_in_force import RulesInForce
from cabinet.blackjack.table.seat import Seat
from cabinet.blackjack.table.seats import Seats
from cabinet.blackjack.table.timeouts import Timeouts
from cabinet.frame.controls import Move
from cabinet.frame.gestures import Push
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Beep

_IDLE_SECONDS = 30.0


class ResumeControls:
    def __init__(
        self,
        seats: Seats,
        in_force: RulesInForce,
        timeouts: Timeouts,
        outbox: Outbox,
        save: Callable[[], None],
    ) -> None:
        self._seats, self._in_force, self._timeouts = seats, in_force, timeouts
        self._outbox, self._save = outbox, save

    def question(self, prompt: ResumePrompt) -> Question:
        """Returns what is on offer just now, since credits come and go while it is asked."""
        options = (Option.LEAVE, Option.CARRY_ON)
        if not self._seats.may_start_a_game:
            question = Question(QuestionKind.RESUME, options, Option.CARRY_ON)
        elif prompt.is_confirming:
            question = Question(QuestionKind.NEW_GAME)
        else:
            lit = Option.NEW_GAME if self._seats.has_credit else Option.CARRY_ON
            question = Question(QuestionKind.RESUME, (*options, Option.NEW_GAME), lit)
        if prompt.chosen in question.options:
            return question._replace(lit=prompt.chosen)
        return question

    def ignores_fire(self, seat: Seat, prompt: ResumePrompt) -> bool:
        """Returns whether fire would end the stack, and has not yet had its pause."""
        is_lit = self.question(prompt).lit is Option.NEW_GAME
        is_unasked = is_lit and not prompt.chosen and self._seats.has_new_coin
        return is_unasked and self._seats.guard(seat).is_up

    def push(self, seat: Seat, prompt: ResumePrompt, push: Push) -> None:
        prompt.idle = 0.0
        question = self.question(prompt)
        if push.move is Move.FIRE:
            if not self.ignores_fire(seat, prompt):
                self._take(seat, prompt, question.lit)
        elif not push.repeat and (option := question.option_at(push.move)):
            self._light(prompt, option)

    def tick(
        self, seat: Seat, prompt: ResumePrompt, elapsed: float, position: float | None
    ) -> None:
        """Follows the seat's knob, if it has one, and closes a prompt that nobody answers."""
        if position is not None:
            self._follow_knob(prompt, position)
        prompt.idle += elapsed
        if prompt.idle >= _IDLE_SECONDS:
            seat.resume_prompt = None

    def _follow_knob(self, prompt: ResumePrompt, position: float) -> None:
        if prompt.knob_at_rest is None:
            prompt.knob_at_rest = position
        is_new_turn = not prompt.is_turned and abs(position - prompt.knob_at_rest) >= SMALLEST_TURN
        if not (prompt.is_turned or is_new_turn):
            return
        prompt.is_turned = True
        question = self.question(prompt)
        options = question.options
        option = options[zone(position, len(options), options.index(question.lit or options[0]))]
        if is_new_turn or option is not question.lit:
            prompt.idle = 0.0
            self._timeouts.touch()
            self._light(prompt, option)

    def _light(self, prompt: ResumePrompt, option: Option) -> None:
        prompt.chosen = option
        self._outbox.emit(Cue.CHOICE)

    def _take(self, seat: Seat, prompt: ResumePrompt, option: Option | None) -> None:
        self._outbox.emit(Beep.CONFIRM)
        if option is Option.NO:
            seat.resume_prompt = ResumePrompt(chosen=Option.CARRY_ON)
        elif option is Option.NEW_GAME and not self._seats.has_new_coin:
            seat.resume_prompt = ResumePrompt(is_confirming=True)
        elif option is Option.LEAVE:
            self._pass_on(seat)
        elif option is Option.CARRY_ON:
            self._carry_on(seat)
            self._save()
        else:
            seat.resume_prompt = None
            self._seats.start_game(self._seats.seat_for_new_game(seat))
            self._save()

    def _carry_on(self, seat: Seat) -> None:
        if not self._seats.is_anyone_playing:
            self._in_force.keep(seat.rules)
        self._seats.carry_on(seat)
        # Whoever came back for one stack is not offered the end of a friend's.
        self._pass_on(seat, Option.CARRY_ON)

    def _pass_on(self, seat: Seat, chosen: Option | None = None) -> None:
        """Closes the prompt, and asks about the next stack that waits for the same stick."""
        seat.resume_prompt = None
        for other in self._seats.sharing_with(seat):
            if other.waiting and other.number > seat.number:
                self._seats.ask_to_resume(other, chosen)
                return
