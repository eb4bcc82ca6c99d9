"""One seat, and the run that is being played in it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.rulesets import MIN_BET
from cabinet.blackjack.table.questions import Option, Question, ResumePrompt
from cabinet.blackjack.table.scores.best_runs import Contest, Run
from cabinet.blackjack.table.scores.signing import Signing

Choice = Action | Option


class Grade(NamedTuple):
    """The coach's verdict on a choice."""

    best: Choice
    was_played: bool


@dataclass(eq=False)
class Seat:
    number: int
    in_play: bool = False
    chips: int = 0
    bet: int = MIN_BET
    placed: bool = False
    away: bool = False  # missed a deal, so is not waited for until touched
    paid: bool = False
    shown_chips: int = 0  # counts toward the real figure

    # While its player is gone.
    waiting: bool = False
    waited: float = 0.0  # seconds on coin-op
    resume_prompt: ResumePrompt | None = None

    # The run so far.
    hands: int = 0  # in its match, fixed when the stack was given; 0 is open-ended
    rounds: int = 0
    peak: int = 0
    seconds: float = 0.0
    streak: int = 0  # rounds won since one was lost
    rules: str = ""  # in full, of its latest round
    rules_changed: bool = False
    hinted: bool = False
    graded: int = 0  # choices
    graded_best: int = 0
    # The other seats of its match's heat, and their scores once they finish.
    friends: dict[int, int | None] = field(default_factory=dict)

    # Its end.
    finished: bool = False  # the score stays up
    run: Run | None = None  # its entry in the best runs, or in tonight's
    signing: Signing | None = None
    lingers: float = 0.0  # seconds for which the last hand stays up
    over_for: float = 0.0  # seconds since it was signed, and its friends had all finished
    ignores_input_for: float = 0.0  # seconds in which a press was meant for what came before
    has_declined: bool = False  # a rematch

    # The open prompt.
    prompted_in: int | None = None  # the frame in which it appeared
    question: Question | None = None
    hint: Choice | None = None
    grade: Grade | None = None  # of the last answer

    @property
    def has_stack(self) -> bool:
        return self.chips > 0 and not self.finished

    @property
    def is_waited_for(self) -> bool:
        return self.in_play and not self.placed and not self.away

    @property
    def is_asked(self) -> bool:
        """Whether a prompt of any kind is open, for a player who is there."""
        is_prompted = self.prompted_in is not None and not self.away
        is_signing = self.signing and not self.lingers
        return is_prompted or bool(is_signing or self.question or self.resume_prompt)

    @property
    def has_paid_stack(self) -> bool:
        return self.paid and self.has_stack

    @property
    def is_in_a_match(self) -> bool:
        return bool(self.hands and self.rounds) and self.has_stack and not self.waiting

    @property
    def is_on_last_hand(self) -> bool:
        return self.in_play and self.rounds + 1 == self.hands

    @property
    def score(self) -> int:
        return self.chips if self.hands else self.peak

    @property
    def contest(self) -> Contest:
        return Contest(self.hands, self.rules if self.hands else "", self.hinted)

    @property
    def is_ranked(self) -> bool:
        return not (self.hands and self.rules_changed)

    def start_waiting(self) -> None:
        self.waiting = True
        self.in_play = self.placed = self.away = False
        self.shown_chips, self.grade, self.resume_prompt = self.chips, None, None
        self.close_prompt()

    def close_prompt(self) -> None:
        self.prompted_in = self.question = self.hint = None
