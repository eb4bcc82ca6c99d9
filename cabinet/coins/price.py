"""What money buys, in whole units and whole credits."""

from collections.abc import Iterable
from typing import NamedTuple

Tier = tuple[int, int]  # units, and the credits that they buy


class Price(NamedTuple):
    units_per_credit: int = 1
    bonus: tuple[Tier, ...] = ()
    free_play: bool = False
    in_pulses: bool = True  # so that players can be told of coins rather than of units
    currency: str = ""  # with none, all is in units
    unit_value: int = 1

    def worth(self, units: int) -> int:
        return units * self.unit_value if self.currency else units

    def tiers(self) -> list[Tier]:
        """Returns each tier on offer, dearest first. Of two at one cost, only the better is."""
        best = dict(sorted([(self.units_per_credit, 1), *self.bonus]))
        return sorted(best.items(), reverse=True)

    def with_bonuses(self, tiers: Iterable[Tier]) -> "Price":
        """Returns this price with those of the tiers that cost a game or more and are bargains."""
        price = self._replace(bonus=())
        for units, credits in sorted(dict(sorted(tiers)).items()):
            if units >= self.units_per_credit and credits > price.buys(units)[0]:
                price = price._replace(bonus=(*price.bonus, (units, credits)))
        return price

    def buys(self, units: int) -> tuple[int, int]:
        """Returns the credits that these units buy together, and the units left over."""
        credits = 0
        for cost, gives in self.tiers():
            times, units = divmod(units, cost)
            credits += times * gives
        return credits, units


class Offer(NamedTuple):
    """All that players are told about money."""

    price: Price
    credits: int
    spare_units: int
    refuses_coins: bool
