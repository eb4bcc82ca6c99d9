"""The table: runs rounds one after another, opens prompts, and obeys the console's switches."""

from collections.abc import Mapping, Sequence
from random import Random

from cabinet.blackjack.events import Ask, Prompt, RoundPlayed, Tally
from cabinet.blackjack.log_lines import Ending
from cabinet.blackjack.rules.cards import spell
from cabinet.blackjack.rules.hand import Hand
from cabinet.blackjack.rules.round import Player, Round, Step
from cabinet.blackjack.rules.shoe import Shoe
from cabinet.blackjack.settings import Coach, GameSettings, TimeLimits
from cabinet.blackjack.sounds import Cue
from cabinet.blackjack.table.announcer import Announcer
from cabinet.blackjack.table.chip_counter import ChipCounter
from cabinet.blackjack.table.coaching import give_hint
from cabinet.blackjack.table.controls.console_switches import reset, select
from cabinet.blackjack.table.controls.seat_controls import SeatControls
from cabinet.blackjack.table.dealer import Dealer
from cabinet.blackjack.table.moments import Moments
from cabinet.blackjack.table.questions import Question, QuestionKind
from cabinet.blackjack.table.rules_in_force import RulesInForce
from cabinet.blackjack.table.scores.best_runs import Contest
from cabinet.blackjack.table.scores.listings import Listing, listings
from cabinet.blackjack.table.scores.targets import next_to_beat
from cabinet.blackjack.table.seat import Seat
from cabinet.blackjack.table.seats import SETUPS, Seats
from cabinet.blackjack.table.timeouts import Timeouts
from cabinet.blackjack.table.waiting import WaitingStacks
from cabinet.coins.cashier import Till
from cabinet.frame.controls import Control, Move
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.inputs import Knob
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Beep

_RESET_HOLD_TO_LEAVE = 3.0
_SAY_RULES_ARE_KEPT = 4.0  # seconds


