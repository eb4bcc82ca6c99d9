"""Credits. Money is written down at once, and shown only when it is on disk."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from cabinet.coins.books import Adjustment, Count, Tender, Use, entries_for
from cabinet.coins.meter import Meter
from cabinet.coins.money_notes import InHand, MoneyRecord
from cabinet.coins.price import Offer, Price
from cabinet.frame.controls import Control
from cabinet.frame.events import CoinCounted
from cabinet.frame.inputs import Money
from cabinet.frame.log_lines import LineKind
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Beep

LOCKOUT_CREDITS = 99
_PAYMENT_GAP_SECONDS = 0.55  # half a second between pulses, and time for the next to be heard
_TENDERS = {Control.NOTE: Tender.NOTE, Control.CARD: Tender.CARD}


class _Unsaved(NamedTuple):
    serial: int
    units: int
    credits: int
    spare_after: int


class Cashier:
    def __init__(self, outbox: Outbox, price: Price) -> None:
        self._outbox = outbox
        self._unsaved: deque[_Unsaved] = deque()
        self.price = price
        self.meter = Meter(outbox)
        self.credits = self.shown_credits = 0
        self.spare = self.shown_spare = 0  # units short of a credit
        # Units put in since a credit was last spent, and what they bought, for bonus tiers.
        self.streak_units = 0
        self.streak_credits = 0
        self.streak_is_ending = False  # a credit was spent in the middle of a payment
        self._pulses_may_follow = 0.0  # for this long, as part of the same payment
        self._pulses = 0  # in that payment so far, on all the lines
        self._line_has_moved = False  # in this frame
        self.counter: int | None = None  # a ccTalk acceptor's
        self.saved_counter: int | None = None
        self._counter_serial = 0
        self._record = MoneyRecord(outbox, lambda units: self.price.worth(units), self._in_hand)

    @property
    def offer(self) -> Offer:
        failing = self._outbox.store_is_failing
        return Offer(self.price, self.shown_credits, self.shown_spare, failing)

    @property
    def wants_money(self) -> bool:
        full = self.credits >= LOCKOUT_CREDITS
        return not (self.price.free_play or full or self._outbox.store_is_failing)

    @property
    def is_in_a_pulse_train(self) -> bool:
        return self._pulses > 1

    def set_price(self, price: Price) -> None:
        """Sets the price. Under a new one, the spare units begin a new streak."""
        old, self.price = self.price, price
        if self.spare and old.currency == price.currency and old.worth(1) != price.worth(1):
            # They keep their value in money, or three quarters could become three dollars.
            self.spare = self.shown_spare = old.worth(self.spare) // price.worth(1)
            self._end_streak()
            self._unsaved.append(_Unsaved(self._outbox.save().serial, 0, 0, self.spare))
        if price.buys(self.streak_units) != (self.streak_credits, self.spare):
            self._end_streak()
            self._add_units(0)

    def take(self, money: Money) -> None:
        for units in money.coins:
            self._add_units(units, money.line)
            self._count_pulse(money.line)
        if money.counter is not None:
            self.counter = money.counter
            counts = {Count.LOST_EVENTS: money.lost_events, Count.ACCEPTOR_FAULTS: money.faults}
            self._counter_serial = self._outbox.save(counts).serial

    def take_as_test(self, money: Money) -> None:
        """Books money that has been paid, but buys nothing."""
        tender = _tender(money.line)
        for units in money.coins:
            counts = {Count.TEST_COINS: 1, **entries_for(units, self.price, tender, as_test=True)}
            self._note_coin(self._outbox.save(counts).serial, units, None, money.line)
            self._count_pulse(money.line)
        self.take(replace(money, coins=()))

    def end_pulse(self) -> None:
        """Starts the wait for a payment's next pulse afresh, now that the line has opened."""
        if self._pulses:
            self._pulses_may_follow, self._line_has_moved = _PAYMENT_GAP_SECONDS, True

    def hold_back(self) -> None:
        """Hides the credits until the store works, or they would be back at every start."""
        serial = self._outbox.save().serial
        self._unsaved.appendleft(_Unsaved(serial, 0, self.shown_credits, self.shown_spare))
        self.shown_credits = 0

    def give_service_credits(self, credits: int = 1) -> None:
        self.credits += credits
        serial = self._outbox.save({Count.SERVICE_CREDITS: credits}).serial
        self._unsaved.append(_Unsaved(serial, 0, credits, self.spare))
        self._record.credits(LineKind.CREDITS_GIVEN, credits)

    def clear_credits(self, credits: int) -> None:
        """Takes credits away, at the operator's word."""
        credits = min(credits, self.shown_credits)
        self.credits -= credits
        self.shown_credits -= credits
        self._end_streak()
        self._outbox.save({Adjustment.CLEARED: credits})
        self._record.credits(LineKind.CREDITS_CLEARED, credits)

    def spend(self) -> bool:
        if self.shown_credits < 1:
            return False
        self.credits -= 1
        self.shown_credits -= 1
        self.streak_is_ending = True
        if not self._pulses:
            self._end_streak()
        self._outbox.save({Count.CREDITS_SPENT: 1})
        self._record.game_started(in_payment=bool(self._pulses))
        return True

    def count_game(self, seconds: float) -> None:
        self._outbox.save({Use.GAMES: 1, Use.GAME_SECONDS: max(round(seconds), 0)})

    def tick(self, elapsed: float, *, drives_meter: bool) -> None:
        # The time of a frame that brought a pulse passed before that pulse.
        if self._pulses and not self._line_has_moved:
            self._pulses_may_follow -= elapsed
            if self._pulses_may_follow <= 0:
                self._end_payment()
        self._line_has_moved = False
        while self._unsaved and self._outbox.is_on_disk(self._unsaved[0].serial):
            saved = self._unsaved.popleft()
            self.shown_credits += saved.credits
            self.shown_spare = saved.spare_after
            self._outbox.emit(Beep.COIN)
            if saved.units:
                self._outbox.emit(CoinCounted(saved.units, self.shown_credits))
        if self.counter != self.saved_counter and self._outbox.is_on_disk(self._counter_serial):
            self.saved_counter = self.counter
        if drives_meter:
            self.meter.tick(elapsed, may_click=not self._unsaved)

    def _add_units(self, units: int, line: Control = Control.COIN) -> None:
        self.streak_units += units
        bought, self.spare = self.price.buys(self.streak_units)
        gained, self.streak_credits = bought - self.streak_credits, bought
        if not (units or gained):
            return
        self.credits += gained
        self.meter.add(units)
        counts = {Count.COINS: int(units > 0), **entries_for(units, self.price, _tender(line))}
        serial = self._outbox.save(counts | {Count.CREDITS_BOUGHT: gained}).serial
        self._unsaved.append(_Unsaved(serial, units, gained, self.spare))
        if units:
            self._note_coin(serial, units, gained, line)
        else:
            self._record.credits(LineKind.CREDITS_FROM_NEW_PRICE, gained)

    def _is_pulsed(self, line: Control) -> bool:
        return self.price.in_pulses or line is not Control.COIN

    def _count_pulse(self, line: Control) -> None:
        if self._is_pulsed(line):
            self._pulses += 1
            self.end_pulse()

    def _end_payment(self) -> None:
        self._pulses = 0
        self._record.end_payment()
        if self.streak_is_ending:
            self._end_streak()

    def _note_coin(self, serial: int, units: int, credits: int | None, line: Control) -> None:
        # All that a faulty line makes between two saves is one entry too.
        goes_on = bool(self._pulses) or (serial == self._record.serial and self._is_pulsed(line))
        self._record.coin(serial, units, credits, _tender(line), goes_on=goes_on)

    def _in_hand(self) -> InHand:
        return InHand(self.price.currency, self.credits, self.price.worth(self.spare))

    def _end_streak(self) -> None:
        self.streak_units, self.streak_credits = self.spare, 0
        self.streak_is_ending = False


def _tender(line: Control) -> Tender:
    return _TENDERS.get(line, Tender.COIN)


class Till:
    """All that a game may do with money."""

    def __init__(self, cashier: Cashier) -> None:
        self._cashier = cashier

    @property
    def free_play(self) -> bool:
        return self._cashier.price.free_play

    @property
    def credits(self) -> int:
        return self._cashier.shown_credits

    def spend(self) -> bool:
        """Takes one credit, and returns whether there was one."""
        return self._cashier.spend()

    def game_over(self, seconds: float) -> None:
        """Counts a game that has ended, paid for or free, and how long it lasted."""
        self._cashier.count_game(seconds)
