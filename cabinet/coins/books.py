"""The columns of the books, and the sums that they come to.

Every column is a whole number that only adds up. Money has a column for each currency, and is
valued when it is taken, so a later change of price or currency leaves it as it was.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum

from cabinet.coins.currency import UNITS
from cabinet.coins.price import Price

Counts = dict[str, int]  # by column


class Count(StrEnum):
    """The cabinet's own columns."""

    COINS = "coins"
    COIN_UNITS = "coin_units"
    CREDITS_BOUGHT = "credits_bought"
    SERVICE_CREDITS = "service_credits"
    CREDITS_SPENT = "credits_spent"
    LOST_EVENTS = "lost_events"
    TEST_COINS = "test_coins"
    TEST_UNITS = "test_units"
    ACCEPTOR_FAULTS = "acceptor_faults"


class Adjustment(StrEnum):
    """Columns for credits that a restore or a repair found in hand, or not, against the books."""

    CARRIED_IN = "credits_carried_in"
    WRITTEN_OFF = "credits_written_off"


class Use(StrEnum):
    """The columns on how the cabinet has been used."""

    SECONDS_ON = "seconds_on"
    GAMES = "games"
    GAME_SECONDS = "game_seconds"


FAULTS = "faults"  # as many as have gone into the audit log
_MONEY, _VALUED, _TEST = "money_", "valued_units", "test_"


def columns(tallies: Iterable[str]) -> list[str]:
    """Returns the counts in their published order, with the game's tallies after the credits."""
    own = [str(count) for count in Count]
    after_credits = own.index(Count.CREDITS_SPENT) + 1
    return [*own[:after_credits], *map(str, tallies), *own[after_credits:], *Adjustment]


def unspent(lifetime: Mapping[str, int]) -> int:
    given = (Count.CREDITS_BOUGHT, Count.SERVICE_CREDITS, Adjustment.CARRIED_IN)
    gone = (Count.CREDITS_SPENT, Adjustment.WRITTEN_OFF)
    return sum(lifetime.get(each, 0) for each in given) - sum(
        lifetime.get(each, 0) for each in gone
    )


def adjustment(lifetime: Mapping[str, int], credits: int) -> Counts:
    """Returns what must be booked for the books to agree with the credits in hand."""
    more = credits - unspent(lifetime)
    column = Adjustment.CARRIED_IN if more > 0 else Adjustment.WRITTEN_OFF
    return {str(column): abs(more)} if more else {}


def currencies(counts: Iterable[str]) -> list[str]:
    """Returns the currencies that these columns have takings in, in their order."""
    return [column.removeprefix(_MONEY) for column in counts if column.startswith(_MONEY)]


def entries_for(units: int, price: Price, *, as_test: bool = False) -> dict[str, int]:
    """Returns what these units add to the books."""
    prefix = _TEST if as_test else ""
    counts: dict[str, int] = {Count.TEST_UNITS if as_test else Count.COIN_UNITS: units}
    if price.currency:
        counts |= {prefix + _VALUED: units, prefix + _MONEY + price.currency: price.worth(units)}
    return counts


def takings(counts: Mapping[str, int], *, as_test: bool = False) -> dict[str, int]:
    """Returns the money by currency, without any that comes to nothing."""
    money, valued = (_TEST + _MONEY, _TEST + _VALUED) if as_test else (_MONEY, _VALUED)
    amounts = {c.removeprefix(money): n for c, n in sorted(counts.items()) if c.startswith(money)}
    units = counts.get(Count.TEST_UNITS if as_test else Count.COIN_UNITS, 0)
    amounts[UNITS] = units - counts.get(valued, 0)
    return {currency: amount for currency, amount in amounts.items() if amount > 0}


def only_in(counts: Mapping[str, int], currency: str) -> Counts:
    """Returns the columns for just the takings in one currency."""
    taken = takings(counts).get(currency, 0)
    return {_MONEY + currency if currency else Count.COIN_UNITS: taken}


def in_the_box(counts: Mapping[str, int], currency: str, unit_value: int) -> dict[str, int]:
    """Returns the takings and the test coins, as someone would count them in this currency."""
    if currency == UNITS:
        units = counts.get(Count.COIN_UNITS, 0) + counts.get(Count.TEST_UNITS, 0)
        return {UNITS: units} if units else {}
    box = Counter(takings(counts)) + Counter(takings(counts, as_test=True))
    if unit_value:  # coins that went in before the currency was set are the same coins
        box[currency] += box.pop(UNITS, 0) * unit_value
    return dict(+box)


def hours_on(counts: Mapping[str, int]) -> str:
    return f"{counts.get(Use.SECONDS_ON, 0) / 3600:.1f}"


def mean_game(counts: Mapping[str, int]) -> str:
    """Returns the mean length of a game, in minutes and seconds."""
    if not (games := counts.get(Use.GAMES)):
        return "-"
    minutes, seconds = divmod(round(counts.get(Use.GAME_SECONDS, 0) / games), 60)
    return f"{minutes}:{seconds:02}"
