"""The menu's rows for the price, in money."""

from collections.abc import Sequence
from functools import partial

from cabinet.coins.wording import amount_phrase, price_phrases
from cabinet.frame.controls import Move
from cabinet.frame.gestures import Push
from cabinet.service.settings.bonus_page import BonusPage
from cabinet.service.settings.price_questions import COST_TITLE, PriceQuestions, coin_title
from cabinet.service.settings.pulse_inputs import PulseInput, inputs_in_use
from cabinet.service.widgets.page import LEFT_OR_RIGHT, UP_OR_DOWN, Entry, Page, on_fire
from cabinet.service.widgets.views import VALUE_LETTERS, Row, cut_to
from cabinet.settings.declare import Heading
from cabinet.settings.kinds import MOST_UNITS
from cabinet.settings.live import LiveSettings
from cabinet.settings.settings import FREE_PLAY


def price_entries(settings: LiveSettings) -> list[Entry]:
    def free_play() -> str:
        return "← ON →" if settings.now.coins.free_play else "OFF"

    def players_read() -> str:
        price = settings.now.coins.price()
        text = "FREE PLAY" if price.free_play else ", ".join(price_phrases(price))
        return cut_to(VALUE_LETTERS, text)

    return [
        Entry(Heading.PRICE, "FREE PLAY", partial(_switch_free_play, settings), free_play),
        *amount_entries(settings),
        Entry(Heading.PRICE, "PLAYERS READ", lambda push: None, players_read),
    ]


def amount_entries(settings: LiveSettings) -> list[Entry]:
    """Returns the rows for the currency, the cost, the bonuses and each pulse's worth."""

    def amount(key: str) -> str:
        return amount_phrase(settings.now.coins.price(), settings.now.values[key])

    def coin() -> str:
        price = settings.now.coins.price()
        return amount_phrase(price, 1) if price.currency else "NO CURRENCY"

    def ask_coin() -> Page:
        questions = PriceQuestions(settings)
        has_currency = settings.now.coins.price().currency
        return questions.ask_coin() if has_currency else questions.ask_currency()

    def pulse_entry(source: PulseInput) -> Entry:
        ask = on_fire(lambda: PriceQuestions(settings).ask_pulse(source))
        return Entry(Heading.PRICE, source.label, ask, partial(amount, source.key))

    entry, coins = partial(Entry, Heading.PRICE), settings.now.coins
    # A ccTalk acceptor knows its coins. A worth left from another acceptor can be put back to 1.
    has_coin_row = coins.acceptor != "cctalk" or (coins.unit_value > 1 and not coins.cctalk_values)
    return [
        entry(
            "CURRENCY",
            on_fire(lambda: PriceQuestions(settings).ask_currency()),
            lambda: settings.now.coins.currency.upper(),
        ),
        *([entry(coin_title(coins), on_fire(ask_coin), coin)] if has_coin_row else []),
        entry(
            COST_TITLE,
            partial(_change_cost, settings),
            lambda: f"← {amount('coins.units_per_credit')} →",
        ),
        entry(
            "BONUSES",
            on_fire(lambda: BonusPage(settings)),
            lambda: str(len(settings.now.coins.bonus) or "NONE"),
        ),
        *map(pulse_entry, inputs_in_use(settings.now)),
    ]


def _change_cost(settings: LiveSettings, push: Push) -> Page | None:
    """Steps the cost by a coin, or opens its page."""
    coins, questions = settings.now.coins, PriceQuestions(settings)
    if push.move is Move.FIRE:
        return questions.ask_cost()
    units = coins.units_per_credit + LEFT_OR_RIGHT[push.move]
    return questions.take_cost(units) if 0 < units <= MOST_UNITS else None


def _switch_free_play(settings: LiveSettings, push: Push) -> Page | None:
    if push.repeat:
        return None
    if not settings.now.coins.free_play:
        return _AskFreePlay(settings)
    if push.move in LEFT_OR_RIGHT:
        settings.change({FREE_PLAY: False})
    return None


class _AskFreePlay(Page):
    """Asks by a list, so that the push that opened it cannot agree to it by being repeated."""

    title = "FREE PLAY"
    hint = "↑↓: CHOOSE   FIRE: DO IT"
    _QUESTION = (("ON FREE PLAY NOBODY PAYS FOR A GAME, UNTIL YOU TURN IT OFF AGAIN.",), ("",))
    _CHOICES = (("KEEP CHARGING", ""), ("TURN FREE PLAY ON", ""))
    cursor: int = len(_QUESTION)

    def __init__(self, settings: LiveSettings) -> None:
        self._settings, self._agrees = settings, False

    def rows(self) -> Sequence[Row]:
        return [*self._QUESTION, *self._CHOICES]

    def push(self, push: Push) -> None:
        super().push(push)
        if push.move in UP_OR_DOWN:
            self._agrees = push.move is Move.DOWN
            self.cursor = len(self._QUESTION) + self._agrees
        elif self.done and self._agrees:
            self._settings.change({FREE_PLAY: True})
