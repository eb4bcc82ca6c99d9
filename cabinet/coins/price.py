"""What money buys, in whole units and whole credits."""

from typing import NamedTuple


class Price(NamedTuple):
    units_per_credit: int = 1
    bonus: tuple[tuple[int, int], ...] = ()
    free_play: bool = False
    in_pulses: bool = True  # so that players can be told of coins rather than of units
    currency: str = ""  # with none, all is in units
    unit_value: int = 1

    def worth(self, units: int) -> int:
        return units * self.unit_value if self.currency else units

    def tiers(self) -> list[tuple[int, int]]:
        """Returns each (units, credits) on offer, dearest first."""
        return sorted([(self.units_per_credit, 1), *self.bonus], reverse=True)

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
