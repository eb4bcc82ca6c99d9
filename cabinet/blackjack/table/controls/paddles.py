"""Where each seat's knob is, and whether it or the stick leads: whichever was moved last."""

from collections.abc import Mapping

from cabinet.blackjack.table.controls.knob_zones import SMALLEST_TURN
from cabinet.blackjack.table.seats import Seats
from cabinet.frame.controls import Move
from cabinet.frame.gestures import Frame
from cabinet.frame.inputs import Knob


class Paddles:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self.knobs: Mapping[int, Knob] = {}
        self._resting: dict[int, float] = {}  # where each knob was when its stick took the lead

    def read(self, frame: Frame) -> None:
        self.knobs = frame.knobs
        if not self.knobs:
            return
        for number, rest in tuple(self._resting.items()):
            position = self.knobs[number].position
            if position is None or abs(position - rest) >= SMALLEST_TURN:
                del self._resting[number]
        for push in frame.pushes:
            if push.move is not Move.FIRE and not push.repeat:
                for seat in self._seats.played_by(push.stick):
                    knob = self.knobs.get(seat.number)
                    if knob and knob.position is not None:
                        self._resting[seat.number] = knob.position

    def position(self, seat: int) -> float | None:
        """Returns the position of the seat's own knob, or else the shared one's, if it leads."""
        knob = self.knobs.get(seat) or self.knobs.get(min(seat, self._seats.sticks))
        return knob.position if knob and knob.seat not in self._resting else None

    def leads(self, seat: int) -> bool:
        return bool(self.knobs) and self.position(seat) is not None
