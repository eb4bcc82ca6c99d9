"""Asks for the currency, what a coin is worth and what a game costs, each in its turn."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cabinet.coins.currency import decimals, figure, on_a_sign, price_digits, usual_coin
from cabinet.coins.price import Price
from cabinet.coins.wording import amount_phrase, price_phrases
from cabinet.service.widgets.chooser import Chooser
from cabinet.service.widgets.digit_entry import DigitEntry, digit_wheels
from cabinet.service.widgets.page import Page
from cabinet.settings.kinds import CURRENCY, MOST_UNIT_VALUE, MOST_UNITS, NONE
from cabinet.settings.live import LiveSettings
from cabinet.settings.sections import Coins
from cabinet.settings.settings import SettingError

CURRENCY_KEY = "coins.currency"
COST_TITLE = "A GAME COSTS"
_COIN_QUESTION = (
    "WHAT IS ONE COIN WORTH, IN {}? IF SOME COINS GIVE SEVERAL PULSES, ENTER WHAT ONE PULSE IS"
    " WORTH."
)
_UNIT_QUESTION = "THE ACCEPTOR SENDS A NUMBER FOR EACH COIN. WHAT IS A 1 WORTH, IN {}?"


def what_players_read(price: Price) -> str:
    return f"PLAYERS WILL READ: {', '.join(price_phrases(price))}"


class PriceQuestions:
    """The questions on a price. Nothing changes until the last, so no coin gets half a price."""

    def __init__(
        self,
        settings: LiveSettings,
        *,
        asks_cost: bool = False,
        is_first: bool = False,
        then: Page | None = None,
    ) -> None:
        """Begins them. With `is_first`, a coin's worth of 1 is not suggested: nobody chose it."""
        self._settings, self._asks_cost, self._then = settings, asks_cost, then
        self._is_first = is_first
        self._answers: dict[str, Any] = {}  # by their names under [coins]

    @property
    def must_ask_coin(self) -> bool:
        """Whether to ask what a coin is worth. A ccTalk acceptor says that for itself."""
        return self._coins.currency != NONE and self._coins.acceptor != "cctalk"

    @property
    def coin_title(self) -> str:
        return "A UNIT IS WORTH" if self._coins.is_serial else "A COIN IS WORTH"

    @property
    def _coins(self) -> Coins:
        return replace(self._settings.now.coins, **self._answers)

    def ask_currency(self) -> Page:
        def take(currency: str) -> None:
            page.next = self.after_currency(currency)

        page = Chooser("CURRENCY", list(map(str, CURRENCY.choices)), self._coins.currency, take)
        return page

    def after_currency(self, currency: str) -> Page | None:
        """Takes the currency, and returns the next question if there is one."""
        self._answers["currency"] = currency
        return self.ask_coin() if self.must_ask_coin else self._after_coin()

    def ask_coin(self) -> Page:
        coins = self._coins
        currency, worth = coins.currency, coins.unit_value
        is_new = self._is_first or currency != self._settings.now.coins.currency
        if is_new and worth == 1 and not coins.is_serial:
            worth = usual_coin(currency)

        def accept(amount: int) -> str | None:
            if not 0 < amount <= MOST_UNIT_VALUE:
                most = on_a_sign(MOST_UNIT_VALUE, currency)
                return f"IT MUST BE MORE THAN NOTHING, AND AT MOST {most}."
            self._answers["unit_value"] = amount
            page.next = self._after_coin()
            return None

        def explain(amount: int) -> str:
            if self._asks_cost:
                return on_a_sign(amount, currency)
            return what_players_read(coins.price()._replace(unit_value=amount))

        question = (_UNIT_QUESTION if coins.is_serial else _COIN_QUESTION).format(currency)
        page = _amount_page(self.coin_title, question, worth, currency, accept, explain)
        return page

    def ask_cost(self) -> Page:
        price = self._coins.price()
        unit, units = price.worth(1), price.units_per_credit
        if price.currency and unit == units == 1:
            units = usual_coin(price.currency)  # nobody means a game to cost a cent

        def fault(amount: int) -> str | None:
            if 0 < amount <= MOST_UNITS * unit and not amount % unit:
                return None
            fewer = min(max(amount // unit, 1), MOST_UNITS - 1)
            near = (amount_phrase(price, each) for each in (fewer, fewer + 1))
            return f"COINS CANNOT MAKE THAT. TRY {' OR '.join(near)}."

        def accept(amount: int) -> str | None:
            if refusal := fault(amount):
                return refusal
            self._answers["units_per_credit"] = amount // unit
            try:
                page.next = self._finish()
            except SettingError:
                return "THAT DOES NOT FIT THE BONUS IN THE SETTINGS FILE."
            return None

        def explain(amount: int) -> str:
            asked = price._replace(units_per_credit=amount // unit)
            return fault(amount) or what_players_read(asked)

        counted_in = price.currency or ("COINS" if price.in_pulses else "UNITS")
        question = f"WHAT DOES ONE GAME COST, IN {counted_in}?"
        page = _amount_page(COST_TITLE, question, units * unit, price.currency, accept, explain)
        return page

    def _after_coin(self) -> Page | None:
        return self.ask_cost() if self._asks_cost else self._finish()

    def _finish(self) -> Page | None:
        self._settings.change({f"coins.{name}": value for name, value in self._answers.items()})
        return self._then


def _amount_page(
    title: str,
    question: str,
    amount: int,
    currency: str,
    accept: Callable[[int], str | None],
    explain: Callable[[int], str],
) -> DigitEntry:
    """Returns a page that dials an amount, starting at its first digit that is not 0."""

    def amount_in(text: str) -> int:
        return int(text.replace(".", ""))

    places = decimals(currency)
    width = price_digits(currency) + (places + 1 if places else 0)
    cells = digit_wheels(figure(amount, currency).zfill(width))
    page = DigitEntry(
        title,
        question,
        cells,
        lambda text: accept(amount_in(text)),
        lambda text: explain(amount_in(text)),
    )
    page.place = len(page.wheels) - len(str(amount))
    return page
