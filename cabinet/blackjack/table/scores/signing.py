"""Entering initials, by joystick or by knob."""

from dataclasses import dataclass, field

from cabinet.blackjack.table.scores.best_runs import UNSIGNED, Run
from cabinet.frame.controls import Move

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-"
_SECONDS = 20.0


@dataclass
class Signing:
    run: Run
    cursor: int = 0
    seconds_left: float = _SECONDS
    initials: str = field(init=False)  # on show. The run stays unsigned until the first push

    def __post_init__(self) -> None:
        is_untouched = self.run.initials == UNSIGNED and not self.cursor
        self.initials = LETTERS[0] * len(UNSIGNED) if is_untouched else self.run.initials

    @property
    def finished(self) -> bool:
        return self.cursor == len(UNSIGNED) or self.seconds_left <= 0

    @property
    def letter(self) -> int:
        return LETTERS.index(self.initials[self.cursor])

    def push(self, move: Move) -> None:
        self.seconds_left = _SECONDS
        if move is Move.FIRE:
            self.cursor += 1
        elif move in (Move.LEFT, Move.RIGHT):
            step = 1 if move is Move.RIGHT else -1
            self.cursor = min(max(self.cursor + step, 0), len(UNSIGNED) - 1)
        else:
            self.choose((self.letter + (1 if move is Move.UP else -1)) % len(LETTERS))
        self.run.initials = self.initials

    def choose(self, letter: int) -> None:
        old = self.initials
        self.initials = old[: self.cursor] + LETTERS[letter] + old[self.cursor + 1 :]
