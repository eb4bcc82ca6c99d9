"""Lets a paddle work the operator's pages, which are made for a joystick.

Turning the knob is up and down, and turning it with the button held is left and right. A press that
turns nothing is fire. A knob soon runs out of travel, so one that is turned to a stop repeats.
A spinner never runs out, and so never repeats.
"""

from cabinet.frame.controls import Control, Move, stick
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.inputs import Knob

_STEP = 0.1  # of the whole travel, and well over a pot's jitter
_STOP = 0.12
_FIRST_REPEAT, _SLOW_REPEAT, _QUICK_REPEAT = 0.6, 0.3, 0.08  # seconds
_SLOW_REPEATS = 5
_WORDS = {"↑↓": "TURN", "←→": "HOLD+TURN", "←": "HOLD+LEFT", "→": "HOLD+RIGHT", "↑": "TURN LEFT"}


def in_paddle_words(hint: str) -> str:
    for arrows, words in _WORDS.items():
        hint = hint.replace(arrows, words)
    return hint.replace("   ", "  ")


class _Knob:
    def __init__(self, seat: int, position: float, *, is_endless: bool) -> None:
        self._seat, self._is_endless = seat, is_endless
        self._counted_to = self._between_stops(position)
        self._is_free = self._counted_to == position  # has been off the stops, so may repeat
        self._pressed_at = position
        self._repeat_in, self._repeats = _FIRST_REPEAT, 0
        self._is_tap = False  # the button is down, and the knob has not turned since

    def pushes(self, frame: Frame, position: float) -> list[Push]:
        if any(push.stick == self._seat and push.move is Move.FIRE for push in frame.pushes):
            # Pressing a button often nudges its knob.
            self._is_tap, self._is_free, self._counted_to = (
                True,
                False,
                self._between_stops(position),
            )
            self._pressed_at = position
        is_held = stick(self._seat, Move.FIRE) in frame.inputs.held
        if self._is_tap and not is_held:
            self._is_tap = False
            return [Push(self._seat, Move.FIRE)]
        steps, repeat = self._steps(position, frame.inputs.elapsed)
        self._is_tap &= not steps
        moves = (Move.LEFT, Move.RIGHT) if is_held else (Move.UP, Move.DOWN)
        return [Push(self._seat, moves[steps > 0], repeat, is_turned=True)] * abs(steps)

    def _steps(self, position: float, elapsed: float) -> tuple[int, bool]:
        """Returns how many steps the knob has made to the right, and whether they are repeats."""
        inside = self._between_stops(position)
        steps = int((inside - self._counted_to) / _STEP)
        self._counted_to += steps * _STEP
        if steps or inside == position:
            self._is_free |= bool(steps) or abs(position - 0.5) < 0.5 - _STOP - _STEP / 2
            self._repeat_in, self._repeats = _FIRST_REPEAT, 0
            return steps, False
        self._counted_to = inside
        self._is_free |= abs(position - self._pressed_at) > _STEP  # turned on into the stop
        if self._is_free:
            self._repeat_in -= elapsed
        if self._repeat_in > 0:
            return 0, False
        self._repeats += 1
        self._repeat_in = _SLOW_REPEAT if self._repeats < _SLOW_REPEATS else _QUICK_REPEAT
        return 1 if position > 0.5 else -1, self._repeats > 1

    def _between_stops(self, position: float) -> float:
        return position if self._is_endless else min(max(position, _STOP), 1 - _STOP)


def _turned_to(knob: Knob) -> float | None:
    return knob.position if knob.spun is None else knob.spun


class KnobAsStick:
    def __init__(self) -> None:
        self._knobs: dict[int, _Knob] = {}
        self._stick_was_last = False

    def rest(self) -> None:
        self._knobs = {}

    def is_in_use(self, frame: Frame) -> bool:
        has_knob = any(knob.position is not None for knob in frame.knobs.values())
        return has_knob and not self._stick_was_last

    def translate(self, frame: Frame) -> Frame:
        # A knob that has gone starts afresh, though another took its seat within the frame.
        for message in frame.inputs.messages:
            if isinstance(message, Knob) and message.position is None:
                self._knobs.pop(message.seat, None)
        positions = {s: at for s, k in frame.knobs.items() if (at := _turned_to(k)) is not None}
        self._knobs = {
            s: self._knobs.get(s) or _Knob(s, at, is_endless=frame.knobs[s].spun is not None)
            for s, at in positions.items()
        }
        gestures: list[Push | Control] = [
            each
            for each in frame.gestures
            if not (isinstance(each, Push) and each.move is Move.FIRE and each.stick in positions)
        ]
        for seat, knob in self._knobs.items():
            gestures += knob.pushes(frame, positions[seat])
        for each in gestures:
            if isinstance(each, Push) and each.move is not Move.FIRE:
                self._stick_was_last = not each.is_turned
        return frame._replace(gestures=gestures)
