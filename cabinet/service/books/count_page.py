"""Entering the cash that was counted, without being told what it should come to."""

from collections.abc import Callable

from cabinet.coins.currency import figure, in_full, price_digits
from cabinet.service.widgets.amounts import dialled
from cabinet.service.widgets.chooser import Chooser
from cabinet.service.widgets.digit_entry import DigitEntry, Wheel, digit_wheels
from cabinet.service.widgets.page import Page

COUNTING_SECONDS = 900.0  # that the menu waits for an operator who has the cash box out
_SKIP, _EMPTY, _BACK = "SKIP THE COUNT", "THE BOX WAS EMPTY", "GO BACK"
_QUESTION = "COUNT THE COINS AND NOTES FROM THE BOX. TO SKIP THAT, LEAVE IT AT ZERO."


def money_wheels(amount: int, currency: str, whole_digits: int) -> list[Wheel | str]:
    whole, point, part = figure(amount, currency).partition(".")
    return digit_wheels(whole.zfill(whole_digits) + point + part)


class CountPage(DigitEntry):
    patience = COUNTING_SECONDS

    def __init__(
        self, currency: str, enter: Callable[[int | None], Page | None], start: int = 0
    ) -> None:
        """Shows the wheels. `enter` gets the count, or None for none, and returns what follows."""
        # With no currency a serial acceptor's units are cents, so there can be many.
        cells = money_wheels(start, currency, price_digits(currency) + 1 if currency else 7)
        super().__init__(
            "CASH COUNTED", _QUESTION, cells, self._take, lambda t: in_full(dialled(t), currency)
        )
        self._enter = enter
        self._choice = _BACK

    def come_back(self) -> None:
        if self._choice != _BACK:
            self.done, self.next = True, self._enter(None if self._choice == _SKIP else 0)

    def _take(self, text: str) -> str | None:
        if amount := dialled(text):
            self.next = self._enter(amount)
            return None
        self.opens = Chooser("NOTHING COUNTED", (_SKIP, _EMPTY, _BACK), _SKIP, self._choose)
        self.opens.hint, self.opens.patience = "↑↓: CHOOSE   FIRE: DO IT", self.patience
        return ""

    def _choose(self, choice: str) -> None:
        self._choice = choice