class Table:
    def __init__(self, till: Till, outbox: Outbox, random: Random) -> None:
        self._till, self._outbox = till, outbox
        self.in_force = RulesInForce(GameSettings())
        self.seats = Seats(till, outbox)
        self.waiting = WaitingStacks(self.seats, till, outbox)
        self.dealer = Dealer(self.in_force, Shoe(random), outbox)
        self.timeouts = Timeouts(self.seats, self.dealer)
        self.chip_counter = ChipCounter(self.seats, self.dealer, outbox)
        self.moments = Moments(self.seats, outbox)
        self._announcer = Announcer(outbox)
        self.controls = SeatControls(
            self.seats, self.dealer, self.in_force, self.timeouts, outbox, self._save
        )
        self.rounds = 0  # ever played
        self.is_open = False
        self.selects_waiting = 0
        self.reset_waiting = False
        self.says_rules_are_kept = 0.0  # seconds, after the right switch is moved in a match
        self._reset_held = 0.0
        self._is_only_asking = True  # about a waiting stack: nobody has sat down yet
        self._frame = 0
        self._held: frozenset[Control] = frozenset()
        self._last_save = 0
        self._unannounced: RoundPlayed | None = None

    @property
    def knobs(self) -> Mapping[int, Knob]:
        return self.controls.paddles.knobs

    @property
    def may_change_rules(self) -> bool:
        """Whether the players may change the rules: not once a bet or a match depends on them."""
        is_bound = any(seat.placed or seat.is_in_a_match for seat in self.seats)
        return not (self.in_force.are_fixed or is_bound)

    @property
    def paid_stacks(self) -> int:
        return sum(seat.has_paid_stack for seat in self.seats)

    @property
    def is_deserted(self) -> bool:
        return not any(seat.in_play or seat.finished or seat.resume_prompt for seat in self.seats)

    @property
    def contest(self) -> Contest:
        """The contest that a new stack would enter."""
        return self._contest_of(self.in_force.settings.hands)

    def listings(self) -> list[Listing]:
        ever, tonight = self.seats.rankings, self.seats.tonight
        return listings(ever, tonight, self.contest, any_rules=not self.in_force.are_fixed)

    def score_to_beat(self, seat: Seat) -> int | None:
        """Returns the next score up from a match's chips, in the lists or among its friends."""
        if not (seat.hands and seat.is_ranked):
            return None
        contest = seat.contest if seat.rounds else self._contest_of(seat.hands)
        runs = (*self.seats.rankings[contest], *self.seats.tonight[contest])
        scores = [run.chips for run in runs if run is not seat.run]
        return next_to_beat(seat.chips, (*scores, *filter(None, seat.friends.values())))

    def _contest_of(self, hands: int) -> Contest:
        """Returns the contest that a stack of this length enters, if it is dealt to now."""
        rules = self.in_force.rules.in_full if hands else ""
        return Contest(hands, rules, self.in_force.settings.coach == Coach.HINT)

    def configure(self, settings: GameSettings, limits: TimeLimits, sticks: int) -> None:
        self.in_force.configure(settings)
        self.timeouts.limits = limits
        self.seats.sticks, self.seats.hands = sticks, settings.hands

    def read_controls(self, frame: Frame) -> None:
        """Reads the knobs and switches. The rules on show follow them even at a closed table."""
        self._frame = frame.number
        self.controls.paddles.read(frame)
        if frame.inputs.held is not self._held:
            self._held = frame.inputs.held
            self.in_force.read_switches(self._held)

    def tick_on_any_screen(self, frame: Frame) -> None:
        fired = [push.stick for push in frame.pushes if push.move is Move.FIRE]
        self.seats.watch_fire(frame.inputs.elapsed, fired)
        self.waiting.tick(frame.inputs.elapsed)
        if not self.is_open and self._till.free_play and Control.RESET in frame.gestures:
            self.waiting.end_all(Ending.RESET)
        self.seats.tonight.tick(frame.now, is_played=self.is_open)
        self.seats.rivals.tick(frame.now)
        self._keep_a_matchs_rules(frame)

    def open(self, numbers: Sequence[int], friends: Sequence[int] = ()) -> bool:
        """Seats these players, and returns whether any sat. `friends` did not make the press."""
        seats = self.seats
        joined = [(seats.seat_friend if n in friends else seats.join)(seats[n]) for n in numbers]
        self.is_open = any(joined)
        if self.is_open:
            self._reset_held = 0.0
            self._is_only_asking = not self.seats.is_anyone_playing
            self.dealer.shuffle()
            self._save()
        return self.is_open

    def update(self, frame: Frame) -> bool:
        """Returns whether the table stays open."""
        elapsed, is_resting = frame.inputs.elapsed, self.dealer.is_resting
        if frame.gestures and any(change.pressed for change in frame.inputs.changes):
            self.timeouts.touch()
        for message in frame.inputs.messages:
            if isinstance(message, Knob):
                self.controls.turn_knob(message.seat)
        # Presses come first: a prompt that opens below cannot be answered by one of them.
        for gesture in frame.gestures:
            if isinstance(gesture, Push):
                self.controls.push(gesture, frame.number)
            else:
                self.console(gesture)
        self.controls.time_paddle_holds(frame.inputs)
        if self._is_only_asking and self.is_deserted and frame.pushes:
            self.controls.wants_rules = True  # they have left the stacks, and want their own game
        self.controls.tick_resume_prompts(elapsed)
        self._run_timeouts(elapsed)
        if is_resting:
            self._between_rounds()
        step = self.dealer.tick(elapsed, may_go_on=self._is_saved())
        if step is Step.SETTLED:
            self._settle()
        if self._is_saved():
            self._announce()
        if step and self.dealer.round:
            self.chip_counter.start()
            self.moments.watch(self.dealer.round)
            if step is Step.SETTLED:
                self._announcer.results(self.dealer.round, self.moments.cheered())
        self._announcer.tick(elapsed, self.timeouts.seconds_to_lose_something())
        self.chip_counter.tick(elapsed)
        if self.moments.all:
            self.moments.tick(elapsed)
        if self._is_only_asking and any(seat.in_play or seat.finished for seat in self.seats):
            self._is_only_asking = False
        if self._should_close() and self.dealer.is_resting and not self._unannounced:
            self._close()
        return self.is_open

    def asked(self, seat: Seat) -> Ask | None:
        return self.controls.asked(seat)

    def console(self, control: Control) -> None:
        if control is Control.SELECT:
            self.selects_waiting = self.selects_waiting % len(SETUPS) + 1
        elif control is Control.RESET:
            self.reset_waiting = True
        elif control is Control.LEFT_DIFFICULTY and not self.dealer.is_dealing:
            self.dealer.shuffle()
        else:
            return
        if self.dealer.is_resting:
            self._obey_console()
        self._save()

    def _keep_a_matchs_rules(self, frame: Frame) -> None:
        if rules := self._rules_of_a_match():
            if not self.in_force.kept:
                self.in_force.keep(rules)
        elif self.in_force.kept:
            self.in_force.follow_a_new_choice()
        self.says_rules_are_kept = max(self.says_rules_are_kept - frame.inputs.elapsed, 0.0)
        if any(change.control is Control.RIGHT_DIFFICULTY for change in frame.inputs.changes):
            self.says_rules_are_kept = _SAY_RULES_ARE_KEPT if self.in_force.is_overruled else 0.0

    def _rules_of_a_match(self) -> str:
        """Returns the rules, in full, of any match that has had its first deal."""
        round_ = self.dealer.round
        for seat in self.seats.all:
            if seat.is_in_a_match:
                return seat.rules
            if seat.hands and round_ and self.dealer.is_dealing and round_.player(seat.number):
                return round_.rules.in_full
        return ""

    def _obey_console(self) -> None:
        for _ in range(self.selects_waiting):
            select(self.seats, free_play=self._till.free_play)
            self._outbox.emit(Beep.CONFIRM)
        if self.reset_waiting:
            if self._till.free_play:
                reset(self.seats)
                if not any(seat.is_in_a_match for seat in self.seats):
                    self.in_force.kept = None
            self.dealer.shuffle()
        self.selects_waiting, self.reset_waiting = 0, False
        for seat in self.seats:
            seat.close_prompt()
        self.timeouts.start_waiting()
        self._save()

    def _run_timeouts(self, elapsed: float) -> None:
        self._reset_held = self._reset_held + elapsed if Control.RESET in self._held else 0.0
        if self.seats.tick(elapsed):
            self._save()
        if not self.timeouts.tick(elapsed):
            return
        for seat in self.seats:
            if self.asked(seat) in (Ask.ACTION, Ask.INSURANCE):
                self.controls.time_out(seat)
            elif self.dealer.is_resting and seat.is_waited_for:
                seat.away = True

    def _between_rounds(self) -> None:
        if self.selects_waiting or self.reset_waiting:
            self._obey_console()
        if not self._till.free_play and self.seats.drop_free_stacks():
            self._save()
        if self.in_force.kept and not self.seats.is_anyone_playing:
            self.in_force.kept = None
        self.controls.offer_a_rematch()
        placed = self.seats.placed()
        if placed and not self._is_waiting_to_deal:
            self.dealer.begin([Player(seat.number, seat.chips, seat.bet) for seat in placed])
            self.moments.clear()
            self.seats.clear_old_matches()
            for seat in self.seats:
                seat.placed, seat.grade = False, None
                seat.close_prompt()
            self._save()

    @property
    def _is_waiting_to_deal(self) -> bool:
        is_undecided = self.seats.expects_friends or self.controls.fire_holds
        return bool(is_undecided) or any(seat.is_waited_for for seat in self.seats)

    def _settle(self) -> None:
        round_ = self.dealer.round
        assert round_
        self.seats.settle(round_, self.dealer.pause)
        has_match = any(self.seats[player.seat].hands for player in round_.players)
        if has_match and not self._rules_of_a_match():
            self.in_force.kept = None
        self.rounds += 1
        record = {"id": str(self.rounds), **round_.record()}
        self._outbox.save({Tally.ROUNDS: 1}).rounds.append(record)
        self._unannounced = RoundPlayed(record)
        self.timeouts.allow_a_countdown()
        self._save()

    def _announce(self) -> None:
        if self._unannounced:
            self._outbox.emit(self._unannounced)
            self._unannounced = None
        round_ = self.dealer.round
        if round_ and round_.choices and round_.turn:
            self._ask_about(round_, round_.turn[0].seat, round_.turn[1])
        elif round_ and round_.offered_insurance:
            for player in round_.players:
                if player.seat in round_.offered_insurance:
                    self._ask_about(round_, player.seat, player.hands[0])
        elif self.dealer.is_resting and not (self.selects_waiting or self.reset_waiting):
            for seat in self.seats:
                is_ready = seat.in_play and not (seat.placed or seat.ignores_input_for)
                if is_ready and seat.prompted_in is None:
                    self._prompt(seat, Prompt(seat.number, Ask.BET))
                    if seat.is_on_last_hand and not seat.away:
                        self._announcer.say(Cue.LAST_HAND)

    def _ask_about(self, round_: Round, number: int, hand: Hand) -> None:
        seat = self.seats[number]
        if seat.prompted_in is None:
            give_hint(self.in_force.settings.coach, round_, seat)
            cards, up_card = tuple(spell(hand.cards)), tuple(spell(round_.dealer[:1]))
            self._prompt(seat, Prompt(number, self.dealer.ask, cards, up_card))
            self._announcer.turn(hand)

    def _prompt(self, seat: Seat, prompt: Prompt) -> None:
        seat.prompted_in = self._frame
        if prompt.ask is Ask.INSURANCE:
            seat.question = Question(QuestionKind.INSURANCE)  # wherever a knob was left
        elif not seat.question:
            self.controls.follow_knob(seat)
            self.controls.follow_stick(seat, self._held)
        self._outbox.emit(prompt)

    def _should_close(self) -> bool:
        if self._is_left_by_reset or (self._is_only_asking and self.is_deserted):
            return True
        return self.timeouts.should_close()

    @property
    def _is_left_by_reset(self) -> bool:
        return self._till.free_play and self._reset_held >= _RESET_HOLD_TO_LEAVE

    def _close(self) -> None:
        self.is_open = False
        self.seats.leave_waiting(self.in_force.rules.in_full)
        if self._is_left_by_reset:
            self.waiting.end_all(Ending.RESET)
        self.in_force.standard_chosen, self.in_force.kept = False, None
        self.dealer.clear()
        self.moments.clear()
        self._save()

    def _save(self) -> None:
        self._last_save = self._outbox.save().serial

    def _is_saved(self) -> bool:
        """Returns whether the last press is on disk, as it must be before its card is shown."""
        return self._outbox.store_is_failing or self._outbox.is_on_disk(self._last_save)
