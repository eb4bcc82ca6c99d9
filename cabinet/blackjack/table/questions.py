"""What a seat can be asked besides its bet and its play."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from cabinet.frame.controls import Move


class QuestionKind(Enum):
    MORE = auto()
    STAND_UP = auto()
    SURRENDER = auto()
    INSURANCE = auto()
    RESUME = auto()
    NEW_GAME = auto()
    REMATCH = auto()


class Option(Enum):
    BACK = auto()
    RULES = auto()
    STAND_UP = auto()
    ADD_PLAYER = auto()
    NO = auto()
    YES = auto()
    CARRY_ON = auto()
    NEW_GAME = auto()
    LEAVE = auto()


PUSHES = {
    Option.BACK: Move.RIGHT,
    Option.RULES: Move.DOWN,
    Option.STAND_UP: Move.LEFT,
    Option.ADD_PLAYER: Move.UP,
    Option.NO: Move.LEFT,
    Option.YES: Move.RIGHT,
    Option.CARRY_ON: Move.UP,
    Option.NEW_GAME: Move.DOWN,
    Option.LEAVE: Move.LEFT,
}


class Question(NamedTuple):
    """A question to a seat. It starts on the answer that costs nothing, in case of a stray fire."""

    topic: QuestionKind
    options: tuple[Option, ...] = (Option.NO, Option.YES)  # in the order of a paddle's zones
    lit: Option | None = Option.NO  # with none, fire goes on to the prompt behind it

    def option_at(self, move: Move) -> Option | None:
        return next((option for option in self.options if PUSHES[option] is move), None)


@dataclass
class ResumePrompt:
    """The open prompt at a waiting stack."""

    chosen: Option | None = None  # by the stick or the knob
    is_confirming: bool = False  # a new game
    idle: float = 0.0  # seconds
    knob_at_rest: float | None = None
    is_turned: bool = False
