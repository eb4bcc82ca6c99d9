"""Turns presses into pushes: diagonals do nothing, and what is held repeats."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cabinet.frame.controls import SEATS, STICK_MOVES, Control, Move
from cabinet.frame.inputs import Change, Inputs, Knob

_FIRST_REPEAT = 0.35
_NEXT_REPEAT = 0.08
_SELECT_REPEAT = 64 / 60


class Push(NamedTuple):
    stick: int
    move: Move
    repeat: bool = False
    early: bool = False
    is_turned: bool = False  # made by a paddle's knob, for which down is to the right


class Frame(NamedTuple):
    """What a screen is given each frame."""

    number: int
    now: float  # seconds since the start, whichever screen they were spent on
    inputs: Inputs
    gestures: Sequence[Push | Control]  # in order; a bare control is a console switch
    knobs: Mapping[int, Knob]  # the latest from each seat that has had a paddle

    @property
    def pushes(self) -> list[Push]:
        return [gesture for gesture in self.gestures if isinstance(gesture, Push)]


class GestureReader:
    def __init__(self) -> None:
        self._frames, self._now = 0, 0.0
        self._knobs: dict[int, Knob] = {}
        self._down: dict[int, set[Move]] = {stick: set() for stick in SEATS}
        self._repeat_in: dict[Push | Control, float] = {}

    def read(self, inputs: Inputs) -> Frame:
        self._frames += 1
        self._now += inputs.elapsed
        for message in inputs.messages:
            if isinstance(message, Knob):
                self._knobs[message.seat] = message
        gestures: list[Push | Control] = []
        repeating = list(self._repeat_in)
        for index, change in enumerate(inputs.changes):
            if change.control in STICK_MOVES:
                gestures += self._move(change, inputs.changes[index + 1 :], repeating)
                continue
            if change.pressed:
                gestures.append(change.control)
            if change.control is Control.SELECT:
                self._stop(Control.SELECT, repeating)
                if change.pressed:
                    self._repeat_in[Control.SELECT] = _SELECT_REPEAT
        for gesture in repeating:
            self._repeat_in[gesture] -= inputs.elapsed
            while self._repeat_in[gesture] < 1e-6:
                gestures.append(gesture)
                is_select = gesture is Control.SELECT
                self._repeat_in[gesture] += _SELECT_REPEAT if is_select else _NEXT_REPEAT
        return Frame(self._frames, self._now, inputs, gestures, self._knobs)

    def _move(
        self, change: Change, later: Sequence[Change], repeating: list[Push | Control]
    ) -> list[Push]:
        stick, move = STICK_MOVES[change.control]
        push = Push(stick, move, early=change.early)
        if move is Move.FIRE:
            return [push] if change.pressed else []
        down = self._down[stick]
        for held in down:
            self._stop(Push(stick, held, repeat=True), repeating)
        if change.pressed:
            down.add(move)
        else:
            down.discard(move)
        if len(down) != 1:
            return []
        self._repeat_in[Push(stick, next(iter(down)), repeat=True)] = _FIRST_REPEAT
        return [push] if change.pressed and not _becomes_diagonal(change, later) else []

    def _stop(self, gesture: Push | Control, repeating: list[Push | Control]) -> None:
        self._repeat_in.pop(gesture, None)
        if gesture in repeating:
            repeating.remove(gesture)


def _becomes_diagonal(press: Change, later: Sequence[Change]) -> bool:
    """Returns whether a second direction follows, as a diagonal's contacts never close together."""
    stick = STICK_MOVES[press.control][0]
    for change in later:
        other_stick, move = STICK_MOVES.get(change.control, (0, Move.FIRE))
        if other_stick == stick:
            return move is not Move.FIRE and change.control is not press.control
    return False
