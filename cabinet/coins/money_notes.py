"""Words coins and credits for the audit log, with one entry for all the pulses of a payment.

Payments that overlap on several lines share an entry, which gives the amount of each kind.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from cabinet.coins.books import Tender
from cabinet.frame.bookkeeping import Topic
from cabinet.frame.outbox import Outbox


@dataclass
class _Payment:
    units: Counter[Tender] = field(default_factory=Counter)
    credits: int = 0  # that it bought
    is_test: bool = False
    games: int = 0  # started while it came in, and still without entries of their own


class MoneyRecord:
    def __init__(
        self, outbox: Outbox, in_words: Callable[[int], str], in_hand: Callable[[int], str]
    ) -> None:
        """Takes `in_words`, which words units, and `in_hand`, which words so many more credits."""
        self._outbox, self._in_words, self._in_hand = outbox, in_words, in_hand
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
            self.credits("Game started")

    def end_payment(self) -> None:
        """Moves the games that were started during the payment to entries of their own."""
        if (payment := self._payment) and (games := payment.games):
            payment.games = 0
            self._note_payment(payment, amends=True, unspent=games)
            for to_come in reversed(range(games)):
                self.credits("Game started", unspent=to_come)

    def credits(self, what: str, unspent: int = 0) -> None:
        self._payment = None
        self._outbox.note(Topic.CREDIT, f"{what}. {self._in_hand(unspent)}")

    def _amount(self, units: Counter[Tender]) -> str:
        total = f"{self._in_words(units.total())} in"
        if len(units) > 1:
            kinds = (f"{self._in_words(units[each])} by {each}" for each in Tender if each in units)
            return f"{total} ({', '.join(kinds)})"
        (tender,) = units
        return total if tender is Tender.COIN else f"{total} by {tender}"

    def _note_payment(self, payment: _Payment, *, amends: bool, unspent: int = 0) -> None:
        amount = self._amount(payment.units)
        parts = [f"{amount}, {'as a test' if payment.is_test else f'bought {payment.credits}'}"]
        if payment.games:
            parts.append("Game started" if payment.games == 1 else f"{payment.games} games started")
        if not payment.is_test:
            parts.append(self._in_hand(unspent))
        self._outbox.note(Topic.COIN, ". ".join(parts), amends=amends)
