"""The better prices for more money: adding, changing and removing them."""

from collections.abc import Sequence

from cabinet.coins.price import Price
from cabinet.coins.wording import tier_phrase
from cabinet.frame.controls import Move
from cabinet.frame.gestures import Push
from cabinet.service.widgets.digit_entry import DigitEntry, digit_wheels
from cabinet.service.widgets.page import UP_OR_DOWN, Page
from cabinet.service.widgets.views import Row
from cabinet.settings.kinds import MOST_CREDITS, MOST_ITEMS, MOST_UNITS
from cabinet.settings.live import LiveSettings
from cabinet.settings.settings import SettingError

_QUESTION = "HOW MANY UNITS BUY HOW MANY CREDITS? NO CREDITS REMOVES THE BONUS."
_NO_BARGAIN = "EACH BONUS MUST COST AT LEAST ONE GAME, AND GIVE MORE THAN ITS MONEY BUYS ANYWAY."
_BUY = " BUY "
_LEAST_DIGITS = 5


class BonusPage(Page):
    title = "BONUSES"
    hint = "↑↓: CHOOSE   FIRE: OPEN"
    cursor: int = 0

    def __init__(self, settings: LiveSettings) -> None:
        self._settings = settings

    @property
    def _price(self) -> Price:
        return self._settings.now.coins.price()

    def rows(self) -> Sequence[Row]:
        price = self._price
        tiers = [(tier_phrase(price, *tier), f"{tier[0]} UNITS") for tier in sorted(price.bonus)]
        add = [("ADD A BONUS",)] if len(tiers) < MOST_ITEMS else []
        return [*tiers, *add, ("BACK",)]

    def push(self, push: Push) -> None:
        count = len(self.rows())
        self.cursor = (self.cursor + UP_OR_DOWN.get(push.move, 0)) % count
        if push.move is Move.FIRE and self.cursor == count - 1:
            self.done = True
        elif push.move is Move.FIRE:
            self.opens = self._wheels()

    def come_back(self) -> None:
        self.cursor = len(self.rows()) - 1

    def _wheels(self) -> DigitEntry:
        price = self._price
        others = sorted(price.bonus)
        is_new = self.cursor == len(others)
        units, credits = (2 * price.units_per_credit, 3) if is_new else others.pop(self.cursor)

        def accept(text: str) -> str | None:
            tier = _tier(text)
            if tier[1] and tier[0] > MOST_UNITS:
                return f"A BONUS CAN COST AT MOST {MOST_UNITS} UNITS."
            try:
                self._settings.change(
                    {"coins.bonus": sorted([*others, tier]) if tier[1] else others}
                )
            except SettingError:
                return _NO_BARGAIN
            return None

        def explain(text: str) -> str:
            return tier_phrase(price, *_tier(text)) if _tier(text)[1] else "NO BONUS"

        width = max(len(str(units)) + 1, _LEAST_DIGITS)
        figures = f"{units:0{width}}{_BUY}{credits:0{len(str(MOST_CREDITS))}}"
        return DigitEntry("BONUS", _QUESTION, digit_wheels(figures), accept, explain)


def _tier(text: str) -> tuple[int, int]:
    units, credits = text.split(_BUY)
    return int(units), int(credits)
