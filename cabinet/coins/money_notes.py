"""Notes coins and credits in the audit log, with one entry for all the pulses of a payment.

Payments that overlap on several lines share an entry, which gives the amount of each kind.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from cabinet.coins.books import Tender
from cabinet.frame.bookkeeping import Topic
from cabinet.frame.log_lines import LineKind, LogLine
from cabinet.frame.outbox import Outbox


class InHand(NamedTuple):
    currency: str
    credits: int
    spare: int  # the money toward another


@dataclass
class _Payment:
    units: Counter[Tender] = field(default_factory=Counter)
    credits: int = 0  # that it bought
    is_test: bool = False
    games: int = 0  # started while it came in, and still without entries of their own


class MoneyRecord:
    def __init__(
        self, outbox: Outbox, worth: Callable[[int], int], in_hand: Callable[[], InHand]
    ) -> None:
        """Takes `worth`, which gives the amount of money that so many units are."""
        self._outbox, self._worth, self._in_hand = outbox, worth, in_hand
        self._payment: _Payment | None = None  # while its entry is the latest about money
        self.serial = 0  # of the save that has the latest coin

    def coin(
        self, serial: int, units: int, credits: int | None, tender: Tender, *, goes_on: bool
    ) -> None:
        """Notes a coin, or with `goes_on` adds it to the last. A test coin has None for credits."""
        payment, is_test = self._payment, credits is None
        if not (goes_on and payment and payment.is_test == is_test):
            payment = _Payment(is_test=is_test)
        amends, self._payment, self.serial = payment is self._payment, payment, serial
        payment.units[tender] += units
        payment.credits += credits or 0
        self._note_payment(payment, amends=amends)

    def game_started(self, *, in_payment: bool) -> None:
        """Notes a game. An entry of its own would cut a payment's in two, so that has to wait."""
        if in_payment and self._payment:
            self._payment.games += 1
            self._note_payment(self._payment, amends=True)
        else:
            self.credits(LineKind.GAME_STARTED, 1)

    def end_payment(self) -> None:
        """Moves the games that were started during the payment to entries of their own."""
        if (payment := self._payment) and (games := payment.games):
            payment.games = 0
            self._note_payment(payment, amends=True, unspent=games)
            for to_come in reversed(range(games)):
                self.credits(LineKind.GAME_STARTED, 1, unspent=to_come)

    def credits(self, kind: LineKind, count: int, unspent: int = 0) -> None:
        self._payment = None
        self._outbox.note(Topic.CREDIT, LogLine.of(kind, count, *self._in_hand_with(unspent)))

    def _in_hand_with(self, unspent: int) -> InHand:
        now = self._in_hand()
        return now._replace(credits=now.credits + unspent)

    def _note_payment(self, payment: _Payment, *, amends: bool, unspent: int = 0) -> None:
        amounts = (self._worth(payment.units[tender]) for tender in Tender)
        bought, in_hand = None if payment.is_test else payment.credits, self._in_hand_with(unspent)
        line = LogLine.of(LineKind.PAYMENT, *amounts, bought, payment.games, *in_hand)
        self._outbox.note(Topic.COIN, line, amends=amends)
