"""Keeps the stacks that wait for their players, and ends them when their time is up."""

from cabinet.blackjack.log_lines import Ending
from cabinet.blackjack.table.seat import Seat
from cabinet.blackjack.table.seats import Seats
from cabinet.coins.cashier import Till
from cabinet.frame.outbox import Outbox

LONGEST_WAIT_HOURS = 12  # on coin-op
# An idle cabinet spares its card. A power cut forgets at most this much, in the player's favour.
_SAVE_SECONDS = 900.0


class WaitingStacks:
    def __init__(self, seats: Seats, till: Till, outbox: Outbox) -> None:
        self._seats, self._till, self._outbox = seats, till, outbox
        self._unsaved = 0.0  # seconds of waiting

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self._seats.all if seat.waiting]

    def tick(self, elapsed: float) -> None:
        if self._till.free_play or not (seats := self.seats):
            return
        for seat in seats:
            seat.waited += elapsed
            if not seat.paid:
                self._seats.end_stack(seat, Ending.FREE_PLAY_OFF)
            elif seat.waited >= LONGEST_WAIT_HOURS * 3600 and not seat.resume_prompt:
                self._seats.end_stack(seat, Ending.WAITED_TOO_LONG)
        self._unsaved += elapsed
        if self._unsaved >= _SAVE_SECONDS:
            self._unsaved = 0.0
            self._outbox.save()

    def end_all(self, why: Ending) -> None:
        for seat in self.seats:
            self._seats.end_stack(seat, why)
