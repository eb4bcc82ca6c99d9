"""How long the table waits: for one player, and for anybody at all."""

import math

from cabinet.blackjack.rules.rulesets import BANK
from cabinet.blackjack.settings import TimeLimits
from cabinet.blackjack.table.dealer import Dealer
from cabinet.blackjack.table.seat import Seat
from cabinet.blackjack.table.seats import Seats

COUNTDOWN = 10.0  # the last seconds of a timeout are shown
_AFTER_THE_LAST_GAME = 20.0  # seconds to find a coin, before attract mode returns


class Timeouts:
    def __init__(self, seats: Seats, dealer: Dealer) -> None:
        self._seats, self._dealer = seats, dealer
        self.limits = TimeLimits()
        self._idle = 0.0  # since anyone touched anything
        self._waited = 0.0  # for the bet or choice that is holding others up

    def touch(self) -> None:
        self._idle = 0.0

    def start_waiting(self) -> None:
        self._waited = 0.0

    def allow_a_countdown(self) -> None:
        """Leaves a full countdown for whoever comes back to a round that was finished for them."""
        self._idle = min(self._idle, max(self.limits.table - COUNTDOWN, 0.0))

    def tick(self, elapsed: float) -> bool:
        """Returns whether the seats that are being waited for have lost their turn."""
        is_finishing = any(seat.signing or seat.lingers for seat in self._seats.all)
        self._idle = 0.0 if is_finishing else self._idle + elapsed
        left = self.seconds_to_answer()
        self._waited = 0.0 if left == math.inf else self._waited + elapsed
        return left <= 0

    def seconds_to_answer(self) -> float:
        round_, limit = self._dealer.round, self.limits.player or math.inf
        if round_ and round_.is_asking:
            asked = [round_.turn[0].seat] if round_.turn else round_.offered_insurance
            present = [seat.number for seat in self._seats if seat.in_play and not seat.away]
            in_company = len({*asked, *present}) > 1
            return min(limit - self._waited if in_company else math.inf, self.seconds_to_close())
        # Bets stand placed only between rounds.
        return limit - self._waited if self._seats.placed() else math.inf

    def should_close(self) -> bool:
        """Returns whether the table has idled too long. A bet that stands may be dealt first."""
        is_dealt_first = 0 < self.limits.player <= self.limits.table
        return self.seconds_to_close() <= 0 and not (is_dealt_first and self._seats.placed())

    def seconds_to_close(self) -> float:
        limit: float = self.limits.table
        if limit and not any(map(_keeps_the_table, self._seats.all)):
            limit = min(limit, _AFTER_THE_LAST_GAME)
        return (limit or math.inf) - self._idle

    def seconds_to_lose_something(self) -> float:
        """Returns how long until somebody loses a turn, a signature or the table."""
        left = math.inf
        for seat in self._seats.all:
            if seat.signing:
                left = min(left, seat.signing.seconds_left)
            elif seat.prompted_in is not None and not seat.away:
                left = min(left, self.seconds_to_answer(), self.seconds_to_close())
        return left


def _keeps_the_table(seat: Seat) -> bool:
    """Returns whether a seat is in use. An open stack that broke the bank stays on show."""
    return seat.in_play or bool(seat.resume_prompt) or (seat.chips >= BANK and not seat.hands)
