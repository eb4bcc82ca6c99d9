"""Runs a round at a watchable pace, and looks after the shoe."""

from collections.abc import Sequence

from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.cards import hard_total
from cabinet.blackjack.rules.hand import Action, Hand
from cabinet.blackjack.rules.round import Player, Round, Step
from cabinet.blackjack.rules.shoe import Shoe
from cabinet.blackjack.sounds import Cue
from cabinet.blackjack.table.rules_in_force import RulesInForce
from cabinet.frame.outbox import Outbox

SHUFFLE_FRAMES = 60
FRAMES_PER_CHIP = 2
# Each step's sound, and the pause after it in the cartridge's frames.
_STEPS = {
    Step.CARD: (Cue.CARD, 51),
    Step.INSURANCE: (None, 0),
    Step.ASK: (None, 0),
    Step.STAYED: (None, 12),
    Step.SURRENDERED: (None, 51),
    Step.BLACK_JACK: (Cue.BLACK_JACK, 109),
    Step.BUST: (Cue.BUST, 109),
    Step.WON_AT_ONCE: (Cue.BLACK_JACK, 109),
    Step.HOLE_CARD: (Cue.CARD, 48),
    Step.DEALER_BLACK_JACK: (Cue.BUST, 109),
    Step.SETTLED: (None, 60),
}


class Dealer:
    def __init__(self, in_force: RulesInForce, shoe: Shoe, outbox: Outbox) -> None:
        self._in_force = in_force
        self._outbox = outbox
        self.shoe = shoe
        self.round: Round | None = None  # stays on the table until the next deal
        self.lit = Action.STAY
        self.choices: tuple[Action, ...] = ()  # the latest offered in this turn
        self.step_age = 0.0
        self.shuffle_left = 0.0
        self.pause = 0.0
        self._asked: Hand | None = None
        self._ran_out = False

    @property
    def is_dealing(self) -> bool:
        return self.round is not None and self.round.step is not Step.SETTLED

    @property
    def is_paying(self) -> bool:
        return not self.is_dealing and self.pause > 0

    @property
    def is_resting(self) -> bool:
        return not self.is_dealing and self.pause <= 0

    @property
    def ask(self) -> Ask:
        if not (self.round and self.is_dealing):
            return Ask.BET
        return Ask.INSURANCE if self.round.offered_insurance else Ask.ACTION

    @property
    def asked_seat(self) -> int | None:
        """The seat whose hand has been asked for a choice, and is still being played."""
        turn = self.round.turn if self.round else None
        return turn[0].seat if turn and turn[1] is self._asked and self.choices else None

    @property
    def is_on_hard_21(self) -> bool:
        """Whether any card would bust the hand that is being asked."""
        return self._asked is not None and hard_total(self._asked.cards) == 21

    def seconds(self, cartridge_frames: float) -> float:
        return self._in_force.settings.seconds(cartridge_frames)

    def shuffle(self) -> None:
        self.shoe.shuffle(self._in_force.rules)
        self._show_shuffle()

    def shuffle_if_due(self) -> None:
        every_round = self._in_force.shuffles_every_round and self.shoe.dealt > 0
        if every_round or self.shoe.is_due(self._in_force.rules):
            self.shuffle()

    def begin(self, players: Sequence[Player]) -> None:
        self.shuffle_if_due()
        self.shoe.shuffle_discards()
        self.resume(Round(self._in_force.rules, self.shoe.deck(), players))

    def resume(self, round_: Round) -> None:
        self.round = round_
        self.pause = 0.0
        self._ran_out = round_.drawn > self.shoe.left
        if round_.choices:
            self._offer(round_)

    def light(self, action: Action) -> bool:
        if action not in self.choices or action is self.lit:
            return False
        self.lit = action
        return True

    def act(self, action: Action) -> None:
        assert self.round
        self.lit = action
        self.round.act(action)
        # After a hit the turn may go on, and the stick can already light its next choice.
        self.choices = (Action.HIT, Action.STAY) if self.lit is Action.HIT else ()
        self.pause = 0.0

    def tick(self, elapsed: float, *, may_go_on: bool) -> Step | None:
        """Takes the round's next step if it is due, and returns it."""
        self.step_age += elapsed
        self.shuffle_left = max(self.shuffle_left - elapsed, 0.0)
        # Lateness is carried into the next pause, so the pace is the same at any frame rate.
        self.pause = self.pause - elapsed if self.pause > 0 else 0.0
        round_ = self.round
        if not round_ or round_.is_asking or not self.is_dealing:
            return None
        if self.pause > 1e-6 or self.shuffle_left or not may_go_on:
            return None
        step = round_.advance()
        self.step_age = 0.0
        cue, frames = _STEPS[step]
        if step is Step.ASK:
            self._offer(round_)
        elif step in (Step.STAYED, Step.BUST, Step.WON_AT_ONCE):
            self.choices = ()
        elif step is Step.SETTLED:
            frames = max(frames, FRAMES_PER_CHIP * max(player.staked for player in round_.players))
            self.shoe.discard(round_.drawn, round_.rules)
            self.shuffle_if_due()
        elif round_.drawn > self.shoe.left and not self._ran_out:
            self._ran_out = True
            self._show_shuffle()
        self.pause += self.seconds(frames)
        if cue:
            self._outbox.emit(cue)
        return step

    def clear(self) -> None:
        self.round = None
        self.pause = 0.0
        self.shoe.shuffle(self._in_force.rules)

    def _offer(self, round_: Round) -> None:
        assert round_.turn
        self.choices = round_.choices
        if round_.turn[1] is not self._asked or self.is_on_hard_21:
            self._asked, self.lit = round_.turn[1], Action.STAY

    def _show_shuffle(self) -> None:
        self.shuffle_left = self.seconds(SHUFFLE_FRAMES)
        self._outbox.emit(Cue.SHUFFLE)
