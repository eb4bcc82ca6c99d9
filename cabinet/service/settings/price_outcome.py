"""What the operator is told of a new price, and of the bonuses that it ends."""

from collections.abc import Sequence

from cabinet.coins.price import Price
from cabinet.coins.wording import price_phrases
from cabinet.service.widgets.page import Page
from cabinet.service.widgets.views import Row


def what_players_read(price: Price) -> str:
    return f"PLAYERS WILL READ: {', '.join(price_phrases(price))}"


def preview(price: Price, removed: Sequence[str]) -> str:
    warning = f"THIS REMOVES {', '.join(removed)}. " if removed else ""
    return warning + what_players_read(price)


class BonusesRemoved(Page):
    title = "NEW PRICE"
    hint = "FIRE: GO ON"

    def __init__(self, price: Price, removed: Sequence[str], then: Page | None = None) -> None:
        self._price, self._removed, self.next = price, removed, then

    def rows(self) -> Sequence[Row]:
        return [
            (f"REMOVED, AS IT NO LONGER FITS: {', '.join(self._removed)}",),
            ("",),
            (what_players_read(self._price),),
            ("",),
            ("YOU CAN ADD ANOTHER UNDER BONUSES.",),
        ]
