"""Counts each seat's shown chips toward the true figure."""

from cabinet.blackjack.sounds import Cue
from cabinet.blackjack.table.dealer import FRAMES_PER_CHIP, Dealer
from cabinet.blackjack.table.seats import Seats
from cabinet.frame.outbox import Outbox


class ChipCounter:
    def __init__(self, seats: Seats, dealer: Dealer, outbox: Outbox) -> None:
        self._seats, self._dealer, self._outbox = seats, dealer, outbox
        self._is_counting = False
        self._time = 0.0

    def start(self) -> None:
        self._is_counting = True

    def tick(self, elapsed: float) -> None:
        if not self._is_counting:
            return
        targets = {seat: seat.chips for seat in self._seats}
        if self._dealer.round and self._dealer.is_dealing:
            # A hand that is decided early, such as a Black Jack, is counted at once.
            targets |= {self._seats[p.seat]: p.chips_after for p in self._dealer.round.players}
        behind = [seat for seat, chips in targets.items() if seat.shown_chips != chips]
        self._is_counting = bool(behind)
        count, self._time = divmod(self._time + elapsed, self._dealer.seconds(FRAMES_PER_CHIP))
        for seat in behind:
            seat.shown_chips += max(-int(count), min(targets[seat] - seat.shown_chips, int(count)))
        if behind and count:
            self._outbox.emit(Cue.CHIP)
