"""Switches that close faster, or more briefly, than any hand could work them.

Each control has a score, which such closures raise and time lowers. At the limit the control is
reported and ignored, until it has been still for long enough to bring the score back to nothing.
"""

from collections.abc import Callable

from cabinet.frame.controls import MONEY_LINES, STICK_MOVES, Control
from cabinet.frame.inputs import Change, Inputs, Notice
from cabinet.language.notices import BAD_SWITCH

_LIMIT = 24.0
_FALL_A_SECOND = 2.0
_CONSOLE_TWITCH, _CONSOLE_PRESS = 8, 1
# A stick may be hammered, and a worn one adds twitches to its real presses but still plays.
_STICK_TWITCH, _STICK_PRESS = 4, -4


class FaultySwitchFilter:
    def __init__(self, tell: Callable[[Notice], None]) -> None:
        self._tell = tell
        self._scores: dict[Control, float] = {}
        self._faulty: set[Control] = set()

    def sift(self, inputs: Inputs) -> Inputs:
        """Returns the inputs less the faulty switches. A difficulty switch then reads as A."""
        if self._scores:
            self._let_time_pass(inputs.elapsed)
        for change in inputs.changes:
            # Money is never ignored.
            if (change.is_twitch or not change.pressed) and change.control not in MONEY_LINES:
                self._score(change)
        if not self._faulty:
            return inputs
        changes = (c for c in inputs.changes if not (c.pressed and c.control in self._faulty))
        return inputs._replace(changes=tuple(changes), held=inputs.held - self._faulty)

    def _let_time_pass(self, elapsed: float) -> None:
        for control in list(self._scores):
            self._scores[control] -= _FALL_A_SECOND * elapsed
            if self._scores[control] <= 0:
                del self._scores[control]
                if control in self._faulty:
                    self._faulty.remove(control)
                    self._tell(Notice(f"chatter {control}"))

    def _score(self, change: Change) -> None:
        control = change.control
        if control not in STICK_MOVES:
            points = _CONSOLE_TWITCH if change.is_twitch else _CONSOLE_PRESS
        elif change.is_twitch or control in self._scores:
            points = _STICK_TWITCH if change.is_twitch else _STICK_PRESS
        else:
            return
        self._scores[control] = min(self._scores.get(control, 0.0) + points, _LIMIT)
        if self._scores[control] == _LIMIT and control not in self._faulty:
            self._faulty.add(control)
            text = f"The {control} switch is faulty: it keeps closing by itself, and is ignored"
            self._tell(Notice(f"chatter {control}", text, gist=BAD_SWITCH.filled(switch=control)))
