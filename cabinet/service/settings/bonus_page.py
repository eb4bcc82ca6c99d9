"""The better prices for more money: adding, changing and removing them."""

from collections.abc import Sequence

from cabinet.coins.price import Price, Tier
from cabinet.coins.wording import amount_phrase, plural, tier_phrase
from cabinet.frame.controls import Move
from cabinet.frame.gestures import Push
from cabinet.service.settings.price_outcome import BonusesRemoved, preview, what_players_read
from cabinet.service.widgets.amounts import counted_in, dialled, figures_to_dial, units_in, why_not
from cabinet.service.widgets.digit_entry import DigitEntry, digit_wheels
from cabinet.service.widgets.page import UP_OR_DOWN, Page
from cabinet.service.widgets.views import Row
from cabinet.settings.kinds import MOST_CREDITS, MOST_ITEMS, MOST_UNITS
from cabinet.settings.live import LiveSettings

_QUESTION = "HOW MANY GAMES FOR HOW MUCH, IN {}? 0 GAMES REMOVES THE BONUS."
_FOR = " FOR "
_GAME_DIGITS = len(str(MOST_CREDITS))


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
        return [
            *((label, "") for label in self._labels()),
            ("",),
            (what_players_read(self._price),),
        ]

    def push(self, push: Push) -> None:
        count = len(self._labels())
        self.cursor = (self.cursor + UP_OR_DOWN.get(push.move, 0)) % count
        if push.move is Move.FIRE and self.cursor == count - 1:
            self.done = True
        elif push.move is Move.FIRE:
            tiers = sorted(self._price.bonus)
            self.opens = _BonusEntry(self._settings, [*tiers, None][self.cursor])

    def come_back(self) -> None:
        self.cursor = len(self._labels()) - 1

    def _labels(self) -> list[str]:
        tiers = [tier_phrase(self._price, *tier) for tier in sorted(self._price.bonus)]
        return [*tiers, *(["ADD A BONUS"] if len(tiers) < MOST_ITEMS else []), "BACK"]


class _BonusEntry(DigitEntry):
    def __init__(self, settings: LiveSettings, tier: Tier | None) -> None:
        """Dials a bonus in the place of `tier`, or a new one."""
        self._settings, self._price = settings, settings.now.coins.price()
        self._others = [each for each in sorted(self._price.bonus) if each != tier]
        units, games = tier or _suggestion(self._price)
        amount = figures_to_dial(self._price.worth(units), self._price.currency)
        cells = digit_wheels(f"{games:0{_GAME_DIGITS}}{_FOR}{amount}")
        question = _QUESTION.format(counted_in(self._price))
        super().__init__("BONUS", question, cells, self._take, self._describe)
        self.place = _GAME_DIGITS - 1

    def _take(self, text: str) -> str | None:
        outcome = self._outcome(text)
        if isinstance(outcome, str):
            return outcome
        price, removed = outcome
        self._settings.change({"coins.bonus": price.bonus})
        self.next = BonusesRemoved(price, removed) if removed else None
        return None

    def _describe(self, text: str) -> str:
        outcome = self._outcome(text)
        return outcome if isinstance(outcome, str) else preview(*outcome)

    def _outcome(self, text: str) -> tuple[Price, list[str]] | str:
        """Returns the price with this bonus and the other bonuses that it ends, or why not."""
        games, amount = map(dialled, text.split(_FOR))
        price, tiers = self._price, self._others
        if games:
            if not (units := units_in(price, amount)):
                return why_not(price, amount)
            cost = price.units_per_credit
            # Where one coin buys a game, only a bonus can make it buy more.
            if units <= cost and cost > 1:
                return f"A BONUS MUST COST MORE THAN ONE GAME, AT {amount_phrase(price, cost)}."
            tiers = [each for each in tiers if each[0] != units]
            anyway, _ = price.with_bonuses(tiers).buys(units)
            if games <= anyway:
                buys = f"{amount_phrase(price, units)} YOU GET {plural(anyway, 'game').upper()}"
                return f"FOR {buys} ANYWAY. A BONUS MUST GIVE MORE."
            tiers.append((units, games))
        price = price.with_bonuses(tiers)
        return price, [tier_phrase(price, *old) for old in self._others if old not in price.bonus]


def _suggestion(price: Price) -> Tier:
    """Returns one game more than twice the dearest offer buys anyway."""
    units = min(2 * price.tiers()[0][0], MOST_UNITS)
    return units, min(price.buys(units)[0] + 1, MOST_CREDITS)
