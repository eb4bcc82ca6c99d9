"""Asks for the currency, what a pulse is worth and what a game costs, each in its turn.

The settings hold every amount as a multiple of the coin's worth. So when that changes, each of the
others keeps its value in money or is asked again, and a bonus that no longer fits is removed.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from cabinet.coins.currency import on_a_sign, usual_coin
from cabinet.coins.price import Price
from cabinet.coins.wording import amount_phrase, tier_phrase
from cabinet.service.settings.price_outcome import BonusesRemoved, preview
from cabinet.service.settings.pulse_inputs import PulseInput, inputs_in_use
from cabinet.service.widgets.amounts import amount_page, counted_in, units_in, why_not
from cabinet.service.widgets.chooser import Chooser
from cabinet.service.widgets.page import Page
from cabinet.settings.kinds import CURRENCY, MOST_UNIT_VALUE, NONE
from cabinet.settings.live import LiveSettings
from cabinet.settings.sections import Coins

COST_TITLE = "A GAME COSTS"
_CURRENCY, _COIN, _COST = "coins.currency", "coins.unit_value", "coins.units_per_credit"
_COIN_TITLES = {
    "pulse": "A COIN IS WORTH",
    "dg600f": "THE ACCEPTOR'S 1 IS WORTH",
    "cctalk": "THE SMALLEST COIN",
}
_COIN_QUESTIONS = {
    "pulse": "WHAT IS ONE COIN WORTH, IN {}? IF SOME COINS GIVE SEVERAL PULSES, ENTER WHAT ONE"
    " PULSE IS WORTH.",
    "dg600f": "THE ACCEPTOR SENDS A NUMBER FOR EACH COIN. WHAT IS A 1 WORTH, IN {}?",
    "cctalk": "ONLY COINS WORTH A MULTIPLE OF THIS ARE TAKEN. WHAT IS IT, IN {}?",
}


def coin_title(coins: Coins) -> str:
    return _COIN_TITLES[coins.acceptor]


class PriceQuestions:
    """One run of questions. Nothing changes until the last, so no coin gets half a price."""

    def __init__(
        self, settings: LiveSettings, *, is_first: bool = False, then: Page | None = None
    ) -> None:
        """Begins them. With `is_first` all is asked, and a coin's worth of 1 counts as not set."""
        self._settings, self._is_first, self._then = settings, is_first, then
        self._before = settings.now.coins.price()
        self._answers: dict[str, Any] = {}
        self._to_ask: list[Callable[[], Page]] = []

    def ask_currency(self) -> Page:
        def take(currency: str) -> None:
            self._answers[_CURRENCY] = currency
            # A ccTalk acceptor says for itself what its coins are worth.
            is_known = currency == NONE or self._coins().acceptor == "cctalk"
            page.next = self._after_coin() if is_known else self.ask_coin()

        page = Chooser("CURRENCY", list(map(str, CURRENCY.choices)), self._coins().currency, take)
        return page

    def ask_coin(self) -> Page:
        coins = self._coins()
        currency, worth = coins.currency, coins.unit_value
        if worth == 1 and not (self._keeps_money or coins.is_serial):
            worth = usual_coin(currency)

        def accept(amount: int) -> str | None:
            if not 0 < amount <= MOST_UNIT_VALUE:
                most = on_a_sign(MOST_UNIT_VALUE, currency)
                return f"IT MUST BE MORE THAN NOTHING, AND AT MOST {most}."
            self._answers[_COIN] = amount
            page.next = self._after_coin()
            return None

        explain = partial(on_a_sign, currency=currency)
        question = _COIN_QUESTIONS[coins.acceptor].format(currency)
        page = amount_page(coin_title(coins), question, worth, currency, accept, explain)
        return page

    def ask_cost(self, units: int | None = None) -> Page:
        """Returns the page for a game's cost, which starts at `units` if they are given."""
        price = self._coins().price()
        amount = price.worth(units) if units else self._amount(self._before.units_per_credit)
        if price.currency and amount == 1:
            amount = usual_coin(price.currency)  # nobody means a game to cost a cent
        question = f"WHAT DOES ONE GAME COST, IN {counted_in(price)}?"
        return self._ask(_COST, COST_TITLE, question, amount, lambda n: preview(*self._priced(n)))

    def ask_pulse(self, source: PulseInput) -> Page:
        price = self._coins().price()
        amount = self._amount(self._settings.now.values[source.key])
        question = f"WHAT IS ONE PULSE FROM {source.device.upper()} WORTH, IN {counted_in(price)}?"
        return self._ask(source.key, source.label, question, amount, partial(amount_phrase, price))

    def take_cost(self, units: int) -> Page | None:
        """Sets a game's cost at once, unless that would remove a bonus: then it asks."""
        if self._priced(units)[1]:
            return self.ask_cost(units)
        self._answers[_COST] = units
        return self._next()

    def _coins(self) -> Coins:
        answers = {key.removeprefix("coins."): value for key, value in self._answers.items()}
        return replace(self._settings.now.coins, **answers)

    @property
    def _keeps_money(self) -> bool:
        """Whether the old amounts are still money. If not, they are only numbers of coins."""
        before = self._before
        is_unset = self._is_first and before.unit_value == 1
        return before.currency == self._coins().currency and not is_unset

    def _amount(self, old_units: int) -> int:
        return (self._before if self._keeps_money else self._coins().price()).worth(old_units)

    def _after_coin(self) -> Page | None:
        price = self._coins().price()
        is_new_money = bool(price.currency) and not self._keeps_money
        questions: dict[str, Callable[[], Page]] = {_COST: self.ask_cost}
        for source in inputs_in_use(self._settings.now):
            questions[source.key] = partial(self.ask_pulse, source)
        for key, ask in questions.items():
            old = self._settings.now.values[key]
            units = units_in(price, self._amount(old))
            if units is None or is_new_money or self._is_first:
                self._to_ask.append(ask)
            elif units != old:
                self._answers[key] = units
        return self._next()

    def _ask(
        self, key: str, title: str, question: str, amount: int, describe: Callable[[int], str]
    ) -> Page:
        price = self._coins().price()

        def accept(amount: int) -> str | None:
            if not (units := units_in(price, amount)):
                return why_not(price, amount)
            self._answers[key] = units
            page.next = self._next()
            return None

        def explain(amount: int) -> str:
            units = units_in(price, amount)
            return describe(units) if units else why_not(price, amount)

        page = amount_page(title, question, amount, price.currency, accept, explain)
        return page

    def _priced(self, cost: int) -> tuple[Price, list[str]]:
        """Returns the price with a game at this cost, and in words the bonuses that it loses."""
        before, price = self._before, self._coins().price()._replace(units_per_credit=cost)
        is_foreign = before.currency and price.currency not in ("", before.currency)
        is_same_cost = price.worth(cost) == self._amount(before.units_per_credit)
        carried = {
            (old, credits): (units, credits)
            for old, credits in before.bonus
            if not is_foreign and (units := units_in(price, self._amount(old)))
            # A bonus at the cost of one game would hide that a new cost was set.
            if units > cost or is_same_cost
        }
        price = price.with_bonuses(carried.values())
        lost = [tier for tier in sorted(before.bonus) if carried.get(tier) not in price.bonus]
        return price, [tier_phrase(before, *tier) for tier in lost]

    def _next(self) -> Page | None:
        if self._to_ask:
            return self._to_ask.pop(0)()
        price, removed = self._priced(self._coins().units_per_credit)
        if set(price.bonus) != set(self._before.bonus):
            self._answers["coins.bonus"] = price.bonus
        if self._answers:
            self._settings.change(self._answers)
        return BonusesRemoved(price, removed, self._then) if removed else self._then
